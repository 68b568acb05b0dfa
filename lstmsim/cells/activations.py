"""Activation functions, each beside its derivative."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lstmsim.support.arrays import TRAINING, Array

ActivationName = Literal["tanh", "relu", "linear", "sigmoid", "hard_sigmoid", "hard_sigmoid_6"]
Elementwise = Callable[..., Array]  # of z, and optionally an array to write into


@dataclass(frozen=True)
class Activation:
    text: str
    latex: str
    apply: Elementwise
    slope: Callable[[Array], Array]
    """The derivative, from the argument: 1 − tanh² of the result is a false 0 from |z| ≈ 19."""
    bounds: tuple[float, float] | None
    slope_from_result: Callable[[Array], Array] | None = None
    """The textbook's shortcut. It is quicker, and precise but for saturated units."""

    def slope_at(self, z: Array, result: Array) -> Array:
        """The derivative: quick in float32, which trains, and precise in float64, which shows."""
        if not self.slope_from_result:
            return self.slope(z)
        slope = self.slope_from_result(result)
        if z.dtype != TRAINING and (saturated := abs(result) > 0.99).any():
            slope[saturated] = self.slope(z[saturated])
        return slope


# NumPy would convert a Python number anew at every call. In float32 it suits both precisions.
_ONE = np.array(1, TRAINING)


def sigmoid(z: Array, out: Array | None = None) -> Array:
    exponential = np.exp(np.negative(z, out), out)
    return np.divide(_ONE, np.add(exponential, _ONE, out), out)


def sigmoid_and_tanh_in_place(z: Array, tanh_part: Array) -> None:
    """σ of z, but tanh of a part of it, in one pass of exp: tanh(z) = 2σ(2z) − 1.

    Near 0 that is less precise than np.tanh, so it is for training alone.
    """
    tanh_part += tanh_part
    sigmoid(z, z)
    tanh_part += tanh_part
    tanh_part -= _ONE


@np.errstate(over="ignore")
def sigmoid_slope(z: Array) -> Array:
    slope: Array = 0.5 / (1 + np.cosh(z))
    return slope


@np.errstate(over="ignore")
def tanh_slope(z: Array) -> Array:
    return np.square(1 / np.cosh(z))


def _sigmoid_slope_from_result(y: Array) -> Array:
    slope: Array = _ONE - y
    slope *= y
    return slope


def _tanh_slope_from_result(y: Array) -> Array:
    slope: Array = np.square(y)
    np.subtract(_ONE, slope, slope)
    return slope


def _hard_sigmoid(steepness: float) -> Activation:
    return Activation(
        "hard σ",
        r"\sigma_{\text{hard}}",
        lambda z, out=None: np.clip(steepness * z + 0.5, 0, 1, out=out),
        lambda z: (np.abs(steepness * z) < 0.5).astype(z.dtype) * steepness,
        (0, 1),
    )


ACTIVATIONS: dict[ActivationName, Activation] = {
    "tanh": Activation("tanh", r"\tanh", np.tanh, tanh_slope, (-1, 1), _tanh_slope_from_result),
    "relu": Activation(
        "ReLU",
        r"\text{ReLU}",
        lambda z, out=None: np.maximum(z, 0, out=out),
        lambda z: (z > 0).astype(z.dtype),
        None,
    ),
    "linear": Activation("id", r"\text{id}", np.positive, np.ones_like, None),
    "sigmoid": Activation(
        "σ", r"\sigma", sigmoid, sigmoid_slope, (0, 1), _sigmoid_slope_from_result
    ),
    "hard_sigmoid": _hard_sigmoid(0.2),  # Keras 2, and ONNX's default
    "hard_sigmoid_6": _hard_sigmoid(1 / 6),  # Keras 3
}


def log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(axis=-2, keepdims=True)
    result: Array = shifted - np.log(np.exp(shifted).sum(axis=-2, keepdims=True))
    return result
