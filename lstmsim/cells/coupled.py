"""What the screen says of a coupled LSTM, where that differs from an LSTM."""

from dataclasses import replace
from functools import cached_property

from lstmsim.cells.declaration import Formula, Stage
from lstmsim.cells.lstm import LSTM
from lstmsim.nn import coupled
from lstmsim.support.language import phrase


class Coupled(coupled.Coupled, LSTM):
    title, colour, pytorch_name = phrase("Coupled LSTM"), ("#7d6900", "#dcc94a"), None

    @property
    def deltas(self) -> dict[str, str]:
        return super().deltas | {
            "forget_gate": "{d_cell_state} × ({previous_cell_state} − {candidate})"
        }

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        forget, write, *others = super().stages
        rest = Formula("input_gate", "i_t = 1 - f_t", "1 − {forget_gate}")
        return forget, replace(write, formulas=(rest, write.formulas[1])), *others
