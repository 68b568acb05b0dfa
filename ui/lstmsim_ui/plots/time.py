"""Plots along the sequence: tokens on the axis, and a range that several pan and zoom together."""

import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from lstmsim.model.readers.tokens import visible
from lstmsim.support.arrays import Array
from lstmsim.support.language import quoted, tr
from lstmsim_ui.plots.axis_words import AxisWord, AxisWords, axis_size
from lstmsim_ui.plots.base import Plot
from lstmsim_ui.plots.ticks import multiples, round_step
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, pen

DENSEST = 9
"""The least width of a step at which each token is named."""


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
        self.tokens: Sequence[str] = ()
        self.marked: int | None = None
        """The step whose token is set in bold."""
        self.has_axis = True
        self.axis_words = AxisWords()
        self._pressed_at: float | None = None
        self._dragged = False
        timeline.moved.connect(self.invalidate)

    def step_at(self, x: float) -> int:
        return min(max(round(x), 0), len(self.tokens) - 1)

    def where(self, step: int) -> str:
        if not self.tokens[step]:
            return tr("step {step}", step=step + 1)
        return tr("step {step}, {token}", step=step + 1, token=quoted(visible(self.tokens[step])))

    def drawn_steps(self, length: int) -> Array:
        """Those in view and one more on each side, so that a line runs to the edge."""
        steps = self.timeline.steps()
        return np.arange(max(steps.start - 1, 0), min(steps.stop + 1, length))

    def click_at(self, x: float, y: float) -> None:
        self.picked.emit(self.step_at(x))

    def column(self, first: int, last: int | None = None) -> QRectF:
        """The part of the data's area that belongs to a step, or to a run of steps."""
        left, right = self.x_at(first - 0.5), self.x_at((first if last is None else last) + 0.5)
        return QRectF(left, self.area.top(), max(right - left, 0), self.area.height()) & self.area

    def lay_out(self) -> None:
        self.x_range = (self.timeline.start, self.timeline.start + self.timeline.span)
        super().lay_out()
        self.axis_words = self._axis_words() if self.has_axis else AxisWords()
        self.margins.setBottom(self.axis_words.height / theme.look().scale)
        super().lay_out()

    def paint_backdrop(self, painter: QPainter) -> None:
        self.axis_words.paint(painter, self.area.bottom())

    def paint_empty_axes(self, painter: QPainter) -> bool:
        draw_box(painter, self.area, None, pen("border"), radius=0)
        self.axis_words.paint(painter, self.area.bottom())
        return True

    def _label(self, step: int) -> str:
        """A token, or the step's number where the token is a whole vector."""
        token = self.tokens[step]
        return f"{step + 1:,}" if _is_vector(token) else visible(token)

    def _axis_words(self) -> AxisWords:
        """The tokens in view. If they are too dense, round step numbers and the marked token."""
        low, high = self.x_range[0], min(self.x_range[1], len(self.tokens) - 1)
        steps = [t for t in self.timeline.steps() if low <= t <= high]
        named, pitch = any(self.tokens[:1]), self.area.width() / self.timeline.span
        if " " in self.tokens[:100] and theme.px(DENSEST / 3) <= pitch < theme.px(axis_size()):
            return AxisWords.thinned(self._spelled_words(steps))
        if named and pitch >= theme.px(DENSEST) and not _is_vector(self.tokens[0]):
            words = [AxisWord(self.x_at(t), self._label(t), t == self.marked) for t in steps]
            return AxisWords.fit(words, self.height() * 0.45)
        every = round_step(self.timeline.span, self.area.width() / theme.px(axis_size() * 4.7))
        numbers = multiples(max(every, 1), low + 1, high + 1)
        words = [AxisWord(self.x_at(n - 1), f"{n:,.0f}") for n in numbers]
        if named and self.marked is not None and self.marked in steps:
            words.append(AxisWord(self.x_at(self.marked), self._label(self.marked), True))
        return AxisWords.thinned(words)

    def _spelled_words(self, steps: Sequence[int]) -> list[AxisWord]:
        """Characters that are too close to name one by one, joined into their words."""
        runs = groupby(steps, lambda t: self.tokens[t].isspace())
        words = [list(run) for blank, run in runs if not blank]
        return [
            AxisWord(
                self.x_at((word[0] + word[-1]) / 2),
                "".join(self.tokens[t] for t in word),
                self.marked in word,
            )
            for word in words
        ]

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if abs(turn.x()) > abs(turn.y()):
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


def _is_vector(token: str) -> bool:
    return token.startswith("[") and "," in token
