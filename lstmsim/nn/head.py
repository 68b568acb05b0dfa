"""The head: everything between the top recurrent layer and the model's answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from lstmsim.nn import operations
from lstmsim.nn.activations import ACTIVATIONS, ActivationName, log_softmax
from lstmsim.nn.attention import Attention
from lstmsim.nn.operations import Chain, Dense, FinalStates, Operation, Parameters
from lstmsim.support.arrays import Array

OutputActivation = ActivationName | Literal["softmax"]

EVERY_STEP = slice(None)


@dataclass(frozen=True, eq=False)
class Head:
    """logits = after(weight · before(top) + bias), and output = activation(logits).

    `top` is the top level's hidden states, (steps, features, batch), from the first step on.
    A head that pools answers at step t from steps 1 to t. Any other reads step t alone, so it
    can also be given any stretch of steps, or one step's (features, batch).
    """

    weight: Array
    bias: Array
    activation: OutputActivation = "linear"
    before: tuple[Operation, ...] = ()
    after: tuple[Operation, ...] = ()

    @cached_property
    def chain(self) -> Chain:
        return {
            **operations.numbered("head", self.before),
            "head": Dense(self.weight, self.bias),
            **operations.numbered("head", self.after, len(self.before) + 1),
        }

    @property
    def outputs(self) -> int:
        return int(self.weight.shape[-2])

    @property
    def pools(self) -> bool:
        """Whether its answer at one step needs the top states of other steps."""
        return bool(self.halves[0])

    @cached_property
    def final_states(self) -> bool:
        """Whether it reads where each direction ended, and so answers only at the last step."""
        return any(isinstance(operation, FinalStates) for operation in self.before)

    @cached_property
    def attention(self) -> Attention | None:
        """Where there is one, it reads the top states."""
        return next((each for each in self.before[:1] if isinstance(each, Attention)), None)

    def logits(self, top: Array, steps: int | slice = EVERY_STEP) -> Array:
        """(steps, outputs, batch), or (outputs, batch) for one step."""
        return self.logits_from(self.pooled(top)[steps])

    def __call__(self, top: Array, steps: int | slice = EVERY_STEP) -> Array:
        return self.activate(self.logits(top, steps))

    def backward(
        self, top: Array, steps: int | slice, d_logits: Array, gradients: Parameters | None = None
    ) -> Array:
        """The gradient by `top`, from that by `logits(top, steps)`.

        Those by the head's own weights go into `gradients`, if it is given.
        """
        if not isinstance(steps, slice):
            steps, d_logits = slice(steps, steps + 1 or None), d_logits[None]
        (pooling, rest), pooled = self.halves, self.pooled(top)
        d_pooled = np.zeros(pooled.shape, d_logits.dtype)
        d_pooled[steps] = operations.backward(rest, pooled[steps], d_logits, gradients)
        return operations.backward(pooling, top, d_pooled, gradients)

    def pooled(self, top: Array) -> Array:
        """The first half of `logits`: the chain as far as it looks across steps."""
        assert top.ndim == 3 or not self.pools, "a head that pools needs every step"
        return operations.forward(self.halves[0], top)

    def logits_from(self, pooled: Array) -> Array:
        """The second half, which treats each step on its own."""
        return operations.forward(self.halves[1], pooled)

    def activate(self, logits: Array) -> Array:
        if self.activation == "softmax":
            return np.exp(log_softmax(logits))
        with np.errstate(over="ignore"):
            return ACTIVATIONS[self.activation].apply(logits)

    def with_parameters(self, tensors: Mapping[str, Array]) -> "Head":
        chain, place = operations.with_parameters(self.chain, tensors), len(self.before)
        weight, bias = tensors["head.weight"], tensors["head.bias"]
        return replace(
            self, weight=weight, bias=bias, before=chain[:place], after=chain[place + 1 :]
        )

    @cached_property
    def halves(self) -> tuple[Chain, Chain]:
        """The chain as far as it looks across steps, and the rest."""
        named = list(self.chain.items())
        cut = max((i + 1 for i, (_, each) in enumerate(named) if each.over_time), default=0)
        return dict(named[:cut]), dict(named[cut:])
