"""Long short-term memory. Gates decide what a cell state keeps, takes in and shows.

i = σ(W_i [h, x] + b_i)      input gate
f = σ(W_f [h, x] + b_f)      forget gate
g = tanh(W_g [h, x] + b_g)   candidate
o = σ(W_o [h, x] + b_o)      output gate
c = f ⊙ c + i ⊙ g            cell state
h = o ⊙ tanh(c)              hidden state
"""

from functools import cached_property
from typing import ClassVar, NamedTuple

from lstmsim.cells.base import Arrays, Cell, Slopes
from lstmsim.cells.declaration import BackwardValues, Formula, Quantity, Route, Stage
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase
from lstmsim.support.notation import by

FORGETS = phrase("The forget gate keeps {forget_gate} of the old value, {old}.")
WRITES = phrase("The input gate lets in {input_gate} of the candidate, {candidate}.")
UPDATES = phrase("The cell keeps {forget_gate} of its old value and adds {added} to it.")
OPENS = phrase("The output gate shows {output_gate} of what the cell holds.")
SHOWS = phrase(
    "The cell holds {cell_state} and shows {hidden_state} of it to the rest of the network."
)


class Step(NamedTuple):
    preactivations: Array
    input_gate: Array
    forget_gate: Array
    candidate: Array
    output_gate: Array
    cell_state: Array
    squashed: Array
    """tanh(c)"""
    hidden_state: Array
    gates: Array


class Derivatives(NamedTuple):
    dc_di: Array
    dc_df: Array
    dc_dg: Array
    dc_dprevious: Array
    dh_do: Array
    dh_dc: Array


class LSTM(Cell[Step, Derivatives]):
    name, title = "lstm", phrase("LSTM")
    pytorch_name: ClassVar[str | None] = "LSTM"
    colour = "#006cab", "#5cb8ee"
    blocks: ClassVar[tuple[str, ...]] = ("input_gate", "forget_gate", "candidate", "output_gate")
    states = ("hidden_state", "cell_state")
    memory_gate = "forget_gate"
    write_gate: ClassVar[str | None] = "input_gate"
    record = Step

    def forward(self, now: Step, previous: Step) -> None:
        i, f, g, o = self.gates(now, previous.hidden_state)
        now.cell_state[...] = f * previous.cell_state + i * g
        now.squashed[...] = self.tanh(now.cell_state)
        now.hidden_state[...] = o * now.squashed

    def derivatives(self, now: Step, previous: Step, slope: Slopes) -> Derivatives:
        return Derivatives(
            dc_di=now.candidate * slope["input_gate"],
            dc_df=previous.cell_state * slope["forget_gate"],
            dc_dg=now.input_gate * slope["candidate"],
            dc_dprevious=now.forget_gate,  # no weight and no tanh: the gradient's direct path
            dh_do=now.squashed * slope["output_gate"],
            dh_dc=now.output_gate * self.squash.slope_at(now.cell_state, now.squashed),
        )

    def backward(self, local: Derivatives, d_states: Arrays, d_a: Arrays, d_before: Arrays) -> None:
        (d_hidden, d_cell), (d_previous_hidden, d_previous_cell) = d_states, d_before
        d_preactivations, d_i, d_f, d_g, d_o = d_a
        d_cell += d_hidden * local.dh_dc
        d_i[...] = d_cell * local.dc_di
        d_f[...] = d_cell * local.dc_df
        d_g[...] = d_cell * local.dc_dg
        d_o[...] = d_hidden * local.dh_do
        d_previous_cell[...] = d_cell * local.dc_dprevious
        d_previous_hidden[...] = self.recurrent_transposed(d_preactivations)

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        along = Route(
            phrase("along the cell state"),
            "f_{t+1} " + by("c_{t+1}"),
            later.d_states["cell_state"][unit],
            (later.local.dc_dprevious[unit],),
            "forget_gate",
        )
        # The derivative is zero where a what-if change holds the hidden state.
        output = now.values.output_gate[unit] if now.local.dh_dc[unit] else 0.0
        through = Route(
            phrase("through the output"),
            rf"o_t {self.squash.latex}'(c_t) " + by("h_t"),
            now.d_states["hidden_state"][unit],
            (output, self.squash.slope(now.values.cell_state)[unit]),
            "output_gate",
        )
        return along, through

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (
            Quantity("forget_gate", phrase("forget"), "f_t", (0, 1)),
            Quantity("input_gate", phrase("input"), "i_t", (0, 1)),
            Quantity("candidate", phrase("candidate"), r"\tilde{c}_t", self.squash.bounds),
            Quantity("cell_state", phrase("cell state"), "c_t", None),
            Quantity("output_gate", phrase("output"), "o_t", (0, 1)),
            Quantity("hidden_state", phrase("hidden"), "h_t", self.squash.bounds),
        )

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        forget = Formula.affine("forget_gate", "f_t", "f", self.gate)
        write = Formula.affine("input_gate", "i_t", "i", self.gate)
        candidate = Formula.affine("candidate", r"\tilde{c}_t", "c", self.squash)
        cell = Formula(
            "cell_state",
            r"c_t = f_t \odot c_{t-1} + i_t \odot \tilde{c}_t",
            "{forget_gate} × {previous_cell_state} + {input_gate} × {candidate}",
        )
        output = Formula.affine("output_gate", "o_t", "o", self.gate)
        hidden = Formula(
            "hidden_state",
            rf"h_t = o_t \odot {self.squash.latex}(c_t)",
            f"{{output_gate}} × {self.squash.text}({{cell_state}})",
        )
        return (
            Stage(phrase("Forget"), (forget,), FORGETS),
            Stage(phrase("Input"), (write, candidate), WRITES),
            Stage(phrase("Update"), (cell,), UPDATES),
            Stage(phrase("Output"), (output,), OPENS),
            Stage(phrase("Hidden"), (hidden,), SHOWS),
        )
