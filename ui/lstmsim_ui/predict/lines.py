"""Where the lines of a paragraph of tokens break."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, islice

import regex
from PySide6.QtCore import QRectF

from lstmsim.session.editing import shared_start
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import text_width

MARGIN = 3
LINE_ENDS = ("\n", "<end>")
VERSE_ENDS, LONGEST_VERSE = ("，", "。", "？", "！", "；"), 8
SIGNS = {"\n": "↵", "<end>": "↵", "\t": "⇥", "\r": "␍"}
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff00-\uffef]")
_CLOSING = regex.compile(r"[\s\p{Pe}\p{Pf}\p{Po}]")


class Lines:
    """Lines for one font size and width. An edit breaks anew only from the line before it."""

    def __init__(self, size: float, width: float, spaced: bool) -> None:
        """`spaced` tokens are words, which need room between them."""
        self.size, self.width, self.spaced = size, width, spaced
        self.pitch = theme.px(size * 1.62)
        self.indent = theme.px(size * 0.16) if spaced else 0.25
        self.tokens: Sequence[str] = ()
        self._starts = [0]
        self._widths: dict[str, float] = {}

    def __len__(self) -> int:
        return len(self._starts)

    def steps(self, line: int) -> range:
        following = self._starts[line + 1 : line + 2] or [len(self.tokens)]
        return range(self._starts[line], following[0])

    def line_of(self, step: int) -> int:
        return bisect_right(self._starts, step) - 1

    def token_width(self, token: str) -> float:
        if token not in self._widths:
            width = text_width(SIGNS.get(token, token), self.size) + 2 * (self.indent + self.spaced)
            self._widths[token] = min(max(round(width), theme.px(self.size / 4)), self.width)
        return self._widths[token]

    def edges(self, tokens: Sequence[str]) -> list[float]:
        """Where each token of a line starts, and where the last one ends."""
        return list(accumulate(map(self.token_width, tokens), initial=theme.px(MARGIN)))

    def box(self, left: float, right: float) -> QRectF:
        return QRectF(left, 2, right - left - 2 * self.spaced, self.pitch - 5)

    def set_tokens(self, tokens: Sequence[str]) -> None:
        if tokens is self.tokens:
            return
        del self._starts[max(self.line_of(shared_start(self.tokens, tokens)), 1) :]
        self.tokens = tokens
        while (start := self._end_of_line(self._starts[-1])) < len(tokens):
            self._starts.append(start)

    def _end_of_line(self, start: int) -> int:
        room = self.width
        for step in range(start, len(self.tokens)):
            room -= self.token_width(self.tokens[step])
            if room < 0:
                return self._last_break(start, step)
            if self.tokens[step] in LINE_ENDS:
                return step + 1
        return len(self.tokens)

    def _last_break(self, start: int, step: int) -> int:
        """Where to end a line that `step` does not fit on. A Chinese verse is kept whole."""
        breaks = (t for t in range(step, start, -1) if self._may_break_before(t))
        nearest = list(islice(breaks, LONGEST_VERSE))
        verse_ends = [t for t in nearest if self.tokens[t - 1] in VERSE_ENDS]
        return (verse_ends or nearest or [max(step, start + 1)])[0]

    def _may_break_before(self, step: int) -> bool:
        before, token = self.tokens[step - 1], self.tokens[step]
        if before.isspace():
            return not token.isspace()
        return not _CLOSING.match(token) and (self.spaced or bool(_UNSPACED.match(before)))
