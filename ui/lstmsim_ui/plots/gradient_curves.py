"""Gradient sizes on a log scale. Each line is labelled at its left end, where they differ most."""

from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPolygonItem

from lstmsim.support.arrays import Array
from lstmsim.support.language import from_log10, number, tr
from lstmsim_ui.plots.axis_words import axis_size
from lstmsim_ui.plots.gradient_axis import Axis, GradientAxis, GradientLine, name_size, note_size
from lstmsim_ui.plots.items import MOST_POINTS, curve
from lstmsim_ui.plots.ticks import power_ticks
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import (
    draw_box,
    draw_dot,
    draw_text,
    for_a_hall,
    label_px,
    pen,
    spread,
    text_width,
)

BAND_POINTS = 300


class GradientCurves(GradientAxis):
    def __init__(self, name: str, timeline: Timeline) -> None:
        super().__init__(name, timeline)
        self.caption = ""
        self.bounds, self._has_zero, self._compact = (0.0, 1.0), False, False
        self._floor, self._caption_above = 0.0, False

    def show_curves(
        self,
        axis: Axis,
        series: Sequence[GradientLine],
        bounds: tuple[float, float],
        caption: str,
        has_zero: bool,
        compact: bool = False,
    ) -> None:
        """`has_zero` adds a row for exact zeros. A `compact` plot has its name on top."""
        self.bounds, self.caption = bounds, caption
        self._has_zero, self._compact = has_zero, compact
        self.set_series(axis, series)

    def lay_out(self) -> None:
        wanted = max(self.label_width("8.8×10⁻⁸⁸"), theme.px(150))
        if any(each.direct is not None for each in self.series):
            wanted = max(wanted, text_width(f"{direct_name()}  8.8×10⁻⁸⁸", note_size()))
        self.set_gutter(0 if self._compact else wanted, 0.34)
        gutters = theme.px(self.margins.left() + self.margins.right() + 56)
        self._caption_above = text_width(self.caption, note_size()) > self.width() - gutters
        self.margins.setTop(for_a_hall(44 if self._compact or self._caption_above else 26))
        super().lay_out()
        low, high = self.bounds
        pixel = (high - low) / max(self.area.height() - theme.px(40), 10)
        self._floor = low - theme.px(24) * pixel
        bottom = self._floor if self._has_zero else low
        self.y_range = (bottom - theme.px(8) * pixel, high + theme.px(10) * pixel)

    def make_items(self) -> Iterator[QGraphicsItem]:
        for each in reversed(self.series):
            x = self.drawn_steps(len(each.values))
            width = 4.4 if len(x) > MOST_POINTS else 3.2  # `curve` halves a long line's
            if each.band and len(x) > 1:
                yield self._band(x, each.band, each.role)
            if each.direct is not None:
                yield curve(x, np.maximum(each.direct[x], self._floor), each.role, "dotted", 2.4)
            yield curve(x, np.maximum(each.values[x], self._floor), each.role, each.style, width)

    def _band(self, x: Array, band: tuple[Array, Array], role: str) -> QGraphicsItem:
        x = np.append(x[: -1 : 1 + len(x) // BAND_POINTS], x[-1])
        edges = np.concatenate((band[0][x], band[1][x[::-1]]))
        corners = zip([*x, *x[::-1]], np.maximum(edges, self._floor), strict=True)
        item = QGraphicsPolygonItem(QPolygonF([QPointF(*map(float, each)) for each in corners]))
        item.setPen(Qt.PenStyle.NoPen)
        item.setBrush(theme.colour(role, 0.15))
        return item

    def paint_backdrop(self, painter: QPainter) -> None:
        if not self.series:
            return
        super().paint_backdrop(painter)
        if self.marked is not None:
            self.shade_steps(painter, self.marked, self.marked)
        ticks = power_ticks(
            self.bounds[0], max(self.y_range[1], self.bounds[1]), self._tick_count()
        )
        self.draw_powers(painter, [*ticks, *[(self._floor, "0")] * self._has_zero])
        self._paint_loss(painter)
        if self._compact:
            self._paint_title(painter)
        else:
            self._paint_caption(painter)
            self._paint_labels(painter)

    def paint_empty_axes(self, painter: QPainter) -> bool:
        """The range is what a factor of 2 or ½ at each step could reach."""
        if not self.series:
            return False
        decades = max(round(0.3 * len(self.tokens)), 3)
        self.y_range = (-1.1 * decades, 1.1 * decades)
        if self.marked is not None:
            self.shade_steps(painter, self.marked, self.marked)
        self.draw_powers(painter, power_ticks(-decades, decades, self._tick_count()))
        self._paint_loss(painter)
        self._paint_caption(painter)
        for index, each in enumerate(() if self._compact else self.series):
            y = self.area.top() + label_px(14 + 24 * index)
            self.draw_label(painter, each, "", y, 0, noted=False)
        return super().paint_empty_axes(painter)

    def _tick_count(self) -> float:
        return max(self.area.height() / theme.px(2.4 * axis_size()), 3)

    def _paint_loss(self, painter: QPainter) -> None:
        step, y = self.axis.loss_step, self.area.top() - theme.px(14)
        if step in self.timeline.steps():
            x = self.x_at(step)
            self.draw_vertical(painter, step, pen("faint", 1.5))
            if self._compact or self._caption_above or self.x_at(step + 1) > self.area.right():
                draw_text(painter, tr("loss"), x, y, "text", note_size(), True, "centre")
            else:  # the caption may be in the way
                draw_text(painter, tr("loss"), x + 4, y + theme.px(22), "text", note_size(), True)

    def _paint_caption(self, painter: QPainter) -> None:
        left = 0 if self._caption_above else self.area.left()
        draw_text(
            painter, self.caption, left, theme.px(12), "muted", note_size(), most=self.width()
        )

    def _paint_labels(self, painter: QPainter) -> None:
        top = self.area.top() - theme.px(2)
        if self.marked is not None:
            heading = tr("reaches {token}", token=self.short_name(self.marked))
            right = self.area.left() - theme.px(10)
            draw_text(
                painter,
                heading,
                right,
                top - theme.px(12),
                "text",
                note_size(),
                True,
                "right",
                right,
            )
        extra = 15 * any(each.direct is not None for each in self.series)
        noted = len(self.series) * label_px(33 + extra) <= self.height() - top
        pitch, steps = label_px(extra + (40 if noted else 18)), self.timeline.steps()
        # A label leads to the value that it quotes, or else to its line's left end.
        first = self.marked if self.marked is not None and self.marked in steps else steps.start
        pitch = min(pitch, (self.height() - top) // len(self.series))
        ends = [self._point(each, min(first, len(each.values) - 1)) for each in self.series]
        wanted = [end.y() + label_px(8) * noted for end in ends]
        above = (pitch - label_px(extra)) / 2
        heights = spread(wanted, pitch, top + above, self.height() - pitch + above)
        for each, end, y in zip(self.series, ends, heights, strict=True):
            self.draw_label(painter, each, self._at_marked(each.values), y, 0, noted)
            if each.direct is not None:
                self._paint_direct(painter, each, each.direct, y + label_px(15 + 9 * noted))
            if first < len(each.values):
                painter.setPen(pen(theme.colour(each.role, 0.4)))
                start = QPointF(self.area.left() - theme.px(6), y - label_px(8) * noted)
                painter.drawLine(start, end)

    def _paint_direct(self, painter: QPainter, each: GradientLine, direct: Array, y: float) -> None:
        right, value = self.area.left() - theme.px(10), self._at_marked(direct)
        box = draw_text(painter, value, right, y, each.role, note_size(), align="right")
        draw_text(
            painter, direct_name(), 0, y, each.role, note_size(), most=box.left() - theme.px(4)
        )

    def _paint_title(self, painter: QPainter) -> None:
        each, left = self.series[0], self.area.left()
        title = each.name
        if self.marked is not None:
            where, size = self.short_name(self.marked), self._at_marked(each.values)
            title = tr("{name}: {size} at {token}", name=each.name, size=size, token=where)
        draw_text(
            painter,
            title,
            left,
            theme.px(10),
            each.role,
            name_size(),
            True,
            most=self.width() - left,
        )
        room = self.area.width() - theme.px(36)
        draw_text(painter, each.note, left, label_px(30), "muted", note_size(), most=room)

    def _at_marked(self, values: Array) -> str:
        step = self.marked
        return from_log10(values[step]) if step is not None and step < len(values) else ""

    def _point(self, each: GradientLine, step: int) -> QPointF:
        return QPointF(self.x_at(step), self.y_at(max(each.values[step], self._floor)))

    def paint_overlay(self, painter: QPainter) -> None:
        for each in self.series if self.marked in self.timeline.steps() else ():
            if self.marked is not None and self.marked < len(each.values):
                draw_dot(painter, self._point(each, self.marked), each.role)
        step = self.cursor_step
        if step is None or not self.series or not self.draw_cursor(painter):
            return
        here = [each for each in self.series if step < len(each.values)]
        for each in here:
            draw_dot(painter, self._point(each, step), each.role)
        if step == self.marked or all(each.values[step] == 0 for each in here):
            return  # the labels say it already, or the scale does
        half = label_px(9)
        wanted = [self._point(each, step).y() + half * 1.4 for each in here]
        heights = spread(wanted, 2 * half, self.area.top(), self.area.bottom() - half)
        for each, y in zip(here, heights, strict=True):
            text = from_log10(each.values[step])
            width = text_width(text, for_a_hall(theme.SMALL), True) + theme.px(8)
            x = self.x_at(step) + theme.px(7)
            x = x if x + width < self.area.right() else x - width - theme.px(14)
            edge = pen(theme.colour(each.role, 0.5))
            draw_box(painter, QRectF(x, y - half + 1, width, 2 * half - 2), "card", edge, 4)
            draw_text(painter, text, x + theme.px(4), y, each.role, for_a_hall(theme.SMALL), True)

    def describe_at(self, x: float, y: float) -> str:
        if not self.series:
            return ""
        step = self.step_at(x)
        lines = [self.where(step)]
        for each in (each for each in self.series if step < len(each.values)):
            size = each.values[step]
            value = (
                f"{from_log10(size)} = 10^{number(size, 4)}"
                if size > -np.inf
                else tr("0, or too small to compute")
            )
            if each.band:
                value += f"  [{from_log10(each.band[0][step])} … {from_log10(each.band[1][step])}]"
            lines.append(f"{each.name} ({each.note}): {value}")
            if each.direct is not None:
                lines.append(f"    {direct_name()}: {from_log10(each.direct[step])}")
        return "\n".join(lines)


def direct_name() -> str:
    return "··· " + tr("direct path only")
