"""What the screen says of an LSTM."""

from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from lstmsim.cells.base import DescribedCell
from lstmsim.cells.declaration import BackwardValues, Formula, Quantity, Reading, Route, Stage
from lstmsim.cells.glossary import function_latex, function_text
from lstmsim.nn import lstm
from lstmsim.support.language import phrase
from lstmsim.support.notation import by

FORGETS = phrase("The forget gate keeps {forget_gate} of the old value, {old}.")
WRITES = phrase("The input gate lets in {input_gate} of the candidate, {candidate}.")
UPDATES = phrase("The cell keeps {forget_gate} of its old value and adds {added} to it.")
OPENS = phrase("The output gate shows {output_gate} of what the cell holds.")
SHOWS = phrase(
    "The cell holds {cell_state} and shows {hidden_state} of it to the rest of the network."
)


class LSTM(lstm.LSTM, DescribedCell):
    title, colour = phrase("LSTM"), ("#006cab", "#5cb8ee")
    pytorch_name: ClassVar[str | None] = "LSTM"

    def workings(self, reading: Reading) -> dict[str, float]:
        squashed: Any = self.tanh.apply(np.array(reading["cell_state"]))
        return super().workings(reading) | {"squashed": squashed}

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        along = Route(
            phrase("along the cell state"),
            "f_{t+1} " + by("c_{t+1}"),
            later.d_states["cell_state"][unit],
            (later.cut("cell_state", later.values.forget_gate)[unit],),
            "forget_gate",
        )
        output = now.cut("hidden_state", now.values.output_gate)[unit]
        through = Route(
            phrase("through the output"),
            rf"o_t {function_latex(self.activation)}'(c_t) " + by("h_t"),
            now.d_states["hidden_state"][unit],
            (output, self.tanh.slope(now.values.cell_state)[unit]),
            "output_gate",
        )
        return along, through

    @property
    def deltas(self) -> dict[str, str]:
        return {
            "forget_gate": "{d_cell_state} × {previous_cell_state}",
            "input_gate": "{d_cell_state} × {candidate}",
            "candidate": "{d_cell_state} × {input_gate}",
            "output_gate": f"{{d_hidden_state}} × {function_text(self.activation)}({{cell_state}})",
        }

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (
            Quantity("forget_gate", phrase("forget"), "f_t", (0, 1)),
            Quantity("input_gate", phrase("input"), "i_t", (0, 1)),
            Quantity("candidate", phrase("candidate"), r"\tilde{c}_t", self.tanh.bounds),
            Quantity("cell_state", phrase("cell state"), "c_t", None),
            Quantity("output_gate", phrase("output"), "o_t", (0, 1)),
            Quantity("hidden_state", phrase("hidden"), "h_t", self.tanh.bounds),
        )

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        forget = Formula.affine("forget_gate", "f_t", "f", self.gate_activation)
        write = Formula.affine("input_gate", "i_t", "i", self.gate_activation)
        candidate = Formula.affine("candidate", r"\tilde{c}_t", "c", self.activation)
        cell = Formula(
            "cell_state",
            r"c_t = f_t \odot c_{t-1} + i_t \odot \tilde{c}_t",
            "{forget_gate} × {previous_cell_state} + {input_gate} × {candidate}",
        )
        output = Formula.affine("output_gate", "o_t", "o", self.gate_activation)
        hidden = Formula(
            "hidden_state",
            rf"h_t = o_t \odot {function_latex(self.activation)}(c_t)",
            f"{{output_gate}} × {function_text(self.activation)}({{cell_state}})",
        )
        return (
            Stage(phrase("Forget"), (forget,), FORGETS),
            Stage(phrase("Input"), (write, candidate), WRITES),
            Stage(phrase("Update"), (cell,), UPDATES),
            Stage(phrase("Output"), (output,), OPENS),
            Stage(phrase("Hidden"), (hidden,), SHOWS),
        )
