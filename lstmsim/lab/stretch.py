"""A longer gap: the same run with filler tokens put into it."""

from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from lstmsim.model.by_hand import with_targets
from lstmsim.model.model import Model
from lstmsim.model.readers import Tokens
from lstmsim.model.runs import holds_of
from lstmsim.model.trace import Trace
from lstmsim.nn.holds import Held
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr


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
        if (padding := trace.model.about.padding) and len(trace) + self.count > padding.length:
            raise InputError(
                tr(
                    "This model reads at most {length:,} steps. Insert less filler.",
                    length=padding.length,
                )
            )
        model, targets = trace.model, trace.model.about.targets
        if targets:
            moved = {self.position(step): target for step, target in enumerate(targets)}
            model = with_targets(model, dict.fromkeys(range(len(targets))) | moved)
        return model.run(self._tokens(trace), holds_of(trace.run, self._hold))

    def _tokens(self, trace: Trace) -> Tokens:
        """The task's filler, as far as the model knows it, or else the token before the gap."""
        typed, at, filler = trace.sequence, self.start, trace.model.task.filler(self.count)
        known = {text: _known_token(trace.model, text) for text in set(filler)}
        found = [each for text in filler if (each := known[text])] or [(typed, self._before)]
        steps = list(islice(cycle(found), self.count))
        return Tokens(
            (*typed.shown[:at], *(each.shown[t] for each, t in steps), *typed.shown[at:]),
            (*typed.read_as[:at], *(each.read_as[t] for each, t in steps), *typed.read_as[at:]),
            np.insert(typed.inputs, at, [each.inputs[t] for each, t in steps], axis=0),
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


def _known_token(model: Model, text: str) -> tuple[Tokens, int] | None:
    """The text as read, and its step there, if it is one token that the model knows."""
    try:
        tokens = model.read(text)
    except InputError:
        return None
    steps = (t for t, shown in enumerate(tokens.shown) if shown == text)
    return next(((tokens, t) for t in steps if t not in tokens.unknown), None)
