"""The labels of lines: each as near to its line's height as the others let it be."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_text, for_a_hall, label_px, spread, text_width

ROW, NOTE_SIZE = 17, 13


class LabelRow(NamedTuple):
    """Where there is too little room, the name is cut short and the value never is."""

    name: str
    value: str
    role: str
    size: float = NOTE_SIZE
    bold: bool = False

    def width(self) -> float:
        return text_width(f"{self.name} {self.value}".strip(), for_a_hall(self.size), self.bold) + 1

    def paint(self, painter: QPainter, left: float, right: float, y: float) -> None:
        size, bold = for_a_hall(self.size), self.bold
        value = draw_text(painter, self.value, right, y, self.role, size, bold, "right")
        room = value.left() - left + 1 - text_width(" ", size, bold) * bool(self.value)
        if not self.value and self.width() > room:  # a note first gives up its larger type
            size = self.size
        draw_text(painter, self.name, left, y, self.role, size, bold, most=room)


class Label(NamedTuple):
    rows: Sequence[LabelRow]
    point: QPointF
    """On its line."""

    def width(self) -> float:
        return max(row.width() for row in self.rows)


def height_of(labels: Sequence[Label]) -> float:
    """That of the tallest, since they are spaced evenly."""
    return label_px(ROW) * max((len(label.rows) for label in labels), default=1)


def paint_labels(
    painter: QPainter, labels: Sequence[Label], box: QRectF, in_columns: bool = False
) -> list[float]:
    """Stack them in a box, with their values at its right if `in_columns`.

    Returns the height of each one's first row.
    """
    row, tallest = label_px(ROW), height_of(labels)
    pitch = min(tallest + label_px(6) * (tallest > row), box.height() / max(len(labels), 1))
    wanted = [label.point.y() for label in labels]
    heights = spread(wanted, pitch, box.top() + row / 2, box.bottom() - tallest + row / 2)
    for label, top in zip(labels, heights, strict=True):
        width = box.width() if in_columns else min(label.width(), box.width())
        if not in_columns:
            ground = QRectF(box.left() - 2, top - row / 2, width + 4, row * len(label.rows))
            draw_box(painter, ground, theme.colour("card", 0.88), radius=4)
        for index, each in enumerate(label.rows):
            each.paint(painter, box.left(), box.left() + width, top + index * row)
    return heights
