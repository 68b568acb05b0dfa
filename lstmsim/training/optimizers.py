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
    def change(self, gradient: Array, rate: float) -> Array:
        return -rate * gradient


class Adam:
    """Each weight moves by its mean gradient over its root mean square, with PyTorch's defaults."""

    MEAN_DECAY, SQUARE_DECAY, EPSILON = 0.9, 0.999, 1e-8

    def __init__(self) -> None:
        self.steps = 0
        # In float32 the averages of a rarely used weight would sink to slow, denormal numbers.
        self.mean: Array = np.zeros(1)
        self.square: Array = np.zeros(1)

    def change(self, gradient: Array, rate: float) -> Array:
        self.steps += 1
        precise = gradient.astype(np.float64)
        self.mean = self.MEAN_DECAY * self.mean + (1 - self.MEAN_DECAY) * precise
        self.square = self.SQUARE_DECAY * self.square + (1 - self.SQUARE_DECAY) * precise**2
        # Both averages start at zero, so early ones are scaled up.
        stride = rate / (1 - self.MEAN_DECAY**self.steps)
        spread = np.sqrt(self.square / (1 - self.SQUARE_DECAY**self.steps)) + self.EPSILON
        change: Array = (-stride * self.mean / spread).astype(gradient.dtype)
        return change


OPTIMIZERS: dict[OptimizerName, type[Adam | SGD]] = {"adam": Adam, "sgd": SGD}
