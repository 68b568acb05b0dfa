"""Comparing runs, and going on from an earlier one, so that typing computes only the new steps."""

from collections.abc import Callable, Mapping
from weakref import WeakKeyDictionary

import numpy as np

from lstmsim.nn import through_time
from lstmsim.nn.cell import Layer
from lstmsim.nn.holds import Held, Holds
from lstmsim.nn.stack import Network, NetworkRun, in_text_order
from lstmsim.nn.through_time import LayerRun, States
from lstmsim.support.arrays import Array

SPARE_STEPS = 512
_rooms = WeakKeyDictionary[LayerRun, list[Array]]()
"""The longer arrays that a run's record is the start of, until a continuation takes them."""


def holds_of(
    run: NetworkRun, change: Callable[[Held], Held] = lambda held: held
) -> dict[int, dict[str, Held]]:
    """Its what-if holds as `Network.run` takes them, each passed through `change`."""
    return {
        index: {
            name: change(Held(*(in_text_order(own.layer, part) for part in held)))
            for name, held in own.holds.items()
        }
        for index, own in enumerate(run.layers)
    }


def finite_steps(run: NetworkRun, first: int = 0) -> Array:
    """For each column of the batch, how many steps pass before a value overflows.

    The steps before `first` are known to be finite.
    """
    finite = np.ones(run.top[first:, 0].shape, bool)
    for own in run.layers:
        for name in ("preactivations", *own.layer.states):
            values = in_text_order(own.layer, getattr(own.record, name)[1:])
            finite &= np.isfinite(values[first:]).all(axis=1)
    steps: Array = first + np.logical_and.accumulate(finite).sum(axis=0)
    return steps


def shared_steps(
    run: NetworkRun, network: Network, inputs: Array, holds: Mapping[int, Holds]
) -> int:
    """How many of its first steps a run with these arguments would repeat."""
    if network is not run.network or network.reads_ahead:
        return 0
    pairs = [(run.inputs, inputs)]
    for index, own in enumerate(run.layers):
        if own.holds.keys() != (others := holds.get(index, {})).keys():
            return 0
        for name, held in others.items():
            pairs += zip(own.holds[name], held, strict=True)
    steps = min(len(run), len(inputs))
    for ours, theirs in pairs:
        if (differs := np.flatnonzero((ours[:steps] != theirs[:steps]).any(axis=1))).size:
            steps = int(differs[0])
    return steps


def continued(known: NetworkRun, inputs: Array, holds: Mapping[int, Holds]) -> NetworkRun:
    """The run on `inputs`, whose first steps are `known`. Only the rest is computed."""
    earlier, first = iter(known.layers), len(known)

    def forward(layer: Layer, x: Array, held: Holds, _: States | None) -> LayerRun:
        before = next(earlier)
        if len(x) == first:
            return before
        later = {name: Held(*(part[first:] for part in held[name])) for name in held}
        rest = through_time.forward(layer, x[first:], later, before.last())
        room = _room_after(before, len(x) + 1)
        for values, new in zip(room, rest.now(), strict=True):
            values[first + 1 : len(x) + 1] = new
        record = layer.step_type._make(values[: len(x) + 1] for values in room)
        _rooms[whole := LayerRun(layer, x, record, held)] = room
        return whole

    return known.network.run(inputs, holds, forward=forward)


def _room_after(before: LayerRun, rows: int) -> list[Array]:
    """Arrays of at least `rows` rows that start with `before`'s, which stay as they are."""
    room = _rooms.pop(before, None)  # pop gives them to one caller, whatever its thread
    if room is None or len(room[0]) < rows:
        room = [np.empty((rows + SPARE_STEPS, *known.shape[1:])) for known in before.record]
        for values, known in zip(room, before.record, strict=True):
            values[: len(known)] = known
    return room
