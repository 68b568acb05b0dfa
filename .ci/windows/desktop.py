"""Windows' keyboard, windows and processes, through its own functions."""

import ctypes
import time
from ctypes import byref, wintypes

user, kernel = ctypes.windll.user32, ctypes.windll.kernel32

PATIENCE = 240
"""In seconds. Only a failure waits this long."""
KEYS = {"Enter": 0x0D, "Shift": 0x10, "Ctrl": 0x11, "Space": 0x20}
EXTENDED_KEYS = {"End": 0x23, "Home": 0x24, "Right": 0x27}
EXTENDED, RELEASED, UNICODE = 1, 2, 4
PROCESSES, THREADS, QUERY = 2, 4, 0x40


class KeyInput(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_uint64),
        ("key", wintypes.WORD),
        ("character", wintypes.WORD),
        ("flags", wintypes.DWORD),
        ("unused", ctypes.c_byte * 24),
    )


class ProcessEntry(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("usage", wintypes.DWORD),
        ("id", wintypes.DWORD),
        ("heap", ctypes.c_void_p),
        ("module", wintypes.DWORD),
        ("threads", wintypes.DWORD),
        ("parent", wintypes.DWORD),
        ("priority", wintypes.LONG),
        ("flags", wintypes.DWORD),
        ("program", wintypes.WCHAR * 260),
    )


class ThreadEntry(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("usage", wintypes.DWORD),
        ("id", wintypes.DWORD),
        ("process", wintypes.DWORD),
        ("unused", ctypes.c_byte * 12),
    )


def wait_for(what, condition):
    """Return what `condition` gives, as soon as that is true."""
    end = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < end, f"Waited in vain for {what}. Windows: {windows()}"
        time.sleep(0.1)
    return found


def windows():
    """The title of each visible window by its handle, the topmost first."""
    found = {}

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
    def note(window, _):
        title = ctypes.create_unicode_buffer(300)
        if user.IsWindowVisible(window) and user.GetWindowTextW(window, title, len(title)):
            found[window] = title.value
        return True

    user.EnumWindows(note, 0)
    return found


def wait_for_windows(*titles):
    """Until just these are open, the topmost first, and that one has the keyboard."""

    def is_ready():
        shown = windows()
        if tuple(shown.values()) != titles:
            return None
        user.SetForegroundWindow(top := next(iter(shown)))
        return top if user.GetForegroundWindow() == top else None

    return wait_for(titles, is_ready)


def press(*shortcuts):
    for shortcut in shortcuts:
        names = shortcut.split("+")
        for name, flags in [(n, 0) for n in names] + [(n, RELEASED) for n in reversed(names)]:
            key = (KEYS | EXTENDED_KEYS).get(name) or ord(name)
            extended = EXTENDED if name in EXTENDED_KEYS else 0
            _send(key, user.MapVirtualKeyW(key, 0), flags | extended)


def write(text):
    for character in text:
        _send(0, ord(character), UNICODE)
        _send(0, ord(character), UNICODE | RELEASED)


def _send(key, character, flags):
    event = KeyInput(1, key, character, flags)
    assert user.SendInput(1, byref(event), ctypes.sizeof(event))


def process_of(window):
    user.GetWindowThreadProcessId(window, byref(process := wintypes.DWORD()))
    return process.value


def processes(parent=None):
    """The program of each running process by its id."""
    entries = _listed(PROCESSES, ProcessEntry, kernel.Process32FirstW, kernel.Process32NextW)
    return {entry.id: entry.program for entry in entries if parent in (None, entry.parent)}


def seconds_worked(process):
    """By its threads. Asked about a whole process, Wine answers about the one that asks."""
    ticks = 0
    for entry in _listed(THREADS, ThreadEntry, kernel.Thread32First, kernel.Thread32Next):
        if entry.process == process:
            thread = kernel.OpenThread(QUERY, False, entry.id)
            times = [ctypes.c_uint64() for _ in ("start", "end", "in the system", "in the program")]
            kernel.GetThreadTimes(thread, *map(byref, times))
            kernel.CloseHandle(thread)
            ticks += times[-1].value
    return ticks / 1e7


def _listed(what, kind, first, following):
    listing, entry = kernel.CreateToolhelp32Snapshot(what, 0), kind(ctypes.sizeof(kind))
    more = first(listing, byref(entry))
    while more:
        yield entry
        more = following(listing, byref(entry))
    kernel.CloseHandle(listing)
