"""The words under an x axis. They stand in one row, so that they read in order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtGui import QPainter

from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_text, is_for_a_hall, saved, text_width

SMALLEST, LARGEST = 13.5, 19
FLATTEST, STEEPEST = math.radians(30), math.radians(65)
LONGEST = 6.2
"""A word's greatest width, in font sizes."""


def axis_size() -> float:
    """The font size of all words and numbers on axes."""
    return LARGEST if is_for_a_hall() else SMALLEST


class AxisWord(NamedTuple):
    x: float
    text: str
    bold: bool = False

    def width(self, size: float) -> float:
        return min(text_width(self.text, size, self.bold), theme.px(LONGEST * size))


@dataclass(frozen=True)
class AxisWords:
    words: Sequence[AxisWord] = ()
    size: float = SMALLEST
    slant: float = 0

    @staticmethod
    def fit(words: Sequence[AxisWord], most_height: float) -> "AxisWords":
        """Level if all fit, or else slanted, or else those that fit when level."""
        size = axis_size()
        for level in (size, size * 0.88):
            if not any(_touch(*pair, level) for pair in pairwise(words)):
                return AxisWords(words, level)
        pitch = min(right.x - left.x for left, right in pairwise(words)) / theme.look().scale
        for wanted in (size, size * 0.8):
            smaller = min(wanted, pitch * math.sin(STEEPEST))
            slanted = AxisWords(words, smaller, max(math.asin(smaller / pitch), FLATTEST))
            if smaller >= SMALLEST - 1 and slanted.height <= most_height:
                return slanted
        return AxisWords.thinned(words)

    @staticmethod
    def thinned(words: Sequence[AxisWord]) -> "AxisWords":
        """A bold word always stays, and punctuation gives way to words."""
        kept, size = list[AxisWord](), axis_size()
        for word in sorted(words, key=lambda w: (not w.bold, not w.text[:1].isalnum())):
            if not any(_touch(word, other, size) for other in kept):
                kept.append(word)
        return AxisWords(sorted(kept), size)

    @property
    def height(self) -> float:
        """In pixels."""
        longest = max((word.width(self.size) for word in self.words), default=0)
        line = self.size * 1.2 * math.cos(self.slant) if self.words else 0
        return theme.px(line + 7) + longest * math.sin(self.slant)

    def paint(self, painter: QPainter, top: float) -> None:
        size, most = self.size, theme.px(LONGEST * self.size)
        y = top + theme.px(5 + size * 0.6 * math.cos(self.slant))
        for x, text, bold in self.words:
            role = "text" if bold or is_for_a_hall() else "muted"
            if not self.slant or len(text) == 1:
                draw_text(painter, text, x, y, role, size, bold, "centre", most)
                continue
            with saved(painter):
                painter.translate(x, y)
                painter.rotate(-math.degrees(self.slant))
                draw_text(painter, text, theme.px(2), 0, role, size, bold, "right", most)


def _touch(one: AxisWord, other: AxisWord, size: float) -> bool:
    space = theme.px(size * 0.3) if max(len(one.text), len(other.text)) > 1 else 0
    return abs(one.x - other.x) < (one.width(size) + other.width(size)) / 2 + space
