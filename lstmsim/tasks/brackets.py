"""Close brackets and quotes, character by character."""

from itertools import accumulate, cycle, takewhile
from string import ascii_lowercase

import numpy as np

from lstmsim.model.readers import Vocabulary
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase
from lstmsim.tasks.base import Batch, Task
from lstmsim.tasks.recipe import Recipe

OPENERS, CLOSERS, LETTERS = '([{"', ')]}"', ascii_lowercase + " "
READER = Vocabulary(tuple(dict.fromkeys(OPENERS + CLOSERS + LETTERS)), "characters")
OPENER_IDS, CLOSER_IDS, LETTER_IDS = (
    np.array([READER.ids[character] for character in group])
    for group in (OPENERS, CLOSERS, LETTERS)
)
INNER_LENGTH = 4
"""An inner pair holds two letters. One may start in every stretch of twice this length."""


class Brackets(Task):
    name = "brackets"
    title = phrase("Brackets and quotes")
    description = phrase(
        "Close the bracket or quote that opened the text, past the pairs inside it."
    )
    measure = phrase("outer pairs closed rightly")
    reader = READER
    asks = tuple(CLOSERS)
    only_asks = True
    has_gap = True
    chance = 1 / len(CLOSERS)
    recipe = Recipe(learning_rate=0.01)

    def example(self, gap: int) -> str:
        words = accumulate(
            cycle(["a ", "(big) ", "cat ", "sat ", "on ", "[my] ", "mat "]), initial=""
        )
        *_, inside = takewhile(lambda text: len(text) < gap, words)
        return "{" + inside.ljust(gap - 1, "z") + "}"

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        text = rng.choice(LETTER_IDS, (gap + 1, size))
        closes = np.zeros(text.shape, np.float32)
        outer = rng.integers(len(OPENERS), size=size)
        text[0], text[-1], closes[-1] = OPENER_IDS[outer], CLOSER_IDS[outer], 1
        for stretch in range(1, gap - 2 * INNER_LENGTH + 1, 2 * INNER_LENGTH):
            columns = np.flatnonzero(rng.random(size) < 0.75)
            opens = stretch + rng.integers(INNER_LENGTH + 1, size=len(columns))
            inner = rng.integers(len(OPENERS), size=len(columns))
            text[opens, columns] = OPENER_IDS[inner]
            text[opens + INNER_LENGTH - 1, columns] = CLOSER_IDS[inner]
            closes[opens + INNER_LENGTH - 1, columns] = 1
        # The letters are random, so only the closing characters can be predicted.
        return Batch(text[:-1], text[1:], closes[1:])

    def right(self, outputs: Array, batch: Batch) -> Array:
        return super().right(outputs[-1:], batch.last_only())
