"""The gradient of a loss by every weight: what training needs."""

from typing import NamedTuple

import numpy as np

from lstmsim.network import unroll
from lstmsim.network.network import NetworkRun, in_text_order, tensor_names
from lstmsim.network.operations import Parameters, as_columns
from lstmsim.network.unroll import Back, LayerRun
from lstmsim.support.arrays import TRAINING, Array, times, with_ones
from lstmsim.support.cancellation import pause

# Float32 arithmetic slows down severalfold on numbers near its smallest.
NEGLIGIBLE_IN_FLOAT32 = 1e-20


class LayerGradient(NamedTuple):
    weights: dict[str, Array]
    """By field of the layer."""
    inputs: Array | None
    """None if it was not asked for."""
    start: Array
    """By each state before the first step."""


def layer_gradient(run: LayerRun, above: Array, with_inputs: bool = True) -> LayerGradient:
    """Backpropagation through time, from the gradient that reaches each hidden state."""
    layer, dtype = run.layer, run.record.preactivations.dtype
    total = {field: np.zeros(getattr(layer, field).shape, dtype) for field in layer.tensors}
    inputs = np.empty(run.inputs.shape, dtype) if with_inputs else None
    negligible = NEGLIGIBLE_IN_FLOAT32 if dtype == TRAINING else 0
    room = Back.empty(run, min(len(run), run.window_size), dtype)
    room.states[0] = 0
    for window in reversed(run.windows()):
        pause()
        back = room.part(0, window.stop - window.start)
        back.states[-1] = room.states[0]
        unroll.backward(run, window, above[window], back, negligible)
        if inputs is not None:
            times(layer.input_weights.T, back.preactivations, out=inputs[window])
        _add_weight_gradients(total, run, window, back.preactivations)
    return LayerGradient(total, inputs, room.states[0])


def _add_weight_gradients(
    total: dict[str, Array], run: LayerRun, window: slice, d_preactivations: Array
) -> None:
    layer = run.layer
    # Reordered in memory once, so that each outer sum below is one product with no copy.
    d_preactivations = np.ascontiguousarray(d_preactivations.swapaxes(0, 1)).swapaxes(0, 1)
    d_both = outer_sum(d_preactivations, with_ones(run.inputs[window]))
    total["input_weights"] += d_both[:, :-1]
    total["input_bias"] += d_both[:, -1]
    for term in layer.recurrent_terms:
        d_product = run.product_gradient(term, window, d_preactivations)
        if term.operand is None:
            gradient = d_both[:, -1] if term.blocks == layer.blocks else bias_sum(d_product)
        elif layer.tensors[term.tensor].columns:
            gradient = outer_sum(d_product, run.operand(term.operand, window))
        else:
            gradient = bias_sum(d_product * run.operand(term.operand, window))
        total[term.tensor][layer.rows(*term.blocks, tensor=term.tensor)] += gradient


def weight_gradients(run: NetworkRun, d_top: Array) -> Parameters:
    """Gradients of the layers and the embedding, from the gradient by `run.top`."""
    network, gradients, above = run.network, Parameters(), d_top
    for depth, level in reversed(list(enumerate(network.numbered_levels()))):
        below, has_below = [], depth > 0 or network.embedding is not None or 0 in network.between
        shares = above.reshape(len(above), len(level), -1, above.shape[-1]).swapaxes(0, 1)
        for index, share in zip(level, shares, strict=True):
            layer = network.layers[index]
            found = layer_gradient(run.layers[index], in_text_order(layer, share), has_below)
            if found.inputs is not None:
                below.append(in_text_order(layer, found.inputs))
            for field, name in tensor_names(layer, depth, layer.reverse).items():
                gradients[name] = found.weights[field]
        if has_below:
            above = run.back_below(depth, sum(below[1:], below[0]), gradients)
    if network.embedding is not None:
        size, ids = len(network.embedding), run.inputs.ravel()
        features = [np.bincount(ids, values.ravel(), size) for values in above.swapaxes(0, 1)]
        gradients["embedding.weight"] = np.stack(features, axis=1).astype(above.dtype)
    return gradients


def outer_sum(left: Array, right: Array) -> Array:
    """The sum over steps and batch of the outer products of two (steps, features, batch)."""
    return as_columns(left) @ as_columns(right).T


def bias_sum(gradient: Array) -> Array:
    total: Array = gradient.sum(axis=0).sum(axis=1)
    return total
