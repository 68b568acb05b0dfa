"""A model: a network, the reader in front of it, and what is known about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from lstmsim.cells import described
from lstmsim.model import generation, padding, runs
from lstmsim.model.about import About
from lstmsim.model.readers import Numbers, Reader, Tokens
from lstmsim.model.readers.arrays import read_array
from lstmsim.model.start_state import Start, with_start
from lstmsim.model.task_info import Example, TaskInfo, task_info
from lstmsim.model.trace import Trace
from lstmsim.nn.holds import Holds
from lstmsim.nn.stack import Network
from lstmsim.support import limits
from lstmsim.support.arguments import as_whole, check_type
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase

Readable = str | Tokens | ArrayLike
"""Text, or a list, an array or a tensor of numbers, token ids or tokens."""


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    network: Network
    reader: Reader
    about: About = field(default_factory=About)

    @cached_property
    def precise(self) -> Network:
        """The network in float64, as everything that is displayed is computed."""
        return self.network.map(lambda weights: np.ascontiguousarray(weights, np.float64))

    def read(self, text: Readable) -> Tokens:
        if isinstance(text, str):
            limits.check_text(text)
            text = self.task.with_stand_ins(self.reader.read(text), self.reader)
        elif not isinstance(text, Tokens):
            text = self.task.with_stand_ins(read_array(self.reader, text), self.reader)
        return padding.fitted(text, self.about)

    def run(
        self,
        text: Readable,
        holds: Mapping[int, Holds] | None = None,
        start: Start | None = None,
        earlier: Trace | None = None,
    ) -> Trace:
        """Read a sequence, and record every gate and state at every step.

        Whatever first steps it shares with an `earlier` trace are taken from there.
        """
        if start is not None:
            return self.with_start(start).run(text, holds)
        check_type("holds", holds, Mapping | None, "a dict of holds by layer")
        check_type("earlier", earlier, Trace | None, "a trace")
        tokens = self.read(text)
        inputs, holds, first = padding.padded(self, tokens, holds or {})
        limits.check_memory(len(inputs), self.bytes_per_step)
        if self.attends:
            limits.check_attention(len(inputs))
        shared = runs.shared_steps(earlier.padded, self.precise, inputs, holds) if earlier else 0
        if earlier and shared:
            run = runs.continued(earlier.padded.part(0, shared), inputs, holds)
        else:
            run = self.precise.run(inputs, holds)
        return runs.checked(Trace(self, tokens, run, first), shared)

    def generate(
        self, text: Readable, steps: int | None = None, temperature: float = 1.0, seed: int = 0
    ) -> str | Array:
        """What the model adds to `text` when each of its answers becomes its next input.

        That is text, or a forecast of (steps, columns) in the units of the series.
        """
        check_type("temperature", temperature, Real, "a number")
        steps, seed = None if steps is None else as_whole("steps", steps), as_whole("seed", seed)
        trace = self.run(text)
        if self.about.goal == "next-value":
            usual = self.about.horizon if self.about.horizon > 1 else generation.FORECAST_STEPS
            return generation.forecast(trace, usual if steps is None else steps)
        if steps is None:
            steps = generation.answer_left(trace, len(trace) - 1) or generation.WRITTEN_STEPS
        typed = text if isinstance(text, str) else trace.tokens[-1]
        return generation.write(trace, typed, steps, temperature, seed)

    def with_start(self, start: Start) -> "Model":
        """The model with another start state: one entry for each of a trace's layers."""
        return replace(self, network=with_start(self.network, start))

    def with_about(self, **changes: Any) -> "Model":
        return replace(self, about=msgspec.structs.replace(self.about, **changes))

    def unscaled(self, outputs: Array) -> Array:
        """A forecast in the units of the series. Other outputs stay as they are."""
        scaling = self.reader if self.about.goal == "next-value" else self.about.output_scaling
        if not isinstance(scaling, Numbers):
            return outputs
        count = outputs.shape[-1]
        columns = self.forecast_inputs[:count] or range(count)
        scale, offset = (np.take(v, columns, mode="wrap") for v in (scaling.scale, scaling.offset))
        return np.asarray(outputs * scale + offset)

    @cached_property
    def forecast_inputs(self) -> list[int]:
        """For each output of a forecaster, the input that it forecasts."""
        head, about = self.network.head, self.about
        if head is None or about.goal != "next-value":
            return []
        first = about.first_forecast
        return [*range(first, first + head.outputs // about.horizon)] * about.horizon

    def steps_ahead(self, output: int) -> int:
        """How far one output of a forecaster looks."""
        return output * self.about.horizon // len(self.forecast_inputs) + 1

    @cached_property
    def labels(self) -> tuple[str, ...] | None:
        """What each output is the probability of, or None if the outputs are plain numbers."""
        head = self.network.head
        if head is None or head.activation != "softmax":
            return None
        if self.predicts_tokens and self.reader.tokens:
            return self.reader.tokens
        return self.about.classes or tuple(str(index) for index in range(head.outputs))

    @cached_property
    def output_names(self) -> tuple[str, ...]:
        """What to call each output on screen: its token, its class, or its number from 1."""
        count = self.network.head.outputs if self.network.head else 0
        numbers = tuple(str(index + 1) for index in range(count))
        return self.labels or self.about.classes[-count:] or numbers

    @cached_property
    def one_hot(self) -> bool:
        """Whether a token enters as a one-hot vector: by no embedding, or by the identity."""
        table = self.network.embedding
        if table is None:
            return bool(self.reader.tokens)
        is_square = len(table) == table.shape[1] == np.count_nonzero(table)
        return is_square and bool((table.diagonal() == 1).all())

    @property
    def predicts_tokens(self) -> bool:
        return self.about.goal == "next-token"

    @cached_property
    def attends(self) -> bool:
        return bool(self.network.head and self.network.head.attention)

    @property
    def needs_whole_text(self) -> bool:
        """Whether one more token can change what happens at the steps before it."""
        return self.network.reads_ahead or self.about.padding is not None

    @cached_property
    def task(self) -> type[TaskInfo]:
        return task_info(self.about.task, self.reader)

    @property
    def examples(self) -> tuple[Example, ...]:
        """Sequences to offer for it. There is always at least one."""
        if self.task.examples and (self.task.name or not self.about.example):
            return self.task.examples
        text = self.about.example or self.reader.example()
        return (Example(phrase("This model's example"), text),)

    @cached_property
    def bytes_per_step(self) -> int:
        """The memory that one step of a run takes, with its gradients but without its outputs."""
        layers, tensors = self.network.layers, self.network.parameters()
        dense = (name for name in tensors if name.endswith(".bias") and name != "head.bias")
        return (
            sum(layer.units for layer in layers) * limits.BYTES_PER_UNIT_STEP
            + (layers[0].inputs + self.attends * limits.MAX_ATTENDED) * limits.BYTES_PER_VALUE
            + sum(tensors[name].size for name in dense) * limits.BYTES_PER_DENSE_STEP
        )

    def __repr__(self) -> str:
        count = self.network.parameter_count()
        return f"<Model: {self.outline()}, {count:,} parameters, {self.about.origin}>"

    def outline(self) -> str:
        """Such as "bidirectional LSTM, 32+16 units"."""
        levels = self.network.levels
        cells = "+".join(dict.fromkeys(described(level[0]).title for level in levels))
        units = "+".join(str(level[0].units) for level in levels)
        return (
            f"{'bidirectional ' * (len(levels[0]) > 1)}{cells}, {units} units"
            + ", attention" * self.attends
        )
