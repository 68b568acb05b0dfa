"""A run as a value: every gate and state at every step. Indices here count from 0."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from lstmsim.cells import DescribedCell, described
from lstmsim.cells.declaration import Reading, Term, operand
from lstmsim.model.notebook import TintedTokens
from lstmsim.model.readers import Tokens
from lstmsim.model.readers.tokens import is_spelled
from lstmsim.nn.stack import NetworkRun, in_text_order
from lstmsim.nn.through_time import LayerRun
from lstmsim.support import limits
from lstmsim.support.arguments import as_index, check_type, wrong
from lstmsim.support.arrays import Array
from lstmsim.support.language import quoted

if TYPE_CHECKING:
    from lstmsim.model.model import Model


@dataclass(frozen=True, eq=False, repr=False)
class LayerTrace:
    run: LayerRun

    def __repr__(self) -> str:
        cell = f"{'backward ' * self.cell.reverse}{self.cell.title}"
        return f"<LayerTrace: {cell}, {(len(self.run), self.cell.units)}: {self._names}>"

    @property
    def _names(self) -> str:
        return ", ".join(quantity.name for quantity in self.cell.quantities)

    @property
    def cell(self) -> DescribedCell:
        return described(self.run.layer)

    def __getitem__(self, quantity: str) -> Array:
        """A quantity as read-only (steps, units), in the order of the text."""
        if not isinstance(quantity, str) or quantity not in self.run.record._fields:
            raise wrong("quantity", f"one of {self._names}", quantity)
        values: Array = in_text_order(self.cell, getattr(self.run.record, quantity)[1:, :, 0])
        values.flags.writeable = False
        return values

    def position(self, step: int) -> int:
        """How many steps the layer read before this one."""
        return len(self.run) - 1 - step if self.cell.reverse else step

    def vector(self, name: str, step: int) -> Array:
        """A `Term`'s operand or gate, or any field of the cell's step."""
        return operand(self.run, name)[self.position(step), :, 0]

    def contribution(self, term: Term, block: str, step: int, unit: int) -> float:
        """What a term adds to one unit's preactivation."""
        value = self.cell.weights(term.tensor, block)[unit]
        if term.operand:
            vector = self.vector(term.operand, step)
            value = value * (vector if self.cell.tensors[term.tensor].columns else vector[unit])
        return float(value.sum() * (self.vector(term.gate, step)[unit] if term.gate else 1))

    def reading(self, step: int, unit: int) -> Reading:
        cell = self.cell
        names = [name for name in cell.step_type._fields if name != "preactivations"]
        names += [f"previous_{name}" for name in cell.states]
        reading = {name: float(self.vector(name, step)[unit]) for name in names}
        preactivations = self.vector("preactivations", step).reshape(len(cell.blocks), -1)
        for block, values in zip(cell.blocks, preactivations, strict=True):
            reading[f"{block}_preactivation"] = float(values[unit])
            for term in (term for term in cell.terms if block in term.blocks):
                part = f"{block}_{term.source.removesuffix('_bias')}"
                reading[part] = reading.get(part, 0) + self.contribution(term, block, step, unit)
        return reading | cell.workings(reading)

    def held(self, step: int, unit: int) -> frozenset[str]:
        """The quantities that a what-if change overrides here."""
        t = self.position(step)
        return frozenset(name for name, held in self.run.holds.items() if held.where[t, unit, 0])

    def units_held(self, step: int, quantity: str) -> int:
        return int(self.run.holds[quantity].where[self.position(step)].sum())

    def scale(self, quantity: str, unit: int | None = None) -> tuple[float, float]:
        """The range to draw a quantity on: its bounds, or else centred on zero and wide enough."""
        low, high = self.cell.quantity(quantity).bounds or (-1.0, 1.0)
        values = self[quantity] if unit is None else self[quantity][:, unit]
        peak = float(max(values.max(), -values.min()))
        return (low, high) if peak <= high else (-peak, peak)


class Layers(tuple[LayerTrace, ...]):
    """Bottom first, and in each level the forward direction first."""

    def __getitem__(self, layer: Any) -> Any:
        place = layer if isinstance(layer, slice) else as_index("layer", layer, len(self))
        return super().__getitem__(place)


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    model: "Model"
    sequence: Tokens
    padded: NetworkRun
    """The run with any padding in it. The head reads this one, at `answer_step`."""
    first: int = 0
    """The step of `padded` at which the tokens start."""

    def __repr__(self) -> str:
        text = ("" if is_spelled(self.tokens) else " ").join(self.tokens[:60])
        shown = quoted(" ".join(text.split()), 40)
        return f"<Trace: {self.model.outline()}, {len(self):,} steps: {shown}>"

    def _repr_html_(self) -> str:
        return self.tinted()._repr_html_()

    def tinted(
        self, quantity: str = "hidden_state", unit: int | None = None, layer: int | None = None
    ) -> TintedTokens:
        """For a notebook. By default, the top layer's hidden state where it varies most."""
        layer = self.run.network.top_layer if layer is None else layer
        found = self.layers[layer]
        values, chosen = found[quantity], unit is not None
        unit = as_index("unit", unit if chosen else values.std(axis=0).argmax(), found.cell.units)
        caption = f"{found.cell.title}: layers[{layer}][{quantity!r}][:, {unit}]"
        caption += "" if chosen else ", the unit that varies most"
        return TintedTokens(self.tokens, values[:, unit], found.scale(quantity, unit), caption)

    @cached_property
    def run(self) -> NetworkRun:
        """The steps of the tokens."""
        return self.padded.part(self.first, self.first + len(self))

    def answer_step(self, step: int) -> int:
        """The step of `padded` whose output is the answer after token `step`."""
        step, padding = step % len(self), self.model.about.padding
        waits = padding and not padding.answers_each_step and step == len(self) - 1
        return len(self.padded) - 1 if waits else self.first + step

    def answers_at(self, step: int) -> bool:
        """Whether there is an answer after token `step`.

        Padding behind the text moves the answer. An earlier answer would lack that padding, and
        so credit the last token with what the padding does.
        """
        head, count = self.padded.network.head, len(self)
        if head is None:
            return False
        waits = head.final_states or self.answer_step(-1) >= self.first + count
        return not waits or step % count == count - 1

    def __len__(self) -> int:
        return len(self.sequence)

    @property
    def tokens(self) -> tuple[str, ...]:
        return self.sequence.shown

    @cached_property
    def layers(self) -> tuple[LayerTrace, ...]:
        return Layers(LayerTrace(run) for run in self.run.layers)

    def outputs(self, steps: slice = slice(None)) -> Array | None:
        """The output layer's (steps, outputs): probabilities, or numbers in the input's units.

        They are NaN at steps where the model gives no answer.
        """
        check_type("steps", steps, slice, "a slice")
        head = self.run.network.head
        if head is None:
            return None
        limits.check_memory(len(self.run.top[steps]), head.outputs * limits.BYTES_PER_VALUE)
        outputs = head.activate(self.logits(steps))[..., 0]
        if not self.answers_at(0):
            outputs[np.arange(len(self))[steps] < len(self) - 1] = np.nan
        return self.model.unscaled(outputs)

    def logits(self, steps: slice) -> Array:
        """(steps, outputs, 1), before the output's activation. With no head, the top states."""
        head = self.run.network.head
        return head.logits_from(self.pooled[steps]) if head else self.run.top[steps]

    @cached_property
    def pooled(self) -> Array:
        """Kept, so that the answer at one step costs the same at any length."""
        head = self.run.network.head
        pooled = head.pooled(self.padded.top) if head else self.padded.top
        if self.padded is self.run:
            return pooled
        return pooled[[*range(self.first, self.first + len(self) - 1), self.answer_step(-1)]]

    @cached_property
    def attention(self) -> Array | None:
        """(steps, steps): row t holds step t's weights. None for a model without attention."""
        head = self.run.network.head
        if not (head and head.attention):
            return None
        own = slice(self.first, self.first + len(self))
        weights: Array = head.attention.shares(self.padded.top)[0, own, own]
        weights.flags.writeable = False
        return weights

    def prediction(self, step: int) -> dict[str, float] | list[float] | None:
        """What the model says after reading token `step`."""
        step = as_index("step", step, len(self))
        outputs = self.outputs(slice(step, step + 1))
        if outputs is None or not self.answers_at(step):
            return None
        values: list[float] = outputs[0].tolist()
        labels = self.model.labels
        return values if labels is None else dict(zip(labels, values, strict=True))

    @cached_property
    def asked_step(self) -> int:
        """The step, from 0, after which the task's answer is due."""
        targets = enumerate(self.model.about.targets[: len(self)])
        typed = [step for step, target in targets if target is not None]
        if typed:
            return typed[-1]
        return self.model.task.asked_step(self.sequence, self.model.about.asks)

    def cue(self, step: int | None = None) -> int:
        """The step on which the answer after `step` depends: by default, the task's answer."""
        return self.model.task.cue(self.sequence, self.asked_step if step is None else step)

    def to_json(self) -> dict[str, Any]:
        head = self.run.network.head
        # As a key and a number in Python, an output costs about as much as a unit's step.
        limits.check_memory(len(self), head.outputs * limits.BYTES_PER_UNIT_STEP if head else 0)
        layers = [
            {"cell": layer.cell.name}
            | {q.name: layer[q.name].tolist() for q in layer.cell.quantities}
            for layer in self.layers
        ]
        predictions = head and [self.prediction(t) for t in range(len(self))]
        return {
            "tokens": list(self.tokens),
            "read_as": list(self.sequence.read_as),
            "layers": layers,
            "predictions": predictions,
        } | ({} if self.attention is None else {"attention": self.attention.tolist()})
