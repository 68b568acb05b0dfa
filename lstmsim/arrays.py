"""The array conventions of the engine.

A value at one step is (features, batch), and over a sequence (steps, features, batch).
Weights have PyTorch's shapes. An ensemble gives every weight a leading axis, and runs
member k on column k of the batch.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def times(matrix: Array, columns: Array) -> Array:
    """Multiply each column by the matrix, or by its own member of an ensemble of matrices."""
    product: Array
    if matrix.ndim == 3:
        product = np.matvec(matrix, columns.mT).mT
    elif columns.ndim == 2:
        product = matrix.dot(columns)
    elif columns.shape[-1] == 1:
        product = (columns[..., 0] @ matrix.T)[..., None]  # all the steps in one product
    else:
        product = matrix @ columns
    return product


def column(bias: Array) -> Array:
    """A bias, or an ensemble's biases, shaped to add to (features, batch)."""
    return np.atleast_2d(bias).T
