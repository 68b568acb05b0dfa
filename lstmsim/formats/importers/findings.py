"""What every importer keeps while it reads a file: its notes, its assumptions, its memory."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypeVar

import numpy as np

from lstmsim.formats.input_settings import Settings
from lstmsim.formats.model_file import check_weights
from lstmsim.formats.vocabulary_file import Listing
from lstmsim.model.padding import Side
from lstmsim.model.summary import NONE, PARTS, Assumption, Note, NoteKind, Topic
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, quoted, tr

MAX_FILE_BYTES = 2 * 10**9
MAX_PARTS = 2_000

Answer = TypeVar("Answer", bound=str)
Module = TypeVar("Module")


@dataclass(frozen=True)
class Stored:
    """A tensor whose shape is known, and whose values are still on the disk."""

    name: str
    shape: tuple[int, ...]
    load: Callable[[], Any]


@dataclass
class Findings:
    wanted: Mapping[str, str]
    """The user's answers, by topic."""
    format: str = ""
    layers: list[str] = field(default_factory=list)
    embedding: str = ""
    head: str = ""
    left_out: list[str] = field(default_factory=list)
    assumptions: dict[Topic, Assumption] = field(default_factory=dict)
    asked: set[str] = field(default_factory=set)
    notes: list[Note] = field(default_factory=list)
    padding: float | None = None
    also_skipped: list[int] = field(default_factory=list)
    extras: list[object] = field(default_factory=list)
    """What the file holds that may be its vocabulary or its classes."""
    settings: Settings = field(default_factory=Settings)
    is_live: bool = False
    """Whether it is a module of a running program, which prepares the module's input itself."""
    modules: dict[str, Mapping[str, Any]] = field(default_factory=dict)
    """The attributes of each part of a whole PyTorch module, by its path, in order."""
    vocabulary: Listing | None = None
    """That of a layer which turns text into ids."""
    length: int | None = None
    """The number of steps, where the file fixes it."""
    padding_side: Side | None = None
    """Where it is padded and cut to that length, if the model does so itself."""
    likely_outputs: list[str] = field(default_factory=list)
    likely_text_outputs: list[str] = field(default_factory=list)
    """The same, if it turns out to read text. Keras's models end in their softmax or sigmoid."""
    loss: Literal["regression", "classification"] | None = None
    """The kind that it was trained with, where the file tells."""
    answers_each_step: bool | None = None
    """None where the file does not say."""
    weights_read: int = 0

    def assume(self, topic: Topic, options: Sequence[Answer], sure: bool = False) -> Answer:
        """The user's answer to what the file does not say, or else the first option.

        That leaves the question open, unless the first is `sure` or alone gives a prediction.
        """
        self.asked.add(topic)
        distinct = tuple(dict.fromkeys(options))
        wanted = self.wanted.get(topic, distinct[0])
        if wanted not in distinct:
            raise InputError(
                tr(
                    "{topic} cannot be {answer} here. Choose from: {options}.",
                    topic=topic,
                    answer=quoted(wanted, 60),
                    options=", ".join(distinct),
                )
            )
        if len(distinct) > 1 or topic in ("length", "scaling"):  # their answers can be typed
            sure = sure or topic in self.wanted or (topic in PARTS and distinct[1:] == (NONE,))
            self.assumptions[topic] = Assumption(topic, wanted, distinct, not sure)
        return distinct[distinct.index(wanted)]

    def choose_layers(
        self, stacks: Mapping[str, list[Module]], build: Callable[[Module, "Findings"], object]
    ) -> list[Module]:
        """One of the stacks. Those that `build` would refuse are not offered."""

        @cache
        def runs(module: Module) -> bool:
            try:
                build(module, Findings({}))
            except InputError:
                return False
            return True

        names = list(stacks)
        if len(names) > 1:
            short = (name for name in names if len(stacks[name]) <= limits.MAX_LAYERS)
            names = [name for name in short if all(map(runs, stacks[name]))] or names[:1]
        if (wanted := self.wanted.get("layers", "")) in stacks and wanted not in names:
            names = [wanted]  # so that the user hears why it is refused
        has_all = all(set(stacks[name]) <= set(stacks[names[0]]) for name in names)
        stack = stacks[self.assume("layers", names, sure=has_all)]
        limits.check_size(1, len(stack))
        return stack

    def note(self, kind: NoteKind, detail: str = "") -> None:
        if Note(kind, detail) not in self.notes:
            self.notes.append(Note(kind, detail))

    def has_note(self, kind: NoteKind) -> bool:
        return any(note.kind == kind for note in self.notes)

    def read(self, tensor: Stored) -> Array:
        """A tensor's values in at least single precision, if the model stays within the limit."""
        pause()
        self.weights_read += math.prod(tensor.shape)
        check_weights(self.weights_read, tensor.name)
        values = np.asarray(tensor.load())
        if values.dtype.name not in ("float16", "bfloat16", "float32", "float64"):
            raise InputError(
                tr(
                    "{name} is stored as {type}. Save the model before it is quantised.",
                    name=tensor.name,
                    type=values.dtype.name,
                )
            )
        if not np.isfinite(values).all():
            raise InputError(tr("The tensor {name} holds NaN or infinity.", name=tensor.name))
        if values.itemsize == 2:
            self.note("half", values.dtype.name)
        # A copy, so that the model outlives the file or a module that goes on training.
        return np.array(values, np.float64 if values.itemsize == 8 else np.float32)


def check_parts(count: int) -> None:
    if count > MAX_PARTS:
        raise InputError(tr("The file has more than {limit:,} layers.", limit=MAX_PARTS))


def check_units(name: str, units: int) -> None:
    try:
        limits.check_size(units, 1)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def cannot_run(layer: str, feature: str) -> InputError:
    """`feature` is spelled as the file spells it."""
    return InputError(
        tr(
            "The layer {layer} uses {feature}, which lstmsim cannot run faithfully. "
            "Save the model without it.",
            layer=quoted(layer, 80),
            feature=feature,
        )
    )


def misshapen(layer: str) -> InputError:
    return InputError(
        tr(
            "The weights of {layer} are missing or do not have the shapes of an LSTM, GRU or RNN.",
            layer=quoted(layer, 80),
        )
    )


def no_recurrent_layer(parts: Sequence[str]) -> InputError:
    return InputError(
        tr(
            "There is no LSTM, GRU or RNN layer in it. It holds: {parts}.",
            parts=listed(parts) or tr("none"),
        )
    )


def outside_folder(name: str) -> InputError:
    return InputError(
        tr(
            "The weights {name} point to a file that is not the model's own, and are not read. "
            "Save the model again with its weights inside it.",
            name=quoted(name, 80),
        )
    )
