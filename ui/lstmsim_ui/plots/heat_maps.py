"""Every unit at every step, in one strip for each quantity."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsItem

from lstmsim.cells.declaration import Quantity
from lstmsim.support.arrays import Array
from lstmsim.support.language import exact, short, tr
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.items import image
from lstmsim_ui.plots.time import Timeline, TimePlot
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_colour_bar, draw_text, fitted, pen

GAP = 0.13
"""Between strips, as a share of one."""
MARGINS = QMarginsF(104, 4, 100, 0)


@dataclass(frozen=True, eq=False)
class Strip:
    quantity: Quantity
    values: Array
    """(steps, units)"""
    levels: tuple[float, float]
    exceeded: bool
    """Whether some values lie beyond the levels, and take the last colour."""

    def ramp(self) -> list[QColor]:
        signed = self.levels[0] != 0
        roles = ("negative", "card", "positive") if signed else ("card", self.quantity.name)
        return [theme.colour(role) for role in roles]


class HeatMaps(TimePlot):
    picked = Signal(int, int)
    """A step and a unit, from 0."""

    def __init__(self, timeline: Timeline) -> None:
        super().__init__(tr("Heat maps of every gate and state"), timeline)
        self.margins = QMarginsF(MARGINS)
        self.strips: Sequence[Strip] = ()
        self._order = np.arange(1)
        self._known: Sequence[range] = ()
        self._step = self._unit = 0

    def show_strips(self, axis: Axis, strips: Sequence[Strip], order: Array) -> None:
        """`order` lists the units from top to bottom."""
        self.strips, self._order, self.y_range = strips, order, (GAP, len(strips))
        self.show_axis(axis)

    def show_cursor(self, step: int, unit: int, known: Sequence[range]) -> None:
        """`known` holds the steps that may be seen, for each strip."""
        self._step, self._unit, self._known = step, unit, known
        self.refresh()

    def lane(self, index: int) -> QRectF:
        top, bottom = (self.y_at(len(self.strips) - index - end) for end in (0, 1 - GAP))
        return QRectF(self.area.left(), top, self.area.width(), bottom - top)

    def make_items(self) -> Iterator[QGraphicsItem]:
        steps = self.timeline.steps()
        every = math.ceil(len(steps) / self.area.width())
        for index, strip in enumerate(self.strips):
            rows = self._order[:: math.ceil(len(self._order) / (2 * self.lane(index).height() + 1))]
            values = strip.values[steps.start : steps.stop : every][:, rows[::-1]].T
            bottom = len(self.strips) - index - 1 + GAP
            box = QRectF(steps.start - 0.5, bottom, len(steps), 1 - GAP)
            yield image(values, box, strip.levels, strip.ramp())

    def uncovered(self) -> list[QRectF]:
        parts = (self.column(k.start, k.stop - 1) & self.lane(i) for i, k in enumerate(self._known))
        return [part for part in parts if not part.isEmpty()]

    def paint_backdrop(self, painter: QPainter) -> None:
        super().paint_backdrop(painter)
        for index, strip in enumerate(self.strips):
            lane, name = self.lane(index), strip.quantity.name
            draw_box(painter, lane, "well", pen("border"), radius=0)
            room = lane.left() - theme.px(14)
            draw_text(
                painter, tr(strip.quantity.label), 0, lane.center().y(), name, 15, True, most=room
            )
            self._paint_colour_bar(painter, lane, strip)

    def _paint_colour_bar(self, painter: QPainter, lane: QRectF, strip: Strip) -> None:
        bar = QRectF(self.width() - theme.px(48), lane.top(), theme.px(8), lane.height())
        draw_colour_bar(painter, bar, strip.ramp())
        size = min(12.5, lane.height() / 1.9 / theme.look().scale)
        inset = theme.px(size) * 0.45
        for level, y in zip(strip.levels, (bar.bottom() - inset, bar.top() + inset), strict=True):
            text = ("≥" if level > 0 else "≤") * strip.exceeded + exact(level)
            own = fitted(text, size, theme.px(37))
            draw_text(painter, text, bar.right() + theme.px(4), y, "muted", own)

    def paint_overlay(self, painter: QPainter) -> None:
        place = (int(np.argmax(self._order == self._unit)) + 0.5) / len(self._order)
        side = theme.px(5)
        for index, (strip, known) in enumerate(zip(self.strips, self._known, strict=False)):
            lane = self.lane(index)
            tip = QPointF(lane.left() - 2, lane.top() + lane.height() * place)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("text"))
            painter.drawPolygon(
                [tip, tip - QPointF(1.7 * side, side), tip - QPointF(1.7 * side, -side)]
            )
            if self._step in known:
                value, x = short(strip.values[self._step, self._unit]), lane.right() + theme.px(47)
                name, size = strip.quantity.name, fitted(value, theme.SMALL, theme.px(46), True)
                draw_text(painter, value, x, lane.center().y(), name, size, True, "right")
        if not (cursor := self.column(self._step)).isEmpty():
            draw_box(painter, cursor.adjusted(-1, -2, 1, 2), None, pen("text", 2), radius=3)

    def _cell_at(self, x: float, y: float) -> tuple[int, int, int]:
        """The strip, step and unit at a point."""
        index, depth = divmod(len(self.strips) - y, 1)
        row = min(int(depth / (1 - GAP) * len(self._order)), len(self._order) - 1)
        return min(int(index), len(self.strips) - 1), self.step_at(x), int(self._order[row])

    def describe_at(self, x: float, y: float) -> str:
        index, step, unit = self._cell_at(x, y)
        if step not in self._known[index]:
            return ""
        strip = self.strips[index]
        value = f"{tr(strip.quantity.label)} = {exact(strip.values[step, unit])}"
        return "\n".join([value, tr("unit {unit}", unit=unit + 1), self.axis.where(step)])

    def click_at(self, x: float, y: float) -> None:
        self.picked.emit(*self._cell_at(x, y)[1:])
