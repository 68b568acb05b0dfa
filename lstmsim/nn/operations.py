"""What a network does outside its recurrent layers: each operation beside its derivative.

An operation maps (steps, features, batch) to the same with perhaps other features. Its
`backward` takes its input x and the gradient by its output, and returns the gradient by x.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from lstmsim.nn.activations import FunctionName, function
from lstmsim.nn.cell import Layer
from lstmsim.support.arrays import Array, as_columns, column, times

Parameters = dict[str, Array]
"""Weights, or their gradients, under PyTorch's names."""


@dataclass(frozen=True, eq=False)
class Operation:
    kind: ClassVar[str]
    tensors: ClassVar[tuple[str, ...]] = ()
    over_time: ClassVar[bool] = False
    """Whether its output at one step depends on its input at other steps."""
    label: str = field(default="", kw_only=True)
    """Its name in the file that it was imported from."""

    def forward(self, x: Array) -> Array:
        raise NotImplementedError

    def backward(self, x: Array, d_output: Array) -> Array:
        raise NotImplementedError

    def weight_gradients(self, x: Array, d_output: Array) -> Parameters:
        return {}

    def shapes(self, width: int) -> dict[str, tuple[int, ...]]:
        """The shapes that its tensors need for an input of this width."""
        return dict.fromkeys(self.tensors, (width,))

    def width(self, inputs: int) -> int:
        return inputs


@dataclass(frozen=True, eq=False)
class Dense(Operation):
    """y = W x + b"""

    kind, tensors = "dense", ("weight", "bias")
    weight: Array
    bias: Array

    def forward(self, x: Array) -> Array:
        y = product(self.weight, x)
        y += column(self.bias)
        return y

    def backward(self, x: Array, d_output: Array) -> Array:
        return product(self.weight.mT, d_output)

    def weight_gradients(self, x: Array, d_output: Array) -> Parameters:
        d_output = as_columns(d_output)
        return {"weight": d_output @ as_columns(x).T, "bias": d_output.sum(axis=1)}

    def shapes(self, width: int) -> dict[str, tuple[int, ...]]:
        return {"weight": (len(self.weight), width), "bias": (len(self.weight),)}

    def width(self, inputs: int) -> int:
        return len(self.weight)


@dataclass(frozen=True, eq=False)
class Rescale(Operation):
    """y = weight ⊙ x + bias, which is all that a batch normalisation does once it is trained."""

    kind, tensors = "rescale", ("weight", "bias")
    weight: Array
    bias: Array
    frozen: bool = False
    """Whether it holds statistics of the data, which training must leave alone."""

    def after_standardising(self, mean: Array, variance: Array, epsilon: float) -> "Rescale":
        """The batch normalisation that has this weight and bias."""
        factor = self.weight / np.sqrt(variance.astype(np.float64) + epsilon)
        return replace(self, weight=factor, bias=self.bias - mean * factor)

    def forward(self, x: Array) -> Array:
        y: Array = column(self.weight) * x + column(self.bias)
        return y

    def backward(self, x: Array, d_output: Array) -> Array:
        return column(self.weight) * d_output

    def weight_gradients(self, x: Array, d_output: Array) -> Parameters:
        d_output = d_output * (not self.frozen)
        return {"weight": (d_output * x).sum(axis=(0, 2)), "bias": d_output.sum(axis=(0, 2))}


@dataclass(frozen=True, eq=False)
class LayerNorm(Operation):
    """y = weight ⊙ (x − mean) / √(variance + ε) + bias, with both taken over the features."""

    kind, tensors = "layer-norm", ("weight", "bias")
    weight: Array
    bias: Array
    epsilon: float = 1e-5

    def _standardised(self, x: Array) -> tuple[Array, Array]:
        deviation = np.sqrt(x.var(axis=-2, keepdims=True) + self.epsilon)
        return (x - x.mean(axis=-2, keepdims=True)) / deviation, deviation

    def forward(self, x: Array) -> Array:
        y: Array = column(self.weight) * self._standardised(x)[0] + column(self.bias)
        return y

    def backward(self, x: Array, d_output: Array) -> Array:
        z, deviation = self._standardised(x)
        d_z = column(self.weight) * d_output
        through_mean = d_z.mean(axis=-2, keepdims=True)
        through_variance = z * (d_z * z).mean(axis=-2, keepdims=True)
        d_x: Array = (d_z - through_mean - through_variance) / deviation
        return d_x

    def weight_gradients(self, x: Array, d_output: Array) -> Parameters:
        z = self._standardised(x)[0]
        return {"weight": (d_output * z).sum(axis=(0, 2)), "bias": d_output.sum(axis=(0, 2))}


@dataclass(frozen=True, eq=False)
class Activate(Operation):
    kind = "activation"
    function: FunctionName
    alpha: float = 0.0

    @np.errstate(over="ignore")
    def forward(self, x: Array) -> Array:
        return function(self.function, self.alpha).apply(x).astype(x.dtype, copy=False)

    @np.errstate(over="ignore")
    def backward(self, x: Array, d_output: Array) -> Array:
        d_x: Array = d_output * function(self.function, self.alpha).slope(x)
        return d_x.astype(d_output.dtype, copy=False)


@dataclass(frozen=True, eq=False)
class MeanOverTime(Operation):
    """y_t = (x_1 + … + x_t) / t"""

    kind, over_time = "mean", True

    def forward(self, x: Array) -> Array:
        y: Array = np.cumsum(x, axis=0) / (_step_numbers(x) + 1).astype(x.dtype)
        return y

    def backward(self, x: Array, d_output: Array) -> Array:
        shares = d_output / (_step_numbers(x) + 1).astype(x.dtype)
        return np.cumsum(shares[::-1], axis=0)[::-1]


@dataclass(frozen=True, eq=False)
class MaxOverTime(Operation):
    """y_t = max(x_1, …, x_t), feature by feature."""

    kind, over_time = "max", True

    def forward(self, x: Array) -> Array:
        return np.maximum.accumulate(x)

    def backward(self, x: Array, d_output: Array) -> Array:
        winners = np.maximum.accumulate(np.where(x == self.forward(x), _step_numbers(x), 0))
        d_x = np.zeros_like(d_output)
        np.add.at(d_x, (winners, *np.indices(x.shape[1:], sparse=True)), d_output)
        return d_x


@dataclass(frozen=True, eq=False)
class FinalStates(Operation):
    """Where each direction ended, which for a backward one is at the first token."""

    kind, over_time = "final-states", True
    forward_units: int
    """The features after these come from the backward direction."""

    @staticmethod
    def of(level: Sequence[Layer]) -> "FinalStates":
        return FinalStates(sum(layer.units for layer in level if not layer.reverse))

    def forward(self, x: Array) -> Array:
        y = x.copy()
        y[:, self.forward_units :] = x[0, self.forward_units :]
        return y

    def backward(self, x: Array, d_output: Array) -> Array:
        d_x = d_output.copy()
        d_x[:, self.forward_units :] = 0
        d_x[0, self.forward_units :] = d_output[:, self.forward_units :].sum(axis=0)
        return d_x


Chain = Mapping[str, Operation]
"""Operations in the order in which they run, each under the name that its tensors start with."""


def forward(chain: Chain, x: Array) -> Array:
    for operation in chain.values():
        x = operation.forward(x)
    return x


def backward(chain: Chain, x: Array, d_output: Array, gradients: Parameters | None = None) -> Array:
    """The gradient by a chain's input. Those by its weights go into `gradients`, if given."""
    inputs = [x]
    for operation in list(chain.values())[:-1]:
        inputs.append(operation.forward(inputs[-1]))
    for (name, operation), given in reversed(list(zip(chain.items(), inputs, strict=False))):
        if gradients is not None:
            for tensor, gradient in operation.weight_gradients(given, d_output).items():
                gradients[f"{name}.{tensor}"] = gradient
        d_output = operation.backward(given, d_output)
    return d_output


def numbered(prefix: str, operations: Sequence[Operation], start: int = 0) -> Chain:
    return {f"{prefix}_{index}": each for index, each in enumerate(operations, start)}


def parameters(chain: Chain) -> Parameters:
    return {
        f"{name}.{tensor}": getattr(operation, tensor)
        for name, operation in chain.items()
        for tensor in operation.tensors
    }


def with_parameters(chain: Chain, tensors: Mapping[str, Array]) -> tuple[Operation, ...]:
    def refill(name: str, operation: Operation) -> Operation:
        weights: dict[str, Any] = {each: tensors[f"{name}.{each}"] for each in operation.tensors}
        return replace(operation, **weights)

    return tuple(refill(name, operation) for name, operation in chain.items())


def product(matrix: Array, x: Array) -> Array:
    if x.ndim == 2 or matrix.ndim == 3:
        return times(matrix, x)
    steps, _, batch = x.shape
    return (matrix @ as_columns(x)).reshape(len(matrix), steps, batch).swapaxes(0, 1)


def _step_numbers(x: Array) -> Array:
    return np.arange(len(x))[:, None, None]
