"""Unsaved work outlives a window that ends without a question."""

import os
import shutil
import signal
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from driver import Driver
from lstmsim.session.experiment import read_experiment
from lstmsim.what_if.interventions import SetWeight, Silence
from lstmsim_ui.files.recovery import Recovery

EDIT = SetWeight("forget_gate", "bias", -3, row=7)


KILLED = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QSettings
from driver import Driver
from lstmsim.what_if.interventions import Silence
from lstmsim_ui.core import worker
from lstmsim_ui.files.recovery import Recovery
from lstmsim_ui.shell.application import start_application

start_application()
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
app = Driver(None)
app.window.open_file(Path(sys.argv[2]))
app.settle()
app.set(changes=(Silence(unit=2),), view="train")
app.press("Right")
(recovery := Recovery(app.window)).copy_if_changed()
app.settle()
os._exit(0)
"""


def test_after_a_kill_the_work_is_offered_back_and_saves_to_its_file(app, saved, tmp_path):
    code = f"import sys; sys.path[:] = {sys.path!r}\n{KILLED}"
    subprocess.run([sys.executable, "-c", code, tmp_path, saved], check=True)
    recovery = Recovery(app.window)
    recovery.offer()
    assert "first.lstmsim" in app.dialog(QMessageBox).text()
    app.answer("Restore")
    assert app.state.changes == (Silence(unit=2),) and app.workspace.document.unsaved
    assert app.button("Resume")
    app.press("Ctrl+S")
    assert read_experiment(saved).race(1).history.updates == 1
    recovery.copy_if_changed()
    assert not list(tmp_path.glob("*/recovery/*"))


def test_an_open_windows_work_is_not_offered_to_another_and_closing_removes_it(app, tmp_path):
    app.set(changes=(EDIT,))
    recovery = Recovery(app.window)
    recovery.copy_if_changed()
    app.settle()
    assert list(tmp_path.glob("*/recovery/*/work.lstmsim"))
    second = Driver(app.qtbot)
    Recovery(second.window).offer()
    assert not second.dialog()
    second.window.deleteLater()
    recovery.finish()
    assert not list(tmp_path.glob("*/recovery/*"))


ENDED = """
import sys
from PySide6.QtCore import QSettings, QTimer
from driver import Driver
from lstmsim.what_if.interventions import Silence
from lstmsim_ui.cli.window import run_window
from lstmsim_ui.files import recovery

def open_window():
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
    app = Driver(None)
    app.set(changes=(Silence(unit=2),))
    QTimer.singleShot(0, lambda: print("running", flush=True))
    return app.window

recovery.CHECK_MS = 10**6  # so that only the last copy can hold the work
run_window(open_window)
"""


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="it needs Xvfb")
@pytest.mark.parametrize("end", ["display", "SIGTERM", "SIGHUP"])
def test_the_work_is_kept_when_the_display_goes_or_the_system_ends_the_app(tmp_path, end):
    code = f"import sys; sys.path[:] = {sys.path!r}\n{ENDED}"
    piped = {"stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], **piped) as display:
        screen = {"DISPLAY": f":{display.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        app = subprocess.Popen(
            [sys.executable, "-c", code, tmp_path], env=os.environ | screen, **piped
        )
        try:
            assert app.stdout.readline() == "running\n"
            if end == "display":
                display.terminate()
            else:
                app.send_signal(signal.Signals[end])
            app.communicate(timeout=60)
        finally:
            app.kill()
            display.terminate()
    (copy,) = tmp_path.glob("*/recovery/*/work.lstmsim")
    assert read_experiment(copy).state.changes == (Silence(unit=2),)
