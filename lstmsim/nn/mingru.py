"""The minimal GRU (Feng and others, 2024). Its gate and its candidate do not see h.

So they are known for all steps before the loop starts, and what is left of the recurrence is
linear. As in the GRU, k is the share of the old state that is kept: the paper's z is 1 − k.
"""

from typing import NamedTuple

import numpy as np

from lstmsim.nn.activations import LINEAR, Activation
from lstmsim.nn.cell import Arrays, Cell, StepBack
from lstmsim.nn.holds import Hold
from lstmsim.support.arrays import Array


class Step(NamedTuple):
    preactivations: Array
    update_gate: Array
    candidate: Array
    hidden_state: Array


class MinGRU(Cell[Step]):
    name, step_type = "mingru", Step
    blocks = ("update_gate", "candidate")
    memory_gate = "update_gate"
    has_hidden_weights = False

    def step(self, from_input: Array, previous: Step, hold: Hold) -> Step:
        a_k, a_g = self.split(from_input)
        k = hold("update_gate", self.sigmoid.apply(a_k))
        g = hold("candidate", a_g)
        h = hold("hidden_state", k * previous.hidden_state + (1 - k) * g)
        return Step(from_input, k, g, h)

    def step_back(
        self, now: Step, previous: Step, slopes: Array, d_states: Arrays, cut: Hold
    ) -> StepBack:
        a, k, g, _ = now
        d_h = cut("hidden_state", d_states[0])
        d_k = d_h * (previous.hidden_state - g)
        d_g = d_h * self.one_minus("update_gate", k, a, cut)
        d_previous_h = d_h * k  # the direct path is the only one
        return StepBack(d_states, np.concatenate((d_k, d_g)) * slopes, (d_previous_h,))

    def activation_of(self, block: str) -> Activation:
        return LINEAR if block == "candidate" else self.sigmoid
