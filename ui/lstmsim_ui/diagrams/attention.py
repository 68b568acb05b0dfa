"""Attention's weights as pictures: lines from the present token, and the whole matrix."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter

from lstmsim.model.readers.tokens import visible
from lstmsim.model.trace import Trace
from lstmsim.support.arrays import Array
from lstmsim.support.language import percent, tr
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, draw_box, draw_text, fitted, pen, text_width

FAINTEST, NAMED = 0.005, 0.1
"""The least weights that get a line, and a number."""
NARROWEST, WIDEST = 26, 110
"""Of a token's place."""


class _OfAttention(Canvas):
    picked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.trace: Trace | None = None
        self.step, self.known = 0, 0
        self.places: dict[int, QRectF] = {}
        """Each step in view, as last drawn."""

    def show_step(self, trace: Trace, step: int, known: int) -> None:
        """The weights of the first `known` steps may be seen."""
        self.trace, self.step, self.known = trace, step, known
        self.update()

    def paint(self, painter: QPainter) -> None:
        if self.trace and self.trace.attention is not None:
            self.paint_weights(painter, self.trace, self.trace.attention[: self.known])

    def paint_unanswered(self, painter: QPainter) -> bool:
        if self.trace:
            self.paint_weights(painter, self.trace, np.zeros((0, len(self.trace))))
        return self.trace is not None

    def paint_weights(self, painter: QPainter, trace: Trace, weights: Array) -> None:
        raise NotImplementedError

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for step, box in self.places.items():
            if box.contains(event.position()):
                self.picked.emit(step)


class AttentionLines(_OfAttention):
    def __init__(self) -> None:
        super().__init__(tr("What the present token attends to"))

    def paint_weights(self, painter: QPainter, trace: Trace, weights: Array) -> None:
        row = weights[self.step] if self.step < len(weights) else np.zeros(len(trace))
        steps, height = self._in_view(row), theme.px(40)
        pitch = min(self.width() / len(steps), theme.px(WIDEST))
        top = self.height() - height - theme.px(24)
        self.places = {t: QRectF(n * pitch, top, pitch - 3, height) for n, t in enumerate(steps)}
        source = QPointF(self.places[self.step].center().x(), theme.px(20))
        for step, box in self.places.items():
            weight, token, x = float(row[step]), visible(trace.tokens[step]), box.center().x()
            if weight >= FAINTEST:
                painter.setPen(pen(theme.colour("accent", 0.25 + 0.75 * weight), 1 + 8 * weight))
                painter.drawLine(source, QPointF(x, top))
            edge = pen("text", 2.4) if step == self.step else pen("border")
            draw_box(painter, box, theme.tint("accent", 0.5 * weight), edge)
            role, size = "text" if step <= self.step else "muted", fitted(token, 20, box.width())
            draw_text(
                painter, token, x, box.center().y(), role, max(size, 11), False, "centre", pitch
            )
            if weight >= NAMED:
                y = box.bottom() + theme.px(12)
                draw_text(painter, percent(weight), x, y, "accent", 16, True, "centre")
        if (neck := trace.model.task.bottleneck(trace.sequence)) in self.places:
            word, middle = tr("bottleneck"), self.places[neck or 0].center().x()
            tag = QRectF(0, top - theme.px(22), text_width(word, 15, True) + 6, theme.px(20))
            tag.moveLeft(min(max(middle - tag.width() / 2, 0), self.width() - tag.width()))
            draw_box(painter, tag, "card")
            draw_text(painter, word, tag.left() + 3, tag.center().y(), "error", 15, True)
        output = QRectF(0, 0, theme.px(150), theme.px(32))
        output.moveCenter(source)
        output.moveLeft(min(max(output.left(), 1), self.width() - output.width() - 1))
        draw_box(painter, output, "card", pen("accent", 2))
        draw_text(
            painter,
            tr("weighted sum"),
            output.center().x(),
            source.y(),
            "accent",
            16,
            True,
            "centre",
        )

    def _in_view(self, row: Array) -> list[int]:
        """Of a long text: the present token, the most attended ones, and then the nearest."""
        room, steps = max(self.width() // theme.px(NARROWEST), 2), np.arange(len(row))
        order = np.lexsort((abs(steps - self.step), -row * (row >= FAINTEST), steps != self.step))
        return sorted(order[:room].tolist())


class AttentionMatrix(_OfAttention):
    def __init__(self) -> None:
        super().__init__(tr("The attention matrix"))

    def paint_weights(self, painter: QPainter, trace: Trace, weights: Array) -> None:
        count, gutter, foot = len(trace), theme.px(70), theme.px(20)
        area = QRectF(gutter, 0, self.width() - gutter - 2, self.height() - foot)
        width, height = area.width() / count, area.height() / count
        self.places = {t: QRectF(0, t * height, self.width(), height) for t in range(count)}
        draw_box(painter, area, "well", pen("border"), radius=0)
        if len(weights):
            pixels = np.empty((*weights.shape, 4), np.uint8)
            ink = theme.colour("accent")
            pixels[..., :3], pixels[..., 3] = (ink.red(), ink.green(), ink.blue()), 255 * weights
            image = QImage(pixels.data, count, len(weights), QImage.Format.Format_RGBA8888).copy()
            if count < 200:  # or a viewer of a figure would blur its few pixels
                image = image.scaled(image.size() * 8)
            painter.drawImage(QRectF(area.left(), 0, area.width(), height * len(weights)), image)
        cursor = QRectF(area.left(), self.step * height, area.width(), height)
        draw_box(painter, cursor, None, pen("text", 1.5), radius=0)
        for step, token in enumerate(map(visible, trace.tokens)):
            if height >= theme.px(15) or step == self.step:
                y = min(max((step + 0.5) * height, theme.px(8)), area.bottom())
                draw_text(
                    painter,
                    token,
                    gutter - 6,
                    y,
                    "text",
                    15,
                    step == self.step,
                    "right",
                    gutter - 6,
                )
            if width >= theme.px(12):
                x, y = area.left() + (step + 0.5) * width, area.bottom() + foot / 2
                draw_text(painter, token, x, y, "muted", 15, False, "centre", width)
