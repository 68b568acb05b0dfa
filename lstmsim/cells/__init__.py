"""The cells. Each file holds one: its step, its derivative and its description."""

from typing import TYPE_CHECKING, Literal

from lstmsim.cells.base import Layer
from lstmsim.cells.coupled import Coupled
from lstmsim.cells.gru import GRU
from lstmsim.cells.lstm import LSTM
from lstmsim.cells.peephole import Peephole
from lstmsim.cells.rnn import RNN
from lstmsim.cells.simplified import Simplified

CELLS: dict[str, type[Layer]] = {
    cell.name: cell for cell in (LSTM, GRU, RNN, Simplified, Peephole, Coupled)
}

if TYPE_CHECKING:
    CellName = str
else:  # msgspec checks the names in files against this
    CellName = Literal[tuple(CELLS)]

__all__ = ["CELLS", "GRU", "LSTM", "RNN", "CellName", "Coupled", "Layer", "Peephole", "Simplified"]
