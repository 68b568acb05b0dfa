import subprocess
import sys

FIRST_FRAME = """
import os, sys
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from lstmsim_ui.cli.main import main
from lstmsim_ui.widgets import equations

def look(app):
    for window in app.topLevelWidgets():
        window.grab()
    print(sorted({"ziamath", "qtawesome", "chardet", "onnx", "h5py"} & sys.modules.keys()))
    print(equations._cached.cache_info().currsize)
    while not equations._cached.cache_info().currsize:
        QTest.qWait(20)
    sys.stdout.flush()
    os._exit(0)

QApplication.exec = look
main([])
"""


def test_large_libraries_and_equations_come_after_the_first_frame():
    done = subprocess.run(
        [sys.executable, "-c", FIRST_FRAME], capture_output=True, text=True, timeout=120
    )
    assert done.stdout.split() == ["[]", "0"]
    assert "Traceback" not in done.stderr
