"""The plain recurrent cell. It rewrites its whole state at every step."""

from functools import cached_property
from typing import NamedTuple

from lstmsim.arrays import Array, times
from lstmsim.cells.base import Back, Cell, Free, Hold
from lstmsim.cells.declaration import Quantity, Reading, Stage, weighted_sum
from lstmsim.language import number, phrase, tr


class Step(NamedTuple):
    sums: Array
    hidden_state: Array


class Slopes(NamedTuple):
    by_sums: Array


class RNN(Cell[Step, Slopes]):
    name = "rnn"
    title = phrase("RNN")
    blocks = ("hidden_state",)
    record = Step

    def step(self, drive: Array, previous: Step, hold: Hold) -> Step:
        sums = drive + times(self.hidden_weights, previous.hidden_state)
        return Step(sums, hold("hidden_state", self.squash.apply(sums)))

    def slopes(self, now: Step, previous: Step, free: Free) -> Slopes:
        return Slopes(free("hidden_state", self.squash.slope(now.sums)))

    def step_back(self, slopes: Slopes, arriving: tuple[Array, ...]) -> Back:
        (hidden,) = arriving
        sums = hidden * slopes.by_sums
        # The only way back leads through the activation's slope and the weights.
        return Back(arriving, sums, (times(self.hidden_weights_back, sums),))

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (Quantity("hidden_state", phrase("hidden"), "h_t", self.squash.bounds),)

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        formula = weighted_sum("hidden_state", "h_t", "h", self.squash)
        return (Stage(phrase("Hidden"), (formula,), _rewrites),)


def _rewrites(reading: Reading) -> str:
    return tr(
        "No gate protects the old value {old}: the unit is computed anew, as {new}.",
        old=number(reading["previous_hidden_state"]),
        new=number(reading["hidden_state"]),
    )
