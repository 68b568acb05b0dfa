"""A weight's gradient as a sum, with one term for each timestep.

The weights are all of a layer's matrices, W in W[h, x]. Step k's term is the gradient by its
preactivations times [h_{k−1}, x_k].
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lstmsim.cells import described
from lstmsim.cells.declaration import operand
from lstmsim.model.flow import LayerFlow
from lstmsim.nn.stack import in_text_order
from lstmsim.support.arrays import Array
from lstmsim.support.extended_range import Scaled


@dataclass(frozen=True, eq=False)
class Terms:
    sizes: Array
    """log10 of each step's term's norm, in the order of the text."""
    loss_step: int
    scale: float
    """log10 of what the matrices below must be multiplied by."""
    matrices: tuple[Array, ...]
    """The sum of the terms: the input weights' gradient, then the recurrent weights' by rows."""

    @cached_property
    def total(self) -> float:
        """log10 of the norm of the whole gradient."""
        with np.errstate(divide="ignore"):
            squares = sum(np.square(matrix).sum() for matrix in self.matrices)
            return float(np.log10(squares) / 2 + self.scale)

    @cached_property
    def shares(self) -> Array:
        """log10 of each term's norm over the sum of all their norms."""
        if not np.isfinite(self.sizes).any():
            return self.sizes
        return self.sizes - _log10_sum(self.sizes)

    @cached_property
    def far(self) -> Array:
        """Which steps lie more than half of the way back from the loss."""
        distances = np.abs(np.arange(len(self.sizes)) - self.loss_step)
        far: Array = distances > distances.max() / 2
        return far

    @property
    def far_share(self) -> float:
        """log10 of the far steps' share."""
        return _log10_sum(self.shares[self.far])

    def clipping(self, limit: float) -> float:
        """log10 of the one factor by which clipping to the norm `limit` multiplies every term."""
        return min(0.0, float(np.log10(limit)) - self.total)


def terms_of(flow: LayerFlow, loss_step: int) -> Terms:
    """The terms of the first run in a batch."""
    run, d = flow.run, flow.preactivations
    pairs = [
        (term.product_gradient(run, d.mantissa), operand(run, term.operand))
        for term in described(run.layer).terms
        if term.operand and run.layer.tensors[term.tensor].columns
    ]
    lefts = [_split(Scaled.of(left, d.exponent)) for left, _ in pairs]
    rights = [_split(Scaled.of(right)) for _, right in pairs]
    # An outer product's norm is the product of its two vectors' norms.
    sizes = np.array([left[0] + right[0] for left, right in zip(lefts, rights, strict=True)])
    scale = float(np.nan_to_num(sizes.max(), neginf=0))
    matrices = tuple(
        (left[1].T * 10 ** (size - scale)) @ right[1]
        for size, left, right in zip(sizes, lefts, rights, strict=True)
    )
    each_step = np.logaddexp.reduce(sizes * np.log(100)) / np.log(100)
    return Terms(in_text_order(run.layer, each_step), loss_step, scale, matrices)


def _split(vectors: Scaled) -> tuple[Array, Array]:
    """Each step's log10 norm, and its direction."""
    mantissa = vectors.mantissa[..., 0]
    norms = np.linalg.norm(mantissa, axis=1, keepdims=True)
    return vectors.log10_norm()[:, 0], mantissa / np.where(norms == 0, 1, norms)


def _log10_sum(log10s: Array) -> float:
    return float(np.logaddexp.reduce(log10s * np.log(10)) / np.log(10))
