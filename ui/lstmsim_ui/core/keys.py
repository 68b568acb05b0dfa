"""Keys are declared and described as on Windows and Linux. On a Mac, Qt reads Ctrl as ⌘."""

import re
import sys

ON_A_MAC = sys.platform == "darwin"
TAKEN_ON_A_MAC = ("Ctrl+H", "Ctrl+M", "Ctrl+W")
"""They hide, minimise and close a window."""


def native(key: str) -> str:
    return key.replace("Ctrl", "Ctrl+Shift") if ON_A_MAC and key in TAKEN_ON_A_MAC else key


def with_native_keys(text: str) -> str:
    """On a Mac, "Press Ctrl+Shift+A" becomes "Press ⇧⌘A"."""
    if not ON_A_MAC:
        return text
    text = re.sub(r"Ctrl\+[A-Za-z]+", lambda found: native(found[0]), text)
    return text.replace("Ctrl+Shift+", "⇧⌘").replace("Ctrl+", "⌘")
