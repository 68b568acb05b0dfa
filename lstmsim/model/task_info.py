"""What the app needs to know of a model's task in order to show it. `model.task` is one of these.

A subclass registers itself. It describes the models whose `about.task` is its `name`.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import regex

from lstmsim.model.readers import Reader, Tokens, Vocabulary
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase, tr

_REGISTERED: list[type["TaskInfo"]] = []


class Example(NamedTuple):
    title: str
    text: str
    swap: tuple[str, str] | None = None
    """The cue, and what the contrast has in its place."""


class TaskInfo:
    """The defaults suit a model of which nothing is known. Steps count from 0."""

    name = ""
    label = ""
    """A word or two in a built-in model's title."""
    about = ""
    """What a built-in model reads, what it can learn, and what it learnt from."""
    question = ""
    """What its classes answer, as the title of their card."""
    answers: Mapping[str, str] = {}
    """Examples of each class."""
    compared: tuple[str, ...] = ()
    """Built-in models that Gradients shows together. They share one reader."""
    examples: tuple[Example, ...] = ()
    """With none, a model offers the example that is stored in its file."""
    cue_label = phrase("the first token")
    """What `cue` finds."""
    without_question = ""
    """What to say of a text that holds none of the model's `asks`, if the model needs one."""
    separator: str | None = None
    """In an encoder-decoder, the token that ends the input."""

    def __init_subclass__(cls) -> None:
        _REGISTERED.append(cls)

    @classmethod
    def answer_title(cls, name: str) -> str:
        """The task's own classes are translated. A token, or a user's class, stays as it is."""
        return tr(name) if name in cls.answers else name

    @classmethod
    def suits(cls, reader: Reader) -> bool:
        """Whether it also describes a model with this reader whose task is unknown."""
        return False

    @classmethod
    def asked_step(cls, tokens: Tokens, asks: tuple[str, ...]) -> int:
        """Where the answer is due: before the last token that is in `asks`, or else at the end."""
        asked = [step for step, token in enumerate(tokens.read_as[1:]) if token in asks]
        return asked[-1] if asked else len(tokens) - 1

    @classmethod
    def cue(cls, tokens: Tokens, step: int) -> int:
        """The step on which the answer after `step` depends."""
        return 0

    @classmethod
    def bottleneck(cls, tokens: Tokens) -> int | None:
        """In an encoder-decoder, the step whose state is all that the decoder gets."""
        return tokens.read_as.index(cls.separator) if cls.separator in tokens.read_as else None

    @classmethod
    def target(cls, tokens: Tokens, step: int) -> Array | None:
        """The right numbers after `step`, as (outputs, 1), if the task can work them out."""
        return None

    @classmethod
    def right_class(cls, tokens: Tokens, step: int) -> int | None:
        """The right class after `step`, if the task can work it out."""
        return None

    @classmethod
    def input_means(cls, steps: int) -> tuple[float, ...]:
        """Of the scaled numbers that a new model learns from, if known. One stands for all."""
        return ()

    @classmethod
    def telling_unit(cls, tokens: Tokens, memory: Array) -> int | None:
        """The unit that holds what must be remembered, if the (steps, units) of a run show it."""
        return None

    @classmethod
    def stand_in(cls, token: str) -> str | None:
        """What to read an unknown token as, in place of the vocabulary's unknown token."""
        return None

    @classmethod
    def with_stand_ins(cls, tokens: Tokens, reader: Reader) -> Tokens:
        if not (tokens.unknown and isinstance(reader, Vocabulary)):
            return tokens
        read_as, ids = list(tokens.read_as), tokens.inputs.copy()
        for step in tokens.unknown:
            if (token := cls.stand_in(tokens.shown[step])) in reader.ids:
                read_as[step], ids[step] = token, reader.ids[token]
        return replace(tokens, read_as=tuple(read_as), inputs=ids)

    @classmethod
    def filler(cls, count: int) -> list[str]:
        """Tokens that lengthen a gap by `count`. They are repeated or cut as needed."""
        return []

    @classmethod
    def contrast(cls, text: str) -> str:
        """The text with its cue swapped, if it is much like one of the examples, or else ""."""
        nearest = max(cls.examples, key=lambda example: _overlap(example, text), default=None)
        if not nearest or not nearest.swap or _overlap(nearest, text) < 0.3:
            return ""
        one, other = nearest.swap
        either = rf"(?<![a-z\d.-])({regex.escape(one)}|{regex.escape(other)})(?![a-z\d]|\.\d)"
        swapped, found = regex.subn(
            either, lambda m: other if m[0].lower() == one else one, text, count=1, flags=regex.I
        )
        return swapped if found else ""


def task_info(name: str, reader: Reader) -> type[TaskInfo]:
    named = (task for task in _REGISTERED if name and task.name == name)
    return next(named, next((task for task in _REGISTERED if task.suits(reader)), TaskInfo))


def _overlap(example: Example, text: str) -> float:
    """The share of words that two texts have in common, in their first few hundred characters."""
    ours, theirs = (
        set(regex.findall(r"\p{Han}|[\w-]+", each[:400].lower())) - set(example.swap or ())
        for each in (example.text, text)
    )
    return len(ours & theirs) / max(len(ours | theirs), 1) + (example.text == text)
