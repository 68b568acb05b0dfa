import plistlib
import shutil
import subprocess
import sys
from configparser import ConfigParser

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMenu

from driver import Driver
from lstmsim.lessons.captions import FilledCaption
from lstmsim.support.language import tr
from lstmsim_ui.cli.main import main
from lstmsim_ui.core import keys
from lstmsim_ui.lessons import caption_text
from lstmsim_ui.shell import desktop_entry

not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="the installer does this")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it is for a Linux desktop")


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(folder := tmp_path / "home"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    return folder


def ours(folder):
    return sorted(path.name for path in folder.rglob("lstmsim.*"))


@on_linux
def test_the_command_adds_a_menu_entry_an_icon_and_a_file_type_and_removes_them(home):
    assert main(["desktop"]) == main(["desktop"]) == 0
    assert ours(home) == ["lstmsim.desktop", "lstmsim.png", "lstmsim.xml"]
    (entry := ConfigParser(interpolation=None)).read(next(home.rglob("*.desktop")), "utf-8")
    assert entry["Desktop Entry"]["Exec"] == f'"{sys.executable}" "-P" "-m" "lstmsim_ui" %f'
    if shutil.which("update-mime-database"):
        assert "application/x-lstmsim:*.lstmsim" in next(home.rglob("globs2")).read_text()
    assert main(["desktop", "--remove"]) == main(["desktop", "--remove"]) == 0
    assert not ours(home)


def test_a_path_is_escaped_as_the_desktop_entry_specification_says():
    assert desktop_entry._quoted(r"/a b/$5\100%") == r'"/a b/\\$5\\\\100%%"'


@not_on_windows
def test_the_mac_bundle_starts_lstmsim_and_claims_experiments(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    desktop_entry.add()
    contents = home / "Applications/lstmsim.app/Contents"
    info = plistlib.loads((contents / "Info.plist").read_bytes())
    assert info["CFBundleDocumentTypes"][0]["CFBundleTypeExtensions"] == ["lstmsim"]
    assert (contents / "Resources" / info["CFBundleIconFile"]).is_file()
    program = contents / "MacOS" / info["CFBundleExecutable"]
    assert subprocess.check_output([program, "--version"]).startswith(b"lstmsim ")
    desktop_entry.remove()
    assert not list((home / "Applications").iterdir())


@not_on_windows
def test_the_help_menu_offers_what_is_not_done_yet(app, home):
    for text, added in ("Add to the applications", True), ("Remove from the applications", False):
        app.window._fill_menu("help", menu := QMenu(app.window))
        app.choose(menu, text)
        assert bool(ours(home)) == added


def test_a_file_from_finder_is_passed_on_but_not_a_word_of_the_command_line(application, tmp_path):
    opened = []
    application.asked_to_open.connect(opened.append)
    for name in str(tmp_path / "a.lstmsim"), sys.orig_argv[0]:
        event = QFileOpenEvent(name if name in sys.orig_argv else QUrl.fromLocalFile(name))
        QApplication.sendEvent(application, event)
    application.asked_to_open.disconnect()
    assert opened == [tmp_path / "a.lstmsim"]


def test_a_mac_names_its_own_keys_and_keeps_those_of_the_system(app, qtbot, monkeypatch):
    monkeypatch.setattr(keys, "ON_A_MAC", True)
    mac = Driver(qtbot)
    qtbot.addWidget(mac.window)
    actions = mac.window.named_actions
    owners = {key.toString(): name for name in actions for key in actions[name].shortcuts()}
    assert [owners[f"Ctrl+{key}"] for key in ("M", "W", "Shift+M", "Shift+W")] == [
        *("minimise", "close", "open_model", "leave_lesson")
    ]
    assert "Ctrl+H" not in owners
    assert tr("Removed {name}. Ctrl+Z brings it back.", name="Ctrl+Z") == (
        "Removed Ctrl+Z. ⌘Z brings it back."
    )
    spans = caption_text._spans(FilledCaption(("按 Ctrl+W 离开. Ctrl+Shift+A, Ctrl+L.",)), "")
    assert next(spans)[0] == "按 ⇧⌘W 离开. ⇧⌘A, ⌘L."
