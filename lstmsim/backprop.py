"""The gradient of a loss by every weight: what training needs."""

from typing import NamedTuple

import numpy as np

from lstmsim import unroll
from lstmsim.arrays import Array, times
from lstmsim.network import TENSOR_NAMES, NetworkRun, Parameters, in_text_order, tensor_name
from lstmsim.unroll import LayerRun

# Float32 arithmetic slows down severalfold on numbers near its smallest.
NEGLIGIBLE_IN_FLOAT32 = 1e-20


class LayerGradient(NamedTuple):
    weights: dict[str, Array]
    """By field of the layer."""
    inputs: Array
    start: tuple[Array, ...]
    """By the states before the first step."""


def layer_gradient(run: LayerRun, above: Array) -> LayerGradient:
    """Backpropagation through time, from the gradient that reaches each hidden state."""
    layer = run.layer
    total = {field: np.zeros_like(getattr(layer, field)) for field in TENSOR_NAMES}
    inputs = np.empty(run.inputs.shape, above.dtype)
    later: tuple[Array, ...] = tuple(np.zeros_like(above[0]) for _ in layer.states)
    for window in reversed(run.windows()):
        steps = unroll.backward(run, window, above[window], later)
        later = tuple(_flush(gradient) for gradient in steps[0].earlier)
        sums = np.array([step.sums for step in steps])
        inputs[window] = times(layer.input_weights.T, sums)
        total["input_weights"] += outer_sum(sums, run.inputs[window])
        total["input_bias"] += bias_sum(sums)
        row = 0
        for product, operand in layer.recurrent_factors(
            run.now(window), run.previous(window), sums
        ):
            rows = slice(row, row := row + product.shape[1])
            total["hidden_weights"][rows] += outer_sum(product, operand)
            total["hidden_bias"][rows] += bias_sum(product)
    return LayerGradient(total, inputs, later)


def weight_gradients(run: NetworkRun, by_top: Array) -> Parameters:
    """Gradients of the layers and the embedding, from the gradient by `run.top`."""
    network, gradients, above = run.network, {}, by_top
    for depth, level in reversed(list(enumerate(network.numbered_levels()))):
        below = []
        for index, share in zip(level, np.split(above, len(level), axis=1), strict=True):
            layer = network.layers[index]
            found = layer_gradient(run.layers[index], in_text_order(layer, share))
            below.append(in_text_order(layer, found.inputs))
            for field, gradient in found.weights.items():
                gradients[tensor_name(field, depth, layer.reverse)] = gradient
        above = sum(below[1:], below[0])
    if network.embedding is not None:
        size, ids = len(network.embedding), run.inputs.ravel()
        features = [np.bincount(ids, values.ravel(), size) for values in above.swapaxes(0, 1)]
        gradients["embedding.weight"] = np.stack(features, axis=1).astype(above.dtype)
    return gradients


def outer_sum(left: Array, right: Array) -> Array:
    """The sum over steps and batch of the outer products of two (steps, features, batch)."""
    if left.shape[-1] == 1:
        return left[..., 0].T @ right[..., 0]
    total: Array = (left @ right.mT).sum(axis=0)
    return total


def bias_sum(gradient: Array) -> Array:
    total: Array = gradient.sum(axis=0).sum(axis=1)
    return total


def _flush(gradient: Array) -> Array:
    if gradient.dtype != np.float32:
        return gradient
    return np.where(np.abs(gradient) < NEGLIGIBLE_IN_FLOAT32, 0, gradient)
