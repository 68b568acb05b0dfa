"""Puts the `lstmsim` command on the user's PATH, or takes it off: `user_path.py add|remove`.

NSIS cannot do this safely, as it cuts a text off after 1,024 characters.
"""

import sys
import winreg
from pathlib import Path

assert sys.platform == "win32"

folder = str(Path(__file__).with_name("bin"))
with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
    try:
        value, kind = winreg.QueryValueEx(key, "Path")
    except FileNotFoundError:
        value, kind = "", winreg.REG_EXPAND_SZ
    entries = [entry for entry in value.split(";") if value and entry.lower() != folder.lower()]
    if sys.argv[1] == "add":
        entries.append(folder)
    winreg.SetValueEx(key, "Path", 0, kind, ";".join(entries))
