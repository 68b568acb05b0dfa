"""Counting: n times "a", then n times "b", then a full stop."""

import numpy as np

from lstmsim.model.readers import Vocabulary
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase
from lstmsim.tasks.base import VALIDATION_SEQUENCES, Batch, Task
from lstmsim.tasks.recipe import Recipe

READER = Vocabulary(("a", "b", "."), "characters")
A, B, STOP = range(3)


class Counting(Task):
    """Nobody can know when the first "b" comes, so only what follows it is learnt and scored."""

    name = "counting"
    title = phrase("Counting")
    description = phrase("Read n times “a” and one “b”. Say “b” until there are n, and then “.”.")
    measure = phrase("sequences right after their first “b”")
    gap_label = phrase("Largest n")
    reader = READER
    asks = ("b", ".")
    only_asks = True
    recipe = Recipe(updates=500, gap=10, learning_rate=0.01, decay=True)

    def example(self, gap: int) -> str:
        return "a" * gap + "b" * gap + "."

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        return _sequences(rng.integers(1, gap + 1, size))

    def validation(self, gap: int) -> Batch:
        """There is only one sequence for each n, so these are the ones that it learns from."""
        return _sequences(_spread(1, gap))

    def longer(self, gap: int) -> Batch:
        return _sequences(_spread(gap + 1, 2 * gap))

    def right(self, outputs: Array, batch: Batch) -> Array:
        """By whole sequences, since always saying "b" gets most tokens right."""
        said = np.where(outputs[:, STOP] > outputs[:, B], STOP, B)
        right: Array = ((said == batch.targets) | (batch.weights == 0)).all(axis=0)
        return right


def _spread(first: int, last: int) -> Array:
    count = min(last - first + 1, VALIDATION_SEQUENCES)
    return np.linspace(first, last, count).round().astype(int)


def _sequences(counts: Array) -> Batch:
    steps = np.arange(2 * counts.max() + 1)[:, None]
    tokens = np.select([steps < counts, steps < 2 * counts], [A, B], STOP)
    return Batch(tokens[:-1], tokens[1:], (tokens[:-1] == B).astype(np.float32))
