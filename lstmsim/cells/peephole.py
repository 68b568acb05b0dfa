"""What the screen says of a peephole LSTM, where that differs from an LSTM."""

from dataclasses import replace
from functools import cached_property

from lstmsim.cells.declaration import BackwardValues, Formula, Route, Stage, Term
from lstmsim.cells.lstm import LSTM
from lstmsim.nn import peephole
from lstmsim.nn.peephole import GATES
from lstmsim.support.language import phrase
from lstmsim.support.notation import by


class Peephole(peephole.Peephole, LSTM):
    title, colour, pytorch_name = phrase("Peephole LSTM"), ("#ad3f80", "#f095c8"), None

    @property
    def recurrent_terms(self) -> tuple[Term, ...]:
        return (
            *super().recurrent_terms,
            Term("peephole", "peephole_weights", ("input_gate",), "previous_cell_state"),
            Term("peephole", "peephole_weights", ("forget_gate",), "previous_cell_state"),
            Term("peephole", "peephole_weights", ("output_gate",), "cell_state"),
        )

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        looking = zip(GATES, self.peepholes, (later, later, now), strict=True)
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
