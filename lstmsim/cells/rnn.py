"""The plain recurrent cell. It rewrites its whole state at every step."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lstmsim.cells.base import Cell, Free, Hold, States
from lstmsim.cells.declaration import (
    BackwardValues,
    Quantity,
    Reading,
    Route,
    Stage,
    by,
    weighted_sum,
)
from lstmsim.support.arrays import Array
from lstmsim.support.language import number, phrase, tr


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

    def step(self, now: Step, previous: Step, hold: Hold) -> None:
        sums, hidden = now
        sums += self.times_hidden_weights(previous.hidden_state)
        self.squash.apply(sums, out=hidden)
        hold("hidden_state")

    def slopes(self, now: Step, previous: Step, free: Free) -> Slopes:
        return Slopes(free("hidden_state", self.squash.slope_at(now.sums, now.hidden_state)))

    def step_back(self, slopes: Slopes, by_states: States, by_sums: Array, earlier: States) -> None:
        # The only way back leads through the activation's slope and the weights.
        np.multiply(by_states[0], slopes.by_sums, out=by_sums)
        self.times_hidden_weights_back(by_sums, out=earlier[0])

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        weights, slope = self.hidden_weights[:, unit], f"{self.squash.latex}'"
        own = Route(
            phrase("through the unit itself"),
            f"W_{{uu}} {slope} " + by("h_{t+1}"),
            later.by_states["hidden_state"][unit],
            (weights[unit], later.slopes.by_sums[unit]),
        )
        others = Route(
            phrase("through the other units"),
            rf"\sum_{{j \ne u}} W_{{ju}} {slope} " + by("h_{t+1,j}"),
            np.delete(weights * later.by_sums, unit).sum(),
        )
        return own, others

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
