"""A series by its dates, with forecasts after the cursor and each value's influence below."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from lstmsim.support.arrays import Array
from lstmsim.support.language import exact, significant, tr
from lstmsim_ui.plots.base import Plot
from lstmsim_ui.plots.items import Style, curve
from lstmsim_ui.plots.ticks import linear_ticks, padded_range
from lstmsim_ui.plots.time import Timeline, TimePlot
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_dot, draw_text, pen, spread, text_width

LANE, AXIS, LABELS = 84, 28, 132
OPENING_SPAN = 180


@dataclass(frozen=True, eq=False)
class SeriesPart:
    """Values from step `first` on."""

    label: str
    first: int
    values: Array
    role: str
    style: Style = "solid"

    @property
    def steps(self) -> range:
        return range(self.first, self.first + len(self.values))


class SeriesPlot(TimePlot):
    def __init__(self) -> None:
        super().__init__(tr("The series"), Timeline(OPENING_SPAN))
        self.margins = QMarginsF(64, 8, LABELS, AXIS)
        self.lines: Sequence[SeriesPart] = ()
        self.lanes: Sequence[SeriesPart] = ()
        """Bars of influence, all on one scale."""
        self._series, self._read = np.zeros((1, 1)), range(0)

    def show_series(
        self, dates: Sequence[str], lines: Sequence[SeriesPart], series: Array, read: range
    ) -> None:
        """`read` is the steps that the model has read.

        The scale also holds the hidden part of `series`, so that it stays put while stepping.
        """
        self.tokens, self.lines, self._series, self._read = dates, lines, series, read
        self.invalidate()

    def keep_in_view(self, cursor: int, ahead: int) -> None:
        """The cursor, the steps `ahead` of it, and at least as many before."""
        timeline = self.timeline
        if 2 * ahead > timeline.span:
            timeline.zoom(2 * ahead / timeline.span, cursor)
        if cursor not in timeline.steps() or cursor + ahead not in timeline.steps():
            timeline.pan(cursor + ahead + 0.5 - 0.9 * timeline.span - timeline.start)

    def show_lanes(self, lanes: Sequence[SeriesPart]) -> None:
        moved, self.lanes = len(lanes) != len(self.lanes), lanes
        if moved:
            self.invalidate()
        self.refresh()

    def _lane_height(self) -> float:
        return min(LANE, 0.4 * self.height() / theme.look().scale / max(len(self.lanes), 1))

    def lay_out(self) -> None:
        self.x_range = (self.timeline.start, self.timeline.start + self.timeline.span)
        steps = self.timeline.steps()
        parts = [self._series[min(steps.start, len(self._series) - 1) : steps.stop].ravel()]
        parts += [
            line.values[max(steps.start - line.first, 0) : max(steps.stop - line.first, 0)]
            for line in self.lines
        ]
        self.y_range = padded_range(np.concatenate(parts))
        self.margins.setBottom(AXIS + self._lane_height() * len(self.lanes))
        Plot.lay_out(self)

    def make_items(self) -> Iterator[QGraphicsItem]:
        for line in self.lines:
            x = self.drawn_steps(line.steps.stop)
            x = x[x >= line.first]
            if len(x) > 1:
                yield curve(x, line.values[x - line.first], line.role, line.style, 3)

    def paint_backdrop(self, painter: QPainter) -> None:
        if not self.tokens:
            return
        if self._read.start:
            window = self.column(self._read.start, self._read.stop - 1)
            draw_box(painter, window, theme.tint("accent", 0.08), radius=0)
        self.draw_grid(painter, linear_ticks(*self.y_range, self.area.height() / theme.px(48)))
        steps, y = self.timeline.steps(), self.area.bottom() + theme.px(AXIS / 2)
        room = max(text_width(self.tokens[t], 15) for t in (steps[0], steps[-1])) + theme.px(36)
        every = math.ceil(room * self.timeline.span / self.area.width())
        for step in (t for t in steps[-steps.start % every :: every] if self.x_at(t) > room / 3):
            x = self.x_at(step)
            painter.setPen(pen("faint"))
            painter.drawLine(QPointF(x, self.area.bottom()), QPointF(x, self.area.bottom() + 4))
            draw_text(painter, self.tokens[step], x, y, "muted", 15, align="centre", most=room)

    def paint_overlay(self, painter: QPainter) -> None:
        if (cursor := self._read.stop - 1) in self.timeline.steps():
            self.draw_vertical(painter, cursor, pen("text", 1.2))
        self._paint_ends(painter)
        height = self._lane_height() * theme.look().scale
        peak = max((np.nanmax(np.abs(lane.values), initial=0) for lane in self.lanes), default=0)
        for index, lane in enumerate(self.lanes):
            top = self.area.bottom() + theme.px(AXIS) + index * height
            box = QRectF(self.area.left(), top, self.area.width(), height - theme.px(5))
            self._paint_lane(painter, box, lane, float(peak))

    def _paint_ends(self, painter: QPainter) -> None:
        """Each line's name and last value, in the margin."""
        in_view = self.timeline.steps()
        ends = [line for line in self.lines if line.label and line.steps[-1] in in_view]
        points = [QPointF(self.x_at(line.steps[-1]), self.y_at(line.values[-1])) for line in ends]
        pitch, left = theme.px(40), self.area.right() + theme.px(10)
        heights = spread([p.y() for p in points], pitch, pitch / 2, self.area.bottom() - pitch / 2)
        for line, point, y in zip(ends, points, heights, strict=True):
            role, room = "muted" if line.style == "ghost" else line.role, self.width() - left
            draw_dot(painter, point, role)
            draw_text(painter, line.label, left, y - theme.px(9), role, 15, most=room)
            value = significant(line.values[-1], 4)
            draw_text(painter, value, left, y + theme.px(9), role, 17, True, most=room)

    def _paint_lane(self, painter: QPainter, box: QRectF, lane: SeriesPart, peak: float) -> None:
        draw_box(painter, box, "well", pen("border"), radius=0)
        middle, left = box.center().y(), box.right() + theme.px(10)
        for text, offset in ((tr("influence"), -9), (lane.label, 9)):
            draw_text(
                painter,
                text,
                left,
                middle + theme.px(offset),
                "muted",
                14,
                most=self.width() - left,
            )
        if not peak:
            return
        for size, y in ((peak, box.top() + theme.px(8)), (-peak, box.bottom() - theme.px(8))):
            text = "+" * (size > 0) + significant(size, 2)
            draw_text(painter, text, box.left() - theme.px(8), y, "muted", 13, align="right")
        width = max(0.8 * box.width() / self.timeline.span, 1.5)
        for index in np.flatnonzero(np.isfinite(lane.values)).tolist():
            x, size = self.x_at(lane.first + index), lane.values[index] / peak * box.height() / 2
            bar = QRectF(x - width / 2, middle, width, -size).normalized() & box
            draw_box(painter, bar, "positive" if size > 0 else "negative", radius=0)

    def describe_at(self, x: float, y: float) -> str:
        step = self.step_at(x)
        named = [(line.label, line) for line in self.lines if line.label]
        named += [(f"{tr('influence')} · {lane.label}", lane) for lane in self.lanes]
        values = [
            f"{name} = {exact(value)}"
            for name, each in named
            if step in each.steps and np.isfinite(value := each.values[step - each.first])
        ]
        return "\n".join([self.tokens[step], *values])
