"""The gated recurrent unit. One gate blends the old state with a candidate.

k is the share of the old state that is kept. PyTorch calls k the update gate, and so do the files
and the JSON. Olah's z and Ng's Γu, which have that name too, are 1 − k.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lstmsim.nn.cell import Arrays, Cell, StepBack
from lstmsim.nn.holds import Hold
from lstmsim.support.arrays import Array, as_columns, column, times


class Step(NamedTuple):
    preactivations: Array
    reset_gate: Array
    update_gate: Array
    recalled: Array
    """U h + b_u, which the reset gate then scales; or r ⊙ h, where the reset comes first."""
    candidate: Array
    hidden_state: Array


@dataclass(frozen=True, eq=False)
class GRU(Cell[Step]):
    name, step_type = "gru", Step
    blocks = ("reset_gate", "update_gate", "candidate")
    memory_gate = "update_gate"

    reset_after: bool = True
    """Whether the reset gate acts after the matrix product, as in PyTorch, or before it."""

    def step(self, from_input: Array, previous: Step, hold: Hold) -> Step:
        sigmoid, tanh, (u, b_u) = self.sigmoid.apply, self.tanh.apply, self._candidate_weights
        x_r, x_k, x_g = self.split(from_input)
        h_r, h_k, h_g = self.split(times(self.hidden_weights, previous.hidden_state))

        r = hold("reset_gate", sigmoid(a_r := x_r + h_r))
        k = hold("update_gate", sigmoid(a_k := x_k + h_k))
        if self.reset_after:
            recalled = h_g + b_u
            a_g = x_g + r * recalled
        else:
            recalled = r * previous.hidden_state
            a_g = x_g + times(u, recalled) + b_u
        g = hold("candidate", tanh(a_g))
        h = hold("hidden_state", k * previous.hidden_state + (1 - k) * g)
        return Step(np.concatenate((a_r, a_k, a_g)), r, k, recalled, g, h)

    def step_back(
        self, now: Step, previous: Step, slopes: Array, d_states: Arrays, cut: Hold
    ) -> StepBack:
        a, r, k, recalled, g, _ = now
        (slope_r, slope_k, slope_g), (u, _) = self.split(slopes), self._candidate_weights

        # h = k ⊙ previous h + (1 − k) ⊙ g
        d_h = cut("hidden_state", d_states[0])
        d_a_k = d_h * (previous.hidden_state - g) * slope_k
        d_a_g = d_h * self.one_minus("update_gate", k, a, cut) * slope_g
        direct = d_h * k

        if self.reset_after:
            d_r, through_candidate = d_a_g * recalled, times(u.mT, d_a_g * r)
        else:
            d_recalled = times(u.mT, d_a_g)
            d_r, through_candidate = d_recalled * previous.hidden_state, d_recalled * r
        d_a_r = d_r * slope_r

        d_a, gates = np.concatenate((d_a_r, d_a_k, d_a_g)), slice(2 * self.units)
        through_gates = times(self.hidden_weights[..., gates, :].mT, d_a[gates])
        return StepBack(d_states, d_a, (direct + through_gates + through_candidate,))

    def weight_gradients(self, x: Array, now: Step, previous: Step, d_a: Array) -> dict[str, Array]:
        """The reset gate stands between the candidate and its recurrent weights."""
        gradients, rows = super().weight_gradients(x, now, previous, d_a), self.rows("candidate")
        if self.reset_after:
            d_product, operand = d_a[rows] * as_columns(now.reset_gate), previous.hidden_state
        else:
            d_product, operand = d_a[rows], now.recalled
        gradients["hidden_weights"][rows] = d_product @ as_columns(operand).T
        gradients["hidden_bias"][rows] = d_product.sum(axis=1)
        return gradients

    @cached_property
    def bias(self) -> Array:
        """The candidate's second bias, b_u, is left to `step`, as the reset gate may scale it."""
        in_gates = np.arange(3 * self.units) < 2 * self.units
        return column(self.input_bias + self.hidden_bias * in_gates)

    @cached_property
    def _candidate_weights(self) -> tuple[Array, Array]:
        return self.weights("hidden_weights", "candidate"), self.weights("hidden_bias", "candidate")
