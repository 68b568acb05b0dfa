"""Material Design icons."""

import qtawesome
from PySide6.QtCore import QPointF
from PySide6.QtGui import QIcon, QPainter, QPainterPath

from lstmsim_ui.widgets import theme

SIZE = 19
"""At a scale of 1."""


def icon(name: str, role: str = "text") -> QIcon:
    made: QIcon = qtawesome.icon(f"mdi6.{name}", color=theme.colour(role), scale_factor=1.14)
    return made


def draw_icon(painter: QPainter, name: str, centre: QPointF, role: str) -> None:
    """As an outline, for vector figures. qtawesome's own outlines crash PySide6 6.9 at exit."""
    outline, font = QPainterPath(), qtawesome.font("mdi6", theme.px(SIZE))
    outline.addText(0, 0, font, qtawesome.charmap(f"mdi6.{name}"))
    outline.translate(centre - outline.boundingRect().center())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(outline, theme.colour(role))
