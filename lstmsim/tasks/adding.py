"""The adding problem: hold two marked numbers, and give their sum at the end."""

import numpy as np

from lstmsim.model.readers import Numbers, Tokens
from lstmsim.model.readers.numbers import as_text
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase
from lstmsim.tasks.base import Batch, Task
from lstmsim.tasks.recipe import Recipe


class Adding(Task):
    name = "adding"
    title = phrase("Adding")
    description = phrase(
        "Read pairs of a value and a marker. At the end, add the two marked values."
    )
    measure = phrase("sums within 0.1")
    reader = Numbers(2)
    goal = "marked-sum"
    cue_label = phrase("the first marked value")
    chance = 1 - (1 - Task.tolerance) ** 2  # of always saying 1, the likeliest sum
    recipe = Recipe(learning_rate=0.01)

    @classmethod
    def cue(cls, tokens: Tokens, step: int) -> int:
        return int(tokens.inputs[: step + 1, 1].argmax())

    @classmethod
    def target(cls, tokens: Tokens, step: int) -> Array:
        return np.reshape(tokens.inputs[: step + 1].prod(axis=1).sum(), (1, 1))

    @classmethod
    def input_means(cls, steps: int) -> tuple[float, ...]:
        return 0.5, min(2 / steps, 1)

    def example(self, gap: int) -> str:
        pairs = self.batch(np.random.default_rng(0), 1, gap).inputs[..., 0]
        pairs[pairs[:, 1] == 1, 0] = 0.9, 0.8  # far from 1, which a model says before it learns
        return as_text(pairs.round(1).tolist())

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        values, markers = rng.random((gap, size)), np.zeros((gap, size))
        markers[rng.integers(0, gap // 2, size), np.arange(size)] = 1
        markers[rng.integers(gap // 2, gap, size), np.arange(size)] = 1
        return Batch(
            np.stack((values, markers), axis=1), (values * markers).sum(axis=0)[None, None]
        )
