"""Rules that turn a gradient into a change of the weights. Both are one flat vector."""

import math

import numpy as np

from lstmsim.support.arrays import Array
from lstmsim.tasks.recipe import OptimizerName


def norm(gradient: Array) -> float:
    precise = gradient.astype(np.float64)  # its squares could overflow in float32
    return math.sqrt(precise @ precise)


def clipped(gradient: Array, size: float, threshold: float) -> Array:
    """The same direction, with a norm of at most `threshold`. 0 clips nothing."""
    return gradient * (threshold / size) if 0 < threshold < size else gradient


class SGD:
    def __init__(self, size: int) -> None:
        self.averages: dict[str, Array] = {}

    def change(self, gradient: Array, rate: float, step: int) -> Array:
        return -rate * gradient


class Adam:
    """Each weight moves by its mean gradient over its root mean square, with PyTorch's defaults."""

    MEAN_DECAY, SQUARE_DECAY, EPSILON = 0.9, 0.999, 1e-8

    def __init__(self, size: int) -> None:
        # In float32 the averages of a rarely used weight would sink to slow, denormal numbers.
        self.averages: dict[str, Array] = {"mean": np.zeros(size), "square": np.zeros(size)}

    def change(self, gradient: Array, rate: float, step: int) -> Array:
        """`step` counts from 1."""
        precise = gradient.astype(np.float64)
        mean = self.MEAN_DECAY * self.averages["mean"] + (1 - self.MEAN_DECAY) * precise
        square = self.SQUARE_DECAY * self.averages["square"] + (1 - self.SQUARE_DECAY) * precise**2
        self.averages = {"mean": mean, "square": square}
        # Both averages start at zero, so early ones are scaled up.
        stride = rate / (1 - self.MEAN_DECAY**step)
        spread = np.sqrt(square / (1 - self.SQUARE_DECAY**step)) + self.EPSILON
        change: Array = (-stride * mean / spread).astype(gradient.dtype)
        return change


OPTIMIZERS: dict[OptimizerName, type[Adam | SGD]] = {"adam": Adam, "sgd": SGD}
