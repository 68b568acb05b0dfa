"""What the Network picture shows of a run: the steps in view, and what the cursor has reached."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lstmsim.cells.glossary import SOURCES, Source
from lstmsim.inspection.outline import title
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.losses import Target, known_target, output_loss
from lstmsim.model.trace import Trace
from lstmsim.session.focus import Focus
from lstmsim.state import NetworkPicture
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.what_if.weights import EMBEDDING, NAMES, OUTPUT
from lstmsim.worked.backward import state_gradient
from lstmsim.worked.products import (
    Place,
    chain_operations,
    chain_under,
    has_embedding,
    through_chain,
)


class Answer(NamedTuple):
    """What a model says after one step. With no output layer, that is its top states."""

    logits: Array
    outputs: Array
    target: Target | None
    loss: float | None

    @property
    def target_row(self) -> int | None:
        return int(self.target.value) if self.target and self.target.label is not None else None

    def rows(self, count: int, ranked: bool) -> list[int]:
        """The outputs to list: all if they fit, or else the first or likeliest, with the target."""
        if len(self.outputs) <= count or not ranked:
            return list(range(min(count, len(self.outputs))))
        best = np.argpartition(-self.outputs, count)[:count]
        rows: list[int] = best[np.argsort(-self.outputs[best])].tolist()
        target = self.target_row
        return rows if target is None or target in rows else [*rows[:-1], target]


def answer_at(trace: Trace, step: int, backward: BackwardPass | None = None) -> Answer | None:
    """None where the output layer has nothing to say yet."""
    head = trace.run.network.head
    if head and not trace.answers_at(step):
        return None
    logits = trace.logits(slice(step, step + 1))[0]
    target = backward.target(step) if backward else known_target(trace, step)
    loss = float(output_loss(head, logits, target)[0][0]) if target else None
    return Answer(logits[:, 0], (head.activate(logits) if head else logits)[:, 0], target, loss)


@dataclass(frozen=True)
class Unrolled:
    """A run as far as the cursor. With a backward pass, its vectors are gradients."""

    focus: Focus
    settings: NetworkPicture
    reveal: bool = False
    backward: BackwardPass | None = None
    asking: bool = False
    """Whether the cursor's own step is left for a class to predict."""

    @property
    def trace(self) -> Trace:
        return self.focus.run.trace

    def steps(self, count: int) -> list[int]:
        """At most `count` steps round the cursor, one of which is still to come."""
        cursor, length = self.focus.step, len(self.trace)
        if self.settings.rolled:
            return [cursor]
        ahead = int(count > 2)
        first = cursor - (ahead if self._runs_leftward else count - 1 - ahead)
        first = max(min(first, length - count), 0)
        steps = list(range(first, min(first + count, length)))
        if self.settings.keep_cue and (cue := self.trace.cue()) not in steps and count > 1:
            nearest = sorted(
                steps, key=lambda step: (abs(step - cursor), not self.has_come_to(step))
            )
            return sorted([cue, *nearest[:-1]])
        return steps

    def has_come_to(self, step: int) -> bool:
        cursor = self.focus.step
        return self.reveal or (step >= cursor if self._runs_leftward else step <= cursor)

    def has_read(self, step: int) -> bool:
        return bool(self.backward) or self.has_come_to(step)

    def has_answered(self, step: int) -> bool:
        is_ready = not self.asking and bool(self.focus.complete or self.reveal or self.backward)
        return self.has_come_to(step) and (is_ready or step != self.focus.step)

    def state(self, layer: int, name: str, step: int) -> Array | None:
        """None until the cursor has come to it."""
        focus, network = self.focus, self.trace.run.network
        height = network.depth_of(layer) - network.depth_of(focus.run.layer)
        comes_first = height > 0 if self.backward else height < 0
        # With two directions, the followed layer needs those that come before it at every step.
        opposite = network.layers[layer].reverse != focus.cell.reverse
        whole = self.reveal or (network.reads_ahead and (comes_first or opposite))
        if not (whole or self.has_come_to(step)) or (self.asking and step == focus.step):
            return None
        if self.backward:
            return state_gradient(self.backward, layer, name, step)
        if step == focus.step and not (whole or comes_first):
            is_followed = layer == focus.run.layer
            if not (focus.has(name) if is_followed else focus.complete):
                return None
        return self.trace.layers[layer].vector(name, step)

    def handed_in(self, layer: int, name: str, step: int) -> Array | None:
        """The state that a layer holds before a step: at its first, the start state."""
        own = self.trace.layers[layer]
        if own.position(step):
            return self.state(layer, name, step + (1 if own.cell.reverse else -1))
        return None if self.backward else own.vector(f"previous_{name}", step)

    def input(self, step: int) -> Array | None:
        if self.backward and not self.trace.model.one_hot:
            return self.backward.flow.inputs[step].at(0)[:, 0] if self.has_answered(step) else None
        if not self.has_read(step):
            return None
        return self.trace.run.network.embed(self.trace.run.inputs[step : step + 1])[0, :, 0]

    @property
    def _runs_leftward(self) -> bool:
        return self.focus.cell.reverse != bool(self.backward)


def quantities_on_offer(focus: Focus, backward: bool) -> list[str]:
    """What the matrices can show. The backward pass is followed for those that have weights."""
    cell, trace = focus.cell, focus.run.trace
    network, names = trace.run.network, [quantity.name for quantity in cell.quantities]
    if backward:
        return [name for name in names if name in cell.blocks] + [OUTPUT] * bool(network.head)
    answers = bool(network.head and trace.answers_at(focus.step))
    for depth in range(len(network.levels) + answers):
        names += chain_under(network, depth)
    return [EMBEDDING] * has_embedding(trace) + names + [OUTPUT] * answers


def quantity_title(trace: Trace, quantity: str) -> str:
    operation = chain_operations(trace.run.network).get(quantity)
    return title(operation) if operation else tr(NAMES[quantity])


def is_of_a_cell(trace: Trace, quantity: str) -> bool:
    """Whether its rows are a layer's units."""
    return quantity not in (OUTPUT, EMBEDDING, *chain_operations(trace.run.network))


def followed_place(focus: Focus, settings: NetworkPicture, backward: bool = False) -> Place:
    """The number that the settings ask for. At a stage of a step, it is one of that stage's."""
    trace, offered = focus.run.trace, quantities_on_offer(focus, backward)
    if focus.stage is not None and not backward:
        offered = [formula.result for formula in focus.explained_stage.formulas]
    usual = next((name for name in offered if name in focus.cell.blocks), offered[0])
    quantity, row = settings.quantity if settings.quantity in offered else usual, focus.unit
    if quantity == EMBEDDING:
        row = min(max(settings.row - 1, 0), trace.layers[0].cell.inputs - 1)
    elif quantity in chain_operations(trace.run.network):
        width = len(through_chain(trace, quantity, focus.step).result.values)
        row = min(max(settings.row - 1, 0), width - 1)
    elif quantity == OUTPUT:
        row, answer = settings.row - 1, answer_at(trace, focus.step)
        if not 0 <= row < len(trace.model.output_names):
            likeliest = int(answer.outputs.argmax()) if answer and trace.model.labels else 0
            row = answer.target_row if answer and answer.target_row is not None else likeliest
    return Place(quantity, focus.run.layer, focus.step, row)


def sources_of(focus: Focus, quantity: str) -> list[Source]:
    """The kinds of weights that a block or the output layer has."""
    if quantity == OUTPUT:
        return ["input", "bias"]
    own = {term.source for term in focus.cell.terms if quantity in term.blocks}
    return [source for source in SOURCES if source in own]
