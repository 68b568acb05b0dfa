"""The icon of menus and files. Pillow draws it, so it needs no display."""

import json
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

GLYPH, COLOUR, SIDE = "chart-timeline-variant", "#006cab", 512


def save_icon(path: Path) -> None:
    """The suffix chooses the format: .png, .ico or .icns."""
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    font, codes = (next(folder.glob(f"materialdesignicons6*.{end}")) for end in ("ttf", "json"))
    glyph = chr(int(json.loads(codes.read_bytes())[GLYPH], 16))
    image, margin = Image.new("RGBA", (SIDE, SIDE)), SIDE // 20
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((margin, margin, SIDE - margin, SIDE - margin), SIDE // 5, COLOUR)
    draw.text((SIDE / 2, SIDE / 2), glyph, "white", ImageFont.truetype(font, SIDE * 0.72), "mm")
    image.save(path)
