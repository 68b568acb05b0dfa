"""The likeliest next tokens, large enough for the back of a hall."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lstmsim.support.language import percent, tr
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.bar_list import BarList, BarRow
from lstmsim_ui.widgets.drawing import draw_text

MOST_ROWS, LOWEST_ROW, HIGHEST_ROW, LAST_LINE = 6, 44, 78, 26


class ChanceList(BarList):
    """A number stands above its bar."""

    def __init__(self) -> None:
        super().__init__(tr("The likeliest next tokens"))

    def boxes_for(self, rows: int) -> list[QRectF]:
        room = self.height() - self.heading_height() - theme.px(LAST_LINE)
        count = min(max(int(room / theme.px(LOWEST_ROW)), 1), rows)
        return self.stack(count, min(room / max(count, 1), theme.px(HIGHEST_ROW)))

    def paint_rows(self, painter: QPainter, rows: Sequence[BarRow], boxes: list[QRectF]) -> None:
        gap, size = (
            theme.px(8),
            min(self.width() / theme.px(14.5), boxes[0].height() / theme.px(2.3), 30),
        )
        rise, bar = theme.px(size * 0.4), theme.px(size * 0.55)
        left = self.width() * 0.36 if self.columns[1:] else 0
        pitch, label_room = (self.width() - left) / len(self.columns), left or self.width() * 0.7
        for row, box in zip(rows, boxes, strict=False):
            y = box.center().y() - (0 if left else rise)
            label_size = size * 0.82 if left and row.label[1:] else size
            draw_text(painter, row.label, gap, y, "text", label_size, most=label_room - gap)
        below = boxes[-1].bottom() + theme.px(LAST_LINE) / 2
        draw_text(painter, tr("all others"), gap, below, "muted", 15)
        for index, (heading, role) in enumerate(self.columns):
            start, right = left + pitch * index + gap, left + pitch * (index + 1) - gap
            draw_text(painter, heading, right, self.heading_height() / 2, role, 16, True, "right")
            for row, box in zip(rows, boxes, strict=False):
                (share, text), y = row.bars[index], box.center().y()
                draw_text(painter, text, right, y - rise, "text", size, align="right")
                track = QRectF(start, y + rise * 0.8, right - start, bar)
                self.paint_bar(painter, track, share, role)
            rest = max(1 - sum(row.bars[index][0] for row in rows[: len(boxes)]), 0)
            others = percent(rest) if rows is self.rows else "?"
            draw_text(painter, others, right, below, "muted", 15, align="right")
