"""What Qt needs from a Linux system. Without it Qt aborts the process, so ask first.

It needs only the standard library, so that start.py can read it before anything is installed.
"""

import ctypes
import os
import sys
from pathlib import Path

# Each library, and its package on Debian and Ubuntu.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libX11.so.6": "libx11-6",
}
FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def missing_libraries(x11: bool) -> dict[str, str]:
    if not sys.platform.startswith("linux"):
        return {}
    needed = ALWAYS | FOR_X11 if x11 else ALWAYS
    return {library: package for library, package in needed.items() if not _loads(library)}


def problem(needs_display: bool) -> str:
    """What keeps Qt from starting and what to do about it, or "" if nothing does."""
    if not sys.platform.startswith("linux"):
        return ""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    on_wayland = not platform.startswith("xcb") and _has_wayland()
    x11 = needs_display and (platform or "xcb").startswith(("xcb", "wayland")) and not on_wayland
    display = os.environ.get("DISPLAY")
    advice = "Run it on a desktop or with `ssh -X`; `lstmsim export` needs no display."
    if x11 and not display:
        return f"There is no display for the window: DISPLAY is not set.\n{advice}"
    if missing := missing_libraries(x11):
        return (
            f"Qt needs these system libraries: {', '.join(missing)}.\n"
            f"On Debian or Ubuntu: sudo apt install {' '.join(missing.values())}"
        )
    if x11 and not _x_server_answers():
        return f"The display {display} does not answer.\n{advice}"
    return ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _has_wayland() -> bool:
    name = os.environ.get("WAYLAND_DISPLAY")
    return name is not None and Path(os.environ.get("XDG_RUNTIME_DIR", ""), name).is_socket()


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # It stays open: a server whose last client leaves resets itself, and would refuse Qt.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)
