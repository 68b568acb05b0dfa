"""The cells as users meet them: each is a cell of `lstmsim.nn` with what the screen says of it."""

from typing import TYPE_CHECKING, Literal

from lstmsim.cells.base import DescribedCell, checked, described
from lstmsim.cells.coupled import Coupled
from lstmsim.cells.gru import GRU
from lstmsim.cells.lstm import LSTM
from lstmsim.cells.mingru import MinGRU
from lstmsim.cells.peephole import Peephole
from lstmsim.cells.rnn import RNN
from lstmsim.cells.simplified import Simplified

CELLS: dict[str, type[DescribedCell]] = {
    cell.name: checked(cell) for cell in (LSTM, GRU, RNN, Simplified, Peephole, Coupled, MinGRU)
}

if TYPE_CHECKING:
    CellName = str
else:  # msgspec checks the names in files against this
    CellName = Literal[tuple(CELLS)]

__all__ = ["CELLS", "GRU", "LSTM", "RNN", "CellName", "DescribedCell", "described"]
