"""Backpropagation through a whole sequence, and one step of gradient descent.

L is the sum of the losses at all steps whose right answer is known. If none is, L is what
`target_at` puts in a loss's place at one step, and there is no update.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lstmsim.cells import described
from lstmsim.model.flow import Flow, flow
from lstmsim.model.losses import (
    Target,
    known_target,
    last_loss_step,
    last_target_step,
    output_loss,
    target_at,
)
from lstmsim.model.model import Model
from lstmsim.model.runs import holds_of
from lstmsim.model.trace import Trace
from lstmsim.nn.operations import Parameters
from lstmsim.nn.stack import tensor_names
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr


@dataclass(frozen=True, eq=False)
class BackwardPass:
    """Each part is computed when it is first asked for."""

    trace: Trace

    @cached_property
    def stand_in(self) -> Target | None:
        """What is differentiated, if no step has a target."""
        if last_target_step(self.trace) is not None:
            return None
        return target_at(self.trace, last_loss_step(self.trace))

    def target(self, step: int) -> Target | None:
        if self.stand_in:
            return self.stand_in if step == last_loss_step(self.trace) else None
        return known_target(self.trace, step)

    @property
    def losses(self) -> dict[int, float]:
        """By step, from 0."""
        return self._at_the_output[0]

    @cached_property
    def loss(self) -> float:
        return sum(self.losses.values())

    @property
    def d_logits(self) -> Array:
        """(steps of `trace.padded`, outputs, 1)"""
        return self._at_the_output[1]

    @cached_property
    def flow(self) -> Flow:
        """The gradient by every state, preactivation and input."""
        return self.padded_flow.part(self.trace.first, self.trace.first + len(self.trace))

    @cached_property
    def padded_flow(self) -> Flow:
        return flow(self.trace.padded, self.through_the_head[0])

    @cached_property
    def gradients(self) -> Parameters:
        """∂L/∂W for each tensor. It is 0 for what an update leaves alone."""
        limits.check_memory(
            len(self.trace.padded),
            self.trace.model.bytes_per_step,
            self.trace.padded.network.parameter_count() * limits.BYTES_PER_WEIGHT,
        )
        network = self.trace.padded.network
        with np.errstate(over="ignore", invalid="ignore"):
            gradients = self.padded_flow.weights() | self.through_the_head[1]
        if network.embedding is not None and self.trace.model.one_hot:
            gradients["embedding.weight"][...] = 0
        # PyTorch keeps two biases where the equations have one. Moving both would move b twice.
        for depth, level in enumerate(network.levels):
            for layer in level:
                names = tensor_names(layer, depth, layer.reverse)
                for term in described(layer).recurrent_terms:
                    if term.source == "bias":
                        gradients[names[term.tensor]][layer.rows(*term.blocks)] = 0
        if not all(np.isfinite(each).all() for each in gradients.values()):
            raise InputError(tr("The gradient overflows: its values pass 1e308."))
        return gradients

    @cached_property
    def usual_size(self) -> float:
        """A round number that nine in ten of the states' gradients stay within."""
        states = (each for layer in self.flow.layers for each in layer.states.values())
        sizes = np.abs(np.concatenate([each.at(0).ravel() for each in states]))
        return float(f"{np.quantile(sizes[sizes > 0], 0.9):.1g}") if sizes.any() else 1.0

    def prepared(self) -> "BackwardPass":
        """With every costly part computed, so that asking for one takes no time."""
        _ = self.loss, self.gradients, self.usual_size
        return self

    def check_targets(self) -> None:
        if self.stand_in:
            raise InputError(tr("No step of this sequence has a target, so there is no loss."))

    def updated(self, rate: float) -> Model:
        """The model with W − rate × ∂L/∂W in place of each W."""
        self.check_targets()
        network = self.trace.padded.network
        moved = {name: w - rate * self.gradients[name] for name, w in network.parameters().items()}
        return replace(self.trace.model, network=network.with_parameters(moved))

    def after_update(self, rate: float) -> "BackwardPass":
        """The same sequence, under the same holds, with the updated weights."""
        return BackwardPass(
            self.updated(rate).run(self.trace.sequence, holds_of(self.trace.padded))
        )

    @cached_property
    def _at_the_output(self) -> tuple[dict[int, float], Array]:
        trace, head, losses = self.trace, self.trace.padded.network.head, {}
        outputs = head.outputs * limits.BYTES_PER_VALUE if head else 0
        limits.check_memory(len(trace.padded), trace.model.bytes_per_step + outputs)
        logits = trace.logits(slice(None))
        d_logits = np.zeros((len(trace.padded), *logits.shape[1:]))
        for step in [last_loss_step(trace)] if self.stand_in else range(len(trace)):
            pause()
            if target := self.target(step):
                loss, d_logits[trace.answer_step(step)] = output_loss(head, logits[step], target)
                losses[step] = float(loss[0])
        return losses, d_logits

    @cached_property
    def through_the_head(self) -> tuple[Array, Parameters]:
        """The gradient by the top hidden states, and by the head's weights."""
        run, d_logits, gradients = self.trace.padded, self.d_logits, Parameters()
        if run.network.head is None:
            return d_logits, gradients
        return run.network.head.backward(run.top, slice(None), d_logits, gradients), gradients
