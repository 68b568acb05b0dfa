"""An x axis of tokens, dates or numbers. Its words stand in one row, so they read in order."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from PySide6.QtGui import QPainter

from lstmsim.model.readers.tokens import visible
from lstmsim.support.language import quoted, tr
from lstmsim_ui.plots.scales import Bounds, multiples, round_step
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_text, is_for_a_hall, saved, text_width

SMALLEST, LARGEST = 13.5, 19
FLATTEST, STEEPEST = math.radians(30), math.radians(65)
LONGEST = 6.2
"""A word's greatest width, in font sizes."""
DENSEST = 9
"""The least width of a step at which each token is named."""


def axis_size() -> float:
    """The font size of all words and numbers on axes."""
    return LARGEST if is_for_a_hall() else SMALLEST


def tick_size() -> float:
    return max(axis_size() - 2, theme.SMALL)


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


@dataclass(frozen=True, eq=False)
class Axis:
    """Steps from 0, as far as the plot's timeline shows them, or else a `range` of numbers."""

    tokens: Sequence[str] = ()
    """One for each step. They are empty strings where the input is random."""
    marked: int | None = None
    """The step whose token is set in bold."""
    name: str = ""
    range: Bounds | None = None
    marks: Mapping[float, str] = field(default_factory=dict)
    """Values of x with their names, in place of round numbers."""
    name_of: Callable[[int], str] | None = None
    """What to write for a round x, such as its date, in place of the number."""

    def where(self, x: float) -> str:
        """For hovering."""
        if self.range or self.name_of:
            return f"{self.name}: " * bool(self.name) + (self.marks.get(x) or self._number(x))
        if not (token := self.tokens[step := round(x)]):
            return tr("step {step}", step=step + 1)
        return tr("step {step}, {token}", step=step + 1, token=quoted(visible(token)))

    def short_name(self, step: int) -> str:
        token = self.tokens[step]
        return quoted(visible(token), 12) if token else tr("step {step}", step=step + 1)

    def words(self, shown: Bounds, x_at: Callable[[float], float], height: float) -> AxisWords:
        """The marks or tokens in view, or if they are too dense, round numbers."""
        (low, high), pitch = shown, x_at(1) - x_at(0)
        width, origin = pitch * (high - low), 0 if self.range else 1
        if 0 < len(self.marks) < width / theme.px(DENSEST):
            return AxisWords.fit(
                [AxisWord(x_at(x), name) for x, name in self.marks.items()], height
            )
        high = high if self.range else min(high, len(self.tokens) - 1)
        steps, first = range(math.ceil(low), math.floor(high) + 1), "".join(self.tokens[:1])
        named = bool(first) and not (self.name_of or (first.startswith("[") and "," in first))
        if " " in self.tokens[:100] and theme.px(DENSEST / 3) <= pitch < theme.px(axis_size()):
            return AxisWords.thinned(self._spelled_words(steps, x_at))

        def token(step: int) -> AxisWord:
            text = visible(self.tokens[step]) if named else self._number(step)
            return AxisWord(x_at(step), text, step == self.marked)

        if named and pitch >= theme.px(DENSEST):
            return AxisWords.fit([token(step) for step in steps], height)
        widest = AxisWord(0, self._number(high)).width(axis_size()) + theme.px(16)
        every = round_step(width / pitch, width / max(theme.px(axis_size() * 4), widest))
        numbers = multiples(max(every, 1), low + origin, high + origin)
        words = [AxisWord(x_at(n - origin), self._number(n - origin)) for n in numbers]
        if first and self.marked is not None and self.marked in steps:
            words.append(token(self.marked))
        return AxisWords.thinned(words)

    def _number(self, x: float) -> str:
        return self.name_of(round(x)) if self.name_of else f"{x + (not self.range):,.0f}"

    def _spelled_words(
        self, steps: Sequence[int], x_at: Callable[[float], float]
    ) -> list[AxisWord]:
        """Characters that are too close to name one by one, joined into their words."""
        runs = groupby(steps, lambda t: self.tokens[t].isspace())
        words = [list(run) for blank, run in runs if not blank]
        return [
            AxisWord(
                x_at((word[0] + word[-1]) / 2),
                "".join(self.tokens[t] for t in word),
                self.marked in word,
            )
            for word in words
        ]


def _touch(one: AxisWord, other: AxisWord, size: float) -> bool:
    space = theme.px(size * 0.3) if max(len(one.text), len(other.text)) > 1 else 0
    return abs(one.x - other.x) < (one.width(size) + other.width(size)) / 2 + space
