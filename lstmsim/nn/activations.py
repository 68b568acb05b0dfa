"""Activation functions, each beside its derivative."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from lstmsim.support.arrays import TRAINING, Array

ActivationName = Literal["tanh", "relu", "linear", "sigmoid", "hard_sigmoid", "hard_sigmoid_6"]
"""Those that a cell or an output can have. Between layers there can also be the others."""
FunctionName = Literal[
    ActivationName,
    "leaky_relu",
    "elu",
    "selu",
    "gelu",
    "gelu_tanh",
    "silu",
    "mish",
    "softplus",
    "softsign",
]
Elementwise = Callable[[Array], Array]


@dataclass(frozen=True)
class Activation:
    name: FunctionName
    apply: Elementwise
    derivative: Elementwise
    bounds: tuple[float, float] | None = None
    derivative_from_result: Elementwise | None = None
    """The textbook's shortcut, such as 1 − tanh². It rounds to a false 0 from |z| ≈ 19."""

    def slope(self, z: Array, result: Array | None = None) -> Array:
        """The derivative at z. Only training takes the shortcut from `result`, which is quicker."""
        if z.dtype == TRAINING and result is not None and self.derivative_from_result:
            return self.derivative_from_result(result)
        return self.derivative(z)


ONE = np.array(1, TRAINING)
"""NumPy would convert a Python number anew at every step."""


def sigmoid(z: Array) -> Array:
    result: Array = np.reciprocal(ONE + np.exp(-z))
    return result


SIGMOID = Activation(
    "sigmoid", sigmoid, lambda z: 0.5 / (1 + np.cosh(z)), (0, 1), lambda y: y * (ONE - y)
)
TANH = Activation(
    "tanh", np.tanh, lambda z: np.square(np.reciprocal(np.cosh(z))), (-1, 1), lambda y: ONE - y * y
)
RELU = Activation("relu", lambda z: np.maximum(z, 0), lambda z: (z > 0).astype(z.dtype))
LINEAR = Activation("linear", np.positive, np.ones_like)


def log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(axis=-2, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(axis=-2, keepdims=True))
    return np.asarray(shifted)


# The rest are for imported models.


def _hard_sigmoid(name: ActivationName, steepness: float) -> Activation:
    return Activation(
        name,
        lambda z: np.clip(steepness * z + 0.5, 0, 1),
        lambda z: (np.abs(steepness * z) < 0.5).astype(z.dtype) * steepness,
        (0, 1),
    )


ACTIVATIONS: dict[ActivationName, Activation] = {
    "tanh": TANH,
    "relu": RELU,
    "linear": LINEAR,
    "sigmoid": SIGMOID,
    "hard_sigmoid": _hard_sigmoid("hard_sigmoid", 0.2),  # Keras 2, and ONNX's default
    "hard_sigmoid_6": _hard_sigmoid("hard_sigmoid_6", 1 / 6),  # Keras 3
}


def function(name: FunctionName, alpha: float) -> Activation:
    """Any activation. α is the slope of a leaky ReLU below zero, or the depth of an ELU."""
    make = partial(Activation, name)

    def elu(alpha: float, scale: float) -> Activation:
        return make(
            lambda z: scale * np.where(z > 0, z, alpha * np.expm1(np.minimum(z, 0))),
            lambda z: scale * np.where(z > 0, 1, alpha * np.exp(np.minimum(z, 0))),
        )

    def self_gated(gate: Elementwise, gate_slope: Elementwise) -> Activation:
        return make(lambda z: z * gate(z), lambda z: gate(z) + z * gate_slope(z))

    match name:
        case "leaky_relu":
            return make(
                lambda z: np.where(z > 0, z, alpha * z), lambda z: np.where(z > 0, 1, alpha)
            )
        case "elu":
            return elu(alpha, 1)
        case "selu":
            return elu(1.6732632423543772, 1.0507009873554805)
        case "silu":
            return self_gated(sigmoid, SIGMOID.slope)
        case "gelu":
            return self_gated(
                lambda z: np.vectorize(math.erfc, [float])(-z / math.sqrt(2)) / 2,
                lambda z: np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi),
            )
        case "gelu_tanh":
            scale, cubic = math.sqrt(2 / math.pi), 0.044715
            return self_gated(
                lambda z: (1 + np.tanh(scale * (z + cubic * z**3))) / 2,
                lambda z: (
                    TANH.slope(scale * (z + cubic * z**3)) * scale * (0.5 + 1.5 * cubic * z**2)
                ),
            )
        case "mish":
            return self_gated(
                lambda z: np.tanh(np.logaddexp(z, 0)),
                lambda z: TANH.slope(np.logaddexp(z, 0)) * sigmoid(z),
            )
        case "softplus":
            return make(lambda z: np.logaddexp(z, 0), sigmoid)
        case "softsign":
            return make(lambda z: z / (1 + abs(z)), lambda z: (1 + abs(z)) ** -2)
    return ACTIVATIONS[name]
