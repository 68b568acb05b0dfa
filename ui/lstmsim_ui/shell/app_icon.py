"""The icon of menus and files. Pillow draws it, so it needs no display."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from lstmsim_ui.widgets.icon_font import glyph, icon_font

GLYPH, COLOUR, SIDE = "chart-timeline-variant", "#006cab", 512


def save_icon(path: Path) -> None:
    """The suffix chooses the format: .png, .ico or .icns."""
    font = ImageFont.truetype(icon_font()[0], SIDE * 0.72)
    image, margin = Image.new("RGBA", (SIDE, SIDE)), SIDE // 20
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((margin, margin, SIDE - margin, SIDE - margin), SIDE // 5, COLOUR)
    draw.text((SIDE / 2, SIDE / 2), glyph(GLYPH), "white", font, "mm")
    image.save(path)
