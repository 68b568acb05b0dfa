"""lstmsim in the applications menu of Linux or macOS, for this user, with its icon and file type.

The libraries for this on PyPI register no file type.
"""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from lstmsim import InputError, __version__
from lstmsim.formats.files import naming, write_whole
from lstmsim.session.experiment import SUFFIX
from lstmsim.support.language import tr
from lstmsim_ui.shell.app_icon import save_icon

COMMAND = sys.executable, "-P", "-m", "lstmsim_ui"
MIME_TYPE = "application/x-lstmsim"
DESKTOP_FILE = f"""[Desktop Entry]
Type=Application
Name=lstmsim
Comment=See how an LSTM remembers and why a plain RNN forgets
Comment[zh_CN]=看 LSTM 怎样记忆，普通 RNN 为什么遗忘
Exec={{command}} %f
Icon=lstmsim
Categories=Education;Math;
MimeType={MIME_TYPE};
StartupWMClass=lstmsim
"""
MIME_FILE = f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MIME_TYPE}">
    <comment>lstmsim experiment</comment>
    <icon name="lstmsim"/>
    <glob pattern="*{SUFFIX}"/>
  </mime-type>
</mime-info>
"""
MAC_INFO = {
    "CFBundleName": "lstmsim",
    "CFBundleIdentifier": "app.lstmsim",
    "CFBundlePackageType": "APPL",
    "CFBundleShortVersionString": __version__,
    "CFBundleExecutable": "lstmsim",
    "CFBundleIconFile": "lstmsim.icns",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "lstmsim experiment",
            "CFBundleTypeExtensions": [SUFFIX[1:]],
            "CFBundleTypeRole": "Editor",
        }
    ],
    "NSHighResolutionCapable": True,
}


def is_added() -> bool:
    return any(path.exists() for path in _files())


def add() -> str:
    """Returns a sentence that says what was done."""
    for path, content in _files().items():
        with naming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                save_icon(path)
            else:
                write_whole(path, content)
            if path.parent.name == "MacOS":
                path.chmod(0o755)
    _refresh_menus()
    return tr("lstmsim is now in your applications, and opens {ending} files.", ending=SUFFIX)


def remove() -> str:
    for path in _files():
        with naming(path):
            path.unlink(missing_ok=True)
        for folder in (each for each in path.parents if "lstmsim.app" in each.parts):
            with suppress(OSError):  # it is not empty yet
                folder.rmdir()
    _refresh_menus()
    return tr("lstmsim is no longer in your applications.")


def _files() -> dict[Path, bytes | None]:
    """What each file holds. None stands for the icon."""
    if sys.platform == "win32":
        raise InputError(tr("On Windows, the installer adds lstmsim to the Start menu."))
    if sys.platform == "darwin":
        bundle = Path.home() / "Applications/lstmsim.app/Contents"
        return {
            bundle / "Resources/lstmsim.icns": None,
            bundle / "MacOS/lstmsim": f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n'.encode(),
            bundle / "Info.plist": plistlib.dumps(MAC_INFO),
        }
    entry = DESKTOP_FILE.format(command=" ".join(map(_quoted, COMMAND)))
    return {
        _data_folder() / "icons/hicolor/512x512/apps/lstmsim.png": None,
        _data_folder() / "mime/packages/lstmsim.xml": MIME_FILE.encode(),
        _data_folder() / "applications/lstmsim.desktop": entry.encode(),
    }


def _data_folder() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")


def _quoted(argument: str) -> str:
    """As a desktop file wants it: escaped once as an argument, and once more as a value."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'


def _refresh_menus() -> None:
    """A Linux desktop reads caches, which its own tools make. macOS needs none."""
    caches = {"update-mime-database": "mime", "update-desktop-database": "applications"}
    for tool, folder in caches.items():
        if sys.platform == "linux" and shutil.which(tool):
            subprocess.run([tool, _data_folder() / folder], capture_output=True, check=False)
