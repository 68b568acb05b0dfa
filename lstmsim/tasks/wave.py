"""Predict a sine wave, whose period, height and phase must be read from its last few values."""

from functools import cached_property

import numpy as np

from lstmsim.model.readers import Numbers
from lstmsim.model.readers.numbers import as_text
from lstmsim.support.language import phrase
from lstmsim.tasks.base import Batch, Task
from lstmsim.tasks.recipe import Recipe

PERIODS, HEIGHTS = (6, 20), (0.5, 1)


class Wave(Task):
    name = "wave"
    title = phrase("Predict a wave")
    description = phrase("Predict the next value of a sine wave. A short memory is enough.")
    measure = phrase("values within 0.1")
    reader = Numbers()
    goal = "next-value"
    recipe = Recipe(learning_rate=0.01)

    @cached_property
    def chance(self) -> float:  # type: ignore[override]
        """Of the best multiple of the last value."""
        waves = self.validation(self.recipe.gap)
        last = waves.inputs[-len(waves.targets) :]
        return max(float(self.right(c * last, waves).mean()) for c in np.linspace(0, 1.2, 25))

    @classmethod
    def input_means(cls, steps: int) -> tuple[float, ...]:
        return (0,)

    def example(self, gap: int) -> str:
        """It ends on a steep slope, where neither 0 nor the last value is nearly right."""
        phases = 0.75 + np.arange(-gap, 1)[:, None] / 2
        return as_text((0.8 * np.sin(phases)).round(2).tolist())

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        turns = np.arange(gap + 1)[:, None, None] / rng.uniform(*PERIODS, size) + rng.random(size)
        wave = rng.uniform(*HEIGHTS, size) * np.sin(2 * np.pi * turns)
        # The first half only shows which wave it is.
        return Batch(wave[:-1], wave[gap // 2 + 1 :])
