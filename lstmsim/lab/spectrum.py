"""The eigenvalues of a layer's recurrent weights."""

from dataclasses import dataclass

import numpy as np

from lstmsim.cells import DescribedCell
from lstmsim.support.arrays import Array


@dataclass(frozen=True, eq=False)
class Spectrum:
    eigenvalues: dict[str, Array]
    """Of each square block of the matrix, by the quantity that the block computes."""
    labels: dict[str, str]
    """Phrases that name those quantities."""

    @property
    def radius(self) -> float:
        """The largest absolute value."""
        return max((float(np.abs(each).max()) for each in self.eigenvalues.values()), default=0)

    @property
    def outside(self) -> int:
        """How many lie outside the unit circle, by more than rounding."""
        return sum(int((np.abs(each) > 1 + 1e-9).sum()) for each in self.eigenvalues.values())

    def __len__(self) -> int:
        return sum(map(len, self.eigenvalues.values()))


def spectrum_of(cell: DescribedCell) -> Spectrum:
    blocks = cell.blocks if cell.has_hidden_weights else ()
    values = {b: np.linalg.eigvals(cell.hidden_weights[cell.rows(b)]) for b in blocks}
    return Spectrum(values, {block: cell.quantity(block).label for block in blocks})
