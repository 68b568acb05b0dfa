"""A model: a network, the reader in front of it, and what is known about it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any, Literal

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from lstmsim.cells import described
from lstmsim.design import Design
from lstmsim.model import generation
from lstmsim.model.padding import Padding
from lstmsim.model.readers import Numbers, Reader, TokenIds, Tokens, Vocabulary
from lstmsim.model.readers.arrays import read_array
from lstmsim.model.readers.examples import example_for
from lstmsim.model.runs import continued, finite_steps, shared_steps
from lstmsim.model.start_state import Start, with_start
from lstmsim.model.summary import Assumption, Summary
from lstmsim.model.task_info import Example, TaskInfo, task_info
from lstmsim.model.trace import Trace
from lstmsim.nn import operations
from lstmsim.nn.holds import Holds
from lstmsim.nn.stack import Network
from lstmsim.support import limits
from lstmsim.support.arguments import as_whole, check_type
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr

Goal = Literal["next-token", "next-value", "marked-sum"]
Readable = str | Tokens | ArrayLike
"""Text, or a list, an array or a tensor of numbers, token ids or tokens."""
LARGEST_OUTPUT = 1e300
"""It leaves room for the sums and differences of outputs."""
StepTarget = str | tuple[float, ...] | None
"""The right symbol or numbers after one step, if there are any."""


class About(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a model is for, and how it was made."""

    origin: Literal["trained", "designed", "by-hand", "untrained", "imported"] = "imported"
    task: str = ""
    goal: Goal | None = None
    """What its output should be. "next-value" forecasts the first inputs, one for each output."""
    asks: tuple[str, ...] = ()
    """The tokens that its task chooses between."""
    example: str = ""
    """A sequence that it can read."""
    design: Design | None = None
    """How its weights were drawn before any training."""
    seed: int = 0
    facts: dict[str, Any] = {}
    """The training recipe and its results."""
    summary: Summary | None = None
    """What an import found, left out and assumed."""
    classes: tuple[str, ...] = ()
    """A classifier's names for its outputs. One sigmoid output has two: for 0, and for 1."""
    padding: Padding | None = None
    output_scaling: Numbers | None = None
    """How its targets were scaled in training, where that differs from the inputs."""
    targets: tuple[StepTarget, ...] = ()
    """Typed by the user, step by step. If there are any, no other step has a target."""


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    network: Network
    reader: Reader
    about: About = field(default_factory=About)

    def __repr__(self) -> str:
        count = self.network.parameter_count()
        return f"<Model: {self.outline()}, {count:,} parameters, {self.about.origin}>"

    def outline(self) -> str:
        """Such as "bidirectional LSTM, 32+16 units"."""
        levels = self.network.levels
        cells = "+".join(dict.fromkeys(described(level[0]).title for level in levels))
        units = "+".join(str(level[0].units) for level in levels)
        return f"{'bidirectional ' * (len(levels[0]) > 1)}{cells}, {units} units"

    def read(self, text: Readable) -> Tokens:
        if isinstance(text, Tokens):
            tokens = text
        elif isinstance(text, str):
            limits.check_text(text)
            tokens = self._with_stand_ins(self.reader.read(text))
        else:
            tokens = self._with_stand_ins(read_array(self.reader, text))
        padding = self.about.padding
        return self._unmasked(padding.shortened(tokens) if padding else tokens)

    def _with_stand_ins(self, tokens: Tokens) -> Tokens:
        if not (tokens.unknown and isinstance(self.reader, Vocabulary)):
            return tokens
        read_as, ids = list(tokens.read_as), tokens.inputs.copy()
        for step in tokens.unknown:
            if (token := self.task.stand_in(tokens.shown[step])) in self.reader.ids:
                read_as[step], ids[step] = token, self.reader.ids[token]
        return replace(tokens, read_as=tuple(read_as), inputs=ids)

    @cached_property
    def task(self) -> type[TaskInfo]:
        return task_info(self.about.task, self.reader)

    @property
    def examples(self) -> tuple[Example, ...]:
        """Sequences to offer for it. There is always at least one."""
        if self.task.examples and (self.task.name or not self.about.example):
            return self.task.examples
        text = self.about.example or example_for(self.reader)
        return (Example(phrase("This model's example"), text),)

    def with_start(self, start: Start) -> "Model":
        """The model with another start state: one entry for each of a trace's layers."""
        return replace(self, network=with_start(self.network, start))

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
        self._refuse_masked(tokens)
        inputs, (before, after) = tokens.inputs, self.padding_around(len(tokens))
        steps = before + len(tokens) + after
        limits.check_memory(steps, self.bytes_per_step)
        if padding := self.about.padding:
            holds = padding.holds(holds or {}, self.network, len(tokens))
            inputs = padding.inputs(inputs)
        shared = shared_steps(earlier.padded, self.precise, inputs, holds or {}) if earlier else 0
        if earlier and shared:
            run = continued(earlier.padded.part(0, shared), inputs, holds or {})
        else:
            run = self.precise.run(inputs, holds)
        if (finite := int(finite_steps(run, shared)[0])) < steps:
            raise InputError(
                tr(
                    "The forward pass overflows at step {step}: its values pass 1e308.",
                    step=min(max(finite + 1 - before, 1), len(tokens)),
                )
            )
        trace = Trace(self, tokens, run, before)
        if float(np.abs(run.top[shared:]).max(initial=1)) * self._head_gain > LARGEST_OUTPUT:
            _check_outputs(trace)
        return trace

    @cached_property
    def bytes_per_step(self) -> int:
        """The memory that one step of a run takes, with its gradients but without its outputs."""
        layers, tensors = self.network.layers, self.network.parameters()
        dense = (name for name in tensors if name.endswith(".bias") and name != "head.bias")
        return (
            sum(layer.units for layer in layers) * limits.BYTES_PER_UNIT_STEP
            + layers[0].inputs * limits.BYTES_PER_VALUE
            + sum(tensors[name].size for name in dense) * limits.BYTES_PER_DENSE_STEP
        )

    @cached_property
    @np.errstate(over="ignore")
    def _head_gain(self) -> float:
        """At most how many times larger than the top states an output is. It spares most runs
        the cost of computing every output only to see that none overflows."""
        if (head := self.precise.head) is None:
            return 0
        tensors = (
            *operations.parameters(head.chain).values(),
            self.unscaled(np.ones(head.outputs)),
        )
        return math.prod(2 + float(np.abs(each).sum()) for each in tensors)

    def generate(
        self, text: Readable, steps: int | None = None, temperature: float = 1.0, seed: int = 0
    ) -> str | Array:
        """What the model adds to `text` when each of its answers becomes its next input.

        That is text, or a forecast of (steps, outputs) in the units of the series.
        """
        check_type("temperature", temperature, Real, "a number")
        steps, seed = None if steps is None else as_whole("steps", steps), as_whole("seed", seed)
        trace = self.run(text)
        if self.about.goal == "next-value":
            return generation.forecast(trace, generation.FORECAST_STEPS if steps is None else steps)
        steps = generation.WRITTEN_STEPS if steps is None else steps
        typed = text if isinstance(text, str) else trace.tokens[-1]
        return generation.write(trace, typed, steps, temperature, seed)

    def padding_around(self, steps: int) -> tuple[int, int]:
        """How many steps of padding it reads before and after this many tokens."""
        return self.about.padding.around(steps) if self.about.padding else (0, 0)

    def unscaled(self, outputs: Array) -> Array:
        """A forecast in the units of the series. Other outputs stay as they are."""
        scaling = self.reader if self.about.goal == "next-value" else self.about.output_scaling
        if not isinstance(scaling, Numbers):
            return outputs
        count = outputs.shape[-1]
        return outputs * scaling.scale[:count] + scaling.offset[:count]

    def _unmasked(self, tokens: Tokens) -> Tokens:
        """Keras carries its states over a masked token, which is the same as leaving it out."""
        summary = self.about.summary
        if not (summary and summary.masks_throughout) or tokens.uncut:
            return tokens
        masked = self._masked(tokens)
        return tokens.unmasked(masked) if masked.any() and not masked.all() else tokens

    def _refuse_masked(self, tokens: Tokens) -> None:
        if self.mask_value is not None and (masked := np.flatnonzero(self._masked(tokens))).size:
            raise InputError(
                tr(
                    "Step {step} is padding, which this model skips. Leave it out.",
                    step=masked[0] + 1,
                )
            )

    def _masked(self, tokens: Tokens) -> Array:
        summary = self.about.summary
        assert summary and summary.padding is not None
        masked = np.isin(tokens.inputs, (summary.padding, *summary.also_skipped))
        return np.asarray(masked.reshape(len(tokens), -1).all(axis=1))

    @property
    def open_questions(self) -> tuple[Assumption, ...]:
        """What an import has assumed about the prediction, and nobody has confirmed."""
        summary = self.about.summary
        return summary.open if summary and self.about.origin == "imported" else ()

    @cached_property
    def without_prediction(self) -> "Model":
        about = msgspec.structs.replace(self.about, goal=None, classes=(), output_scaling=None)
        return Model(replace(self.network, head=None), self.reader, about)

    @property
    def in_the_window(self) -> "Model":
        """The window shows no prediction that rests on an open question."""
        return self.without_prediction if self.open_questions else self

    def with_summary(self, summary: Summary) -> "Model":
        return replace(self, about=msgspec.structs.replace(self.about, summary=summary))

    @property
    def mask_value(self) -> float | None:
        return self.about.summary.padding if self.about.summary else None

    @cached_property
    def precise(self) -> Network:
        """The network in float64, as everything that is displayed is computed."""
        return self.network.map(lambda weights: np.ascontiguousarray(weights, np.float64))

    @cached_property
    def labels(self) -> tuple[str, ...] | None:
        """What each output is the probability of, or None if the outputs are plain numbers."""
        head = self.network.head
        if head is None or head.activation != "softmax":
            return None
        if isinstance(self.reader, Vocabulary) and self.predicts_tokens:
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
            return isinstance(self.reader, Vocabulary)
        is_square = len(table) == table.shape[1] == np.count_nonzero(table)
        return is_square and bool((table.diagonal() == 1).all())

    @property
    def predicts_tokens(self) -> bool:
        return self.about.goal == "next-token" and isinstance(self.reader, Vocabulary | TokenIds)


@np.errstate(over="ignore", invalid="ignore")
def _check_outputs(trace: Trace) -> None:
    outputs, logits = np.asarray(trace.outputs()), trace.logits(slice(None))[..., 0]
    fits = (np.abs(logits) < LARGEST_OUTPUT) & ~(np.abs(outputs) >= LARGEST_OUTPUT)
    if not fits.all():
        problem = phrase("The output layer overflows at step {step}: its values pass 1e300.")
        raise InputError(tr(problem, step=fits.all(axis=1).argmin() + 1))
