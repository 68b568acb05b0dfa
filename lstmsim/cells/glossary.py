"""What the cells' quantities and weights are called. A cell adds any that it alone has."""

from typing import TYPE_CHECKING, Literal

from lstmsim.cells import CELLS
from lstmsim.cells.declaration import SourceSpec
from lstmsim.support.language import phrase

QUANTITY_NAMES = {
    "forget_gate": phrase("forget gate"),
    "input_gate": phrase("input gate"),
    "output_gate": phrase("output gate"),
    "reset_gate": phrase("reset gate"),
    "update_gate": phrase("keep gate"),
    "candidate": phrase("candidate"),
    "cell_state": phrase("cell state"),
    "hidden_state": phrase("hidden state"),
    **{name: label for cell in CELLS.values() for name, label in cell.own_quantities.items()},
}

SOURCES = {
    "recurrent": SourceSpec(
        phrase("recurrent weight"), phrase("from the last step (recurrent part)"), "W", "h"
    ),
    "recurrent_bias": SourceSpec(phrase("recurrent bias"), phrase("recurrent bias"), "b", "h"),
    "input": SourceSpec(phrase("input weight"), phrase("from this token (input part)"), "W", "x"),
    **{name: source for cell in CELLS.values() for name, source in cell.own_sources.items()},
    "bias": SourceSpec(phrase("bias"), phrase("bias"), "b"),
}
"""The kinds of term in a preactivation, in the order in which they are written."""

if TYPE_CHECKING:
    Source = str
    TableSource = str
else:  # msgspec checks the names in files against these
    Source = Literal[tuple(SOURCES)]
    TableSource = Literal[Source, "start"]
