"""The gradients of the chosen models, for one loss on one sequence."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lstmsim.lab.curves import Curve, measured, signed_text
from lstmsim.lab.settings import Lab
from lstmsim.lab.stretch import Stretch
from lstmsim.model.gradients import Gradients, gradients_of
from lstmsim.model.legend import Key, legend
from lstmsim.model.losses import right_numbers
from lstmsim.model.model import Model
from lstmsim.model.readers.tokens import visible
from lstmsim.model.trace import Trace
from lstmsim.support.language import listed, number, percent, quoted, tr


@dataclass(frozen=True, eq=False)
class ModelGradients:
    """One model's gradients, and the layer whose gradients are shown."""

    key: Key
    gradients: Gradients
    layer: int

    @property
    def name(self) -> str:
        return self.key.name

    @property
    def model(self) -> Model:
        return self.gradients.trace.model

    def curves(self, lab: Lab) -> list[Curve]:
        found = self.gradients
        exact, *direct = measured(found.flow, self.layer, lab.measure, found.step, lab.direct)
        if (attention := found.trace.attention) is not None:
            most = int(attention[found.step].argmax())
            exact = replace(exact, shortcut=(most, float(attention[found.step, most])))
        curves = [replace(exact, detail=self.score()), *direct]
        return [replace(curve, key=self.key) for curve in curves]

    def score(self) -> str:
        """The model's probability for the target, or else its loss."""
        probability, label = self.gradients.probability, self.gradients.target.label
        if self.gradients.target.kind == "hidden-sum":
            return f"Σh = {number(self.gradients.loss, 3)}"
        if self.gradients.target.kind == "output":
            output = self.model.unscaled(np.array([self.gradients.loss]))[0]
            return tr("output {value}", value=signed_text(output))
        if probability is None or label is None:
            return tr("loss {loss}", loss=signed_text(self.gradients.loss))
        return tr(
            "P({token}): {probability}",
            token=quoted(visible(self.model.task.answer_title(label)), 12),
            probability=percent(probability),
        )


@dataclass(frozen=True, eq=False)
class Comparison:
    """Steps count from 0, in the stretched sequence."""

    entries: tuple[ModelGradients, ...]
    """The main model's comes first."""
    original: ModelGradients | None
    """The main model's without its what-if changes."""
    stretch: Stretch
    cue: int
    """The task's, as found in the typed sequence: a filler is never the cue."""

    @property
    def main(self) -> Gradients:
        return self.entries[0].gradients

    @property
    def loss_step(self) -> int:
        return self.main.step

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        """Those that the gradient can reach."""
        reached = max(len(entry.gradients.flow.layers[0].run) for entry in self.entries)
        return self.main.trace.tokens[:reached]

    def loss(self) -> str:
        """What the loss is, in a few words."""
        target = self.main.target
        if target.kind == "hidden-sum":
            return tr("loss: the sum of the hidden state")
        if target.kind == "output":
            return tr("no target follows: the gradient of its output")
        if target.kind == "squared-error":
            right = listed(list(map(number, right_numbers(self.main.trace, self.loss_step))), 3)
            if target.half:
                return tr("loss: ½(y − ŷ)² with y = {value}", value=right)
            return tr("loss: squared error from {value}", value=right)
        token = quoted(visible(self.main.trace.model.task.answer_title(target.label or "")))
        if target.typed:
            return tr("loss: predicting {token}", token=token)
        return tr("loss: predicting its own best guess, {token}", token=token)


def compare(
    traces: Mapping[str, Trace],
    lab: Lab,
    loss_step: int | None = None,
    layer: int | None = None,
    original: Trace | None = None,
    label: Callable[[str], str] | None = None,
) -> Comparison:
    """Backpropagate through traces of one length. `layer` is of the first, the main one."""
    main = next(iter(traces.values()))
    step = main.asked_step if loss_step is None else min(loss_step, len(main) - 1)
    stretch = Stretch(min(lab.stretch_after or step, step), lab.stretch)

    def entry(key: Key, trace: Trace, layer: int | None) -> ModelGradients:
        found = gradients_of(stretch.apply(trace), stretch.position(step))
        return ModelGradients(key, found, trace.run.network.top_layer if layer is None else layer)

    keys = legend(
        [trace.model for trace in traces.values()], [*map(label, traces)] if label else ()
    )
    entries = tuple(
        entry(key, trace, None if index else layer)
        for index, (key, trace) in enumerate(zip(keys, traces.values(), strict=True))
    )
    key = keys[0]._replace(name=tr("unchanged"))
    unchanged = entry(key, original, layer) if original else None
    return Comparison(entries, unchanged, stretch, stretch.position(main.cue(step)))
