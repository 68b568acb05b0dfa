"""The loss that training lowers: its mean over a batch, and its gradient by every weight."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lstmsim.cells.activations import ACTIVATIONS
from lstmsim.network.backprop import NEGLIGIBLE_IN_FLOAT32, weight_gradients
from lstmsim.network.head import Head
from lstmsim.network.network import Network
from lstmsim.network.operations import Parameters, as_columns
from lstmsim.network.unroll import States
from lstmsim.support.arrays import Array
from lstmsim.tasks.base import Batch

LOWEST_LOGIT = float(np.log(NEGLIGIBLE_IN_FLOAT32))


NetworkStates = list[States]
"""For each layer, what one step hands to the next: (units, batch) under each state's name."""


class BatchLoss(NamedTuple):
    value: float
    gradients: Parameters
    end: NetworkStates


class HeadLoss(NamedTuple):
    value: float
    d_logits: Array


def shares(batch: Batch) -> Array:
    """Each target's share of the mean loss, (targets, batch)."""
    shape = len(batch.targets), batch.targets.shape[-1]
    weights = np.ones(shape, np.float32) if batch.weights is None else batch.weights
    result: Array = weights / weights.sum()
    return result


def head_loss(head: Head, logits: Array, targets: Array, share: Array) -> HeadLoss:
    """Cross-entropy for tokens and squared error for numbers, from (targets, outputs, batch).

    The logits are the largest array in training, so they are overwritten.
    """
    steps, outputs, batch = logits.shape
    logits, share = as_columns(logits), share.ravel().astype(logits.dtype, copy=False)
    if head.activation == "softmax":
        right = targets.ravel(), np.arange(targets.size)
        logits -= logits.max(axis=0)
        right_logits = logits[right]
        d_logits = np.exp(np.maximum(logits, LOWEST_LOGIT, out=logits), out=logits)
        total = d_logits.sum(axis=0)
        d_logits *= share / total
        d_logits[right] -= share
        value = (np.log(total) - right_logits) @ share
    else:
        error = head.activate(logits) - as_columns(targets).astype(logits.dtype, copy=False)
        value = np.square(error).mean(axis=0) @ share
        d_logits = error * (2 / outputs * share) * ACTIVATIONS[head.activation].slope(logits)
    return HeadLoss(float(value), d_logits.reshape(outputs, steps, batch).swapaxes(0, 1))


def loss_and_gradients(
    network: Network, batch: Batch, truncate: int = 0, states: NetworkStates | None = None
) -> BatchLoss:
    """With `truncate`, the state passes from one piece of that many steps to the next, and the
    gradient does not. Pieces are counted from the end, so that the last target has a whole one.
    """
    head, steps, share = network.head, len(batch.inputs), shares(batch)
    assert head is not None
    first_target = steps - len(batch.targets)
    cuts = [0, *reversed(range(steps, 0, -(truncate or steps)))]
    loss, total, tops = 0.0, Parameters(), list[Array]()
    for start, stop in pairwise(cuts):
        run = network.run(batch.inputs[start:stop], start=states)
        states = run.last()
        tops = [*tops, run.top] if head.pools else [run.top]
        if stop <= first_target:
            continue
        scored = slice(max(0, start - first_target), stop - first_target)
        top = np.concatenate(tops) if head.pools else run.top
        answers, of_head = slice(scored.start - scored.stop, None), Parameters()
        found = head_loss(head, head.logits(top, answers), batch.targets[scored], share[scored])
        d_top = head.backward(top, answers, found.d_logits, of_head)
        gradients = weight_gradients(run, d_top[-len(run) :]) | of_head
        loss += found.value
        total = {name: total[name] + gradients[name] for name in total} or gradients
    return BatchLoss(loss, total, run.last())
