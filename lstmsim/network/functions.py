"""The activations that can stand between layers: the cells' own, and those of dense layers."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from lstmsim.cells.activations import ACTIVATIONS, ActivationName, sigmoid, tanh_slope
from lstmsim.support.arrays import Array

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


class Function(NamedTuple):
    """Both callables take the argument and a setting α, which most ignore."""

    text: str
    apply: Callable[[Array, float], Array]
    slope: Callable[[Array, float], Array]


_SELU_SCALE, _SELU_ALPHA = 1.0507009873554805, 1.6732632423543772
_GELU_SCALE, _GELU_CUBIC = math.sqrt(2 / math.pi), 0.044715
_erfc = np.vectorize(math.erfc, [float])


def _of_cells(name: ActivationName) -> Function:
    own = ACTIVATIONS[name]
    return Function(own.text, lambda z, _: own.apply(z), lambda z, _: own.slope(z))


def _elu(z: Array, alpha: float) -> Array:
    return np.where(z > 0, z, alpha * np.expm1(np.minimum(z, 0)))


def _elu_slope(z: Array, alpha: float) -> Array:
    return np.where(z > 0, 1, alpha * np.exp(np.minimum(z, 0)))


def _self_gated(
    text: str, gate: Callable[[Array], Array], gate_slope: Callable[[Array], Array]
) -> Function:
    """z · gate(z)"""
    return Function(text, lambda z, _: z * gate(z), lambda z, _: gate(z) + z * gate_slope(z))


def _gelu_argument(z: Array) -> Array:
    argument: Array = _GELU_SCALE * (z + _GELU_CUBIC * z**3)
    return argument


FUNCTIONS: dict[FunctionName, Function] = {
    **{name: _of_cells(name) for name in ACTIVATIONS},
    "leaky_relu": Function(
        "leaky ReLU",
        lambda z, alpha: np.where(z > 0, z, alpha * z),
        lambda z, alpha: np.where(z > 0, 1, alpha),
    ),
    "elu": Function("ELU", _elu, _elu_slope),
    "selu": Function(
        "SELU",
        lambda z, _: _SELU_SCALE * _elu(z, _SELU_ALPHA),
        lambda z, _: _SELU_SCALE * _elu_slope(z, _SELU_ALPHA),
    ),
    "gelu": _self_gated(
        "GELU",
        lambda z: _erfc(-z / math.sqrt(2)) / 2,
        lambda z: np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi),
    ),
    "gelu_tanh": _self_gated(
        "GELU (tanh)",
        lambda z: (1 + np.tanh(_gelu_argument(z))) / 2,
        lambda z: tanh_slope(_gelu_argument(z)) * _GELU_SCALE * (1 + 3 * _GELU_CUBIC * z**2) / 2,
    ),
    "silu": _self_gated("SiLU", sigmoid, ACTIVATIONS["sigmoid"].slope),
    "mish": _self_gated(
        "Mish",
        lambda z: np.tanh(np.logaddexp(z, 0)),
        lambda z: tanh_slope(np.logaddexp(z, 0)) * sigmoid(z),
    ),
    "softplus": Function("softplus", lambda z, _: np.logaddexp(z, 0), lambda z, _: sigmoid(z)),
    "softsign": Function(
        "softsign", lambda z, _: z / (1 + abs(z)), lambda z, _: (1 + abs(z)) ** -2
    ),
}
