"""Lines along the sequence, drawn as far as the cursor and labelled where they end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QGraphicsItem

from lstmsim.support.arrays import Array
from lstmsim.support.language import exact, number
from lstmsim_ui.plots.axis_words import axis_size
from lstmsim_ui.plots.heat_maps import MARGINS
from lstmsim_ui.plots.items import Style, curve, line_pen
from lstmsim_ui.plots.ticks import linear_ticks
from lstmsim_ui.plots.time import Timeline, TimePlot
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import (
    draw_box,
    draw_dot,
    draw_text,
    for_a_hall,
    label_px,
    saved,
    spread,
    text_width,
)

STROKE = 3


@dataclass(frozen=True, eq=False)
class TimeCurve:
    label: str
    values: Array
    role: str
    style: Style = "solid"


class Curves(TimePlot):
    def __init__(self, name: str, timeline: Timeline) -> None:
        super().__init__(name, timeline)
        self.margins = QMarginsF(MARGINS)  # so that steps line up with the heat maps
        self.curves: Sequence[TimeCurve] = ()
        self.has_labels = True
        self.as_text: Callable[[float], str] = number
        self._caption, self._bounds = ("", "text"), (0.0, 1.0)
        self._known: Sequence[range] = ()
        self._step, self._reverse = 0, False

    def show_curves(
        self,
        tokens: Sequence[str],
        curves: Sequence[TimeCurve],
        bounds: tuple[float, float],
        caption: tuple[str, str],
    ) -> None:
        """`caption` is the axis's name and its colour's role."""
        self.tokens, self.curves, self._caption, self._bounds = tokens, curves, caption, bounds
        self.invalidate()

    def show_cursor(self, step: int, known: Sequence[range], reverse: bool) -> None:
        """`known` holds the steps that may be seen, for each curve."""
        self._step, self._known, self._reverse = step, known, reverse
        self.refresh()

    def lay_out(self) -> None:
        super().lay_out()
        low, high = self._bounds
        room = (high - low) * min(theme.px(7) / self.area.height(), 0.2)
        self.y_range = (low - room, high + room)

    def make_items(self) -> Iterator[QGraphicsItem]:
        for each in reversed(self.curves):
            x = self.drawn_steps(len(each.values))
            yield curve(x, each.values[x], each.role, each.style, self._width(each))

    def _width(self, each: TimeCurve) -> float:
        return 2 if each.style == "dashed" or self._bounds == (0, 1) else STROKE

    def uncovered(self) -> list[QRectF]:
        known = min(self._known, key=len, default=range(0))
        # A steep hidden segment's stroke would show at the edge, and give the next value away.
        left = self.x_at(known.start) + theme.px(STROKE) * (known.start > 0)
        right = self.x_at(known.stop - 1) - theme.px(STROKE) * (known.stop < len(self.tokens))
        return [QRectF(left, 0, right - left, self.height()) & self.area] if right > left else []

    def paint_backdrop(self, painter: QPainter) -> None:
        super().paint_backdrop(painter)
        count = max(self.area.height() / theme.px(1.8 * axis_size()), 2)
        gates = [(0.0, "0"), (1.0, "1")]
        self.draw_grid(
            painter, gates if self._bounds == (0, 1) else linear_ticks(*self._bounds, count)
        )
        self._paint_caption(painter)

    def paint_empty_axes(self, painter: QPainter) -> bool:
        """Only a gate's range is known beforehand."""
        if self._bounds == (0, 1):
            self.draw_grid(painter, [(0, "0"), (1, "1")])
        else:
            self.y_range = (-1, 1)
            self.draw_grid(painter, [(-0.8, "−"), (0, "0"), (0.8, "+")])
        draw_box(painter, self.column(self._step), theme.colour("text", 0.07), radius=0)
        self._paint_caption(painter)
        return super().paint_empty_axes(painter)

    def _paint_caption(self, painter: QPainter) -> None:
        text, role = self._caption
        room = self.area.left() - theme.px(27)
        draw_text(painter, text, 0, self.area.center().y(), role, 15, True, most=room)

    def paint_overlay(self, painter: QPainter) -> None:
        cursor = self.column(self._step)
        if cursor.isEmpty():
            return
        draw_box(painter, cursor, theme.colour("text", 0.07), radius=0)
        ends = [
            (each, min(max(self._step, known.start), known.stop - 1))
            for each, known in zip(self.curves, self._known, strict=False)
            if known
        ]
        ends = [(each, step) for each, step in ends if step < len(each.values)]
        points = [QPointF(self.x_at(step), self.y_at(each.values[step])) for each, step in ends]
        half = label_px(8)
        bottom = max(self.area.bottom() - half / 2, len(ends) * 2 * half - half)
        heights = spread([point.y() for point in points], 2 * half, half, bottom)
        lagging = min(self._known, key=len, default=range(0))
        covered = QRegion(self.area.toAlignedRect())
        for part in self.uncovered():
            covered -= QRegion(part.toAlignedRect())
        for (each, step), point, y in zip(ends, points, heights, strict=True):
            before = step + (1 if self._reverse else -1)
            if before in lagging and before < len(
                each.values
            ):  # what the bitmap leaves out of the newest segment
                with saved(painter):
                    painter.setClipRegion(covered, Qt.ClipOperation.IntersectClip)
                    painter.setPen(line_pen(each.role, each.style, self._width(each)))
                    start = QPointF(self.x_at(before), self.y_at(each.values[before]))
                    painter.drawLine(start, point)
            draw_dot(
                painter, point, theme.tint(each.role, 0.4) if each.style == "ghost" else each.role
            )
            if self.has_labels:
                self._paint_label(painter, each, self.as_text(each.values[step]), cursor, y)

    def _paint_label(
        self, painter: QPainter, each: TimeCurve, value: str, cursor: QRectF, y: float
    ) -> None:
        """On the side of the cursor that is still empty, if there is room."""
        bold, gap, size = each.style == "solid", label_px(5), for_a_hall(theme.SMALL)
        left = self._reverse and cursor.left() - self.area.left() > theme.px(90)
        room = (cursor.left() - self.area.left() if left else self.width() - cursor.right()) - gap
        value_width = text_width(f" {value}", size, bold)
        width = min(text_width(each.label, size, bold) + value_width, room)
        x = cursor.left() - gap - width if left else cursor.right() + gap
        draw_box(
            painter, QRectF(x - 2, y - gap * 1.5, width + 4, gap * 3), theme.colour("card", 0.85)
        )
        role = "muted" if each.style == "ghost" else each.role
        draw_text(painter, each.label, x, y, role, size, bold, most=width - value_width + 1)
        draw_text(painter, value, x + width, y, role, size, bold, "right")

    def describe_at(self, x: float, y: float) -> str:
        step = self.step_at(x)
        values = [
            f"{each.label or self._caption[0]} = {exact(each.values[step])}"
            for each, known in zip(self.curves, self._known, strict=False)
            if step in known and step < len(each.values)
        ]
        return "\n".join([*values, self.where(step)]) if values else ""
