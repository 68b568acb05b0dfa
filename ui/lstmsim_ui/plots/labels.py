"""The labels of lines: each as near to its line's height as the others let it be."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from lstmsim_ui.plots.items import draw_mark
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_text, for_a_hall, label_px, spread, text_width

ROW, NOTE_SIZE, MARK_ROOM = 17, 13, 15


class LabelRow(NamedTuple):
    """Where there is too little room, the name is cut short and the value never is."""

    name: str
    value: str
    role: str
    size: float = NOTE_SIZE
    bold: bool = False
    mark: int | None = None

    def width(self) -> float:
        text, indent = f"{self.name} {self.value}".strip(), label_px(MARK_ROOM)
        return (
            text_width(text, for_a_hall(self.size), self.bold)
            + 1
            + indent * (self.mark is not None)
        )

    def within(self, room: float, may_wrap: bool) -> list["LabelRow"]:
        """What sets "LSTM (forget bias 0)" apart is the last to give way."""
        cell, _, rest = self.name.partition(" (")
        if self.width() <= room or not rest.endswith(")"):
            return [self]
        apart = self._replace(name=rest[:-1], size=NOTE_SIZE, bold=False)
        if may_wrap:
            return [self._replace(name=cell), apart._replace(value="", mark=None)]
        while apart.width() > room and " " in apart.name:
            apart = apart._replace(name="…" + apart.name.partition(" ")[2])
        return [apart]

    def paint(self, painter: QPainter, left: float, right: float, y: float) -> None:
        is_whole = self.width() <= right - left + 1
        if self.mark is not None:
            draw_mark(painter, QPointF(left + label_px(6), y), self.role, self.mark)
            left += label_px(MARK_ROOM)
        size, bold = for_a_hall(self.size), self.bold
        value = draw_text(painter, self.value, right, y, self.role, size, bold, "right")
        room = value.left() - left + 1 - text_width(" ", size, bold) * bool(self.value)
        if not (self.value or is_whole):  # a note first gives up its larger type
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


def neighbours(labels: Sequence[Label]) -> list[list[Label]]:
    """The labels in groups that could touch."""
    groups, reach = list[list[Label]](), -math.inf
    for label in sorted(labels, key=lambda label: label.point.x()):
        if label.point.x() > reach:
            groups.append([])
        groups[-1].append(label)
        reach = label.point.x() + label.width() + theme.px(14)
    return groups
