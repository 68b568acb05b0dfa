"""Material Design icons as outlines, from the font that qtawesome ships.

Importing qtawesome itself would add a third of a second to the start.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QIcon, QPainter, QPainterPath, QPixmap, QRawFont, QTransform

from lstmsim_ui.widgets import theme

SIZE = 19
"""At a scale of 1."""
_DRAWN_AT = 64


def draw_icon(painter: QPainter, name: str, centre: QPointF, role: str, size: float) -> None:
    factor = size / _DRAWN_AT
    outline = QTransform(factor, 0, 0, factor, centre.x(), centre.y()).map(_outline(name))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(outline, theme.colour(role))


def icon(name: str, role: str = "text") -> QIcon:
    bitmap = QPixmap(_DRAWN_AT, _DRAWN_AT)
    bitmap.fill(Qt.GlobalColor.transparent)
    with QPainter(bitmap) as painter:
        draw_icon(painter, name, QPointF(_DRAWN_AT, _DRAWN_AT) / 2, role, _DRAWN_AT)
    return QIcon(bitmap)


@cache
def _outline(name: str) -> QPainterPath:
    """Centred on the origin."""
    font, codes = _font()
    outline = font.pathForGlyph(font.glyphIndexesForString(chr(int(codes[name], 16)))[0])
    return outline.translated(-outline.boundingRect().center())


@cache
def _font() -> tuple[QRawFont, dict[str, str]]:
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    font, codes = (
        next(folder.glob(f"materialdesignicons6*.{ending}")) for ending in ("ttf", "json")
    )
    return QRawFont(str(font), _DRAWN_AT), json.loads(codes.read_bytes())
