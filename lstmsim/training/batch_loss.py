"""The loss that training lowers: its mean over a batch, and its gradient by every weight."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lstmsim.nn import operations
from lstmsim.nn.head import Head
from lstmsim.nn.holds import Held, Holds
from lstmsim.nn.losses import loss
from lstmsim.nn.operations import Parameters
from lstmsim.nn.stack import Network, NetworkRun, backward
from lstmsim.nn.through_time import States
from lstmsim.support.arrays import Array, as_columns, column
from lstmsim.tasks.base import Batch
from lstmsim.training.dropout import NO_DROPOUT, Dropout

SIDE_WEIGHT = 0.25
"""What the numbers that are learnt on the side weigh together, against the one that is scored."""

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


def head_loss(head: Head, logits: Array, targets: Array, share: Array, side: int = 0) -> HeadLoss:
    """The mean loss of (targets, outputs, batch), against ids or numbers.

    After each number that the loss is of, `side` others are only learnt on the side.
    """
    steps, outputs, batch = logits.shape
    logits, share = as_columns(logits), share.ravel().astype(logits.dtype, copy=False)
    targets = targets.ravel() if targets.ndim == 2 else as_columns(targets)
    values, d_logits = loss(head.activation, logits, targets)
    if side:
        scored = np.arange(outputs) % (side + 1) == 0
        values = loss(head.activation, logits[scored], targets[scored]).values
        d_logits[scored] *= side + 1
        d_logits[~scored] *= (side + 1) * SIDE_WEIGHT / side
    d_logits *= share
    return HeadLoss(float(values @ share), d_logits.reshape(outputs, steps, batch).swapaxes(0, 1))


def run_steps(
    network: Network, batch: Batch, steps: slice, start: NetworkStates | None = None
) -> NetworkRun:
    """Each sequence gets the states that it would get alone, however long the others are."""
    holds: dict[int, Holds] = {}
    masked_layers = sum(map(len, network.levels[: batch.masked_levels]))
    for index, layer in enumerate(network.layers):
        if index < masked_layers and batch.masked is not None:
            idle, states = batch.masked, {}
        elif layer.reverse and batch.lengths is not None:  # it waits for its sequence to begin
            idle, states = np.arange(len(batch.inputs))[:, None] >= batch.lengths, layer.start
        else:
            continue
        shape = len(idle[steps]), layer.units, idle.shape[1]
        where = np.broadcast_to(idle[steps, None], shape)
        values = {name: column(np.array(states.get(name, (0,)))) for name in layer.states}
        holds[index] = {n: Held(where, np.broadcast_to(values[n], shape)) for n in layer.states}
    return network.run(batch.inputs[steps], holds, start)


def logits_of(network: Network, batch: Batch) -> Array:
    """(targets, outputs, batch)"""
    head, top = network.head, run_steps(network, batch, slice(None)).top
    assert head is not None
    if batch.ends is None:
        return head.logits(top, slice(-len(batch.targets), None))
    return head.logits_from(np.take_along_axis(head.pooled(top), batch.ends[None, None], axis=0))


def _at_every_step(batch: Batch) -> Batch:
    """Targets that are due at different steps, as ones at every step that mostly do not count."""
    if batch.ends is None:
        return batch
    due = np.arange(batch.ends.min(), len(batch.inputs))[:, None] == batch.ends
    return replace(batch, targets=batch.targets.repeat(len(due), 0), weights=due.astype(np.float32))


def loss_and_gradients(
    network: Network,
    batch: Batch,
    truncate: int = 0,
    states: NetworkStates | None = None,
    dropout: Dropout = NO_DROPOUT,
) -> BatchLoss:
    """With `truncate`, the state passes from one piece of that many steps to the next, and the
    gradient does not. Pieces are counted from the end, so that the last target has a whole one.
    """
    batch = _at_every_step(batch)
    head, steps, share = network.head, len(batch.inputs), shares(batch)
    assert head is not None
    first_target = steps - len(batch.targets)
    cuts = [0, *reversed(range(steps, 0, -(truncate or steps)))]
    value, total, tops = 0.0, Parameters(), list[Array]()
    for start, stop in pairwise(cuts):
        thinned, top_mask = dropout.on(network, slice(start, stop), batch.inputs.shape[-1])
        run = run_steps(thinned, batch, slice(start, stop), states)
        states = run.last()
        top = operations.forward(top_mask, run.top)
        tops = [*tops, top] if head.pools else [top]
        if stop <= first_target:
            continue
        scored = slice(max(0, start - first_target), stop - first_target)
        top = np.concatenate(tops) if head.pools else top
        answers, of_head = slice(scored.start - scored.stop, None), Parameters()
        logits = head.logits(top, answers)
        found = head_loss(head, logits, batch.targets[scored], share[scored], batch.side)
        d_top = head.backward(top, answers, found.d_logits, of_head)
        d_top = operations.backward(top_mask, run.top, d_top[-len(run) :])
        gradients = backward(run, d_top).weights() | of_head
        value += found.value
        total = {name: total[name] + gradients[name] for name in total} or gradients
    return BatchLoss(value, total, run.last())
