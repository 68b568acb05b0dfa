"""One layer through time: a cell's step in a loop, forward and then backward."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from lstmsim.nn.cell import Arrays, Layer
from lstmsim.nn.holds import Held, Holds, hold_at
from lstmsim.support.arrays import Array, as_columns, column, times, without_denormals
from lstmsim.support.cancellation import pause
from lstmsim.support.extended_range import Scaled

States = dict[str, Array]
"""A layer's states by name, each (units, batch or 1)."""
Gradient = TypeVar("Gradient", Array, Scaled)
"""Plain numbers, or ones that can pass 1e±308, which the plots of long sequences need."""


@np.errstate(over="ignore", invalid="ignore")  # the caller checks that the run is finite
def forward(layer: Layer, inputs: Array, holds: Holds, start: States | None = None) -> "LayerRun":
    """Read `inputs` step by step, from `start` or else from the layer's own start state."""
    # W_x x + b needs no state, so it is computed for all steps at once.
    from_inputs = times(layer.input_weights, inputs)
    from_inputs += layer.bias

    run = LayerRun(layer, inputs, _empty_record(layer, inputs, start), holds)
    now = run.row(0)
    for t in range(len(inputs)):
        pause()
        now = layer.step(from_inputs[t], now, hold_at(holds, t))
        for every_step, value in zip(run.record, now, strict=True):
            every_step[t + 1] = value
    return run


@np.errstate(over="ignore", invalid="ignore")
def backward(run: "LayerRun", above: Array, later: Arrays = ()) -> "LayerGradient[Array]":
    """Backpropagation through time, from the gradient `above` that reaches each hidden state.

    `later` is what comes back to the last step's states, if the sequence goes on after it.
    """
    layer, slopes = run.layer, _slopes(run)
    d_states = {name: np.empty(above.shape, above.dtype) for name in layer.states}
    d_preactivations = np.empty_like(slopes)

    now, later = run.row(-1), later or tuple(np.zeros_like(above[0]) for _ in layer.states)
    for t in reversed(range(len(above))):
        pause()
        previous = run.row(t)
        # The hidden state goes both up and onward, so its gradient comes from both.
        arriving = (above[t] + later[0], *later[1:])
        back = layer.step_back(now, previous, slopes[t], arriving, hold_at(run.holds, t, cut=True))

        d_preactivations[t] = back.preactivations
        for every_step, gradient in zip(d_states.values(), back.states, strict=True):
            every_step[t] = gradient
        now, later = previous, back.previous
        if t % 16 == 0:
            later = without_denormals(later)

    d_inputs = times(layer.input_weights.mT, d_preactivations)
    return LayerGradient(run, above, d_states, d_preactivations, d_inputs, later)


def _slopes(run: "LayerRun") -> Array:
    """σ′(a) or tanh′(a) for each block at every step. Where a block is held, its slope is 0."""
    layer, now, slopes = run.layer, run.now(), []
    for block in layer.blocks:
        a = now.preactivations[:, layer.rows(block)]
        slope = layer.activation_of(block).slope(a, getattr(now, block))
        slopes.append(np.where(run.holds[block].where, 0, slope) if block in run.holds else slope)
    return np.concatenate(slopes, axis=1)


def _empty_record(layer: Layer, inputs: Array, start: States | None) -> Any:
    start = start or {name: column(np.array(values)) for name, values in layer.start.items()}
    record = {}
    for name in layer.step_type._fields:
        width = layer.units * (len(layer.blocks) if name == "preactivations" else 1)
        record[name] = np.empty((len(inputs) + 1, width, inputs.shape[-1]), inputs.dtype)
        record[name][0] = start.get(name, 0)
    return layer.step_type(**record)


@dataclass(frozen=True, eq=False)
class LayerRun:
    """Everything that a layer computed, in the order in which it read the sequence."""

    layer: Layer
    inputs: Array
    record: Any
    """The cell's step, with a row for each timestep. Row 0 is the state before the first."""
    holds: Holds

    def __len__(self) -> int:
        return len(self.inputs)

    def row(self, index: int | slice) -> Any:
        return self.record._make([values[index] for values in self.record])

    def now(self) -> Any:
        return self.row(slice(1, None))

    def last(self) -> States:
        """The states at the end: copies, so that they do not keep the whole run in memory."""
        return {name: getattr(self.record, name)[-1].copy() for name in self.layer.states}

    def own_steps(self, first: int, stop: int) -> slice:
        """Some steps of the text, as this layer counts them."""
        count = len(self)
        return slice(count - stop, count - first) if self.layer.reverse else slice(first, stop)

    def part(self, steps: slice) -> "LayerRun":
        holds = {name: Held(*(each[steps] for each in held)) for name, held in self.holds.items()}
        record = self.row(slice(steps.start, steps.stop + 1))
        return LayerRun(self.layer, self.inputs[steps], record, holds)


@dataclass(frozen=True, eq=False)
class LayerGradient(Generic[Gradient]):
    """The gradient of the loss with respect to what a layer computed and read, at every step."""

    run: LayerRun
    above: Gradient
    """What reached each hidden state from the layer above, or from the loss."""
    states: dict[str, Gradient]
    preactivations: Gradient
    inputs: Gradient
    start: tuple[Gradient, ...]
    """With respect to the states before the first step."""

    def weights(self) -> dict[str, Array]:
        """With respect to each tensor. All steps use the same weights, so their terms add up."""
        run, d_a = self.run, as_columns(np.asarray(self.preactivations))
        return run.layer.weight_gradients(run.inputs, run.now(), run.row(slice(-1)), d_a)
