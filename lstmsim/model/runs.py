"""Checking a run, and going on from an earlier one, so that typing computes only the new steps."""

import math
from collections.abc import Callable, Mapping
from weakref import WeakKeyDictionary

import numpy as np

from lstmsim.model.trace import Trace
from lstmsim.nn import operations, through_time
from lstmsim.nn.cell import Layer
from lstmsim.nn.head import Head
from lstmsim.nn.holds import Held, Holds
from lstmsim.nn.stack import Network, NetworkRun, in_text_order
from lstmsim.nn.through_time import LayerRun, States
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr

LARGEST_OUTPUT = 1e300
"""It leaves room for the sums and differences of outputs."""
_gains = WeakKeyDictionary[Head, float]()
"""At most how many times larger than the top states a head's output is. It spares most runs the
cost of computing every output only to see that none overflows."""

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


@np.errstate(over="ignore", invalid="ignore")
def checked(trace: Trace, first: int) -> Trace:
    """The trace, unless a value in it overflows. The steps before `first` are known to fit."""
    run, head = trace.padded, trace.padded.network.head
    if (finite := int(finite_steps(run, first)[0])) < len(run):
        problem = phrase("The forward pass overflows at step {step}: its values pass 1e308.")
        raise InputError(tr(problem, step=min(max(finite + 1 - trace.first, 1), len(trace))))
    if head and head not in _gains:
        scale = trace.model.unscaled(np.ones(head.outputs))
        tensors = (*operations.parameters(head.chain).values(), scale)
        _gains[head] = math.prod(2 + float(np.abs(each).sum()) for each in tensors)
    if head and np.abs(run.top[first:]).max(initial=1) * _gains[head] > LARGEST_OUTPUT:
        outputs, logits = np.asarray(trace.outputs()), trace.logits(slice(None))[..., 0]
        fits = (np.abs(logits) < LARGEST_OUTPUT) & ~(np.abs(outputs) >= LARGEST_OUTPUT)
        if not fits.all():
            problem = phrase("The output layer overflows at step {step}: its values pass 1e300.")
            raise InputError(tr(problem, step=fits.all(axis=1).argmin() + 1))
    return trace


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
