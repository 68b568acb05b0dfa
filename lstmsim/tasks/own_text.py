"""Predict the next character or word of the user's own text."""

import math
from collections import Counter

import numpy as np

from lstmsim.model.readers import Vocabulary
from lstmsim.model.readers.tokens import Unit, split
from lstmsim.model.readers.words import UNKNOWN
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr
from lstmsim.tasks.base import VALIDATION_SEQUENCES, Batch, Task
from lstmsim.tasks.recipe import Recipe

FEWEST_TOKENS = 50
MAX_VOCABULARY = 3_000
VALIDATION_SHARE = 0.1


class OwnText(Task):
    """It learns from the first nine tenths, and takes its vocabulary from them alone."""

    name = "own-text"
    title = phrase("Your text")
    description = phrase("Predict what comes next in your text. Its last tenth is the test.")
    measure = phrase("next tokens guessed")
    reader: Vocabulary
    solved = math.inf

    def __init__(self, text: str, unit: Unit = "characters") -> None:
        limits.check_text(text)
        tokens = list(text) if unit == "characters" else _words(text)
        if len(tokens) < FEWEST_TOKENS:
            raise InputError(
                tr(
                    "The text has {count} tokens, and learning needs at least {fewest}.",
                    count=len(tokens),
                    fewest=FEWEST_TOKENS,
                )
            )
        cut = len(tokens) - round(VALIDATION_SHARE * len(tokens))
        known = [token for token, _ in Counter(tokens[:cut]).most_common(MAX_VOCABULARY - 1)]
        self.reader = Vocabulary((*known, UNKNOWN), unit)
        self._unknown, rows = len(known), self.reader.ids
        ids = np.array([rows.get(token, self._unknown) for token in tokens], np.int32)
        self._earlier, self._later = ids[:cut], ids[cut:]
        self._opening = tokens[:40] if unit == "characters" else tokens[:12]
        self.recipe = Recipe(updates=2000, gap=32, learning_rate=0.01, decay=True)
        self.chance = self._guess_from_one_token()

    def example(self, gap: int) -> str:
        return ("" if self.reader.unit == "characters" else " ").join(self._opening)

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        steps = min(gap, len(self._earlier) - 1)
        return _windows(self._earlier, rng.integers(len(self._earlier) - steps, size=size), steps)

    def validation(self, gap: int) -> Batch:
        steps = min(gap, len(self._later) - 1)
        count = min(VALIDATION_SEQUENCES, -(-(len(self._later) - 1) // steps))
        starts = np.linspace(0, len(self._later) - 1 - steps, count).astype(int)
        return _windows(self._later, starts, steps)

    def right(self, logits: Array, batch: Batch) -> Array:
        """To say that an unknown token comes next is not to guess it."""
        right: Array = super().right(logits, batch) & (batch.targets != self._unknown)
        return right

    def _guess_from_one_token(self) -> float:
        """The accuracy of answering each token with the one that most often followed it."""
        size, earlier, later = self._unknown + 1, self._earlier, self._later
        pairs, counts = np.unique(earlier[:-1] * size + earlier[1:], return_counts=True)
        rising = pairs[np.argsort(counts, kind="stable")]
        commonest = {int(pair // size): pair % size for pair in rising if pair % size < size - 1}
        guesses = np.array([commonest.get(token, 0) for token in range(size)])
        return float((guesses[later[:-1]] == later[1:]).mean())


def _words(text: str) -> list[str]:
    words: list[str] = []
    for line in text.splitlines():
        pause()
        words += split(line.lower(), "words")
    return words


def _windows(ids: Array, starts: Array, steps: int) -> Batch:
    tokens = ids[starts + np.arange(steps + 1)[:, None]]
    return Batch(tokens[:-1], tokens[1:])
