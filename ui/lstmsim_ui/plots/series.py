"""A series by its dates, with forecasts after the cursor and each value's influence below."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter

from lstmsim.support.arrays import Array
from lstmsim.support.language import exact, significant, tr
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.labels import Label, LabelRow, paint_labels
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.line_plot import LinePlot
from lstmsim_ui.plots.scales import AMOUNTS, bounds_of
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_text, fitted, pen

LANE, OPENING_SPAN = 84, 180


class SeriesPlot(LinePlot):
    def __init__(self) -> None:
        super().__init__(
            tr("The series"), "right", QMarginsF(64, 8, 180, 0), Timeline(OPENING_SPAN)
        )
        self.lanes: Sequence[PlotLine] = ()
        """Bars of influence, all on one scale."""
        self._series, self._peak = np.zeros((0, 1)), 0.0

    def show_series(self, dates: Sequence[str], lines: Sequence[PlotLine], series: Array) -> None:
        """The scale also holds the hidden part of `series`, so that it stays put while stepping."""
        self.lines, self.scale, self._series = lines, AMOUNTS, series
        self.show_axis(Axis(dates, name_of=dates.__getitem__))

    def keep_in_view(self, cursor: int, ahead: int) -> None:
        """The cursor, the steps `ahead` of it, and at least as many before."""
        timeline = self.timeline
        if 2 * ahead > timeline.span:
            timeline.zoom(2 * ahead / timeline.span, cursor)
        if cursor not in timeline.steps() or cursor + ahead not in timeline.steps():
            timeline.pan(cursor + ahead + 0.5 - 0.9 * timeline.span - timeline.start)

    def show_lanes(self, lanes: Sequence[PlotLine], peak: float) -> None:
        """`peak` is the influence that fills half a lane."""
        moved, self.lanes, self._peak = len(lanes) != len(self.lanes), lanes, peak
        if moved:
            self.invalidate()
        self.refresh()

    def room_below(self) -> float:
        return min(LANE * len(self.lanes), 0.4 * self.height() / theme.look().scale)

    def lay_out(self) -> None:
        steps = self.timeline.steps()
        shown = [line.y[(steps.start <= line.x) & (line.x < steps.stop)] for line in self.lines]
        self.bounds = bounds_of([self._series[steps.start : steps.stop].ravel(), *shown])
        super().lay_out()

    def paint_overlay(self, painter: QPainter) -> None:
        super().paint_overlay(painter)
        height = theme.px(self.room_below()) / max(len(self.lanes), 1)
        for index, lane in enumerate(self.lanes, -len(self.lanes)):
            box = QRectF(
                self.area.left(), self.height() + index * height, self.area.width(), height
            )
            self._paint_lane(painter, box.adjusted(0, 2, 0, -theme.px(4)), lane)

    def _paint_lane(self, painter: QPainter, box: QRectF, lane: PlotLine) -> None:
        draw_box(painter, box, "well", pen("border"), radius=0)
        middle, left, peak = box.center().y(), box.right() + theme.px(10), self._peak
        rows = [LabelRow(text, "", "muted", 14) for text in (lane.label, lane.note) if text]
        room = QRectF(left, box.top(), self.width() - left, box.height())
        paint_labels(painter, [Label(rows, QPointF(left, middle - theme.px(9)))], room)
        if not peak:
            return
        for size, y in ((peak, box.top() + theme.px(8)), (-peak, box.bottom() - theme.px(8))):
            text = "+" * (size > 0) + significant(size, 2)
            right = box.left() - theme.px(4)
            draw_text(painter, text, right, y, "muted", fitted(text, 13, right), align="right")
        width = max(0.8 * box.width() / self.timeline.span, 1.5)
        for index in np.flatnonzero(np.isfinite(lane.y)).tolist():
            x, size = self.x_at(lane.x[index]), lane.y[index] / peak * box.height() / 2
            bar = QRectF(x - width / 2, middle, width, -size).normalized() & box
            draw_box(painter, bar, "positive" if size > 0 else "negative", radius=0)

    def describe_at(self, x: float, y: float) -> str:
        sizes = [
            f"{lane.label}: {exact(lane.y[index])}"
            for lane in self.lanes
            if (index := lane.index(self.step_at(x))) is not None and np.isfinite(lane.y[index])
        ]
        return "\n".join([super().describe_at(x, y), *sizes])
