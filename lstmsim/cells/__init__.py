"""The cells. Each file holds one: its step, its derivative and its description."""

from lstmsim.cells.base import CellName, Layer
from lstmsim.cells.gru import GRU
from lstmsim.cells.lstm import LSTM
from lstmsim.cells.rnn import RNN
from lstmsim.cells.simplified import Simplified

CELLS: dict[CellName, type[Layer]] = {cell.name: cell for cell in (LSTM, GRU, RNN, Simplified)}

__all__ = ["CELLS", "GRU", "LSTM", "RNN", "CellName", "Layer", "Simplified"]
