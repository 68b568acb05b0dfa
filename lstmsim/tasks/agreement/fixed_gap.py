"""Predict only the verb, a fixed number of words after its subject."""

from itertools import cycle, islice

import numpy as np

from lstmsim.model.readers import Vocabulary
from lstmsim.model.readers.words import UNKNOWN
from lstmsim.support.language import phrase
from lstmsim.tasks.agreement.grammar import UNKNOWN_PLURAL, VERBS
from lstmsim.tasks.agreement.info import AgreementInfo
from lstmsim.tasks.base import Batch, Task
from lstmsim.tasks.recipe import Recipe

SINGULAR = ("cat", "dog", "bird", "child")
PLURAL = ("cats", "dogs", "birds", "children")
CLAUSE = (
    "which already ate the fish and the bread in the kitchen of the old house near the old river"
)
FILLERS = (*dict.fromkeys(CLAUSE.split()), "full", ",", ".", "…", UNKNOWN, UNKNOWN_PLURAL)
READER = Vocabulary(VERBS + SINGULAR + PLURAL + FILLERS)


class AgreementGap(AgreementInfo, Task):
    name = "agreement-gap"
    title = phrase("Long-distance agreement")
    description = phrase("Choose “was” or “were” for a subject that random words have pushed back.")
    reader = READER
    asks = VERBS
    only_asks = True
    has_gap = True
    chance = 0.5
    recipe = Recipe(updates=500)

    def example(self, gap: int) -> str:
        return " ".join(["The cats", *islice(cycle([*CLAUSE.split(), "and"]), gap - 1), "were"])

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        words = rng.choice([READER.ids[word] for word in FILLERS], (gap + 1, size))
        plural = (rng.integers(2) + np.arange(size)) % 2
        nouns = np.array([[READER.ids[noun] for noun in nouns] for nouns in (SINGULAR, PLURAL)])
        words[0] = READER.ids["the"]
        words[1] = nouns[plural, rng.integers(len(SINGULAR), size=size)]
        return Batch(words, np.array([READER.ids[verb] for verb in VERBS])[plural][None])

    def validation(self, gap: int) -> Batch:
        """Each clause comes with both numbers, so that a model that forgets scores exactly half."""
        batch = super().validation(gap)
        batch.inputs[2:, 1::2] = batch.inputs[2:, ::2]
        return batch
