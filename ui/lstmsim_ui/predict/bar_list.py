"""Labelled rows of bars, with a column for each model. A click picks a row."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, draw_box, draw_paragraph, draw_text, text_width

HEADING, NUMBER = 24, 58


class BarRow(NamedTuple):
    key: int
    label: str
    bars: Sequence[tuple[float, str]]
    """For each column, a length from 0 to 1 and the number beside it."""


class BarList(Canvas):
    picked = Signal(int)

    def __init__(self, name: str, size: float) -> None:
        super().__init__(name)
        self.setMouseTracking(True)
        self.rows: Sequence[BarRow] = ()
        self._size, self._message = size, ""
        self._columns: Sequence[tuple[str, str]] = ()
        self._current: int | None = None
        self._hovered: int | None = None

    def show_rows(
        self, columns: Sequence[tuple[str, str]], rows: Sequence[BarRow], current: int | None = None
    ) -> None:
        """A column is its heading and its colour's role. `current` is the key of a marked row."""
        if (columns, rows, current) != (self._columns, self.rows, self._current):
            self._columns, self.rows, self._current = columns, rows, current
            lines = (f"{row.label}: {', '.join(text for _, text in row.bars)}" for row in rows)
            self.setAccessibleDescription("\n".join(lines))
            self.update()

    def show_message(self, message: str) -> None:
        self.show_rows((), ())
        self._message = message
        self.setAccessibleDescription(message)
        self.update()

    def row_boxes(self) -> list[QRectF]:
        """Those of as many rows as fit."""
        top = theme.px(HEADING) * any(heading for heading, _ in self._columns)
        room, usual = self.height() - top, theme.px(self._size * 1.6)
        count = max(min(int(room / usual), len(self.rows)), 1)
        pitch = min(room / count, usual * 1.4)
        boxes = [QRectF(0, top + pitch * row, self.width() - 1, pitch) for row in range(count)]
        return boxes[: len(self.rows)]

    def paint(self, painter: QPainter) -> None:
        if not self.rows:
            draw_paragraph(painter, self._message, QRectF(self.rect()))
            return
        boxes, gap = self.row_boxes(), theme.px(8)
        widest = max(text_width(row.label, self._size, True) for row in self.rows[: len(boxes)])
        left = min(max(widest, theme.px(self._size * 4.2)), self.width() * 0.34) + 2 * gap
        pitch = (self.width() - left) / len(self._columns)
        for index, (heading, role) in enumerate(self._columns):
            x, y = left + pitch * index + gap, theme.px(HEADING) / 2
            x, room = (gap, self.width()) if len(self._columns) == 1 else (x, pitch)
            draw_text(painter, heading, x, y, role, 16, bold=True, most=room - gap)
        for row, box in zip(self.rows, boxes, strict=False):
            y, current = box.center().y(), row.key == self._current
            if current or row.key == self._hovered:
                draw_box(painter, box, theme.tint("accent", 0.14 if current else 0.07))
            draw_text(
                painter, row.label, gap, y, "text", self._size, current, most=left - gap * 1.5
            )
            for index, ((share, text), (_, role)) in enumerate(
                zip(row.bars, self._columns, strict=True)
            ):
                x, length = left + pitch * index + theme.px(NUMBER), pitch - theme.px(NUMBER) - gap
                draw_text(painter, text, x - gap * 0.75, y, "text", 17, align="right")
                length = max(length, gap)
                track = QRectF(x, y - theme.px(6), length, theme.px(12))
                draw_box(painter, track, "page", radius=3)
                track.setWidth(length * share)
                draw_box(painter, track, role, radius=3)

    def _key_at(self, event: QMouseEvent) -> int | None:
        pairs = zip(self.rows, self.row_boxes(), strict=False)
        return next((row.key for row, box in pairs if box.contains(event.position())), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (key := self._key_at(event)) is not None:
            self.picked.emit(key)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._key_at(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _hover(self, key: int | None) -> None:
        if key != self._hovered:
            self._hovered, shapes = key, Qt.CursorShape
            self.setCursor(shapes.ArrowCursor if key is None else shapes.PointingHandCursor)
            self.update()
