"""The plain recurrent cell. It rewrites its whole state at every step.

h = tanh(W [h, x] + b)
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lstmsim.cells.base import Arrays, Cell, Slopes
from lstmsim.cells.declaration import BackwardValues, Formula, Quantity, Route, Stage
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase
from lstmsim.support.notation import by

REWRITES = phrase(
    "No gate protects the old value {old}: the unit is computed anew, as {hidden_state}."
)


class Step(NamedTuple):
    preactivations: Array
    hidden_state: Array


class Derivatives(NamedTuple):
    dh_da: Array


class RNN(Cell[Step, Derivatives]):
    name, title, pytorch_name = "rnn", phrase("RNN"), "RNN"
    colour = "#7b3294", "#cf9bea"
    pytorch_activations = ("tanh", "relu")
    blocks = ("hidden_state",)
    record = Step

    def forward(self, now: Step, previous: Step) -> None:
        a = now.preactivations
        a += self.recurrent(previous.hidden_state)
        now.hidden_state[...] = self.tanh(a)

    def derivatives(self, now: Step, previous: Step, slope: Slopes) -> Derivatives:
        return Derivatives(dh_da=slope["hidden_state"])

    def backward(self, local: Derivatives, d_states: Arrays, d_a: Arrays, d_before: Arrays) -> None:
        (d_hidden,), (d_preactivations, _), (d_previous_hidden,) = d_states, d_a, d_before
        # The only way back leads through the activation's slope and the weights.
        d_preactivations[...] = d_hidden * local.dh_da
        d_previous_hidden[...] = self.recurrent_transposed(d_preactivations)

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        weights, slope = self.hidden_weights[:, unit], f"{self.squash.latex}'"
        own = Route(
            phrase("through the unit itself"),
            f"W_{{uu}} {slope} " + by("h_{t+1}"),
            later.d_states["hidden_state"][unit],
            (weights[unit], later.local.dh_da[unit]),
        )
        others = Route(
            phrase("through the other units"),
            rf"\sum_{{j \ne u}} W_{{ju}} {slope} " + by("h_{t+1,j}"),
            np.delete(weights * later.d_preactivations, unit).sum(),
        )
        return own, others

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (Quantity("hidden_state", phrase("hidden"), "h_t", self.squash.bounds),)

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        formula = Formula.affine("hidden_state", "h_t", "h", self.squash)
        return (Stage(phrase("Hidden"), (formula,), REWRITES),)
