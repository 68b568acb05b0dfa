"""Remember the first symbol through a stretch of noise."""

import numpy as np

from lstmsim.model.readers import Vocabulary
from lstmsim.support.language import phrase
from lstmsim.tasks.base import Batch, Task

LETTERS, DIGITS = tuple("ABCD"), tuple("0123456789")
READER = Vocabulary((*LETTERS, *DIGITS, "?"))


class FirstSymbol(Task):
    name = "first-symbol"
    title = phrase("Remember the first symbol")
    description = phrase("Read one of four letters, then random digits. At “?”, say the letter.")
    reader = READER
    asks = LETTERS
    only_asks = True
    has_gap = True
    chance = 1 / len(LETTERS)

    def example(self, gap: int) -> str:
        batch = self.batch(np.random.default_rng(0), 1, gap)
        return " ".join(READER.tokens[index] for index in [*batch.inputs.flat, *batch.targets.flat])

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        symbols = len(LETTERS) + rng.integers(len(DIGITS), size=(gap, size))
        symbols[0] = rng.integers(len(LETTERS), size=size)
        symbols[-1] = READER.ids["?"]
        return Batch(symbols, symbols[:1])
