"""An LSTM that takes in exactly as much as it forgets (Greff and others, 2017)."""

import numpy as np

from lstmsim.nn.cell import Arrays, StepBack
from lstmsim.nn.holds import Hold
from lstmsim.nn.lstm import LSTM, Step
from lstmsim.support.arrays import Array, times


class Coupled(LSTM):
    name = "coupled"
    blocks = ("forget_gate", "candidate", "output_gate")
    write_gate = None

    def step(self, from_input: Array, previous: Step, hold: Hold) -> Step:
        sigmoid, tanh = self.sigmoid.apply, self.tanh.apply
        a = from_input + times(self.hidden_weights, previous.hidden_state)
        a_f, a_g, a_o = self.split(a)

        f = hold("forget_gate", sigmoid(a_f))
        i = hold("input_gate", 1 - f)  # it has no weights of its own
        g = hold("candidate", tanh(a_g))
        o = hold("output_gate", sigmoid(a_o))
        c = hold("cell_state", f * previous.cell_state + i * g)
        h = hold("hidden_state", o * tanh(c))
        return Step(a, i, f, g, o, c, h)

    def step_back(
        self, now: Step, previous: Step, slopes: Array, d_states: Arrays, cut: Hold
    ) -> StepBack:
        a, i, f, g, o, c, _ = now
        d_hidden, d_cell = d_states
        i = i + cut("input_gate", self.one_minus("forget_gate", f, a, cut) - i)  # unrounded

        d_h, tanh_c = cut("hidden_state", d_hidden), self.tanh.apply(c)
        d_o = d_h * tanh_c
        d_cell = d_cell + d_h * o * self.tanh.slope(c, tanh_c)

        d_c = cut("cell_state", d_cell)
        d_i = cut("input_gate", d_c * g)
        d_f = d_c * previous.cell_state - d_i  # i = 1 − f
        d_g = d_c * i

        d_a = np.concatenate((d_f, d_g, d_o)) * slopes
        d_previous_h = times(self.hidden_weights.mT, d_a)
        return StepBack((d_hidden, d_cell), d_a, (d_previous_h, d_c * f))
