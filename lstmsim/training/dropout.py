"""Dropout: in training, a random share of the numbers that pass upwards is set to zero."""

from dataclasses import dataclass, replace

import numpy as np

from lstmsim.nn.operations import Chain, Operation
from lstmsim.nn.stack import Network
from lstmsim.support.arrays import Array


@dataclass(frozen=True, eq=False)
class Mask(Operation):
    """y = factors ⊙ x"""

    factors: Array

    def forward(self, x: Array) -> Array:
        y: Array = self.factors * x
        return y

    def backward(self, x: Array, d_output: Array) -> Array:
        return self.forward(d_output)


@dataclass(frozen=True)
class Dropout:
    share: float = 0.0
    seed: tuple[int, ...] = ()

    def on(self, network: Network, steps: slice, batch: int) -> tuple[Network, Chain]:
        """The network with masks on its embedding and between its levels, and a mask for its top.

        The state that a layer hands to its own next step is never dropped: it is the memory.
        """
        if not self.share:
            return network, {}
        rng = np.random.default_rng([*self.seed, steps.start])

        def mask(width: int) -> Mask:
            kept = rng.random((steps.stop - steps.start, width, batch), np.float32) >= self.share
            return Mask(kept / np.float32(1 - self.share))  # so that the mean stays the same

        between = dict(network.between)
        for depth, level in enumerate(network.levels):
            if depth or network.embedding is not None:
                between[depth] = (*between.get(depth, ()), mask(level[0].inputs))
        top = mask(sum(layer.units for layer in network.levels[-1]))
        return replace(network, between=between), {"dropout": top}


NO_DROPOUT = Dropout()
