"""One layer through time: the loops that apply a cell's step forward and backward."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import starmap
from typing import Any, NamedTuple

import numpy as np

from lstmsim.arrays import Array
from lstmsim.cells.base import Back, Layer
from lstmsim.pauses import pause

# Steps are taken in windows of about this many values, which stay in the processor's cache.
WINDOW_VALUES = 2**15
LONGEST_WINDOW = 128


class Held(NamedTuple):
    """Where a quantity is overridden, and by what. Both are (steps, units, batch or 1)."""

    where: Array
    value: Array


Holds = Mapping[str, Held]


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
        return self.record._make(values[1:][window] for values in self.record)

    def previous(self, window: slice = slice(None)) -> Any:
        return self.record._make(values[:-1][window] for values in self.record)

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

        return self.layer.slopes(self.now(window), self.previous(window), free)

    def windows(self) -> list[slice]:
        size = int(np.clip(WINDOW_VALUES // self.record.sums[0].size, 1, LONGEST_WINDOW))
        return [slice(start, min(start + size, len(self))) for start in range(0, len(self), size)]


def forward(layer: Layer, inputs: Array, holds: Holds, start: Any = None) -> LayerRun:
    """Run `layer` over (steps, features, batch), from zeros or from the step `start`."""
    step = layer.blank(inputs.shape[-1]) if start is None else start
    record = step._make(np.empty((len(inputs) + 1, *value.shape), value.dtype) for value in step)
    for values, value in zip(record, step, strict=True):
        values[0] = value
    run = LayerRun(layer, inputs, record, holds)
    with np.errstate(over="ignore", invalid="ignore"):
        for window in run.windows():
            pause()
            steps = []
            for t, drive in enumerate(layer.drive(inputs[window]), window.start):
                step = layer.step(drive, step, partial(_hold, holds, t) if holds else _unchanged)
                steps.append(step)
            for values, computed in zip(run.now(window), zip(*steps, strict=True), strict=True):
                np.concatenate(computed, out=values.reshape(-1, values.shape[-1]))
    return run


def backward(run: LayerRun, window: slice, above: Array, later: tuple[Array, ...]) -> list[Back]:
    """Walk back through a window of steps, and return their gradients in reading order.

    `above` is the gradient that reaches the window's hidden states from the layer above or
    the loss; `later` is what the step after the window hands back.
    """
    slopes = run.slopes(window)
    each_step = starmap(type(slopes), zip(*(values[::-1] for values in slopes), strict=True))
    step_back = run.layer.step_back
    steps = []
    for slope, from_above in zip(each_step, above[::-1], strict=True):
        back = step_back(slope, (later[0] + from_above, *later[1:]))
        later = back.earlier
        steps.append(back)
    return steps[::-1]


def _unchanged(name: str, value: Array) -> Array:
    return value


def _hold(holds: Holds, t: int, name: str, value: Array) -> Array:
    held = holds.get(name)
    return value if held is None else np.where(held.where[t], held.value[t], value)
