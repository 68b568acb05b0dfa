"""An LSTM whose gates also look at the cell state (Gers and Schmidhuber, 2000).

i = σ(W_i [h, x] + p_i ⊙ c + b_i)    input gate
f = σ(W_f [h, x] + p_f ⊙ c + b_f)    forget gate
g = tanh(W_g [h, x] + b_g)           candidate
c = f ⊙ c + i ⊙ g                    cell state
o = σ(W_o [h, x] + p_o ⊙ c + b_o)    output gate, which sees the new c
h = o ⊙ tanh(c)                      hidden state
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

from lstmsim.cells.base import Arrays
from lstmsim.cells.declaration import (
    BackwardValues,
    Formula,
    Route,
    SourceSpec,
    Stage,
    TensorSpec,
    Term,
)
from lstmsim.cells.lstm import LSTM, Derivatives, Step
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase
from lstmsim.support.notation import by

GATES = ("input_gate", "forget_gate", "output_gate")


@dataclass(frozen=True, eq=False)
class Peephole(LSTM):
    name, title, pytorch_name = "peephole", phrase("Peephole LSTM"), None
    colour = "#ad3f80", "#f095c8"
    tensors = LSTM.tensors | {"peephole_weights": TensorSpec("weight_peephole", blocks=GATES)}
    own_sources: ClassVar[dict[str, SourceSpec]] = {
        "peephole": SourceSpec(
            phrase("peephole weight"), phrase("from the cell state (peephole)"), "p"
        )
    }

    peephole_weights: Array = field(kw_only=True)

    def forward(self, now: Step, previous: Step) -> None:
        (p_i, p_f, p_o), a, c = self._peepholes, now.preactivations, previous.cell_state
        a += self.recurrent(previous.hidden_state)
        a_i, a_f, a_g, a_o = a.reshape(4, self.units, -1)
        a_i += p_i * c
        a_f += p_f * c
        now.input_gate[...] = self.sigmoid(a_i)
        now.forget_gate[...] = self.sigmoid(a_f)
        now.candidate[...] = self.tanh(a_g)
        now.cell_state[...] = now.forget_gate * c + now.input_gate * now.candidate
        a_o += p_o * now.cell_state
        now.output_gate[...] = self.sigmoid(a_o)
        now.squashed[...] = self.tanh(now.cell_state)
        now.hidden_state[...] = now.output_gate * now.squashed

    def backward(self, local: Derivatives, d_states: Arrays, d_a: Arrays, d_before: Arrays) -> None:
        (d_hidden, d_cell), (d_previous_hidden, d_previous_cell) = d_states, d_before
        (d_preactivations, d_i, d_f, d_g, d_o), (p_i, p_f, p_o) = d_a, self._peepholes
        d_o[...] = d_hidden * local.dh_do
        d_cell += d_hidden * local.dh_dc + d_o * p_o
        d_i[...] = d_cell * local.dc_di
        d_f[...] = d_cell * local.dc_df
        d_g[...] = d_cell * local.dc_dg
        d_previous_cell[...] = d_cell * local.dc_dprevious + d_i * p_i + d_f * p_f
        d_previous_hidden[...] = self.recurrent_transposed(d_preactivations)

    @cached_property
    def _peepholes(self) -> Arrays:
        return tuple(self.weights("peephole_weights", gate) for gate in GATES)

    @property
    def recurrent_terms(self) -> tuple[Term, ...]:
        return (
            *super().recurrent_terms,
            Term("peephole", "peephole_weights", ("input_gate",), "previous_cell_state"),
            Term("peephole", "peephole_weights", ("forget_gate",), "previous_cell_state"),
            Term("peephole", "peephole_weights", ("output_gate",), "cell_state"),
        )

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        looking = zip(GATES, self._peepholes, (later, later, now), strict=True)
        peeped = Route(
            phrase("through the peepholes"),
            r"\sum p " + by(r"\text{sum}"),
            sum(p[unit, 0] * at.d_preactivations[self.rows(gate)][unit] for gate, p, at in looking),
        )
        return *super().routes(unit, now, later), peeped

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        return tuple(
            replace(stage, formulas=tuple(map(_with_peephole, stage.formulas)))
            for stage in super().stages
        )


def _with_peephole(formula: Formula) -> Formula:
    """A gate's formula, with the peephole's term before the bias."""
    if (gate := formula.result) not in GATES:
        return formula
    cell, bias = "c_t" if gate == "output_gate" else "c_{t-1}", f"{{{gate}_bias}}"
    return Formula(
        gate,
        formula.latex.replace("+ b_", rf"+ p_{gate[0]} \odot {cell} + b_"),
        formula.numbers.replace(bias, f"{{{gate}_peephole}} + {bias}"),
    )
