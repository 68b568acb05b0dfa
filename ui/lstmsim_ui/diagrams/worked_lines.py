"""Lines of arithmetic, as large as their card allows, and a sentence below them."""

import re
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from lstmsim.support.language import tr
from lstmsim.worked.lines import Line
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import (
    Canvas,
    draw_paragraph,
    draw_text,
    paragraph_height,
    text_width,
)
from lstmsim_ui.widgets.equations import equation

SIZES = (30, 26, 23, 21, 19, 17, 16, 15, 14, 13, 12, 11, 10)
PITCH, BETWEEN, NOTE = 1.3, 0.45, 0.82
"""As shares of the font size."""
LEGIBLE = 15
"""The sentence gives up its room before the numbers shrink below this size."""


class _Word(NamedTuple):
    text: str
    x: float
    row: int
    is_result: bool
    is_note: bool


class WorkedLines(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("The arithmetic"))
        self.lines: list[Line] = []
        self.sentence = ""

    def show_lines(self, lines: list[Line], sentence: str) -> None:
        if (lines, sentence) != (self.lines, self.sentence):
            self.lines, self.sentence = lines, sentence
            spoken = (f"{line.working} {line.sign} {line.result} {line.note}" for line in lines)
            self.setAccessibleDescription("\n".join([*spoken, sentence]))
            self.update()

    def paint_unanswered(self, painter: QPainter) -> bool:
        """What is to be worked out, without the working."""
        asked = [line for line in self.lines if line.symbol]
        for index, line in enumerate(asked):
            pitch = min(self.height() / len(asked), theme.px(SIZES[0] * 2))
            size, y = pitch / theme.look().scale / 2, pitch * (index + 0.5)
            symbol = equation(line.symbol, line.role)
            symbol.draw(painter, 0, y, size * 1.1)
            draw_text(painter, " = ?", symbol.box(size * 1.1).width(), y, "muted", size)
        return bool(asked)

    def paint(self, painter: QPainter) -> None:
        width = self.width() - theme.px(4)
        words = paragraph_height(self.sentence, width, 15) if self.sentence else 0
        for size in SIZES:
            placed = [_wrapped(line, size, width) for line in self.lines]
            rows = sum(each[-1].row + 1 for each in placed)
            height = theme.px(size) * (rows * PITCH + len(placed) * BETWEEN)
            spare = self.height() - height - words
            # A large size is not worth a break in the middle of a sum.
            broken = any(word.row and not word.is_note for each in placed for word in each)
            if spare + words * (size <= LEGIBLE) >= 0 and not (broken and size > LEGIBLE + 6):
                break
        em = theme.px(size)
        gap = em * BETWEEN + min(max(spare, 0) / (len(placed) + 1), em)
        y = gap / 2 + em * PITCH / 2
        for line, pieces in zip(self.lines, placed, strict=True):
            if line.symbol:
                equation(line.symbol, line.role).draw(painter, 0, y, size * 1.1)
            for text, x, row, is_result, is_note in pieces:
                role, own = ("muted", size * NOTE) if is_note else (line.role, size)
                draw_text(painter, text, x, y + row * em * PITCH, role, own, is_result)
            y += (pieces[-1].row + 1) * em * PITCH + gap
        if spare >= 0:
            box, left = QRectF(0, self.height() - words, width, words), Qt.AlignmentFlag.AlignLeft
            draw_paragraph(painter, self.sentence, box, "text", 15, left)


def _wrapped(line: Line, size: float, width: float) -> list[_Word]:
    """A sum breaks before a plus sign."""
    em = theme.px(size)
    indent = (
        equation(line.symbol, line.role).box(size * 1.1).width() + em * 0.3 if line.symbol else 0
    )
    sign = "= " if line.symbol and not line.symbol.endswith("arrow") else " " * bool(line.symbol)
    terms = re.split(r" (?=\+ )", sign + line.working) if line.working else []
    texts = [(term, False, False) for term in terms]
    if line.working.strip("()") != line.result:
        texts.append((f"{line.sign} {line.result}", True, False))
    texts += [(line.note, False, True)] * bool(line.note)
    x, row, words = indent, 0, list[_Word]()
    for text, is_result, is_note in texts:
        own = text_width(text, size * NOTE if is_note else size, is_result)
        x += em * 0.4 * is_note
        if words and x + own > width:
            x, row = max(min(indent + em * 0.9, width - own), 0), row + 1
        words.append(_Word(text, x, row, is_result, is_note))
        x += own + em * 0.28
    return words
