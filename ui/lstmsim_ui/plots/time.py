"""Plots along an x axis, and the range of steps that several pan and zoom together."""

import math

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from lstmsim_ui.plots.axis import Axis, AxisWords, axis_size
from lstmsim_ui.plots.base import Plot
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_text, pen


class Timeline(QObject):
    """Which steps are in view. Step t (from 0) spans t − ½ to t + ½."""

    moved = Signal()

    def __init__(self, opening_span: float = math.inf) -> None:
        super().__init__()
        self._opening_span, self._length = opening_span, 0
        self.start, self.span = -0.5, 1.0
        self._cursor: int | None = None

    def set_length(self, length: int) -> None:
        self._cursor = None
        if length != self._length:
            self._length = length
            self._show(self.start, self._opening_span)

    def keep_in_view(self, step: int) -> None:
        """Scroll to the cursor when it has moved. Otherwise the user may pan away from it."""
        if step == self._cursor:
            return
        self._cursor = step
        # Stepping on turns the page. After a leap, what has been read is what there is to see.
        if step - 0.5 < self.start or step - 1 > self.start + self.span:
            self._show(round(step - self.span * 0.8) - 0.5, self.span)
        elif step + 0.5 > self.start + self.span:
            self._show(round(step - self.span * 0.2) - 0.5, self.span)

    def pan(self, steps: float) -> None:
        self._show(self.start + steps, self.span)

    def zoom(self, factor: float, around: float) -> None:
        span = min(max(self.span * factor, 4), self._length)
        self._show(around - (around - self.start) * span / self.span, span)

    def show_all(self) -> None:
        self._show(-0.5, self._length)

    def steps(self) -> range:
        """The steps of which any part is in view."""
        stop = math.ceil(self.start + self.span + 0.5 - 1e-9)
        return range(math.floor(self.start + 0.5 + 1e-9), min(stop, self._length))

    def _show(self, start: float, span: float) -> None:
        span = max(min(span, self._length), 1)
        start = max(min(start, self._length - 0.5 - span), -0.5)
        if (start, span) != (self.start, self.span):
            self.start, self.span = start, span
            self.moved.emit()


class TimePlot(Plot):
    """The wheel zooms, a drag pans, and a double click shows the whole sequence."""

    picked = Signal(int)

    def __init__(self, name: str, timeline: Timeline) -> None:
        super().__init__(name)
        self.timeline = timeline
        self.axis = Axis()
        self.has_axis = True
        self.axis_words = AxisWords()
        self._pressed_at: float | None = None
        self._dragged = False
        timeline.moved.connect(self.invalidate)

    def show_axis(self, axis: Axis) -> None:
        self.axis = axis
        if axis.tokens:
            self.timeline.set_length(len(axis.tokens))
        self.invalidate()

    def step_at(self, x: float) -> int:
        return round(x) if self.axis.range else min(max(round(x), 0), len(self.axis.tokens) - 1)

    def click_at(self, x: float, y: float) -> None:
        self.picked.emit(self.step_at(x))

    def column(self, first: float, last: float | None = None) -> QRectF:
        """The part of the data's area that belongs to a step, or to a run of steps."""
        left, right = self.x_at(first - 0.5), self.x_at((first if last is None else last) + 0.5)
        return QRectF(left, self.area.top(), max(right - left, 0), self.area.height()) & self.area

    def lay_out(self) -> None:
        start = self.timeline.start
        self.x_range = self.axis.range or (start, start + self.timeline.span)
        super().lay_out()
        if self.has_axis:
            self.axis_words = self.axis.words(self.x_range, self.x_at, self.height() * 0.45)
        else:
            self.axis_words = AxisWords()
        self.margins.setBottom(self.axis_words.height / theme.look().scale + self.room_below())
        super().lay_out()

    def room_below(self) -> float:
        """For what a subclass paints under the axis."""
        return 0

    def paint_backdrop(self, painter: QPainter) -> None:
        axis = self.axis_words
        axis.paint(painter, self.area.bottom())
        ends = (word.x + word.width(axis.size) / 2 * (not axis.slant) for word in axis.words)
        x = max([self.area.right(), *ends]) + theme.px(8)
        y = self.area.bottom() + theme.px(5 + axis.size * 0.6)
        draw_text(painter, self.axis.name, x, y, "muted", axis_size(), most=self.width() - x)

    def paint_empty_axes(self, painter: QPainter) -> bool:
        draw_box(painter, self.area, None, pen("border"), radius=0)
        TimePlot.paint_backdrop(self, painter)
        return True

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if self.axis.range:
            event.ignore()
        elif abs(turn.x()) > abs(turn.y()):
            self.timeline.pan(-turn.x() / 1200 * self.timeline.span)
        else:
            self.timeline.zoom(0.7 ** (turn.y() / 120), self.data_at(event.position())[0])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        self._pressed_at, self._dragged = event.position().x() if left else None, False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            super().mouseMoveEvent(event)
            return
        moved = event.position().x() - self._pressed_at
        if self._dragged or abs(moved) > 5:
            self._pressed_at, self._dragged = event.position().x(), True
            self.timeline.pan(-moved / self.area.width() * self.timeline.span)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None and not self._dragged:
            super().mouseReleaseEvent(event)
        self._pressed_at = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.timeline.show_all()
