"""The gradient of one loss at every earlier step, however small or large it becomes.

The backward pass is linear in the gradient. So it can run on a rescaled copy, window by
window, while the power of two that was taken out is carried beside it.
"""

from dataclasses import dataclass

import numpy as np

from lstmsim.network import unroll
from lstmsim.network.extended_range import LARGEST, NOTHING, SMALLEST, Scaled
from lstmsim.network.network import NetworkRun, in_text_order
from lstmsim.network.unroll import Back, LayerRun
from lstmsim.support.arrays import Array, squared_norms, times
from lstmsim.support.cancellation import pause

# A mantissa with at least this norm leaves nearly all of float64's range below it.
ROOMY = 1e-10


@dataclass(frozen=True, eq=False)
class LayerFlow:
    """Total derivatives of the loss, (steps, features, batch), in the layer's reading order."""

    run: LayerRun
    states: dict[str, Scaled]
    preactivations: Scaled
    above: Scaled
    """The part of the hidden state's gradient that comes from the layer above or the loss."""

    def part(self, steps: slice) -> "LayerFlow":
        states = {name: gradient[steps] for name, gradient in self.states.items()}
        return LayerFlow(
            self.run.part(steps), states, self.preactivations[steps], self.above[steps]
        )

    def inputs(self) -> Scaled:
        weights, d = self.run.layer.input_weights, self.preactivations
        return Scaled.of(times(weights.mT, d.mantissa), d.exponent)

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
class Flow:
    layers: tuple[LayerFlow, ...]
    inputs: Scaled
    """By the vectors that enter the bottom level, in the order of the text."""

    def part(self, first: int, stop: int) -> "Flow":
        """What reaches some steps of the text."""
        layers = tuple(each.part(each.run.own_steps(first, stop)) for each in self.layers)
        return Flow(layers, self.inputs[first:stop])


def flow(run: NetworkRun, d_top: Array) -> Flow:
    """Carry the gradient by `run.top` back to every step of every layer."""
    layers: dict[int, LayerFlow] = {}
    above = Scaled(d_top, np.zeros((len(d_top), 1, d_top.shape[-1]), np.int32))
    for depth, level in reversed(list(enumerate(run.network.numbered_levels()))):
        below = []
        for index, share in zip(level, np.split(above.mantissa, len(level), axis=1), strict=True):
            order = slice(None, None, -1 if run.layers[index].layer.reverse else 1)
            layers[index] = _layer_flow(run.layers[index], Scaled.of(share, above.exponent)[order])
            below.append(layers[index].inputs()[order])
        d_inputs = sum(below[1:], below[0])
        above = Scaled(run.back_below(depth, d_inputs.mantissa), d_inputs.exponent)
    return Flow(tuple(layers[index] for index in sorted(layers)), above)


def _layer_flow(run: LayerRun, above: Scaled) -> LayerFlow:
    names, (length, units, batch) = run.layer.states, above.mantissa.shape
    whole = Back.empty(run, length, np.dtype(np.float64))
    exponents = np.empty_like(above.exponent)
    later = Scaled.of(np.zeros((len(names) * units, batch)))
    stop, steps = length, run.window_size
    while stop:
        pause()
        steps = min(steps, stop)
        window = slice(stop - steps, stop)
        exponent = np.maximum(later.exponent, above.exponent[window].max(axis=0))
        back = whole.part(window.start, window.stop)
        back.states[-1] = later.at(exponent).reshape(len(names), units, batch)
        with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
            unroll.backward(run, window, above[window].at(exponent), back)
            used = _range_used(back, exponent)
        if steps > 1 and not used < 1:
            steps //= 2
            continue
        exponents[window] = exponent
        later = Scaled.of(back.states[0].reshape(-1, batch), exponent)
        stop -= steps
        if used < 0.4:
            steps = min(2 * steps, run.window_size)
    states = {name: Scaled(whole.states[1:, k], exponents) for k, name in enumerate(names)}
    return LayerFlow(run, states, Scaled(whole.preactivations, exponents), above)


def _range_used(back: Back, exponent: Array) -> float:
    """How far a window's gradient moved from 1, as a share of how far it safely can."""
    states, preactivations = squared_norms(back.states), squared_norms(back.preactivations)
    sizes = np.log(states.sum(axis=1)) / 2
    # Behind a shut gate, one part is far smaller than the whole, and needs the room below it.
    faintest = np.minimum(states.min(axis=(0, 1)), preactivations.min(axis=0))
    lowest = np.log(np.where(faintest < SMALLEST**2, ROOMY, SMALLEST))
    used = np.maximum(sizes / lowest, sizes / np.log(LARGEST))
    return float(used.max(initial=0, where=exponent != NOTHING))
