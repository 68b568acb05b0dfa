"""The gradient of one loss at every earlier step, however small or large it becomes.

The backward pass is linear in the gradient. So it can run on a rescaled copy, window by
window, while the power of two that was taken out is carried beside it.
"""

from dataclasses import dataclass

import numpy as np

from lstmsim import unroll
from lstmsim.arrays import Array, times
from lstmsim.network import NetworkRun, in_text_order
from lstmsim.pauses import pause
from lstmsim.scaled import NOTHING, Scaled
from lstmsim.unroll import LayerRun

# A window whose gradient leaves this range is halved and done again.
SMALLEST, LARGEST = 1e-120, 1e120


@dataclass(frozen=True, eq=False)
class LayerFlow:
    """Total derivatives of the loss, (steps, features, batch), in the layer's reading order."""

    run: LayerRun
    states: dict[str, Scaled]
    sums: Scaled
    above: Scaled
    """The part of the hidden state's gradient that comes from the layer above or the loss."""

    def inputs(self) -> Scaled:
        weights = self.run.layer.input_weights
        return Scaled.of(times(weights.mT, self.sums.mantissa), self.sums.exponent)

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
            peak = np.nan_to_num(units.max(axis=1), neginf=0)
            sizes = peak + np.log10(np.exp(np.log(100) * (units - peak[:, None])).sum(axis=1)) / 2
        unreached = np.full((len(self.run) - 1 - last, sizes.shape[1]), -np.inf)
        return in_text_order(layer, np.concatenate((sizes, unreached)))


@dataclass(frozen=True, eq=False)
class Flow:
    layers: tuple[LayerFlow, ...]
    inputs: Scaled
    """By the vectors that enter the bottom level, in the order of the text."""


def flow(run: NetworkRun, by_top: Array) -> Flow:
    """Carry the gradient by `run.top` back to every step of every layer."""
    layers: dict[int, LayerFlow] = {}
    above = Scaled.of(by_top)
    for level in reversed(list(run.network.numbered_levels())):
        below = []
        for index, share in zip(level, np.split(above.mantissa, len(level), axis=1), strict=True):
            order = slice(None, None, -1 if run.layers[index].layer.reverse else 1)
            layers[index] = _layer_flow(run.layers[index], Scaled.of(share, above.exponent)[order])
            below.append(layers[index].inputs()[order])
        above = sum(below[1:], below[0])
    return Flow(tuple(layers[index] for index in sorted(layers)), above)


def _layer_flow(run: LayerRun, above: Scaled) -> LayerFlow:
    names, (length, units, batch) = run.layer.states, above.mantissa.shape
    states = np.empty((length, len(names) * units, batch))
    sums = np.empty_like(run.record.sums[1:])
    exponents = np.empty_like(above.exponent)
    later = Scaled.of(np.zeros_like(states[0]))
    pending = run.windows()
    while pending:
        pause()
        window = pending.pop()
        exponent = np.maximum(later.exponent, above.exponent[window].max(axis=0))
        handed = later.at(exponent).reshape(len(names), units, batch)
        with np.errstate(over="ignore", invalid="ignore"):
            back = unroll.backward(run, window, above[window].at(exponent), handed)
        steps, earlier = len(back.sums), back.earlier.reshape(-1, batch)
        states[window] = back.states.reshape(steps, -1, batch)
        if steps > 1 and not _in_range(states[window], earlier, exponent):
            middle = window.start + steps // 2
            pending += [slice(window.start, middle), slice(middle, window.stop)]
            continue
        sums[window], exponents[window] = back.sums, exponent
        later = Scaled.of(earlier, exponent)
    parts = zip(names, np.split(states, len(names), axis=1), strict=True)
    by_state = {name: Scaled(part, exponents) for name, part in parts}
    return LayerFlow(run, by_state, Scaled(sums, exponents), above)


def _in_range(states: Array, earlier: Array, exponent: Array) -> bool:
    peaks = np.vstack((np.abs(states).max(axis=1), np.abs(earlier).max(axis=0)))
    return bool((((peaks > SMALLEST) & (peaks < LARGEST)) | (exponent == NOTHING)).all())
