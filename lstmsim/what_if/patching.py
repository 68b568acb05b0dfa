"""Which unit decides? Give each in turn its memory from a contrasting run, and see what moves."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lstmsim.model.model import Model
from lstmsim.model.runs import holds_of
from lstmsim.model.trace import Trace
from lstmsim.nn.holds import Held
from lstmsim.support.arguments import as_index, check_type
from lstmsim.support.arrays import Array

# Runs are cut into pieces of about this many bytes.
PIECE = 40_000_000
WIDEST_BATCH = 64


class Effect(NamedTuple):
    unit: int
    """From 0."""
    moved: float
    """The share of the probability that went to other tokens, or else the Euclidean distance."""
    prediction: Array
    """With this unit patched: the outputs, or the top hidden state if the model has none."""


def rank_units(trace: Trace, contrast: Trace, layer: int, step: int) -> list[Effect]:
    """A layer's units, by how far patching each moves the prediction at `step` (all from 0).

    A unit is patched as `interventions.Copy` does it, at every step that both sequences have.
    The changes that `trace` was run with stay in force. A model that answers only at the
    end is ranked by that answer.
    """
    for name, each in (("trace", trace), ("contrast", contrast)):
        check_type(name, each, Trace, "what model.run() returns")
    layer, step = as_index("layer", layer, len(trace.layers)), as_index("step", step, len(trace))
    return deque(rankings(trace, contrast, layer, step), maxlen=1)[0]


def rankings(trace: Trace, contrast: Trace, layer: int, step: int) -> Iterator[list[Effect]]:
    """The ranking of the units that have been tried so far, until all have."""
    network = trace.run.network
    if network.head and not trace.answers_at(step):
        step = len(trace) - 1
    step, steps = trace.answer_step(step), len(trace.padded)
    units = np.arange(network.layers[layer].units)
    width = trace.model.bytes_per_step
    # A network that reads both ways, or pools over time, cannot be run a stretch at a time.
    at_once = steps if network.reads_ahead or (network.head and network.head.pools) else 1
    batch = int(np.clip(PIECE // (width * at_once), 1, WIDEST_BATCH))
    stretch = max(at_once, PIECE // (width * batch))
    before = _predictions(trace.model, trace.padded.top, step)
    effects: list[Effect] = []
    for tried in np.split(units, range(batch, len(units), batch)):
        after = _patched_predictions(trace, contrast, layer, step, tried, stretch)
        shift = abs(after - before)
        moved = shift.sum(axis=1) / 2 if trace.model.labels else np.hypot.reduce(shift, 1)
        effects += map(Effect, tried.tolist(), moved.tolist(), after)
        yield sorted(effects, key=lambda effect: -effect.moved)


def _patched_predictions(
    trace: Trace, contrast: Trace, layer: int, step: int, units: Array, stretch: int
) -> Array:
    """The prediction at `step`, with one row for each of `units` patched."""
    network = trace.run.network
    memory = network.layers[layer].memory
    source = contrast.layers[layer][memory][: len(trace)]
    end = len(trace.padded) if network.reads_ahead else step + 1
    state = None
    for start in range(0, end, stretch):
        steps = slice(start, min(start + stretch, end))
        holds = _holds_at(trace, steps)
        tokens = np.arange(start, steps.stop) - trace.first
        holds[layer][memory] = _patch(source, tokens, units, holds[layer].get(memory))
        inputs = np.repeat(trace.padded.inputs[steps], len(units), axis=-1)
        run = network.run(inputs, holds, state)
        state = run.last()
    return _predictions(trace.model, run.top, step - start)


def _holds_at(trace: Trace, steps: slice) -> dict[int, dict[str, Held]]:
    return holds_of(trace.padded, lambda held: Held(held.where[steps], held.value[steps]))


def _patch(source: Array, tokens: Array, units: Array, earlier: Held | None) -> Held:
    """Hold unit `units[k]` of column k at its `source` values, over an `earlier` hold.

    `tokens` says which row of `source` goes with each step. Padding has none.
    """
    shape = len(tokens), source.shape[1], len(units)
    held = Held(np.zeros(shape, bool), np.zeros(shape))
    if earlier:
        held.where[:], held.value[:] = earlier
    steps = np.flatnonzero((tokens >= 0) & (tokens < len(source)))[:, None]
    patched = steps, units, np.arange(len(units))
    held.where[patched], held.value[patched] = True, source[tokens[steps], units]
    return held


def _predictions(model: Model, top: Array, step: int) -> Array:
    """One row for each column of top hidden states."""
    head = model.precise.head
    return model.unscaled(head(top, step).T) if head else top[step].T
