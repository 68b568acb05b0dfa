"""After every word, would the next verb be singular or plural? (Linzen and others, 2016)"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np

from lstmsim.design import Design
from lstmsim.formats.text import read_text
from lstmsim.model.about import About
from lstmsim.model.model import Model
from lstmsim.model.readers.words import UNKNOWN, Vocabulary, commonest
from lstmsim.support.arrays import Array
from lstmsim.tasks import origin as origins
from lstmsim.tasks.agreement.grammar import UNKNOWN_PLURAL, looks_plural
from lstmsim.tasks.base import Batch, Task
from lstmsim.tasks.english import BOOKS
from lstmsim.tasks.recipe import Recipe
from lstmsim.tasks.verbs.info import VerbInfo
from lstmsim.tasks.verbs.sentences import Word, labelled, made_up, rules_with_words_of, sentences_of
from lstmsim.tasks.verbs.words import CLASSES

TEST_BOOK = "the-great-gatsby"
"""It plays no part in training or in choosing a model."""
VOCABULARY = 12_000
ALWAYS_KNOWN = 300
UNKNOWN_SHARE = 0.12
"""Of the other words, this share is read as unknown, so that the model learns what to do then."""
MADE_UP_SENTENCES = 200_000
REAL_REPEATS = 3
"""How often the books' sentences stand among the made-up ones."""
REAL_WEIGHT = 1.5
VALIDATE_ONE_IN = 20
VALIDATION_WINDOWS = 2_000
EMBEDDING_SCALE = 0.1
FIRST_UNITS_WEIGHT = 9
"""At the start, the LSTM's output layer reads its first unit alone, with this weight."""


class Verbs(VerbInfo, Task):
    reader: Vocabulary
    goal, chance = None, 0.5
    embedding_width = 10
    recipe = Recipe(updates=16_000, gap=48, learning_rate=0.01, decay=True)

    def __init__(self, folder: Path) -> None:
        books = (read_text(folder / f"{book}.txt") for book in BOOKS if book != TEST_BOOK)
        sentences = [sentence for book in books for sentence in sentences_of(book)]
        rules = rules_with_words_of(sentences)
        real = [each for each in map(labelled, sentences) if any(word.weight for word in each)]
        real = [[w._replace(weight=w.weight * REAL_WEIGHT) for w in each] for each in real]
        validation = real[::VALIDATE_ONE_IN]
        del real[::VALIDATE_ONE_IN]
        invented = list(made_up(rules, MADE_UP_SENTENCES, seed=0))
        counts = Counter(word.text for each in real * REAL_REPEATS + invented for word in each)
        self.reader = Vocabulary((*commonest(counts, VOCABULARY - 2), UNKNOWN, UNKNOWN_PLURAL))
        self._training = self._text(real * REAL_REPEATS + invented)
        self._validation = self._text([*validation, *made_up(rules, len(validation), seed=1)])
        self._as_unknown = np.array([self._unknown_id(word) for word in self.reader.tokens])
        self._as_unknown[:ALWAYS_KNOWN] = np.arange(ALWAYS_KNOWN)

    def example(self, gap: int) -> str:
        return self.examples[0].text

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        batch = _windows(self._training, rng, size, gap)
        hidden = rng.random(batch.inputs.shape) < UNKNOWN_SHARE
        batch.inputs[hidden] = self._as_unknown[batch.inputs[hidden]]
        return batch

    def validation(self, gap: int) -> Batch:
        return _windows(self._validation, np.random.default_rng(0), VALIDATION_WINDOWS, gap)

    def right(self, outputs: Array, batch: Batch) -> Array:
        assert batch.weights is not None
        right: Array = super().right(outputs, batch)[batch.weights >= 1]
        return right

    def untrained(self, design: Design, recipe: Recipe) -> Model:
        size = len(self.reader.tokens)
        network = design.build(recipe.seed, self.embedding_width, size, len(CLASSES), "softmax")
        assert network.embedding is not None and network.head
        network.embedding[:] *= EMBEDDING_SCALE  # a rare word then starts as nearly nothing
        if (
            design.cell == "lstm"
        ):  # or it spreads the number over many units, of which none is clear
            network.head.weight[:] = 0
            network.head.weight[:, 0] = FIRST_UNITS_WEIGHT, -FIRST_UNITS_WEIGHT
        example = self.example(recipe.gap)
        about = About(
            "untrained", self.name, None, (), example, design, recipe.seed, classes=CLASSES
        )
        return origins.in_float32(Model(network, self.reader, about))

    def _unknown_id(self, word: str) -> int:
        return self.reader.ids[UNKNOWN_PLURAL if looks_plural(word) else UNKNOWN]

    def _text(self, sentences: list[list[Word]]) -> Sequence[Array]:
        """The sentences, shuffled: where each starts, and their ids, classes and weights."""
        Random(0).shuffle(sentences)
        texts, numbers, weights = zip(*(word for each in sentences for word in each), strict=True)
        ids = {text: self.reader.ids.get(text, self._unknown_id(text)) for text in set(texts)}
        starts = np.cumsum([0, *map(len, sentences[:-1])])
        return starts, np.array([ids[t] for t in texts]), np.array(numbers), np.array(weights, "f4")


def _windows(text: Sequence[Array], rng: np.random.Generator, size: int, steps: int) -> Batch:
    """Each begins with a sentence and runs on, so the model also learns to begin anew."""
    starts, ids, numbers, weights = text
    places = (rng.choice(starts, size) + np.arange(steps)[:, None]) % len(ids)
    return Batch(ids[places], numbers[places], weights[places])
