"""The unrolled cells of several models, one above the other, with the gradient travelling back."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from lstmsim.lab.curves import Curve, factor_text
from lstmsim.model.readers.tokens import visible
from lstmsim.support.language import from_log10, percent, tr
from lstmsim.support.notation import rewrite_text
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import (
    Canvas,
    draw_arrow,
    draw_box,
    draw_paragraph,
    draw_text,
    fitted,
    pen,
    text_width,
)

GUTTER, PITCH, CLOSE_PITCH, AXIS, TALL = 110, 142, 112, 34, 90


def thickness(log10: float) -> float:
    """Of an arrow that carries this much of the gradient at the loss: half for a tenth."""
    return 0.8 + 11 * 2 ** min(log10, 0.6)


class GradientChain(Canvas):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("The gradient on its way back along the chain"))
        self.curves: Sequence[Curve] = ()
        self._tokens: Sequence[str] = ()
        self._step, self._cue, self._whole = 0, 0, False
        self.columns: dict[int, QRectF] = {}
        """Each step in view, as last drawn."""

    def show_chain(
        self, tokens: Sequence[str], curves: Sequence[Curve], step: int, cue: int, whole: bool
    ) -> None:
        """The gradient has come back to `step`. A `whole` chain shows both that and the loss."""
        self._tokens, self.curves = tokens, curves
        self._step, self._cue, self._whole = step, cue, whole
        self.update()

    def _steps_in_view(self, room: int) -> list[int | None]:
        """None stands for the middle of a whole chain that is too long."""
        ends = min(self._step, len(self._tokens) - 1), self._cue, self.curves[0].loss_step
        steps, most = range(min(ends), max(ends) + 1), max(room // theme.px(CLOSE_PITCH), 3)
        if len(steps) <= most:
            return [*steps]
        if self._whole:
            return [*steps[: most // 2], None, *steps[-((most - 1) // 2) :]]
        count = min(max(room // theme.px(PITCH), 2), len(self._tokens))
        first = max(min(self._step - count // 3, len(self._tokens) - count), 0)
        return [*range(first, first + count)]

    def paint(self, painter: QPainter) -> None:
        if not self.curves:
            return
        widest = max(text_width(curve.name, 19, True) for curve in self.curves) + theme.px(12)
        left = int(min(max(widest, theme.px(GUTTER)), self.width() / 4))
        steps = self._steps_in_view(self.width() - left)
        pitch = min((self.width() - left) / len(steps), theme.px(PITCH * 1.6))
        boxes = [QRectF(left + n * pitch, 0, pitch, self.height()) for n in range(len(steps))]
        self.columns = {t: box for t, box in zip(steps, boxes, strict=True) if t is not None}
        if None in steps:
            count = max(self.columns) - min(self.columns) + 1 - len(self.columns)
            text = "…\n" + tr("{count:,} more steps", count=count)
            draw_paragraph(painter, text, boxes[steps.index(None)].adjusted(0, 0, -8, 0))
        has_shortcut = any(curve.shortcut for curve in self.curves)
        room = self.height() - theme.px(AXIS + 24 * has_shortcut)
        height = min(room / len(self.curves), theme.px(3 * TALL))
        margin = (room - height * len(self.curves)) / 2  # keeps the tokens close to their cells
        for index, curve in enumerate(self.curves):
            y = margin + (index + 0.56) * height
            y += theme.px(24) * any(each.shortcut for each in self.curves[:index])
            room = left - theme.px(10)
            draw_text(painter, curve.name, 0, y - theme.px(10), curve.key.role, 19, True, most=room)
            symbol = rewrite_text(f"∂L/∂{curve.symbol}", theme.look().notation)
            draw_text(painter, symbol, 0, y + theme.px(12), "muted", theme.SMALL)
            for step, column in self.columns.items():
                self._paint_cell(
                    painter, curve, step, column, y, min(height * 0.72, theme.px(2 * TALL))
                )
            if curve.shortcut:
                self._paint_shortcut(
                    painter, curve, *curve.shortcut, y + min(height * 0.36, theme.px(TALL))
                )
        for step, column in self.columns.items():
            text, current = visible(self._tokens[step]), step == self._step
            x, y = self._body(column, 0, 0).center().x(), self.height() - margin - theme.px(15)
            role = "text" if current else "muted"
            draw_text(painter, text, x, y, role, 21, current, "centre", pitch - theme.px(8))

    def _paint_shortcut(
        self, painter: QPainter, curve: Curve, step: int, weight: float, y: float
    ) -> None:
        """Under the row, from the loss straight to the step that it attends to most."""
        if step == curve.loss_step or not {step, curve.loss_step} <= self.columns.keys():
            return
        start, end = (
            self._body(self.columns[t], 0, 0).center().x() for t in (curve.loss_step, step)
        )
        low, corners = y + theme.px(14), ((start, y), (start, None), (end, None), (end, y))
        draw_arrow(
            painter, [QPointF(x, at or low) for x, at in corners], "output_gate", 1.5 + 3 * weight
        )
        text = tr("attention {share}: a shortcut", share=percent(weight))
        draw_text(
            painter, text, (start + end) / 2, low + theme.px(11), "output_gate", 15, True, "centre"
        )

    def _body(self, column: QRectF, y: float, height: float) -> QRectF:
        width = column.width() * 0.48
        x = column.right() - width if self.curves[0].reverse else column.left()
        return QRectF(x, y - height / 2, width, height)

    def _paint_cell(
        self, painter: QPainter, curve: Curve, step: int, column: QRectF, y: float, height: float
    ) -> None:
        """A step's cell, and the arrow by which the gradient arrives at its state."""
        box, way = self._body(column, y, height), 1 if curve.reverse else -1
        largest = 24 if height > theme.px(TALL) else 16
        behind, walked = (step - curve.loss_step) * way, (self._step - curve.loss_step) * way
        reached, current = 0 <= behind <= walked and step < len(curve), step == self._step
        fill = theme.tint(curve.key.role, 0.1) if reached else "well"
        draw_box(painter, box, fill, pen("text" if current else "faint", 2.4 if current else 1), 9)
        if reached and not current and not math.isnan(curve.factors[step]):
            text, x = factor_text(curve.factors[step]), box.center().x()
            size = fitted(text, largest, box.width() - theme.px(6))
            draw_text(painter, text, x, y, "text", size, align="centre")
        gap = column.width() - box.width()
        start = box.left() - gap if self.curves[0].reverse else box.right()
        ends = [QPointF(start + 2, y), QPointF(start + gap - 2, y)][::way]
        if not reached:
            painter.setPen(pen("border", 1.5))
            painter.drawLine(*ends)
            return
        draw_arrow(painter, ends, curve.key.role, thickness(curve.products[step]))
        x, lift = start + gap / 2, theme.px(largest + 7)
        text = from_log10(curve.median[step])
        size = fitted(text, largest, max(gap - theme.px(6), theme.px(60)), True)
        draw_text(painter, text, x, y - lift, curve.key.role, size, True, "centre")
        if behind == 0 and curve is self.curves[-1]:
            draw_text(painter, tr("loss"), x, y + lift, "muted", theme.SMALL, True, "centre")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for step, column in self.columns.items():
            if column.contains(event.position()):
                self.picked.emit(step)
                return
