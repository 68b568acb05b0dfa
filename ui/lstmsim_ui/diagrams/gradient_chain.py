"""The unrolled cells of several models, one above the other, with the gradient travelling back."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from lstmsim.lab.curves import Curve, factor_text
from lstmsim.model.readers.tokens import visible
from lstmsim.support.language import from_log10, tr
from lstmsim.support.notation import rewrite_text
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, draw_arrow, draw_box, draw_text, pen, text_width

GUTTER, PITCH, AXIS = 110, 142, 34


def thickness(log10: float) -> float:
    """Of an arrow that carries this much of the gradient at the loss: half for a tenth."""
    return 0.8 + 11 * 2 ** min(log10, 0.6)


class GradientChain(Canvas):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("The gradient on its way back along the chain"))
        self.curves: Sequence[Curve] = ()
        self._tokens: Sequence[str] = ()
        self._step = 0
        self.columns: dict[int, QRectF] = {}
        """Each step in view, as last drawn."""

    def show_chain(self, tokens: Sequence[str], curves: Sequence[Curve], step: int) -> None:
        self._tokens, self.curves, self._step = tokens, curves, step
        self.update()

    def paint(self, painter: QPainter) -> None:
        if not self.curves:
            return
        widest = max(text_width(curve.name, 19, True) for curve in self.curves) + theme.px(12)
        left, length = int(min(max(widest, theme.px(GUTTER)), self.width() / 4)), len(self._tokens)
        room = self.width() - left
        count = min(max(room // theme.px(PITCH), 2), length)
        pitch = min(room / count, theme.px(PITCH * 1.6))
        first = max(min(self._step - count // 3, length - count), 0)
        self.columns = {
            first + place: QRectF(left + place * pitch, 0, pitch, self.height())
            for place in range(count)
        }
        height = (self.height() - theme.px(AXIS)) / len(self.curves)
        for index, curve in enumerate(self.curves):
            y = (index + 0.56) * height
            room = left - theme.px(10)
            draw_text(painter, curve.name, 0, y - theme.px(10), curve.cell, 19, True, most=room)
            symbol = rewrite_text(f"∂L/∂{curve.symbol}", theme.look().notation)
            draw_text(painter, symbol, 0, y + theme.px(12), "muted", theme.SMALL)
            for step, column in self.columns.items():
                self._paint_cell(painter, curve, step, column, y, min(height * 0.72, theme.px(84)))
        for step, column in self.columns.items():
            text, current = visible(self._tokens[step]), step == self._step
            x, y = self._body(column, 0, 0).center().x(), self.height() - theme.px(15)
            role = "text" if current else "muted"
            draw_text(painter, text, x, y, role, 19, current, "centre", pitch - theme.px(8))

    def _body(self, column: QRectF, y: float, height: float) -> QRectF:
        width = column.width() * 0.46
        x = column.right() - width if self.curves[0].reverse else column.left()
        return QRectF(x, y - height / 2, width, height)

    def _paint_cell(
        self, painter: QPainter, curve: Curve, step: int, column: QRectF, y: float, height: float
    ) -> None:
        """A step's cell, and the arrow by which the gradient arrives at its state."""
        box, way = self._body(column, y, height), 1 if curve.reverse else -1
        behind, walked = (step - curve.loss_step) * way, (self._step - curve.loss_step) * way
        reached, current = 0 <= behind <= walked and step < len(curve), step == self._step
        fill = theme.tint(curve.cell, 0.1) if reached else "well"
        draw_box(painter, box, fill, pen("text" if current else "faint", 2.4 if current else 1), 9)
        if reached and not current and not math.isnan(curve.factors[step]):
            text, x = factor_text(curve.factors[step]), box.center().x()
            size = 16 if len(text) < 7 else 13
            draw_text(painter, text, x, y, "text", size, align="centre")
        gap = column.width() - box.width()
        start = box.left() - gap if self.curves[0].reverse else box.right()
        ends = [QPointF(start + 2, y), QPointF(start + gap - 2, y)][::way]
        if not reached:
            painter.setPen(pen("border", 1.5))
            painter.drawLine(*ends)
            return
        draw_arrow(painter, ends, curve.cell, thickness(curve.products[step]))
        x, lift = start + gap / 2, theme.px(23)
        text = from_log10(curve.median[step])
        draw_text(
            painter, text, x, y - lift, curve.cell, 16 if len(text) < 9 else 14, True, "centre"
        )
        if behind == 0:
            draw_text(painter, tr("loss"), x, y + lift, "muted", theme.SMALL, True, "centre")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for step, column in self.columns.items():
            if column.contains(event.position()):
                self.picked.emit(step)
                return
