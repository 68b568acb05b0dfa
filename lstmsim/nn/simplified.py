"""The simplified cell of a popular argument: gates that see only the input, inside a tanh."""

from typing import NamedTuple

import numpy as np

from lstmsim.nn.activations import LINEAR, Activation
from lstmsim.nn.cell import Arrays, Cell, StepBack
from lstmsim.nn.holds import Hold
from lstmsim.support.arrays import Array


class Step(NamedTuple):
    preactivations: Array
    forget_gate: Array
    input_gate: Array
    candidate: Array
    mixed: Array
    """The argument of the outer tanh."""
    hidden_state: Array


class Simplified(Cell[Step]):
    name, step_type = "simplified", Step
    blocks = ("forget_gate", "input_gate", "candidate")
    memory_gate, write_gate = "forget_gate", "input_gate"
    has_hidden_weights = False

    def step(self, from_input: Array, previous: Step, hold: Hold) -> Step:
        a_f, a_i, a_g = self.split(from_input)
        f = hold("forget_gate", self.sigmoid.apply(a_f))
        i = hold("input_gate", self.sigmoid.apply(a_i))
        g = hold("candidate", a_g)
        mixed = f * previous.hidden_state + i * g
        h = hold("hidden_state", self.tanh.apply(mixed))
        return Step(from_input, f, i, g, mixed, h)

    def step_back(
        self, now: Step, previous: Step, slopes: Array, d_states: Arrays, cut: Hold
    ) -> StepBack:
        _, f, i, g, mixed, h = now
        d_mixed = cut("hidden_state", d_states[0]) * self.tanh.slope(mixed, h)
        d_f = d_mixed * previous.hidden_state
        d_i = d_mixed * g
        d_g = d_mixed * i
        d_previous_h = d_mixed * f  # the argument's factor Z = tanh′(x)·σ(y)
        return StepBack(d_states, np.concatenate((d_f, d_i, d_g)) * slopes, (d_previous_h,))

    def activation_of(self, block: str) -> Activation:
        return LINEAR if block == "candidate" else self.sigmoid
