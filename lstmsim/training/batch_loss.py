"""The loss that training lowers: its mean over a batch, and its gradient by every weight."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lstmsim.network.backprop import NEGLIGIBLE_IN_FLOAT32, weight_gradients
from lstmsim.network.network import Head, Network, NetworkRun, Parameters
from lstmsim.support.arrays import Array
from lstmsim.tasks.base import Batch

LOWEST_LOGIT = float(np.log(NEGLIGIBLE_IN_FLOAT32))


States = list[dict[str, Array]]
"""For each layer, what one step hands to the next: (units, batch) under each state's name."""


class BatchLoss(NamedTuple):
    value: float
    gradients: Parameters
    end: States


class HeadLoss(NamedTuple):
    value: float
    hidden: Array
    """What the output layer read, as (features, targets × batch)."""
    by_logits: Array


def shares(batch: Batch) -> Array:
    """Each target's share of the mean loss, (targets, batch)."""
    shape = len(batch.targets), batch.targets.shape[-1]
    weights = np.ones(shape, np.float32) if batch.weights is None else batch.weights
    result: Array = weights / weights.sum()
    return result


def head_loss(head: Head, top: Array, targets: Array, share: Array) -> HeadLoss:
    """Cross-entropy for tokens and squared error for numbers, from (targets, features, batch)."""
    hidden, share = _side_by_side(top), share.ravel().astype(top.dtype, copy=False)
    logits = head.weight @ hidden
    logits += head.bias[:, None]
    if head.activation != "softmax":
        error = logits - _side_by_side(targets).astype(top.dtype, copy=False)
        value = np.square(error).mean(axis=0) @ share
        return HeadLoss(float(value), hidden, error * (2 / len(error) * share))
    # This is the largest array in training, so it is changed in place.
    right = targets.ravel(), np.arange(targets.size)
    logits -= logits.max(axis=0)
    right_logits = logits[right]
    by_logits = np.exp(np.maximum(logits, LOWEST_LOGIT, out=logits), out=logits)
    total = by_logits.sum(axis=0)
    by_logits *= share / total
    by_logits[right] -= share
    return HeadLoss(float((np.log(total) - right_logits) @ share), hidden, by_logits)


def loss_and_gradients(
    network: Network, batch: Batch, truncate: int = 0, states: States | None = None
) -> BatchLoss:
    """With `truncate`, the state passes from one piece of that many steps to the next, and the
    gradient does not. Pieces are counted from the end, so that the last target has a whole one.
    """
    head, steps, share = network.head, len(batch.inputs), shares(batch)
    assert head is not None
    first_target = steps - len(batch.targets)
    cuts = [0, *reversed(range(steps, 0, -(truncate or steps)))]
    loss, total = 0.0, Parameters()
    for start, stop in pairwise(cuts):
        run = run_from(network, batch.inputs[start:stop], states)
        states = end_of(run)
        if stop <= first_target:
            continue
        scored = slice(max(0, start - first_target), stop - first_target)
        count = scored.stop - scored.start
        found = head_loss(head, run.top[-count:], batch.targets[scored], share[scored])
        by_top = np.zeros(run.top.shape, run.top.dtype)
        by_hidden = head.weight.T @ found.by_logits
        by_top[-count:] = by_hidden.reshape(len(by_hidden), count, -1).swapaxes(0, 1)
        gradients = weight_gradients(run, by_top)
        gradients["head.weight"] = found.by_logits @ found.hidden.T
        gradients["head.bias"] = found.by_logits.sum(axis=1)
        loss += found.value
        total = {name: total[name] + gradients[name] for name in total} or gradients
    return BatchLoss(loss, total, end_of(run))


def run_from(network: Network, inputs: Array, states: States | None) -> NetworkRun:
    if states is None:
        return network.run(inputs)
    start = [
        [state.get(name, 0) for name in type(layer).record._fields]  # type: ignore[attr-defined]
        for layer, state in zip(network.layers, states, strict=True)
    ]
    return network.run(inputs, start=start)


def end_of(run: NetworkRun) -> States:
    """Copies, so that they do not keep the whole run in memory."""
    return [
        {name: getattr(each.last(), name).copy() for name in each.layer.states}
        for each in run.layers
    ]


def _side_by_side(values: Array) -> Array:
    """(steps, features, batch) as (features, steps × batch), for one product over all steps."""
    return values.swapaxes(0, 1).reshape(values.shape[1], -1)
