"""Attention: the head reads a weighted sum of all the states so far, beside the present one.

This is the "general" score of Luong and others (2015), on one time axis.
"""

from dataclasses import dataclass

import numpy as np

from lstmsim.nn.operations import Operation, Parameters, product
from lstmsim.support import limits
from lstmsim.support.arrays import Array, as_columns


@dataclass(frozen=True, eq=False)
class Attention(Operation):
    """a_t = softmax over s ≤ t of (h_tᵀ W h_s),  and  y_t = [h_t ; Σ_s a_ts h_s]"""

    kind, tensors, over_time = "attention", ("weight",), True
    weight: Array

    def shares(self, x: Array) -> Array:
        """The attention weights a, as (batch, t, s). Each row adds up to 1."""
        limits.check_attention(len(x))
        scores = _by_sequence(x) @ _by_sequence(product(self.weight, x)).mT
        scores = np.where(np.tri(len(x), dtype=bool), scores, -np.inf)  # no step sees a later one
        a: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
        a /= a.sum(axis=-1, keepdims=True)
        return a

    def forward(self, x: Array) -> Array:
        context = self.shares(x) @ _by_sequence(x)
        return np.concatenate((x, _by_step(context)), axis=1)

    def backward(self, x: Array, d_output: Array) -> Array:
        d_own, d_context = np.split(d_output, 2, axis=1)
        a, d_scores = self._through_softmax(x, d_context)
        # A state is used in four ways: as itself, in the sums, as h_t and as h_s in the scores.
        in_sums = _by_step(a.mT @ _by_sequence(d_context))
        as_query = _by_step(d_scores @ _by_sequence(product(self.weight, x)))
        as_key = product(self.weight.mT, _by_step(d_scores.mT @ _by_sequence(x)))
        d_x: Array = d_own + in_sums + as_query + as_key
        return d_x

    def weight_gradients(self, x: Array, d_output: Array) -> Parameters:
        _, d_scores = self._through_softmax(x, d_output[:, x.shape[1] :])
        d_keys = _by_step(d_scores.mT @ _by_sequence(x))
        return {"weight": as_columns(d_keys) @ as_columns(x).T}

    def _through_softmax(self, x: Array, d_context: Array) -> tuple[Array, Array]:
        """The attention weights, and the gradient by the scores."""
        a, d_a = self.shares(x), _by_sequence(d_context) @ _by_sequence(x).mT
        return a, a * (d_a - (a * d_a).sum(axis=-1, keepdims=True))

    def shapes(self, width: int) -> dict[str, tuple[int, ...]]:
        return {"weight": (width, width)}

    def width(self, inputs: int) -> int:
        return 2 * inputs


def _by_sequence(values: Array) -> Array:
    """(steps, features, batch) as one matrix of (steps, features) for each sequence."""
    return np.ascontiguousarray(values.transpose(2, 0, 1))


def _by_step(values: Array) -> Array:
    return values.transpose(1, 2, 0)
