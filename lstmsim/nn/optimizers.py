"""Rules that turn a gradient into a change of the weights. Both are one flat vector."""

import math
from collections.abc import Mapping
from typing import Literal

import numpy as np

from lstmsim.support.arrays import Array

OptimizerName = Literal["adam", "sgd", "muon"]
Shapes = Mapping[str, tuple[int, ...]]
"""Of the tensors in a flat vector, in order."""


def tensors_of(flat: Array, shapes: Shapes) -> dict[str, Array]:
    """Views of the vector."""
    tensors, start = {}, 0
    for name, shape in shapes.items():
        tensors[name] = flat[start : (start := start + math.prod(shape))].reshape(shape)
    return tensors


def norm(gradient: Array) -> float:
    precise = gradient.astype(np.float64)  # its squares could overflow in float32
    return math.sqrt(precise @ precise)


def clipped(gradient: Array, size: float, threshold: float) -> Array:
    """The same direction, with a norm of at most `threshold`. 0 clips nothing."""
    return gradient * (threshold / size) if 0 < threshold < size else gradient


class SGD:
    def __init__(self, shapes: Shapes) -> None:
        self.averages: dict[str, Array] = {}

    def change(self, weights: Array, gradient: Array, rate: float, step: int) -> Array:
        return -rate * gradient


class Adam:
    """Each weight moves by its mean gradient over its root mean square, with PyTorch's defaults."""

    MEAN_DECAY, SQUARE_DECAY, EPSILON = 0.9, 0.999, 1e-8

    def __init__(self, shapes: Shapes) -> None:
        self.shapes, size = shapes, sum(map(math.prod, shapes.values()))
        # In float32 the averages of a rarely used weight would sink to slow, denormal numbers.
        self.averages: dict[str, Array] = {"mean": np.zeros(size), "square": np.zeros(size)}

    def change(self, weights: Array, gradient: Array, rate: float, step: int) -> Array:
        """`step` counts from 1."""
        precise = gradient.astype(np.float64)
        mean = self.MEAN_DECAY * self.averages["mean"] + (1 - self.MEAN_DECAY) * precise
        square = self.SQUARE_DECAY * self.averages["square"] + (1 - self.SQUARE_DECAY) * precise**2
        self.averages = {"mean": mean, "square": square}
        # Both averages start at zero, so early ones are scaled up.
        stride = rate / (1 - self.MEAN_DECAY**step)
        spread = np.sqrt(square / (1 - self.SQUARE_DECAY**step)) + self.EPSILON
        return (-stride * mean / spread).astype(gradient.dtype)


class Muon(Adam):
    """Each matrix of a recurrent layer moves equally far in every direction of its mean gradient,
    weak or strong, and decays a little. All other tensors follow Adam."""

    WEIGHT_DECAY = 0.05
    USUAL_ADAM_STEP = 0.2
    """As a share of the learning rate. Steps are scaled to it, so one rate suits both rules."""

    def change(self, weights: Array, gradient: Array, rate: float, step: int) -> Array:
        change = super().change(weights, gradient, rate, step)
        ahead = self.MEAN_DECAY * self.averages["mean"] + (1 - self.MEAN_DECAY) * gradient
        flats = weights, ahead.astype(gradient.dtype), change
        matrices, directions, changes = (tensors_of(flat, self.shapes) for flat in flats)
        for name, matrix in matrices.items():
            if name.startswith("rnn.") and matrix.ndim == 2:
                scale = self.USUAL_ADAM_STEP * math.sqrt(max(matrix.shape))
                direction = scale * orthogonalized(directions[name])
                changes[name][:] = -rate * (direction + self.WEIGHT_DECAY * matrix)
        return change


def orthogonalized(matrix: Array) -> Array:
    """The matrix with its singular values brought near 1, by five Newton–Schulz steps."""
    result: Array = matrix / max(norm(matrix.ravel()), 1e-7)
    for _ in range(5):
        gram = result.T @ result
        result = 3.4445 * result + result @ (-4.775 * gram + 2.0315 * (gram @ gram))
    return result


OPTIMIZERS: dict[OptimizerName, type[Adam | SGD]] = {"adam": Adam, "sgd": SGD, "muon": Muon}
