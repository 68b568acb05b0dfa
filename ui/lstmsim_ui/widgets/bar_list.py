"""Labelled rows of bars, with a column for each model. A click picks a row."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, draw_box, draw_paragraph, draw_text, pen, text_width

SIZE, HEADING, NUMBER = 16, 24, 58
BLANK_ROWS = 3


class BarRow(NamedTuple):
    key: int
    label: str
    bars: Sequence[tuple[float, str]]
    """For each column, a length from 0 to 1 and the number beside it."""


class BarList(Canvas):
    picked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setMouseTracking(True)
        self.rows: Sequence[BarRow] = ()
        self._message = ""
        self.columns: Sequence[tuple[str, str]] = ()
        self._current: int | None = None
        self._hovered: int | None = None

    def show_rows(
        self, columns: Sequence[tuple[str, str]], rows: Sequence[BarRow], current: int | None = None
    ) -> None:
        """A column is its heading and its colour's role. `current` is the key of a marked row."""
        if (columns, rows, current) != (self.columns, self.rows, self._current):
            self.columns, self.rows, self._current = columns, rows, current
            lines = (f"{row.label}: {', '.join(text for _, text in row.bars)}" for row in rows)
            self.setAccessibleDescription("\n".join(lines))
            self.update()

    def show_message(self, message: str) -> None:
        self.show_rows((), ())
        self._message = message
        self.setAccessibleDescription(message)
        self.update()

    def heading_height(self) -> int:
        return theme.px(HEADING) * any(heading for heading, _ in self.columns)

    def stack(self, count: int, pitch: float) -> list[QRectF]:
        top = self.heading_height()
        return [QRectF(0, top + pitch * row, self.width() - 1, pitch) for row in range(count)]

    def row_boxes(self) -> list[QRectF]:
        return self.boxes_for(len(self.rows))

    def boxes_for(self, rows: int) -> list[QRectF]:
        """Those of as many rows as fit."""
        room, usual = self.height() - self.heading_height(), theme.px(SIZE * 1.6)
        count = min(max(int(room / usual), 1), rows)
        return self.stack(count, min(room / max(count, 1), usual * 1.4))

    def paint(self, painter: QPainter) -> None:
        if not self.rows:
            draw_paragraph(painter, self._message, QRectF(self.rect()))
            return
        boxes = self.row_boxes()
        for row, box in zip(self.rows, boxes, strict=False):
            if (current := row.key == self._current) or row.key == self._hovered:
                draw_box(painter, box, theme.tint("accent", 0.14 if current else 0.07))
        self.paint_rows(painter, self.rows, boxes)

    def paint_unanswered(self, painter: QPainter) -> bool:
        """Empty bars, and always as many: their number would be a hint."""
        blanks = [BarRow(-1, "?", [(0, "?")] * len(self.columns))] * BLANK_ROWS
        if self.columns:
            self.paint_rows(painter, blanks, self.boxes_for(BLANK_ROWS))
        return bool(self.columns)

    def paint_rows(self, painter: QPainter, rows: Sequence[BarRow], boxes: list[QRectF]) -> None:
        """One column, with each number before its bar."""
        gap, ((heading, role),) = theme.px(8), self.columns
        draw_text(painter, heading, gap, theme.px(HEADING) / 2, role, SIZE, True, most=self.width())
        widest = max(text_width(row.label, SIZE, True) for row in rows[: len(boxes)])
        left = max(widest, theme.px(SIZE * 4.2)) + 2 * gap + theme.px(NUMBER)
        for row, box in zip(rows, boxes, strict=False):
            y, ((share, text),) = box.center().y(), row.bars
            draw_text(painter, row.label, gap, y, "text", SIZE, row.key == self._current)
            draw_text(painter, text, left - gap * 0.75, y, "text", 17, align="right")
            track = QRectF(left, y - theme.px(6), max(self.width() - left - gap, gap), theme.px(12))
            self.paint_bar(painter, track, share, role)

    def paint_bar(self, painter: QPainter, track: QRectF, share: float, role: str) -> None:
        draw_box(painter, track, "page", pen("border"), radius=3)
        draw_box(painter, track.adjusted(0, 0, track.width() * (share - 1), 0), role, radius=3)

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
            self._hovered = key
            self.show_hand(key is not None)
            self.update()
