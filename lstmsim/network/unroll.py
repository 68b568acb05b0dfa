"""One layer through time: the loops that apply a cell's step forward and backward."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from lstmsim.cells.base import Layer
from lstmsim.support.arrays import Array, aligned
from lstmsim.support.cancellation import pause

# Steps are taken in windows. A window's temporary arrays stay in the processor's cache, and its
# matrix products take a few milliseconds.
WINDOW_VALUES = 2**17
WINDOW_MULTIPLICATIONS = 2**25
LONGEST_WINDOW = 256
STEPS_BETWEEN_FLUSHES = 16
# NumPy copies slices with short rows into a buffer, which for ours costs more than it saves.
UNBUFFERED = 512


class Held(NamedTuple):
    """Where a quantity is overridden, and by what. Both are (steps, units, batch or 1)."""

    where: Array
    value: Array


Holds = Mapping[str, Held]


class Back(NamedTuple):
    """The gradient of the loss over a number of steps."""

    states: Array
    """By the states, (steps + 1, states, units, batch). Row 0 is before the first step."""
    sums: Array
    """By the weighted sums."""

    @staticmethod
    def empty(run: "LayerRun", steps: int, dtype: np.dtype[Any]) -> "Back":
        layer, sums = run.layer, run.record.sums
        shape = (steps + 1, len(layer.states), layer.units, sums.shape[-1])
        return Back(aligned(shape, dtype), aligned((steps, *sums.shape[1:]), dtype))

    def part(self, start: int, stop: int) -> "Back":
        return Back(self.states[start : stop + 1], self.sums[start:stop])


@dataclass(frozen=True, eq=False)
class LayerRun:
    """Everything that a layer computed, in the order in which it read the sequence."""

    layer: Layer
    inputs: Array
    record: Any
    """The cell's step with a leading time axis. Row 0 is the state before the first step."""
    holds: Holds

    def __len__(self) -> int:
        return len(self.inputs)

    def now(self, window: slice = slice(None)) -> Any:
        return self.record._make([values[1:][window] for values in self.record])

    def previous(self, window: slice = slice(None)) -> Any:
        return self.record._make([values[:-1][window] for values in self.record])

    def last(self) -> Any:
        return self.record._make(values[-1] for values in self.record)

    def until(self, steps: int) -> "LayerRun":
        record = self.record._make(values[: steps + 1] for values in self.record)
        return replace(self, inputs=self.inputs[:steps], record=record)

    def slopes(self, window: slice) -> Any:
        """The cell's local derivatives at a window of steps."""

        def free(name: str, slope: Array) -> Array:
            held = self.holds.get(name)
            return slope if held is None else np.where(held.where[window], 0, slope)

        with np.errstate(over="ignore"):  # on leaving, it restores the buffer's size too
            np.setbufsize(UNBUFFERED)
            return self.layer.slopes(self.now(window), self.previous(window), free)

    @cached_property
    def window_size(self) -> int:
        values = min(WINDOW_VALUES, WINDOW_MULTIPLICATIONS // self.layer.units)
        return max(1, min(values // int(self.record.sums[0].size), LONGEST_WINDOW))

    def windows(self) -> list[slice]:
        starts = range(0, len(self), self.window_size)
        return [slice(start, min(start + self.window_size, len(self))) for start in starts]


def forward(layer: Layer, inputs: Array, holds: Holds, start: Any = None) -> LayerRun:
    """Run `layer` over (steps, features, batch), from zeros or from the step `start`."""
    record = layer.empty_record(len(inputs) + 1, inputs.shape[-1])
    for index, values in enumerate(record):
        values[0] = 0 if start is None else start[index]
    run = LayerRun(layer, inputs, record, holds)
    steps, step = _each_step(record), layer.step
    previous = next(steps)
    with np.errstate(over="ignore", invalid="ignore"):
        for window in run.windows():
            pause()
            layer.drive(inputs[window], record.sums[1:][window])
            for t, now in zip(range(window.start, window.stop), steps, strict=False):
                step(now, previous, partial(_hold, holds, t, now) if holds else _hold_nothing)
                previous = now
    return run


def backward(run: LayerRun, window: slice, above: Array, back: Back, negligible: float = 0) -> None:
    """Walk back through a window of steps, and fill in `back`.

    Its last row of states arrives holding what the later steps hand back. `above` is the gradient
    that reaches the window's hidden states from the layer above or the loss. Every few steps,
    gradients below `negligible` are set to zero.
    """
    (states, sums), step_back = back, run.layer.step_back
    slopes = run.slopes(window)
    reached = set(np.flatnonzero((above != 0).any(axis=(1, 2))).tolist())
    each_slopes = _each_step(slopes._make([values[::-1] for values in slopes]))
    each_states = pairwise(zip(*states[::-1].swapaxes(0, 1), strict=True))
    for t, slope, by_sums, (by_states, earlier) in zip(
        reversed(range(len(sums))), each_slopes, sums[::-1], each_states, strict=False
    ):
        if t in reached:
            np.add(by_states[0], above[t], out=by_states[0])
        step_back(slope, by_states, by_sums, earlier)
        if negligible and t % STEPS_BETWEEN_FLUSHES == 0:
            states[t] *= np.abs(states[t]) >= negligible


def _each_step(record: Any) -> Iterator[Any]:
    """A named tuple of arrays over time, as one named tuple of views for each step."""
    return map(partial(tuple.__new__, type(record)), zip(*record, strict=True))


def _hold(holds: Holds, t: int, now: Any, *names: str) -> None:
    for name in names:
        if held := holds.get(name):
            np.copyto(getattr(now, name), held.value[t], where=held.where[t])


def _hold_nothing(*names: str) -> None:
    pass
