"""A bar for each model at each step, on a log scale. Dense bars are drawn as lines."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsItem

from lstmsim.support.language import superscript
from lstmsim_ui.plots.gradient_axis import Axis, GradientAxis, GradientLine, note_size
from lstmsim_ui.plots.items import curve
from lstmsim_ui.plots.ticks import power_ticks
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_text, label_px


class GradientBars(GradientAxis):
    """Factors grow from ×1, up or down. Other values stand on the bottom of the plot."""

    def __init__(
        self, name: str, timeline: Timeline, as_text: Callable[[float], str], factors: bool
    ) -> None:
        super().__init__(name, timeline)
        self.margins.setTop(6)
        self._as_text, self._factors = as_text, factors
        self.heading = ""
        self.readings: Sequence[str] = ()
        self._shaded: Sequence[tuple[int, int]] = ()
        self._bounds = (-1.0, 0.0)

    def show_bars(
        self, axis: Axis, series: Sequence[GradientLine], shaded: Sequence[tuple[int, int]] = ()
    ) -> None:
        """`shaded` holds the first and last step of each run to set apart. NaN draws no bar."""
        values = np.concatenate([[0.0], *(each.values for each in series)])
        values = values[np.isfinite(values)]
        self._bounds, self._shaded = (min(values.min(), -1.0), float(values.max())), shaded
        self.set_series(axis, series)

    def show_readings(
        self, heading: str, readings: Sequence[str], notes: Sequence[str] = ()
    ) -> None:
        """One value beside each series' name, under a heading that says what they are."""
        if notes:
            self.series = [replace(s, note=n) for s, n in zip(self.series, notes, strict=True)]
        self.heading, self.readings = heading, readings
        self.refresh()

    def lay_out(self) -> None:
        self.set_gutter(max(self.label_width("×8.8×10⁻⁸⁸") + theme.px(20), theme.px(200)), 0.4)
        super().lay_out()
        low, high = self._bounds
        self.y_range = (low - (high - low) * 0.1, high + (high - low) * 0.08)

    def make_items(self) -> Iterator[QGraphicsItem]:
        steps, count, bottom = self.timeline.steps(), len(self.series), self.y_range[0]
        crowded = self.area.width() / self.timeline.span < 3 * count
        for index, each in enumerate(self.series):
            x = np.arange(steps.start, min(steps.stop, len(each.values)))
            x = x[~np.isnan(each.values[x])]
            tops = np.maximum(each.values[x], bottom)
            if crowded:
                yield curve(x, tops, _colour(each), width=2)
            elif len(x):
                width, base = min(0.8 / count, 0.3), 0 if self._factors else bottom
                places = x + (index - (count - 1) / 2) * width
                brush = _colour(each)
                yield pg.BarGraphItem(
                    x=places, y0=base, y1=tops, width=width * 0.88, brush=brush, pen=pg.mkPen(None)
                )

    def paint_backdrop(self, painter: QPainter) -> None:
        if not self.series:
            return
        super().paint_backdrop(painter)
        for first, last in self._shaded:
            self.shade_steps(painter, first, last)
        ticks = power_ticks(*self.y_range, max(self.area.height() / theme.px(24), 2))
        self.draw_powers(painter, [(power, self._tick(round(power))) for power, _ in ticks])

    def _tick(self, power: int) -> str:
        plain = f"{10.0**power:g}" if abs(power) < 3 else f"10{superscript(power)}"
        return f"×{plain}" if self._factors else plain

    def paint_overlay(self, painter: QPainter) -> None:
        if not self.series:
            return
        self.draw_cursor(painter)
        right, top = self.area.left() - theme.px(10), label_px(18)
        draw_text(
            painter,
            self.heading,
            right,
            label_px(8),
            "text",
            note_size(),
            True,
            "right",
            right,
        )
        pitch = min((self.height() - top) / len(self.series), label_px(42))
        noted, side = pitch >= label_px(31), theme.px(11)
        for index, (each, text) in enumerate(zip(self.series, self.readings, strict=False)):
            y = top + pitch * (index + 0.5)
            swatch = QRectF(0, y - label_px(8) * noted - side / 2, side, side)
            draw_box(painter, swatch, _colour(each), radius=2)
            self.draw_label(painter, each, text, y, theme.px(17), noted)

    def describe_at(self, x: float, y: float) -> str:
        if not self.series:
            return ""
        step = self.step_at(x)
        values = [
            f"{each.name}: {self._as_text(each.values[step])}"
            for each in self.series
            if step < len(each.values) and not np.isnan(each.values[step])
        ]
        return "\n".join([self.where(step), *values])


def _colour(each: GradientLine) -> QColor:
    return theme.tint(each.role, 0.55**each.shade if each.shade < 2 else 0.7 / each.shade)
