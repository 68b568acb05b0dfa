"""Long short-term memory. Gates decide what a cell state keeps, takes in and shows.

`hold` and `cut` return their argument unchanged, unless a what-if change holds that quantity.
"""

from typing import ClassVar, NamedTuple

import numpy as np

from lstmsim.nn.cell import Arrays, Cell, StepBack
from lstmsim.nn.holds import Hold
from lstmsim.support.arrays import Array, times


class Step(NamedTuple):
    preactivations: Array
    input_gate: Array
    forget_gate: Array
    candidate: Array
    output_gate: Array
    cell_state: Array
    hidden_state: Array


class LSTM(Cell[Step]):
    name, step_type = "lstm", Step
    blocks: ClassVar[tuple[str, ...]] = ("input_gate", "forget_gate", "candidate", "output_gate")
    states = ("hidden_state", "cell_state")
    memory_gate = "forget_gate"
    write_gate: ClassVar[str | None] = "input_gate"

    def step(self, from_input: Array, previous: Step, hold: Hold) -> Step:
        sigmoid, tanh = self.sigmoid.apply, self.tanh.apply
        a = from_input + times(self.hidden_weights, previous.hidden_state)  # W [h, x] + b
        a_i, a_f, a_g, a_o = self.split(a)

        i = hold("input_gate", sigmoid(a_i))
        f = hold("forget_gate", sigmoid(a_f))
        g = hold("candidate", tanh(a_g))
        o = hold("output_gate", sigmoid(a_o))
        c = hold("cell_state", f * previous.cell_state + i * g)
        h = hold("hidden_state", o * tanh(c))
        return Step(a, i, f, g, o, c, h)

    def step_back(
        self, now: Step, previous: Step, slopes: Array, d_states: Arrays, cut: Hold
    ) -> StepBack:
        _, i, f, g, o, c, _ = now
        d_hidden, d_cell = d_states

        # h = o ⊙ tanh(c). So c gets gradient from this step's h, besides the next step's c.
        d_h, tanh_c = cut("hidden_state", d_hidden), self.tanh.apply(c)
        d_o = d_h * tanh_c
        d_cell = d_cell + d_h * o * self.tanh.slope(c, tanh_c)

        # c = f ⊙ previous c + i ⊙ g
        d_c = cut("cell_state", d_cell)
        d_f = d_c * previous.cell_state
        d_i = d_c * g
        d_g = d_c * i
        d_previous_c = d_c * f  # the direct path: it meets no weight and no slope

        # Each gate is σ or tanh of its part of a = W [previous h, x] + b.
        d_a = np.concatenate((d_i, d_f, d_g, d_o)) * slopes
        d_previous_h = times(self.hidden_weights.mT, d_a)
        return StepBack((d_hidden, d_cell), d_a, (d_previous_h, d_previous_c))
