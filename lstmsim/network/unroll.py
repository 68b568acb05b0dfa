"""One layer through time: the loops that apply a cell's step forward and backward."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from lstmsim.cells.base import Layer
from lstmsim.cells.declaration import Term
from lstmsim.support.arrays import Array, WatchedArray, aligned, column
from lstmsim.support.cancellation import pause

# Steps are taken in windows. A window's temporary arrays stay in the processor's cache, and its
# matrix products take a few milliseconds.
WINDOW_BYTES = 2**20
WINDOW_MULTIPLICATIONS = 2**25
LONGEST_WINDOW = 256
STEPS_BETWEEN_FLUSHES = 16
# NumPy copies slices with short rows into a buffer, which for ours costs more than it saves.
UNBUFFERED = 512
# The run of one sequence gets room for more steps, so that typing on copies nothing.
SPARE_STEPS = 512


class Held(NamedTuple):
    """Where a quantity is overridden, and by what. Both are (steps, units, batch or 1)."""

    where: Array
    value: Array


Holds = Mapping[str, Held]
States = dict[str, Array]
"""Each of a layer's states by name, as (units, batch or 1)."""


class Back(NamedTuple):
    """The gradient of the loss over a number of steps."""

    states: Array
    """By the states, (steps + 1, states, units, batch). Row 0 is before the first step."""
    preactivations: Array

    @staticmethod
    def empty(run: "LayerRun", steps: int, dtype: np.dtype[Any]) -> "Back":
        layer, (_, rows, batch) = run.layer, run.record.preactivations.shape
        shape = (steps + 1, len(layer.states), layer.units, batch)
        return Back(aligned(shape, dtype), aligned((steps, rows, batch), dtype))

    def part(self, start: int, stop: int) -> "Back":
        return Back(self.states[start : stop + 1], self.preactivations[start:stop])


@dataclass(frozen=True, eq=False)
class LayerRun:
    """Everything that a layer computed, in the order in which it read the sequence."""

    layer: Layer
    inputs: Array
    record: Any
    """The cell's step with a leading time axis. Row 0 is the state before the first step."""
    holds: Holds
    spare: list[Any] = field(default_factory=list)
    """The longer record that this one is the start of, until a continuation takes it."""

    def __len__(self) -> int:
        return len(self.inputs)

    def now(self, window: slice = slice(None)) -> Any:
        return self.record._make([values[1:][window] for values in self.record])

    def previous(self, window: slice = slice(None)) -> Any:
        return self.record._make([values[:-1][window] for values in self.record])

    def last(self) -> States:
        """Copies, so that they do not keep the whole run in memory."""
        return {name: getattr(self.record, name)[-1].copy() for name in self.layer.states}

    def operand(self, name: str, window: slice = slice(None)) -> Array:
        """A `Term`'s operand or gate, as (steps, features, batch)."""
        if name == "input":
            return self.inputs[window]
        values: Array = getattr(self.record, name.removeprefix("previous_"))
        return (values[:-1] if name.startswith("previous_") else values[1:])[window]

    def product_gradient(self, term: Term, window: slice, d_preactivations: Array) -> Array:
        """The gradient by a term's tensor × operand."""
        d_term = d_preactivations[:, self.layer.rows(*term.blocks)]
        return d_term * self.operand(term.gate, window) if term.gate else d_term

    def until(self, steps: int) -> "LayerRun":
        return self.part(slice(0, steps))

    def own_steps(self, first: int, stop: int) -> slice:
        """Some steps of the text, as this layer counts them."""
        return (
            slice(len(self) - stop, len(self) - first) if self.layer.reverse else slice(first, stop)
        )

    def part(self, steps: slice) -> "LayerRun":
        record = self.record._make(values[steps.start : steps.stop + 1] for values in self.record)
        holds = {name: Held(*(each[steps] for each in held)) for name, held in self.holds.items()}
        return LayerRun(self.layer, self.inputs[steps], record, holds)

    @np.errstate(over="ignore")  # on leaving, it restores the buffer's size too
    def derivatives(self, window: slice) -> Any:
        """The cell's partial derivatives at a window of steps. A held value passes nothing back."""
        np.setbufsize(UNBUFFERED)
        layer, now = self.layer, self.now(window)
        held = {name: hold.where[window] for name, hold in self.holds.items()}
        slopes = {}
        for block in layer.blocks:
            preactivation = now.preactivations[:, layer.rows(block)]
            slope = layer.activation_of(block).slope_at(preactivation, getattr(now, block))
            slopes[block] = np.where(held.pop(block), 0, slope) if block in held else slope
        local = layer.derivatives(now, self.previous(window), slopes)
        for name, where in held.items():
            own = [each for each in local._fields if each.startswith(f"d{name[0]}_")]
            local = local._replace(**{f: np.where(where, 0, getattr(local, f)) for f in own})
        return local

    @cached_property
    def window_size(self) -> int:
        step = self.record.preactivations[0]
        values = min(WINDOW_BYTES // step.itemsize, WINDOW_MULTIPLICATIONS // self.layer.units)
        return max(1, min(values // int(step.size), LONGEST_WINDOW))

    def windows(self) -> list[slice]:
        starts = range(0, len(self), self.window_size)
        return [slice(start, min(start + self.window_size, len(self))) for start in starts]


def forward(layer: Layer, inputs: Array, holds: Holds, start: States | None = None) -> LayerRun:
    """Run `layer` over (steps, features, batch), from `start` or else its own start state."""
    start = start or {name: column(np.array(values)) for name, values in layer.start.items()}
    rows, batch = len(inputs) + 1, inputs.shape[-1]
    room = _empty_record(layer, rows + min(rows // 4, SPARE_STEPS) * (batch == 1), batch)
    for name, values in room._asdict().items():
        values[0] = start.get(name, 0)
    run = _run_in(room, layer, inputs, holds)
    _fill(run)
    return run


def continued(earlier: LayerRun, inputs: Array, holds: Holds) -> LayerRun:
    """The run on `inputs`, whose first steps are `earlier`. Only the rest is computed."""
    if len(inputs) == len(earlier):
        return earlier
    run = _run_in(_room_after(earlier, len(inputs) + 1), earlier.layer, inputs, holds)
    _fill(run.part(slice(len(earlier), len(inputs))))
    return run


def _run_in(room: Any, layer: Layer, inputs: Array, holds: Holds) -> LayerRun:
    record = room._make([values[: len(inputs) + 1] for values in room])
    return LayerRun(layer, inputs, record, holds, [room])


def _room_after(earlier: LayerRun, rows: int) -> Any:
    """A record of at least `rows` rows that starts with `earlier`'s, which stay as they are."""
    with suppress(IndexError):  # pop gives the spare rows to one caller, whatever its thread
        if len((room := earlier.spare.pop()).hidden_state) >= rows:
            return room
    room = _empty_record(earlier.layer, rows + SPARE_STEPS, earlier.inputs.shape[-1])
    for values, known in zip(room, earlier.record, strict=True):
        values[: len(known)] = known
    return room


def _fill(run: LayerRun) -> None:
    """Compute every row of a record from its first."""
    layer, inputs, record, holds = run.layer, run.inputs, run.record, run.holds
    steps, step = _each_step(record), layer.forward
    previous = next(steps)
    with np.errstate(over="ignore", invalid="ignore"):
        for window in run.windows():
            pause()
            layer.project_inputs(inputs[window], record.preactivations[1:][window])
            for t, now in zip(range(window.start, window.stop), steps, strict=False):
                step(_holding(now, holds, t) if holds else now, previous)
                previous = now


def backward(run: LayerRun, window: slice, above: Array, back: Back, negligible: float = 0) -> None:
    """Walk back through a window of steps, and fill in `back`.

    Its last row of states arrives holding what the later steps hand back. `above` is the gradient
    that reaches the window's hidden states from the layer above or the loss. Every few steps,
    gradients below `negligible` are set to zero.
    """
    (states, preactivations), layer, step = back, run.layer, run.layer.backward
    local = run.derivatives(window)
    reached = set(np.flatnonzero((above != 0).any(axis=(1, 2))).tolist())
    blocks = (preactivations[::-1, layer.rows(block)] for block in layer.blocks)
    for t, derivatives, d_preactivations, (d_states, d_before) in zip(
        reversed(range(len(preactivations))),
        _each_step(local._make([values[::-1] for values in local])),
        zip(preactivations[::-1], *blocks, strict=True),
        pairwise(zip(*states[::-1].swapaxes(0, 1), strict=True)),
        strict=False,
    ):
        if t in reached:
            np.add(d_states[0], above[t], out=d_states[0])
        step(derivatives, d_states, d_preactivations, d_before)
        if negligible and t % STEPS_BETWEEN_FLUSHES == 0:
            states[t] *= np.abs(states[t]) >= negligible


def _each_step(record: Any) -> Iterator[Any]:
    """A named tuple of arrays over time, as one named tuple of views for each step."""
    return map(partial(tuple.__new__, type(record)), zip(*record, strict=True))


def _empty_record(layer: Layer, steps: int, batch: int) -> Any:
    """Room for many steps, in one piece, which the allocator can reuse for the next run."""
    views = layer.blocks if "gates" in layer.record._fields else ()
    shared = (*views, "gates") if layer.activates_in_place else views
    widths = {
        name: len(layer.blocks) if name in ("preactivations", "gates") else 1
        for name in layer.record._fields
        if name not in shared
    }
    shape = (sum(widths.values()), steps, layer.units, batch)
    memory, arrays = aligned(shape, layer.input_weights.dtype), {}
    for name, width in widths.items():
        arrays[name], memory = memory[:width].reshape(steps, -1, batch), memory[width:]
    if layer.activates_in_place:
        arrays["gates"] = arrays["preactivations"]
    return layer.record(**arrays, **{name: arrays["gates"][:, layer.rows(name)] for name in views})


def _holding(now: Any, holds: Holds, t: int) -> Any:
    """The step `now`, with its held values put back after each of the cell's assignments."""

    def hold() -> None:
        for name, held in holds.items():
            np.copyto(getattr(now, name), held.value[t], where=held.where[t])

    watched = [values.view(WatchedArray) for values in now]
    for values in watched:
        values.after_write = hold
    return now._make(watched)
