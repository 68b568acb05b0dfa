"""Material Design icons, from qtawesome's font. Importing its code would slow the start."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QGuiApplication,
    QIcon,
    QPainter,
    QPainterPath,
    QPixmap,
)

from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.icon_font import glyph, icon_font

SIZE = 19
"""At a scale of 1."""
LARGEST = 256


def icon(name: str, role: str = "text") -> QIcon:
    made, screen = QIcon(), QGuiApplication.primaryScreen()
    for side in round(theme.px(SIZE) * screen.devicePixelRatio()), LARGEST:
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            draw_icon(painter, name, QPointF(side, side) / 2, role, side)
        made.addPixmap(pixmap)
    return made


def draw_icon(painter: QPainter, name: str, centre: QPointF, role: str, side: int = 0) -> None:
    """As an outline, which stays sharp in vector figures."""
    font, outline = QFont(_family()), QPainterPath()
    font.setPixelSize(side or theme.px(SIZE))
    outline.addText(0, 0, font, glyph(name))
    outline.translate(centre - outline.boundingRect().center())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(outline, theme.colour(role))


@cache
def _family() -> str:
    number = QFontDatabase.addApplicationFont(str(icon_font()[0]))
    return QFontDatabase.applicationFontFamilies(number)[0]
