"""pyqtgraph items in the app's style, holding no more points than the screen can show."""

from typing import Literal

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPolygonItem

from lstmsim.support.arrays import Array
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Ink, exporting, ink, pen

Style = Literal["solid", "dashed", "dash-dot", "dash-dot-dot", "dotted", "ghost"]
PEN_STYLES: dict[Style, Qt.PenStyle] = {
    "solid": Qt.PenStyle.SolidLine,
    "dashed": Qt.PenStyle.DashLine,
    "dash-dot": Qt.PenStyle.DashDotLine,
    "dash-dot-dot": Qt.PenStyle.DashDotDotLine,
    "dotted": Qt.PenStyle.DotLine,
}
MARKS = ((24, 0, 0.9), (4, 45, 1.15), (3, 0, 1.35), (4, 0, 1.25), (3, 180, 1.35), (5, 0, 1.1))
"""A circle, a square and so on: each with its corners, its turn in degrees and its size."""
MOST_POINTS = 600
MOST_RECTANGLES = 4000


def nth_style(rank: int) -> Style:
    """For a line after `rank` others of its colour. Dots are kept for a line's companion."""
    styles = [style for style in PEN_STYLES if style != "dotted"]
    return styles[rank % len(styles)]


def draw_mark(painter: QPainter, centre: QPointF, role: str, mark: int, radius: float = 5) -> None:
    count, turn, size = MARKS[mark % len(MARKS)]
    angles, reach = np.radians(turn + np.arange(count) * 360 / count), theme.stroke(radius * size)
    painter.setPen(pen("card"))
    painter.setBrush(ink(role))
    painter.drawPolygon([centre + QPointF(np.sin(a), -np.cos(a)) * reach for a in angles])


def curve(
    x: Array, y: Array, colour: Ink, style: Style = "solid", width: float = 2.6
) -> QGraphicsItem:
    """A line, with gaps where `y` is not finite."""
    if len(x) > MOST_POINTS:
        keep = _extremes(y)
        x, y, width = x[keep], y[keep], width / 2
    line = line_pen(colour, style, width)
    return _Line(x, np.array(y, float), pen=line, connect="finite")


def band(x: Array, low: Array, high: Array, role: str) -> QGraphicsItem:
    keep = [*range(0, len(x) - 1, 1 + 2 * len(x) // MOST_POINTS), -1]
    corners = [(x[i], low[i]) for i in keep] + [(x[i], high[i]) for i in reversed(keep)]
    item = QGraphicsPolygonItem(QPolygonF([QPointF(*map(float, each)) for each in corners]))
    item.setPen(Qt.PenStyle.NoPen)
    item.setBrush(theme.colour(role, 0.15))
    return item


def line_pen(colour: Ink, style: Style, width: float) -> QPen:
    colour = QColor(ink(colour))
    if style == "ghost":
        colour.setAlphaF(0.3)
    return pen(colour, width, PEN_STYLES.get(style, Qt.PenStyle.SolidLine))


def image(
    values: Array, box: QRectF, levels: tuple[float, float], ramp: list[QColor]
) -> QGraphicsItem:
    """`values` as coloured cells over `box`, with the first row at the box's lowest y."""
    table = pg.ColorMap(None, ramp).getLookupTable(nPts=255)
    return _Cells(values, levels=levels, lut=table, rect=box)


class _Line(pg.PlotCurveItem):  # type: ignore[misc]
    def paint(self, painter: QPainter, *rest: object) -> None:
        """Stroked in pixels: pyqtgraph's cosmetic pens stay thin at 4K, and break in SVG."""
        to_pixels, line = self.sceneTransform(), self.opts["pen"]
        painter.setTransform(to_pixels.inverted()[0], combine=True)
        line.setCosmetic(False)
        path = to_pixels.map(self.getPath())
        for piece in path.toSubpathPolygons():
            # Qt takes far longer over one long jagged line than over its parts.
            step = len(piece) if line.style() != Qt.PenStyle.SolidLine or exporting.get() else 16
            painter.setPen(line)
            for start in range(0, len(piece) - 1, step):
                painter.drawPolyline(piece.mid(start, step + 1))


class _Cells(pg.ImageItem):  # type: ignore[misc]
    def paint(self, painter: QPainter, *rest: object) -> None:
        """In a figure each cell is a rectangle, since viewers blur a small bitmap."""
        if not exporting.get() or self.image.size > MOST_RECTANGLES:
            super().paint(painter, *rest)
            return
        self.render()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        height, width = self.image.shape
        for y, x in np.ndindex(height, width):
            # Each reaches under its neighbours, or a viewer would show seams between them.
            cell = QRectF(x, y, min(1.5, width - x), min(1.5, height - y))
            painter.fillRect(cell, self.qimage.pixelColor(x, y))


def _extremes(y: Array) -> Array:
    """The indices of the ends, and of the lowest and highest point of each short stretch."""
    size = -(-2 * len(y) // MOST_POINTS)
    stretches = np.pad(y, (0, -len(y) % size), "edge").reshape(-1, size)
    starts = np.arange(len(stretches)) * size
    found = [starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1), [0, len(y) - 1]]
    return np.unique(np.minimum(np.concatenate(found), len(y) - 1))
