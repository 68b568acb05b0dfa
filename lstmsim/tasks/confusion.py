"""How often each class is taken for each other, and the scores that follow from that."""

from dataclasses import dataclass

import numpy as np

from lstmsim.support.arrays import Array

UNEVEN = 1.5
"""Classes are uneven if the largest is this many times the smallest."""
FEWEST_TO_TELL = 10
"""With fewer texts in a class, one more mistake moves its recall by over ten points."""


@dataclass(frozen=True, eq=False)
class Confusion:
    classes: tuple[str, ...]
    counts: Array
    """[true][predicted]"""

    @staticmethod
    def of(classes: tuple[str, ...], true: Array, predicted: Array) -> "Confusion":
        counts = np.zeros((len(classes), len(classes)), int)
        np.add.at(counts, (true, predicted), 1)
        return Confusion(classes, counts)

    @property
    def sizes(self) -> Array:
        return np.asarray(self.counts.sum(axis=1))

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    @property
    def recall(self) -> list[float | None]:
        """The share of each class that is found. A class without texts has none."""
        pairs = zip(self.counts.diagonal().tolist(), self.sizes.tolist(), strict=True)
        return [found / size if size else None for found, size in pairs]

    @property
    def balanced_accuracy(self) -> float:
        return float(np.mean([recall for recall in self.recall if recall is not None]))

    @property
    def balanced_chance(self) -> float:
        """The balanced accuracy of always naming one of the classes that occur."""
        return 1 / int(np.count_nonzero(self.sizes))

    @property
    def is_uneven(self) -> bool:
        return bool(self.sizes.max() >= UNEVEN * self.sizes.min())

    @property
    def too_few(self) -> list[str]:
        """The classes whose recall tells little."""
        return [self.classes[index] for index in np.flatnonzero(self.sizes < FEWEST_TO_TELL)]
