"""Predict each next character or word: of running text, or of lines that each stand alone."""

import copy
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import repeat

import numpy as np

from lstmsim.inspection.properties import is_punctuation
from lstmsim.model.model import Model
from lstmsim.model.readers import Vocabulary
from lstmsim.model.readers.tokens import Unit
from lstmsim.model.readers.words import UNKNOWN, commonest
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr
from lstmsim.tasks import origin as origins
from lstmsim.tasks.base import VALIDATION_SEQUENCES, Batch, Task
from lstmsim.tasks.marks import Clauses, Quotes
from lstmsim.tasks.recipe import Recipe

LINE_END: dict[Unit, str] = {"characters": "\n", "words": "<end>"}
HOLD_OUT_ONE_IN = 10
MARK_WEIGHT_IN_VERSE = 4
MOST_TESTED_TOKENS = 2**23
PASSAGE_LENGTH = 1_024
"""The state is carried over about this many tokens. Then it is zero again, as for a typed text."""


class NextToken(Quotes, Task):
    """Running text. The vocabulary is the training part's commonest tokens, and the unknown one."""

    measure = phrase("next tokens guessed")
    chance_label = phrase("bigram guess")
    reader: Vocabulary
    embedding_width = 32
    solved = math.inf
    is_public = False
    """Whether its vocabulary may list equally common tokens in the order of the text."""

    def __init__(
        self,
        training: Sequence[str],
        held_out: Sequence[str],
        unit: Unit,
        vocabulary: int | Vocabulary,
        origin: Model | None = None,
        test: Sequence[str] = (),
    ) -> None:
        """`vocabulary` is the size of a new one, or that of a race which resumes."""
        if isinstance(vocabulary, int):
            counts, most = Counter(training), vocabulary - 1
            known = dict(counts.most_common(most)) if self.is_public else commonest(counts, most)
            vocabulary = Vocabulary((*known, UNKNOWN), unit)
        self.origin = origin
        self.reader = origins.vocabulary_of(origin) if origin else vocabulary
        self._unknown = self.reader.ids.get(self.reader.unknown, -1)
        self.training, self.held_out = self._ids(training), self._ids(held_out)
        self.has_test, self.test_ids = bool(test), self._ids(test or held_out)
        self._line_end = self.reader.ids.get(LINE_END[unit], -1)
        self._line_starts = _starts_of_lines(self.training, self._line_end)

    def example(self, gap: int) -> str:
        return self.examples[0].text if self.examples else super().example(gap)

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        steps = min(gap, len(self.training) - 1)
        return _windows(self.training, rng.integers(len(self.training) - steps, size=size), steps)

    def batch_at(self, recipe: Recipe, update: int) -> Batch:
        batch = self._passages(recipe, update) if recipe.carry else super().batch_at(recipe, update)
        if origins.answers_only_at_end(self.origin):
            return batch.last_only()
        if recipe.mark_weight == 1:
            return batch
        weights = np.where(self._is_mark[batch.targets], recipe.mark_weight, 1)
        return replace(batch, weights=weights.astype(np.float32))

    def validation(self, gap: int) -> Batch:
        return self._spread_over(self.held_out, gap, VALIDATION_SEQUENCES)

    def test(self, gap: int) -> Batch:
        return self._spread_over(self.test_ids, gap, MOST_TESTED_TOKENS // gap)

    def all_as_test(self, gap: int) -> "NextToken":
        """The bigram guess is then fitted to the very text that it is scored on."""
        task = copy.copy(self)
        task.training = task.test_ids = np.hstack([self.training, self.held_out, self.test_ids])
        return task

    def right(self, outputs: Array, batch: Batch) -> Array:
        """To say that an unknown token comes next is not to guess it."""
        right: Array = super().right(outputs, batch) & (batch.targets != self._unknown)
        return right if batch.weights is None else right[batch.weights > 0]

    def baseline(self, data: Batch) -> float:
        """The accuracy of answering each token with the one that most often followed it."""
        right = self._commonest_followers()[data.inputs[-len(data.targets) :]] == data.targets
        return float(np.average(right, weights=data.weights))

    def _spread_over(self, ids: Array, gap: int, most: int) -> Batch:
        """Sequences that cover the tokens, or the `most` that may be taken."""
        steps = min(gap, len(ids) - 1)
        count = min(most, -(-(len(ids) - 1) // steps))
        starts = np.linspace(0, len(ids) - 1 - steps, count).astype(int)
        if origins.answers_only_at_end(self.origin):
            starts = np.unique(np.linspace(0, starts[-1], VALIDATION_SEQUENCES).astype(int))
            return _windows(ids, starts, steps).last_only()
        return _windows(ids, starts, steps)

    def _passages(self, recipe: Recipe, update: int) -> Batch:
        """The next piece of some passages, which begin with a paragraph where one is near."""
        first = update - update % max(2, PASSAGE_LENGTH // recipe.gap)
        rng = np.random.default_rng([recipe.seed, 1, first])
        places = rng.integers(len(self.training), size=recipe.batch)
        paragraphs = self._line_starts[self._line_starts.searchsorted(places, "right") - 1]
        near = places - paragraphs < PASSAGE_LENGTH // 2
        starts = np.where(near, paragraphs, places) + sum(map(recipe.gap_at, range(first, update)))
        piece = _windows(self.training, starts, recipe.gap_at(update))
        return replace(piece, continues=update > first)

    def _ids(self, tokens: Sequence[str]) -> Array:
        return np.fromiter(map(self.reader.ids.get, tokens, repeat(self._unknown)), np.int32)

    @cached_property
    def _is_mark(self) -> Array:
        """For each token, whether it is punctuation or the end of a line."""
        end = LINE_END[self.reader.unit]
        return np.array([token == end or is_punctuation(token) for token in self.reader.tokens])

    def _commonest_followers(self) -> Array:
        size, training = len(self.reader.tokens), self.training.astype(np.int64)
        pairs, counts = np.unique(training[:-1] * size + training[1:], return_counts=True)
        rising = pairs[np.argsort(counts, kind="stable")]
        followers = {int(p // size): p % size for p in rising if p % size != self._unknown}
        return np.array([followers.get(token, 0) for token in range(size)])


class NextTokenOfLine(Clauses, NextToken):
    """Lines that each stand alone, such as poems or names. Each ends with `LINE_END`."""

    def __init__(
        self,
        lines: Sequence[Sequence[str]],
        unit: Unit,
        vocabulary: int | Vocabulary,
        origin: Model | None = None,
        has_test: bool = False,
    ) -> None:
        if len(lines) < HOLD_OUT_ONE_IN:
            raise InputError(
                tr(
                    "The text has {count} lines, and learning by lines needs at least {fewest}.",
                    count=len(lines),
                    fewest=HOLD_OUT_ONE_IN,
                )
            )
        # Lists are often sorted, so their end would be no fair test.
        training, held_out, test = list[str](), list[str](), list[str]()
        parts = {0: held_out, HOLD_OUT_ONE_IN // 2: test if has_test else training}
        for number, line in enumerate(lines, 1):
            parts.get(number % HOLD_OUT_ONE_IN, training).extend((*line, LINE_END[unit]))
        super().__init__(training, held_out, unit, vocabulary, origin, test)

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        """Each sequence is a line from a zero state. In place of padding, other lines follow it,
        so that the model also learns to begin anew after a line's end."""
        lengths = np.diff(self._line_starts, append=len(self.training))
        places = np.empty((gap + 1, size), int)
        for column in range(size):
            lines = rng.integers(len(lengths), size=gap // 2 + 1)  # each has two tokens or more
            ends = lengths[lines].cumsum()
            line = ends.searchsorted(np.arange(gap + 1), "right")
            shift = self._line_starts[lines] - (ends - lengths[lines])
            places[:, column] = np.arange(gap + 1) + shift[line]
        return Batch(self.training[places[:-1]], self.training[places[1:]])

    def _spread_over(self, ids: Array, gap: int, most: int) -> Batch:
        """Each line from a zero state. What follows its end does not count."""
        starts = _starts_of_lines(ids, self._line_end)
        lines = _windows(ids, starts[:: -(-len(starts) // most)], gap)
        ended = np.logical_or.accumulate(lines.inputs == self._line_end)
        return replace(lines, weights=(~ended).astype(np.float32))

    def _passages(self, recipe: Recipe, update: int) -> Batch:
        """No line goes on from another, so there is no state to carry."""
        return Task.batch_at(self, recipe, update)


def _starts_of_lines(ids: Array, line_end: int) -> Array:
    return np.append(0, np.flatnonzero(ids[:-1] == line_end) + 1)


def _windows(ids: Array, starts: Array, steps: int) -> Batch:
    tokens = ids.take(starts + np.arange(steps + 1)[:, None], mode="wrap")
    return Batch(tokens[:-1], tokens[1:])
