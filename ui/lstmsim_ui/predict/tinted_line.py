"""One line of the paragraph, as a value: two that are equal look the same."""

import math
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from lstmsim_ui.predict.bands import shade_colour
from lstmsim_ui.predict.lines import MARGIN, SIGNS, Lines
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_text, pen

KNOWN, WRITTEN, MATCHED, UNKNOWN = 1, 2, 4, 8
"""A token's marks add up: the cursor has passed it, the model wrote it, the user's pattern or
selection takes it in, the model does not know it."""


class TintedLine(NamedTuple):
    layout: Lines
    tokens: tuple[str, ...]
    colour: str
    shades: bytes
    """A signed byte for each token."""
    marks: bytes

    def picture(self, ratio: float) -> QPixmap:
        width = self.layout.edges(self.tokens)[-1] + theme.px(MARGIN)
        picture = QPixmap(math.ceil(width * ratio), math.ceil(self.layout.pitch * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(theme.colour("card"))
        with QPainter(picture) as painter:
            self.paint(painter, 0)
        return picture

    def paint(self, painter: QPainter, y: float) -> None:
        sides, dark = pairwise(self.layout.edges(self.tokens)), theme.look().dark
        boxes = [self.layout.box(*each).translated(0, y) for each in sides]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # it would show seams
        for box, shade in zip(boxes, memoryview(self.shades).cast("b"), strict=True):
            if shade:
                painter.fillRect(box, shade_colour(self.colour, shade, dark))
        for box, marks in zip(boxes, self.marks, strict=True):
            if marks > KNOWN:
                _paint_marks(painter, box, marks)
        self._paint_tokens(painter, boxes)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _paint_tokens(self, painter: QPainter, boxes: list[QRectF]) -> None:
        layout, inks = self.layout, (theme.colour("muted"), theme.colour("text"))
        painter.setFont(theme.font(layout.size))
        middle = boxes[0].center().y()
        baseline = middle + theme.px(layout.size) * 0.36
        for token, box, marks in zip(self.tokens, boxes, self.marks, strict=True):
            text, ink = SIGNS.get(token, token), inks[marks & KNOWN and token not in SIGNS]
            if box.width() >= layout.width - 2:  # one word that is longer than a line
                draw_text(painter, text, box.left(), middle, ink, layout.size, most=box.width())
            elif text != " ":
                painter.setPen(ink)
                painter.drawText(QPointF(box.left() + layout.indent, baseline), text)


def _paint_marks(painter: QPainter, box: QRectF, marks: int) -> None:
    if marks & WRITTEN:
        painter.setPen(pen("text", 2.5))
        painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()))
    if marks & MATCHED:
        painter.setPen(pen("input_gate", 3.5))
        painter.drawLine(QLineF(box.topLeft(), box.topRight()))
    if marks & UNKNOWN:
        draw_box(painter, box, None, pen("error", 1.5, Qt.PenStyle.DashLine), 0)
