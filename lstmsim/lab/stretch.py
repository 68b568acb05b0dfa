"""A longer gap: the same run with filler tokens put into it."""

from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from lstmsim.model.model import Model
from lstmsim.model.readers import AnyText, Tokens, Vocabulary
from lstmsim.model.readers.tokens import FILLER
from lstmsim.model.trace import Trace
from lstmsim.network.network import in_text_order
from lstmsim.network.unroll import Held
from lstmsim.support import limits
from lstmsim.support.arrays import Array

PHRASES, PHRASE_LENGTH = "near the dog in the garden by the river", 3


@dataclass(frozen=True)
class Stretch:
    start: int = 0
    """The step, from 0, of the first filler."""
    count: int = 0

    def position(self, step: int) -> int:
        """Where a step of the typed sequence stands in the stretched one."""
        return step + self.count if step >= self.start else step

    def step(self, position: int) -> int:
        """The typed step at a position. A filler counts as the token that it follows."""
        if position < self.start:
            return position
        return max(position - self.count, self.start - 1, 0)

    def apply(self, trace: Trace) -> Trace:
        if not self.count:
            return trace
        limits.check_tokens(len(trace) + self.count)
        holds = {
            index: {
                name: self._hold(Held(*(in_text_order(run.layer, part) for part in held)))
                for name, held in run.holds.items()
            }
            for index, run in enumerate(trace.run.layers)
        }
        return trace.model.run(self._tokens(trace), holds)

    def _tokens(self, trace: Trace) -> Tokens:
        """Filler words for a model that knows them. Any other repeats the token before the gap."""
        typed, at = trace.sequence, self.start
        source, rows = _fillers(trace.model, self.count) or (typed, [self._before] * self.count)
        return Tokens(
            (*typed.shown[:at], *(source.shown[row] for row in rows), *typed.shown[at:]),
            (*typed.read_as[:at], *(source.read_as[row] for row in rows), *typed.read_as[at:]),
            np.insert(typed.inputs, at, source.inputs[rows], axis=0),
        )

    def _hold(self, held: Held) -> Held:
        """A what-if change covers the fillers if it covers the tokens on both sides."""
        where = held.where[self._before] & held.where[min(self.start, len(held.where) - 1)]
        return Held(self._fill(held.where, where), self._fill(held.value, held.value[self._before]))

    def _fill(self, values: Array, row: Array) -> Array:
        return np.insert(values, [self.start] * self.count, row, axis=0)

    @property
    def _before(self) -> int:
        return max(self.start - 1, 0)


def _fillers(model: Model, count: int) -> tuple[Tokens, list[int]] | None:
    """The filler words that the model knows, and which of them stands at each of `count` steps.

    They come in whole phrases: a clause that broke off at "in the" would mislead a trained model.
    """
    reader, known = model.reader, [*dict.fromkeys(PHRASES.split()), FILLER]
    if isinstance(reader, Vocabulary) and reader.unit == "words":
        known = [word for word in known if word in reader.ids]
    elif not isinstance(reader, AnyText) or reader.unit != "words":
        return None
    rest = count % PHRASE_LENGTH
    words = [*islice(cycle(PHRASES.split()), count - rest), *[FILLER] * rest]
    rows = [known.index(word) for word in words if word in known]
    return (reader.read(" ".join(known)), [*islice(cycle(rows), count)]) if rows else None
