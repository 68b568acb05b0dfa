"""An LSTM whose gates also look at the cell state (Gers and Schmidhuber, 2000)."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lstmsim.nn.cell import Arrays, StepBack, TensorSpec
from lstmsim.nn.holds import Hold
from lstmsim.nn.lstm import LSTM, Step
from lstmsim.support.arrays import Array, as_columns, times

GATES = ("input_gate", "forget_gate", "output_gate")


@dataclass(frozen=True, eq=False)
class Peephole(LSTM):
    name = "peephole"
    tensors = LSTM.tensors | {"peephole_weights": TensorSpec("weight_peephole", blocks=GATES)}

    peephole_weights: Array = field(kw_only=True)

    def step(self, from_input: Array, previous: Step, hold: Hold) -> Step:
        sigmoid, tanh, (p_i, p_f, p_o) = self.sigmoid.apply, self.tanh.apply, self.peepholes
        a = from_input + times(self.hidden_weights, previous.hidden_state)
        a_i, a_f, a_g, a_o = self.split(a)

        i = hold("input_gate", sigmoid(a_i := a_i + p_i * previous.cell_state))
        f = hold("forget_gate", sigmoid(a_f := a_f + p_f * previous.cell_state))
        g = hold("candidate", tanh(a_g))
        c = hold("cell_state", f * previous.cell_state + i * g)
        o = hold("output_gate", sigmoid(a_o := a_o + p_o * c))  # it sees the new c
        h = hold("hidden_state", o * tanh(c))
        return Step(np.concatenate((a_i, a_f, a_g, a_o)), i, f, g, o, c, h)

    def step_back(
        self, now: Step, previous: Step, slopes: Array, d_states: Arrays, cut: Hold
    ) -> StepBack:
        _, i, f, g, o, c, _ = now
        (slope_i, slope_f, slope_g, slope_o), (p_i, p_f, p_o) = self.split(slopes), self.peepholes
        d_hidden, d_cell = d_states

        d_h, tanh_c = cut("hidden_state", d_hidden), self.tanh.apply(c)
        d_a_o = d_h * tanh_c * slope_o
        d_cell = d_cell + d_h * o * self.tanh.slope(c, tanh_c) + d_a_o * p_o

        d_c = cut("cell_state", d_cell)
        d_a_f = d_c * previous.cell_state * slope_f
        d_a_i = d_c * g * slope_i
        d_a_g = d_c * i * slope_g
        d_previous_c = d_c * f + d_a_i * p_i + d_a_f * p_f

        d_a = np.concatenate((d_a_i, d_a_f, d_a_g, d_a_o))
        d_previous_h = times(self.hidden_weights.mT, d_a)
        return StepBack((d_hidden, d_cell), d_a, (d_previous_h, d_previous_c))

    def weight_gradients(self, x: Array, now: Step, previous: Step, d_a: Array) -> dict[str, Array]:
        seen = zip(GATES, (previous.cell_state, previous.cell_state, now.cell_state), strict=True)
        d_p = np.vstack([d_a[self.rows(gate)] * as_columns(c) for gate, c in seen]).sum(axis=1)
        return super().weight_gradients(x, now, previous, d_a) | {"peephole_weights": d_p}

    @cached_property
    def peepholes(self) -> tuple[Array, ...]:
        return tuple(self.weights("peephole_weights", gate) for gate in GATES)
