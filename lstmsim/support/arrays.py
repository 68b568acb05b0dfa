"""The array conventions of the engine.

A value at one step is (features, batch), and over a sequence (steps, features, batch).
Weights have PyTorch's shapes. An ensemble gives every weight a leading axis, and runs
member k on column k of the batch.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lstmsim.support.cancellation import pause

Array = NDArray[Any]

TRAINING = np.dtype(np.float32)
"""Training runs in float32, with the textbook's shortcuts. What is displayed is float64."""

NEGLIGIBLE = 1e-20
"""In training, smaller gradients count as 0: processors slow down severalfold near 1e-38."""
MULTIPLICATIONS_BETWEEN_PAUSES = 2**27

# Freeing one large block raises malloc's mmap threshold, so that later runs reuse freed memory
# and take no page faults. The block is never touched, so it costs nothing.
np.empty(2**25 - 2**16, np.uint8)


def times(matrix: Array, columns: Array) -> Array:
    """Multiply each column by the matrix, or by its own member of an ensemble of matrices."""
    product: Array
    if matrix.ndim == 3:
        product = np.matvec(matrix, columns.mT).mT
    elif columns.ndim == 2:
        product = matrix.dot(columns)
    else:
        steps, _, batch = columns.shape
        product = np.empty((steps, len(matrix), batch), np.result_type(matrix, columns))
        piece = max(MULTIPLICATIONS_BETWEEN_PAUSES // (matrix.size * batch + 1), 32)
        for start in range(0, steps, piece):
            pause()
            some, out = columns[start : start + piece], product[start : start + piece]
            if batch == 1:  # one product for all these steps
                np.matmul(some[..., 0], matrix.T, out[..., 0])
            else:
                np.matmul(matrix, some, out)
    return product


def as_columns(values: Array) -> Array:
    """(steps, features, batch) as (features, steps × batch), for one product over all steps."""
    return values.swapaxes(0, 1).reshape(values.shape[1], -1)


def without_denormals(gradients: tuple[Array, ...]) -> tuple[Array, ...]:
    if gradients[0].dtype != TRAINING:
        return gradients
    return tuple([values * (abs(values) >= NEGLIGIBLE) for values in gradients])


def column(bias: Array) -> Array:
    """A bias, or an ensemble's biases, shaped to add to (features, batch)."""
    return np.atleast_2d(bias).T
