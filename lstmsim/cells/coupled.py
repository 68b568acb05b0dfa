"""An LSTM that takes in exactly as much as it forgets (Greff and others, 2017).

f = σ(W_f [h, x] + b_f)      forget gate
g = tanh(W_g [h, x] + b_g)   candidate
o = σ(W_o [h, x] + b_o)      output gate
i = 1 − f                    input gate, which has no weights of its own
c = f ⊙ c + i ⊙ g            cell state
h = o ⊙ tanh(c)              hidden state
"""

from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lstmsim.cells.base import Arrays, Slopes
from lstmsim.cells.declaration import Formula, Stage
from lstmsim.cells.lstm import LSTM, Step
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase


class Derivatives(NamedTuple):
    di_df: Array
    dc_di: Array
    dc_df: Array
    dc_dg: Array
    dc_dprevious: Array
    dh_do: Array
    dh_dc: Array


class Coupled(LSTM):
    name, title, pytorch_name = "coupled", phrase("Coupled LSTM"), None
    colour = "#7d6900", "#dcc94a"
    blocks = ("forget_gate", "candidate", "output_gate")
    write_gate = None

    def forward(self, now: Step, previous: Step) -> None:
        f, g, o = self.gates(now, previous.hidden_state)
        now.input_gate[...] = 1 - f
        now.cell_state[...] = f * previous.cell_state + now.input_gate * g
        now.squashed[...] = self.tanh(now.cell_state)
        now.hidden_state[...] = o * now.squashed

    def derivatives(self, now: Step, previous: Step, slope: Slopes) -> Any:
        follows = now.input_gate == 1 - now.forget_gate  # unless a what-if change holds it
        i = np.where(follows, self.one_minus("forget_gate", now, slope), now.input_gate)
        return Derivatives(
            di_df=-slope["forget_gate"],
            dc_di=now.candidate,
            dc_df=previous.cell_state * slope["forget_gate"],
            dc_dg=i * slope["candidate"],
            dc_dprevious=now.forget_gate,
            dh_do=now.squashed * slope["output_gate"],
            dh_dc=now.output_gate * self.squash.slope_at(now.cell_state, now.squashed),
        )

    def backward(self, local: Any, d_states: Arrays, d_a: Arrays, d_before: Arrays) -> None:
        (d_hidden, d_cell), (d_previous_hidden, d_previous_cell) = d_states, d_before
        d_preactivations, d_f, d_g, d_o = d_a
        d_cell += d_hidden * local.dh_dc
        d_f[...] = d_cell * local.dc_df + d_cell * local.dc_di * local.di_df
        d_g[...] = d_cell * local.dc_dg
        d_o[...] = d_hidden * local.dh_do
        d_previous_cell[...] = d_cell * local.dc_dprevious
        d_previous_hidden[...] = self.recurrent_transposed(d_preactivations)

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        forget, write, *others = super().stages
        rest = Formula("input_gate", "i_t = 1 - f_t", "1 − {forget_gate}")
        return forget, replace(write, formulas=(rest, write.formulas[1])), *others
