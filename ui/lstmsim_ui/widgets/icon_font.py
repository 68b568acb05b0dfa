"""The icons' font. It imports no Qt, so that the installer's build can draw with it too."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path


def glyph(name: str) -> str:
    return chr(int(icon_font()[1][name], 16))


@cache
def icon_font() -> tuple[Path, dict[str, str]]:
    """The font's file, and each icon's code in hexadecimal."""
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    font, codes = (next(folder.glob(f"materialdesignicons6*.{end}")) for end in ("ttf", "json"))
    return font, json.loads(codes.read_bytes())
