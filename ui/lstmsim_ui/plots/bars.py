"""A bar for each model at each step, on a log scale. Dense bars are drawn as lines."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from lstmsim.support.language import exact
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.items import curve
from lstmsim_ui.plots.labels import Label
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.line_plot import LinePlot
from lstmsim_ui.plots.scales import Scale, Ticks, bounds_of, power_ticks
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box

SWATCH = 11


class Bars(LinePlot):
    """Factors grow from ×1, up or down. Other values stand on the bottom of the plot."""

    def __init__(
        self, name: str, timeline: Timeline, as_text: Callable[[float], str], factors: bool
    ) -> None:
        super().__init__(name, "left", QMarginsF(215, 6, 0, 0), timeline)
        self.scale, self._factors = Scale(partial(_ticks, "×" * factors), as_text, as_text), factors
        self.indent = SWATCH + 6

    def show_bars(self, axis: Axis, lines: Sequence[PlotLine]) -> None:
        """NaN draws no bar."""
        bounds = bounds_of([np.array([-1, 0]), *(line.y for line in lines)])
        self.show_lines(axis, lines, self.scale, bounds)

    def show_readings(self, heading: str, readings: Sequence[tuple[str, str]]) -> None:
        """A value and a note for each name, under a heading that says what the values are."""
        pairs, self.heading = zip(self.lines, readings, strict=True), heading
        self.lines = [replace(line, value=value, note=note) for line, (value, note) in pairs]
        self.refresh()

    def make_items(self) -> Iterator[QGraphicsItem]:
        steps, count = self.timeline.steps(), len(self.lines)
        crowded = self.area.width() / self.timeline.span < 3 * count
        for index, line in enumerate(self.lines):
            colour = theme.colour(line.role)
            x = line.x[steps.start : steps.stop]
            x = x[~np.isnan(line.y[x])]
            tops = self.heights(line.y[x]).clip(0)
            if crowded:
                yield curve(x, tops, colour, line.style, 2)
            elif len(x):
                width, base = min(0.8 / count, 0.3), self.heights(np.zeros(1))[0] * self._factors
                places = x + (index - (count - 1) / 2) * width
                yield pg.BarGraphItem(
                    x=places, y0=base, y1=tops, width=width * 0.88, brush=colour, pen=pg.mkPen(None)
                )

    def labels(self, noted: bool = True) -> list[Label]:
        """In their order, from the top."""
        return [Label(self.rows_of(line, None, noted), QPointF()) for line in self.lines]

    def paint_names(self, painter: QPainter) -> None:
        """Not in the backdrop: their values change with the cursor."""

    def paint_overlay(self, painter: QPainter) -> None:
        self.paint_cursor(painter)
        heights, side = self.paint_gutter(painter, self.labels_that_fit()), theme.px(SWATCH)
        for line, y in zip(self.lines, heights, strict=True):
            draw_box(painter, QRectF(0, y - side / 2, side, side), line.role, radius=2)


def _ticks(prefix: str, low: float, high: float, count: float) -> Ticks:
    ticks = power_ticks(low, high, count)
    return [(y, prefix + (exact(10.0**y) if abs(y) < 3 else text)) for y, text in ticks]
