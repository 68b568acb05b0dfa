"""Vectors and matrices, as numbers where they are few and as colours where they are many."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QImage, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from lstmsim.support.arrays import Array
from lstmsim.support.language import exact, short
from lstmsim.worked.lines import written
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, draw_box, draw_text, exporting, fitted, pen
from lstmsim_ui.widgets.labels import as_tip

MOST_NUMBERS = 6
"""Of a row or a column."""
MOST_COLOURS = 256
SHADES = 32


class Spot(NamedTuple):
    """Numbers on screen, and what a click on one of them does."""

    box: QRectF
    key: object
    values: Array | None = None
    """(rows, columns)"""
    clicked: Callable[[int, int], object] | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        return (1, 1) if self.values is None else self.values.shape

    def entry_at(self, point: QPointF) -> tuple[int, int]:
        (rows, columns), inside = self.shape, point - self.box.topLeft()
        row, column = inside.y() / self.box.height(), inside.x() / self.box.width()
        return min(int(row * rows), rows - 1), min(int(column * columns), columns - 1)

    def entry_box(self, row: int, column: int = 0) -> QRectF:
        return entry_box(self.box, self.shape, row, column)


class NumberCanvas(Canvas):
    """A picture whose numbers can be clicked, and show more digits on hovering."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.spots: list[Spot] = []
        """As last painted. Later ones lie on top."""
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # so that a click ends typing elsewhere

    def spot(self, key: object) -> Spot | None:
        return next((spot for spot in self.spots if spot.key == key), None)

    def _spot_at(self, point: QPointF) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.box.contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        self.show_hand(bool(spot and spot.clicked))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        if spot and spot.clicked and event.button() == Qt.MouseButton.LeftButton:
            spot.clicked(*spot.entry_at(event.position()))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        spot, text = self._spot_at(QPointF(event.pos())), ""
        if spot and spot.values is not None:
            entry = spot.entry_at(QPointF(event.pos()))
            place = ", ".join(str(k + 1) for k, n in zip(entry, spot.shape, strict=True) if n > 1)
            text = f"[{place}]  " * bool(place) + exact(spot.values[entry])
        QToolTip.showText(event.globalPos(), as_tip(text), self)
        return True


def entry_box(box: QRectF, shape: tuple[int, ...], row: int, column: int) -> QRectF:
    height, width = box.height() / shape[0], box.width() / shape[1]
    return QRectF(box.left() + column * width, box.top() + row * height, width, height)


def entry_text(value: float, fine: bool = False) -> str:
    """A `fine` one keeps a digit however small it is, as a gradient must."""
    if fine and abs(value) < 0.1:
        return written(value, 2 if abs(value) >= 0.01 else 1)
    return written(value) if abs(value) < 9.99 and value == round(value, 1) else short(value)


def draw_fitted(painter: QPainter, text: str, box: QRectF, size: float, role: str = "text") -> None:
    """In the middle of a box, and smaller than `size` if it would not fit."""
    size = fitted(text, size, box.width() - 3)
    draw_text(painter, text, box.center().x(), box.center().y(), role, int(size), align="centre")


def draw_numbers(
    painter: QPainter, box: QRectF, values: Array, level: float, size: float, fine: bool
) -> None:
    """(rows, columns), each on the colour of its share of `level`."""
    draw_colours(painter, box, values, level, strongest=0.55)
    painter.setPen(pen("faint", 0.8))
    for row in range(1, values.shape[0]):
        y = entry_box(box, values.shape, row, 0).top()
        painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))
    for column in range(1, values.shape[1]):
        x = entry_box(box, values.shape, 0, column).left()
        painter.drawLine(QPointF(x, box.top()), QPointF(x, box.bottom()))
    for (row, column), value in np.ndenumerate(values):
        entry = entry_box(box, values.shape, row, column)
        draw_fitted(painter, entry_text(float(value), fine), entry, size)


def draw_colours(
    painter: QPainter, box: QRectF, values: Array, level: float, strongest: float = 0.9
) -> None:
    shown = thinned(values, round(box.height()))
    shades = np.rint(np.clip(np.nan_to_num(shown / (level or 1)), -1, 1) * SHADES).astype(int)
    pixels = np.ascontiguousarray(_ramp(strongest, theme.look().dark)[shades + SHADES])
    rows, columns = pixels.shape
    if exporting.get() and pixels.size <= MOST_COLOURS:  # a viewer would blur so small an image
        for (row, column), colour in np.ndenumerate(pixels):
            painter.fillRect(entry_box(box, pixels.shape, row, column), QColor(int(colour)))
        return
    image = QImage(pixels.tobytes(), columns, rows, 4 * columns, QImage.Format.Format_RGB32)
    painter.drawImage(box, image.copy())


def thinned(values: Array, most: int = MOST_COLOURS) -> Array:
    """Few enough to draw. A vector keeps the largest of each stretch, so a lone 1 still shows."""
    rows, columns = values.shape
    if columns > 1:
        return values[:: -(-rows // MOST_COLOURS), :: -(-columns // MOST_COLOURS)]
    if rows <= max(most, 1):
        return values
    starts = np.linspace(0, rows, max(most, 1), endpoint=False).astype(int)
    high, low = np.maximum.reduceat(values, starts), np.minimum.reduceat(values, starts)
    return np.where(high >= -low, high, low)


@cache
def _ramp(strongest: float, dark: bool) -> Array:
    shares = np.linspace(-1, 1, 2 * SHADES + 1)
    return np.array([theme.signed_tint(share, strongest).rgb() for share in shares], np.uint32)


def draw_lit_row(painter: QPainter, box: QRectF, rows: int, row: int) -> None:
    lit = entry_box(box, (rows, 1), row, 0)
    extra = max(theme.px(4) - lit.height(), 0) / 2
    draw_box(painter, lit.adjusted(-1, -extra, 1, extra), None, pen("text", 2.4), 2)


def draw_lit_value(
    painter: QPainter, box: QRectF, values: Array, row: int, size: float, fine: bool
) -> None:
    """One number of a strip of colours, on a label at its place."""
    half, y = theme.px(size) * 0.66, entry_box(box, (len(values), 1), row, 0).center().y()
    y = min(max(y, box.top() + half), box.bottom() - half)
    label = QRectF(box.left(), y - half, box.width(), 2 * half)
    draw_box(painter, label, "card", pen("text", 1.6), 3)
    draw_fitted(painter, entry_text(float(values[row, 0]), fine), label, size)
