"""The array conventions of the engine.

A value at one step is (features, batch), and over a sequence (steps, features, batch).
Weights have PyTorch's shapes. An ensemble gives every weight a leading axis, and runs
member k on column k of the batch.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

TRAINING = np.dtype(np.float32)
"""Training runs in float32, with faster approximations. What is displayed is float64."""

CACHE_LINE = 64

# Freeing one large block raises malloc's mmap threshold, so that later runs reuse freed memory
# and take no page faults. The block is never touched, so it costs nothing.
np.empty(2**24, np.uint8)


class WatchedArray(np.ndarray[Any, Any]):
    """A view that calls `after_write` after each assignment to it, such as `view[...] = values`."""

    after_write: Callable[[], None]

    def __setitem__(self, key: Any, values: Any) -> None:
        super().__setitem__(key, values)
        self.after_write()


def times(matrix: Array, columns: Array, out: Array | None = None) -> Array:
    """Multiply each column by the matrix, or by its own member of an ensemble of matrices."""
    product: Array
    if matrix.ndim == 3:
        product = np.matvec(matrix, columns.mT, None if out is None else out.mT).mT
    elif columns.ndim == 2:
        product = matrix.dot(columns, out)
    elif columns.shape[-1] == 1:  # all the steps in one product
        rows = np.matmul(columns[..., 0], matrix.T, None if out is None else out[..., 0])
        product = rows[..., None]
    else:
        product = np.matmul(matrix, columns, out)
    return product


def multiplier(matrix: Array) -> Callable[..., Array]:
    """`times` for one step's columns, with the choice of method made once."""
    return partial(times, matrix) if matrix.ndim == 3 else matrix.dot


def squared_norms(vectors: Array) -> Array:
    """(..., features, batch) as (..., batch)."""
    squares: Array = np.einsum("...fb,...fb->...b", vectors, vectors)
    return squares


def with_ones(inputs: Array) -> Array:
    """Add a last feature that is always 1. A bias is its weight, and needs no pass of its own."""
    steps, features, batch = inputs.shape
    longer = np.empty((steps, features + 1, batch), inputs.dtype)
    longer[:, :-1], longer[:, -1] = inputs, 1
    return longer


def aligned(shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    """An empty array that starts on a cache line, where the processor works on it fastest."""
    memory = np.empty(math.prod(shape) * dtype.itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, memory, -memory.ctypes.data % CACHE_LINE)


def column(bias: Array) -> Array:
    """A bias, or an ensemble's biases, shaped to add to (features, batch)."""
    return np.atleast_2d(bias).T
