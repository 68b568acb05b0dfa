"""The user's own text as a task: how it is cut into tokens, and what is held out."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from lstmsim.inspection.properties import is_punctuation
from lstmsim.model.readers.tokens import Unit, split
from lstmsim.support import limits
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr
from lstmsim.tasks.marks import STRAIGHT_QUOTES
from lstmsim.tasks.next_token import (
    HOLD_OUT_ONE_IN,
    MARK_WEIGHT_IN_VERSE,
    NextToken,
    NextTokenOfLine,
)
from lstmsim.tasks.recipe import Recipe

FEWEST_TOKENS = 50
MAX_VOCABULARY = 3_000
LONGEST_USUAL_GAP = 128


class OwnText(NextToken):
    name = "own-text"
    title = phrase("Your text")
    description = phrase("Predict what comes next in your text. Its last tenth is the test.")

    def __init__(self, text: str, unit: Unit = "characters") -> None:
        limits.check_text(text)
        self.text, tokens = text, tokens_of(text, unit)
        _check_length(tokens)
        cut = len(tokens) - round(len(tokens) / HOLD_OUT_ONE_IN)
        super().__init__(tokens[:cut], tokens[cut:], unit, MAX_VOCABULARY)
        self._opening = _joined(tokens[: 40 if unit == "characters" else 12], unit)
        gap = LONGEST_USUAL_GAP if unit == "characters" else 32
        self.recipe = Recipe(updates=2000, gap=gap, learning_rate=0.01, decay=True, carry=True)

    def example(self, gap: int) -> str:
        return self._opening


class OwnLines(NextTokenOfLine):
    name = "own-lines"
    title = phrase("Your lines")
    description = phrase("Predict what comes next in each line. Every tenth line is the test.")

    def __init__(self, text: str, unit: Unit = "characters") -> None:
        limits.check_text(text)
        self.text = text
        lines = [tokens for line in text.splitlines() if (tokens := tokens_of(line.strip(), unit))]
        super().__init__(lines, unit, MAX_VOCABULARY)
        self._opening = _joined(lines[0][:LONGEST_USUAL_GAP], unit)
        usual_length = int(np.percentile([len(line) for line in lines], 99))
        sample = lines[:: len(lines) // 100 + 1]
        is_verse = 2 * sum(map(_has_even_clauses, sample)) > len(sample)
        self.recipe = Recipe(
            updates=2000,
            gap=min(usual_length + 2, LONGEST_USUAL_GAP),
            learning_rate=0.01,
            decay=True,
            mark_weight=MARK_WEIGHT_IN_VERSE if is_verse else 1,
        )

    def example(self, gap: int) -> str:
        return self._opening


def tokens_of(text: str, unit: Unit) -> Sequence[str]:
    """Quotes are made straight, as people type them. A model then reads curly ones as those."""
    if unit == "characters":
        return text.replace("\r\n", "\n").translate(STRAIGHT_QUOTES)
    words: list[str] = []
    for line in text.splitlines():
        pause()
        words += split(line.lower(), "words")
    return words


def _check_length(tokens: Sequence[str]) -> None:
    if len(tokens) < FEWEST_TOKENS:
        raise InputError(
            tr(
                "The text has {count} tokens, and learning needs at least {fewest}.",
                count=len(tokens),
                fewest=FEWEST_TOKENS,
            )
        )


def _joined(tokens: Sequence[str], unit: Unit) -> str:
    return ("" if unit == "characters" else " ").join(tokens)


def _has_even_clauses(line: Sequence[str]) -> bool:
    """Whether punctuation cuts it into four or more parts of one length."""
    lengths = [len(list(run)) for is_mark, run in groupby(line, is_punctuation) if not is_mark]
    return len(lengths) >= 4 and len(set(lengths)) == 1
