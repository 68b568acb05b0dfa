"""Predict each next word of running text, in which verbs agree with their subjects."""

from functools import cache
from random import Random

import numpy as np

from lstmsim.model.readers.words import UNKNOWN
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.language import phrase
from lstmsim.tasks.agreement import grammar
from lstmsim.tasks.agreement.grammar import READER, UNKNOWN_PLURAL, VERBS, looks_plural
from lstmsim.tasks.agreement.info import AgreementInfo
from lstmsim.tasks.base import VALIDATION_SEQUENCES, Batch, Task
from lstmsim.tasks.recipe import Recipe

TRAINING_SENTENCES, VALIDATION_SENTENCES = 20_000, 2_000
VERB_WEIGHT = 10
UNKNOWN_SHARE = 0.25


class Agreement(AgreementInfo, Task):
    name = "agreement"
    title = phrase("Agreement in running text")
    description = phrase("Predict every next word. Accuracy counts “was” against “were”.")
    reader = READER
    asks = VERBS
    chance = 0.5
    recipe = Recipe(updates=4000, gap=48, learning_rate=0.02, decay=True)

    def example(self, gap: int) -> str:
        return self.examples[0].text

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        return _windows(_text(TRAINING_SENTENCES), rng, size, gap)

    def validation(self, gap: int) -> Batch:
        rng = np.random.default_rng(0)
        return _windows(_text(VALIDATION_SENTENCES), rng, VALIDATION_SEQUENCES, gap)


def _windows(text: tuple[Array, Array], rng: np.random.Generator, size: int, steps: int) -> Batch:
    ids, starts = text
    words = ids.take(rng.choice(starts, size) + np.arange(steps + 1)[:, None], mode="wrap")
    # Hiding known words teaches the model what to do with the words that it has never seen.
    words = np.where(rng.random(words.shape) < UNKNOWN_SHARE, _as_unknown()[words], words)
    is_verb = (words[1:] == READER.ids["was"]) | (words[1:] == READER.ids["were"])
    return Batch(words[:-1], words[1:], np.where(is_verb, VERB_WEIGHT, 1).astype(np.float32))


@cache
def _text(sentences: int) -> tuple[Array, Array]:
    """The token ids of this many sentences, and where each starts. The count is the seed."""
    random, ids, starts = Random(sentences), list[int](), []
    for _ in range(sentences):
        pause()
        starts.append(len(ids))
        ids += [READER.ids[word] for word in grammar.expand("SENTENCE", random)]
    return np.array(ids), np.array(starts)


@cache
def _as_unknown() -> Array:
    """For each word, the id that it would be read as if it were not in the vocabulary."""
    plurals = set(grammar.words_of("PLURAL_NOUN"))
    ids = np.arange(len(READER.tokens))
    for word in grammar.words_of(*grammar.CONTENT_WORDS):
        if looks_plural(word):
            ids[READER.ids[word]] = READER.ids[UNKNOWN_PLURAL]
        elif word not in plurals:  # nothing in "mice" shows its number
            ids[READER.ids[word]] = READER.ids[UNKNOWN]
    return ids
