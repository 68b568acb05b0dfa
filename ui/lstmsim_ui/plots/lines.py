"""Lines over an axis of numbers, each labelled where it ends."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from lstmsim.support.arrays import Array
from lstmsim.support.language import exact, from_log10, percent
from lstmsim_ui.plots.axis_words import AxisWord, AxisWords, axis_size
from lstmsim_ui.plots.base import Plot
from lstmsim_ui.plots.items import Style, curve
from lstmsim_ui.plots.ticks import linear_ticks, multiples, power_ticks, round_step
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import (
    draw_box,
    draw_dot,
    draw_paragraph,
    draw_text,
    exporting,
    for_a_hall,
    label_px,
    pen,
    spread,
    text_width,
)
from lstmsim_ui.widgets.labels import Instruction

Ticks = list[tuple[float, str]]

LABEL_SIZE = 15


@dataclass(frozen=True, eq=False)
class PlotLine:
    """One line. Without a label it gets no dot and no hover text either."""

    label: str
    x: Array
    y: Array
    role: str
    style: Style = "solid"
    note: str = ""
    """Follows the label."""
    width: float = 2.8
    dots: bool = False
    ring: float | None = None
    """An x at which a point of the line is singled out."""

    @property
    def caption(self) -> str:
        return f"{self.label} {self.note}".strip()

    @property
    def is_reference(self) -> bool:
        return self.role == "muted"

    def caption_width(self) -> float:
        return text_width(self.caption, for_a_hall(LABEL_SIZE), not self.is_reference)


@dataclass(frozen=True)
class Scale:
    """How values of y are marked and read."""

    ticks: Callable[[float, float, float], Ticks]
    read: Callable[[float], str]


def _share_ticks(low: float, high: float, count: float) -> Ticks:
    return [(share, percent(share)) for share in multiples(0.25 if count > 5 else 0.5, 0, 1)]


def _log_ticks(low: float, high: float, count: float) -> Ticks:
    if high - low > 2:
        return power_ticks(low, high, count)
    if high - low < 0.7:
        return [(math.log10(y), text) for y, text in linear_ticks(10**low, 10**high, count / 1.5)]
    values = (m * 10.0**p for p in range(math.floor(low), math.ceil(high) + 1) for m in (1, 2, 5))
    return [(y, f"{value:g}") for value in values if low <= (y := math.log10(value)) <= high]


SHARES = Scale(_share_ticks, percent)
LOGARITHMS = Scale(_log_ticks, from_log10)
"""For values that are log10 already."""
PLAIN = Scale(linear_ticks, exact)


def span_of(lines: Sequence[PlotLine], least: float) -> tuple[float, float]:
    """A range of y, at least `least` wide, that holds every finite value."""
    values = np.concatenate([np.zeros(0), *(line.y[np.isfinite(line.y)] for line in lines)])
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 0.0)
    missing = max(0, least - (high - low)) / 2
    return low - missing, high + missing


class LinePlot(Plot):
    picked = Signal(float)

    def __init__(self, name: str, axis: str, room: float) -> None:
        """`axis` names x. It stands with the labels in the `room` right of the data."""
        super().__init__(name)
        self.margins = QMarginsF(52, 8, room, 26)
        self.lines: Sequence[PlotLine] = ()
        self.message, self.message_size = "", theme.SMALL
        """Stands in the upper part of the plot."""
        self.marks: dict[float, str] = {}
        """Names for values of x, such as tokens, in place of round numbers."""
        self.labelled_at: float | None = None
        """A marked x. The lines' labels then stand in the margin, at their heights there."""
        self.axis_words = AxisWords()
        self.name_of: Callable[[float], str] | None = None
        """What to write for a whole x, such as its date, in place of the number."""
        self.axis = axis
        self._room, self._scale, self._bounds = room, PLAIN, (0.0, 1.0)

    def show_lines(
        self, lines: Sequence[PlotLine], scale: Scale, bounds: tuple[float, float]
    ) -> None:
        self.lines, self._scale, self._bounds = lines, scale, bounds
        self.invalidate()

    def lay_out(self) -> None:
        widest = max((line.caption_width() for line in self.lines), default=0)
        needed = min(widest + theme.px(11), 0.4 * self.width()) / theme.look().scale
        # The margin grows in steps of 30, so that it stays put while the labels' digits change.
        self.margins.setRight(self._room + 30 * max(0, math.ceil((needed - self._room) / 30)))
        low, high = self._bounds
        self.y_range = (low - (high - low) * 0.05, high + (high - low) * 0.05)
        super().lay_out()
        self.axis_words = self._axis_words()
        self.margins.setBottom(self.axis_words.height / theme.look().scale)
        super().lay_out()

    def make_items(self) -> Iterator[QGraphicsItem]:
        for line in self.lines:
            yield curve(line.x, line.y, line.role, line.style, line.width)

    def paint_backdrop(self, painter: QPainter) -> None:
        if (x := self.labelled_at) is not None:
            band = QRectF(self.area)
            band.setLeft(self.x_at(x - 0.5))
            band.setWidth(max(self.x_at(x + 0.5) - band.left(), 2))
            draw_box(painter, band, theme.colour("text", 0.07), radius=0)
        count = max(self.area.height() / theme.px(24), 2)
        self.draw_grid(painter, self._scale.ticks(*self.y_range, count))
        self._paint_x_axis(painter)

    def paint_empty_axes(self, painter: QPainter) -> bool:
        draw_box(painter, self.area, None, pen("border"), radius=0)
        self._paint_x_axis(painter)
        return True

    def _paint_x_axis(self, painter: QPainter) -> None:
        axis = self.axis_words
        axis.paint(painter, self.area.bottom())
        ends = (word.x + word.width(axis.size) / 2 * (not axis.slant) for word in axis.words)
        left = max([self.area.right(), *ends]) + theme.px(8)
        y = self.area.bottom() + theme.px(5 + axis.size * 0.6)
        draw_text(painter, self.axis, left, y, "muted", for_a_hall(13.5), most=self.width() - left)

    def _axis_words(self) -> AxisWords:
        """Too many marks become numbers."""
        if 0 < len(self.marks) < self.area.width() / theme.px(10):
            marks = self.marks.items()
            words = [AxisWord(self.x_at(x), name, x == self.labelled_at) for x, name in marks]
            return AxisWords.fit(words, self.height() * 0.45)
        low, high = self.x_range
        widest = AxisWord(0, self._name(high)).width(axis_size()) + theme.px(16)
        room = max(theme.px(axis_size() * 3.9), widest)
        step = max(1, round_step(high - low, self.area.width() / room))
        numbers = multiples(step, low, high)
        return AxisWords.thinned([AxisWord(self.x_at(x), self._name(x)) for x in numbers])

    def _name(self, x: float) -> str:
        return self.name_of(x) if self.name_of else f"{x:,.0f}"

    def paint_overlay(self, painter: QPainter) -> None:
        upper = self.area.adjusted(0, 0, 0, -self.area.height() * 0.67)
        if not (exporting.get() and isinstance(self.message, Instruction)):
            draw_paragraph(painter, self.message, upper, "muted", self.message_size)
        ends = [(line, end) for line in self.lines if line.label and (end := self._end(line))]
        for line, end in ends:
            for x, y in zip(line.x, line.y, strict=True) if line.dots else ():
                draw_dot(painter, QPointF(self.x_at(x), self.y_at(y)), line.role, line.width + 1)
            if not line.is_reference:
                draw_dot(painter, end, line.role)
            for at in np.flatnonzero(line.x == line.ring):
                self._paint_ring(painter, line.role, line.x[at], line.y[at])
        for group in _neighbours(ends):
            left = max(end.x() for _, end in group)
            left = theme.px(10) + (left if self.labelled_at is None else self.area.right())
            half, bottom = label_px(9), self.area.bottom() - theme.px(5)
            heights = spread([end.y() for _, end in group], 2 * half, half, bottom)
            for (line, _), y in zip(group, heights, strict=True):
                self._paint_label(painter, line, left, y)

    def _paint_ring(self, painter: QPainter, role: str, x: float, y: float) -> None:
        centre = QPointF(self.x_at(x), self.y_at(float(np.clip(y, *self.y_range))))
        painter.setPen(pen(role, 2.2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, theme.px(7), theme.px(7))

    def _end(self, line: PlotLine) -> QPointF | None:
        """Where a line is labelled. An exact zero on a log scale lies on the floor."""
        limit = math.inf if self.labelled_at is None else self.labelled_at
        known = np.flatnonzero((line.x <= limit) & ~np.isnan(line.y))
        if not known.size:
            return None
        x, y = line.x[known[-1]], line.y[known[-1]]
        return QPointF(self.x_at(x), self.y_at(float(np.clip(y, *self.y_range))))

    def _paint_label(self, painter: QPainter, line: PlotLine, x: float, y: float) -> None:
        text, bold = line.caption, not line.is_reference
        width = min(line.caption_width(), self.width() - x)
        box = QRectF(x - 3, y - label_px(9), width + 6, label_px(18))
        draw_box(painter, box, theme.colour("card", 0.9), radius=4)
        draw_text(
            painter, text, x, y, line.role, for_a_hall(LABEL_SIZE), bold, most=self.width() - x
        )

    def describe_at(self, x: float, y: float) -> str:
        """The values at the nearest x that has any."""
        named = [line for line in self.lines if line.label and len(line.x)]
        if not named:
            return ""
        known = np.concatenate([line.x for line in named])
        nearest = float(known[np.abs(known - x).argmin()])
        values = [
            f"{line.label}: {self._scale.read(line.y[np.searchsorted(line.x, nearest)])}"
            for line in named
            if line.x[0] <= nearest <= line.x[-1]
        ]
        return "\n".join(
            [*values, f"{self.axis}: {self.marks.get(nearest) or self._name(nearest)}"]
        )

    def click_at(self, x: float, y: float) -> None:
        self.picked.emit(x)


def _neighbours(ends: list[tuple[PlotLine, QPointF]]) -> list[list[tuple[PlotLine, QPointF]]]:
    """The ends in groups whose labels could touch."""
    groups: list[list[tuple[PlotLine, QPointF]]] = []
    reach = -math.inf
    for line, end in sorted(ends, key=lambda found: found[1].x()):
        if end.x() > reach:
            groups.append([])
        groups[-1].append((line, end))
        reach = end.x() + line.caption_width() + theme.px(14)
    return groups
