"""The gradient of one loss at every earlier step, however small or large it becomes.

The backward pass is linear in the gradient. So it can run on a rescaled copy, window by
window, while the power of two that was taken out is carried beside it.
"""

from dataclasses import dataclass

import numpy as np

from lstmsim.nn import stack, through_time
from lstmsim.nn.stack import NetworkGradient, NetworkRun, in_text_order
from lstmsim.nn.through_time import LayerGradient, LayerRun
from lstmsim.support.arrays import Array
from lstmsim.support.extended_range import LARGEST, NOTHING, SMALLEST, Scaled

LONGEST_WINDOW = 256
# A mantissa with at least this norm leaves nearly all of float64's range below it.
ROOMY = 1e-10


class LayerFlow(LayerGradient[Scaled]):
    """Its gradients are (steps, features, batch), in the layer's reading order."""

    def part(self, steps: slice) -> "LayerFlow":
        above, d_a, d_x = (each[steps] for each in (self.above, self.preactivations, self.inputs))
        states = {name: gradient[steps] for name, gradient in self.states.items()}
        return LayerFlow(self.run.part(steps), above, states, d_a, d_x, self.start)

    def log10(self, state: str) -> Array:
        """The size of the gradient by a state, (steps, batch), in the order of the text."""
        return in_text_order(self.run.layer, self.states[state].log10_norm())

    def log10_direct(self, step: int) -> Array:
        """The memory's gradient at `step` (from 0), carried back by the memory gate alone."""
        layer = self.run.layer
        last = len(self.run) - 1 - step if layer.reverse else step
        start = self.states[layer.memory][last]
        gates = getattr(self.run.now(), str(layer.memory_gate))[last:0:-1]
        if held := self.run.holds.get(layer.memory):
            gates = np.where(held.where[last:0:-1], 0, gates)
        with np.errstate(divide="ignore"):
            first = np.log10(np.abs(start.mantissa)) + start.exponent * np.log10(2)
            units = np.cumsum(np.concatenate((first[None], np.log10(gates))), axis=0)[::-1]
            peak = units.max(axis=1)
            # A unit far below the peak adds nothing, and its exp would underflow, which is slow.
            squares = np.exp(np.log(100) * np.maximum(units - np.nan_to_num(peak)[:, None], -20))
            sizes = peak + np.log10(squares.sum(axis=1)) / 2
        unreached = np.full((len(self.run) - 1 - last, sizes.shape[1]), -np.inf)
        return in_text_order(layer, np.concatenate((sizes, unreached)))


@dataclass(frozen=True, eq=False)
class Flow(NetworkGradient[Scaled]):
    layers: tuple[LayerFlow, ...]

    def part(self, first: int, stop: int) -> "Flow":
        """What reaches some steps of the text."""
        layers = tuple(each.part(each.run.own_steps(first, stop)) for each in self.layers)
        inputs, *levels = (each[first:stop] for each in (self.inputs, *self.level_inputs))
        return Flow(self.run.part(first, stop), layers, tuple(levels), inputs)


def flow(run: NetworkRun, d_top: Array) -> Flow:
    """Carry the gradient by `run.top` back to every step of every layer."""
    above = Scaled(d_top, np.zeros((len(d_top), 1, d_top.shape[-1]), np.int32))
    return Flow(**vars(stack.backward(run, above, _in_windows)))


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def _in_windows(run: LayerRun, above: Scaled) -> LayerFlow:
    """`through_time.backward`. A window in which the gradient leaves its range is halved."""
    names, above = run.layer.states, Scaled.of(above.mantissa, above.exponent)
    exponents = np.empty_like(above.exponent)
    d_a, d_x = np.empty(run.record.preactivations[1:].shape), np.empty(run.inputs.shape)
    d_states = {name: np.empty(above.mantissa.shape) for name in names}
    later = Scaled.of(np.zeros((len(names) * run.layer.units, run.inputs.shape[-1])))
    stop, steps = len(run), LONGEST_WINDOW
    while stop:
        window = slice(stop - (steps := min(steps, stop)), stop)
        exponent = np.maximum(later.exponent, above.exponent[window].max(axis=0))
        arriving = tuple(np.split(later.at(exponent), len(names)))
        found = through_time.backward(run.part(window), above[window].at(exponent), arriving)
        used = _range_used(found, exponent)
        if steps > 1 and not used < 1:
            steps //= 2
            continue
        exponents[window], d_a[window], d_x[window] = exponent, found.preactivations, found.inputs
        for name in names:
            d_states[name][window] = found.states[name]
        later, stop = Scaled.of(np.concatenate(found.start), exponent), window.start
        if used < 0.4:
            steps = min(2 * steps, LONGEST_WINDOW)
    states = {name: Scaled(d_states[name], exponents) for name in names}
    start = tuple(Scaled(each, later.exponent) for each in np.split(later.mantissa, len(names)))
    return LayerFlow(run, above, states, Scaled(d_a, exponents), Scaled.of(d_x, exponents), start)


def _range_used(found: LayerGradient[Array], exponent: Array) -> float:
    """How far a window's gradient moved from 1, as a share of how far it safely can."""
    ends = zip(found.start, found.states.values(), strict=True)
    every_step = np.array([np.concatenate((start[None], steps)) for start, steps in ends])
    states, d_a = (np.square(each).sum(axis=-2) for each in (every_step, found.preactivations))
    sizes = np.log(states.sum(axis=0)) / 2
    # Behind a shut gate, one part is far smaller than the whole, and needs the room below it.
    faintest = np.minimum(states.min(axis=(0, 1)), d_a.min(axis=0))
    lowest = np.log(np.where(faintest < SMALLEST**2, ROOMY, SMALLEST))
    used = np.maximum(sizes / lowest, sizes / np.log(LARGEST))
    return float(used.max(initial=0, where=exponent != NOTHING))
