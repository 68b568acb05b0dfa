"""Activation functions, each beside its derivative."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lstmsim.arrays import Array

ActivationName = Literal["tanh", "relu", "linear", "sigmoid", "hard_sigmoid", "hard_sigmoid_6"]


@dataclass(frozen=True)
class Activation:
    text: str
    latex: str
    apply: Callable[[Array], Array]
    slope: Callable[[Array], Array]
    """The derivative, from the argument: 1 − tanh² of the result is a false 0 from |z| ≈ 19."""
    bounds: tuple[float, float] | None


_ONE = np.array(1, np.float32)  # NumPy converts a Python number anew at every call


def sigmoid(z: Array) -> Array:
    result: Array = np.reciprocal(_ONE + np.exp(-z))
    return result


def sigmoid_slope(z: Array) -> Array:
    small = np.exp(-np.abs(z))
    slope: Array = small / np.square(1 + small)
    return slope


def tanh_slope(z: Array) -> Array:
    return 4 * sigmoid_slope(2 * z)


def _hard_sigmoid(steepness: float) -> Activation:
    return Activation(
        "hard σ",
        r"\sigma_{\text{hard}}",
        lambda z: np.clip(steepness * z + 0.5, 0, 1),
        lambda z: (np.abs(steepness * z) < 0.5).astype(z.dtype) * steepness,
        (0, 1),
    )


ACTIVATIONS: dict[ActivationName, Activation] = {
    "tanh": Activation("tanh", r"\tanh", np.tanh, tanh_slope, (-1, 1)),
    "relu": Activation(
        "ReLU", r"\text{ReLU}", lambda z: np.maximum(z, 0), lambda z: (z > 0).astype(z.dtype), None
    ),
    "linear": Activation("id", r"\text{id}", lambda z: z, np.ones_like, None),
    "sigmoid": Activation("σ", r"\sigma", sigmoid, sigmoid_slope, (0, 1)),
    "hard_sigmoid": _hard_sigmoid(0.2),  # Keras 2, and ONNX's default
    "hard_sigmoid_6": _hard_sigmoid(1 / 6),  # Keras 3
}


def log_softmax(logits: Array, axis: int = -2) -> Array:
    shifted = logits - logits.max(axis=axis, keepdims=True)
    result: Array = shifted - np.log(np.exp(shifted).sum(axis=axis, keepdims=True))
    return result
