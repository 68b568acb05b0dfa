"""How wrong an answer is, and the gradient of that with respect to the logits.

Logits are (outputs, answers). A target is the index of the right output, or a column of numbers.
"""

from typing import NamedTuple

import numpy as np

from lstmsim.nn.activations import ACTIVATIONS, sigmoid
from lstmsim.nn.head import OutputActivation
from lstmsim.support.arrays import NEGLIGIBLE, TRAINING, Array


class Loss(NamedTuple):
    values: Array
    """One for each answer."""
    d_logits: Array


def loss(activation: OutputActivation, logits: Array, targets: Array, half: bool = False) -> Loss:
    """The loss that suits an output's activation and its kind of target.

    The squared errors of numbers are averaged, or with `half` added up and halved.
    """
    if activation == "softmax":
        return cross_entropy(logits, targets)
    if targets.ndim < 2:
        return binary_cross_entropy(logits, targets)
    function = ACTIVATIONS[activation]
    error = function.apply(logits) - targets.astype(logits.dtype, copy=False)
    divisor = 2 if half else len(error)
    squares = np.square(error).sum(axis=0)
    return Loss(squares / divisor, 2 * error / divisor * function.slope(logits))


def cross_entropy(logits: Array, targets: Array) -> Loss:
    """−ln p of the right output. The gradient is p for every other output, and p − 1 for it."""
    right = targets, np.arange(logits.shape[1])
    shifted = logits - logits.max(axis=0)  # the same softmax, and exp cannot overflow
    right_logits = shifted[right]
    if logits.dtype == TRAINING:
        np.maximum(shifted, float(np.log(NEGLIGIBLE)), out=shifted)
    p = np.exp(shifted, out=shifted)
    total = p.sum(axis=0)
    p /= total
    # p − 1 rounds to zero for a confident model; minus the sum of the others does not.
    p[right] = 0
    p[right] = -p.sum(axis=0)
    return Loss(np.log(total) - right_logits, p)


def binary_cross_entropy(logits: Array, targets: Array) -> Loss:
    """Each sigmoid says whether the class is its own. A lone sigmoid stands for class 1."""
    is_own = targets == np.arange(len(logits))[:, None] + (len(logits) == 1)
    values = np.logaddexp(0, np.where(is_own, -logits, logits)).sum(axis=0)
    return Loss(values, sigmoid(logits) - is_own)
