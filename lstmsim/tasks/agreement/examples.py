"""Sequences to start from, each with the one change that makes its contrast."""

from dataclasses import dataclass

import regex

from lstmsim.model.model import Model
from lstmsim.model.readers import AnyText, Numbers, TokenIds, Vocabulary
from lstmsim.model.readers.numbers import as_text
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase
from lstmsim.tasks.agreement.subject import with_other_number


@dataclass(frozen=True)
class Example:
    title: str
    text: str
    swap: tuple[str, str]
    """The token that the outcome hangs on, and what the contrast has in its place."""


SENTENCES = (
    Example(
        phrase("A clause in between"),
        "The cats, which already ate the fish, were full.",
        ("cats", "cat"),
    ),
    Example(
        phrase("The lecture's sentence"), "The cat, which already ate …, was full.", ("cat", "cats")
    ),
    Example(
        phrase("Other nouns in the way"),
        "The cats, which already ate the fox near the old dog, were full.",
        ("cats", "cat"),
    ),
    Example(
        phrase("A noun next to the verb"),
        "The keys to the cabinet were on the table.",
        ("keys", "key"),
    ),
    Example(
        phrase("An irregular plural"),
        "The children who fed the dog were happy.",
        ("children", "child"),
    ),
    Example(
        phrase("A new subject"),
        "The cats were full. The dog, which ate the apples, was hungry.",
        ("dog", "dogs"),
    ),
    Example(
        phrase("A long clause"),
        "The cat, which already ate the fish and the bread and the cheese in the kitchen of the "
        "old house near the river, was full.",
        ("cat", "cats"),
    ),
)
CHINESE = Example(phrase("Chinese"), "我在法国长大，所以我会说法语。", ("法国", "中国"))
SIGNALS = (
    Example(phrase("One pulse"), "0 0 1 0 0 0 0 0 0 0 0 0", ("1", "-1")),
    Example(phrase("A step"), "0 0 0 1 1 1 1 1 1 1 1 1", ("1", "0")),
    Example(phrase("A wave"), "0 0.7 1 0.7 0 -0.7 -1 -0.7 0 0.7 1 0.7", ("1", "-1")),
)


def examples_for(model: Model) -> tuple[Example, ...]:
    """What to offer for a model. There is always at least one."""
    own = (Example(phrase("This model's example"), model.about.example, ("", "")),)
    match model.reader:
        case _ if model.about.example and model.about.origin == "imported":
            return own
        case Vocabulary(unit="words", tokens=known) if {"cats", "ate", "were"} <= set(known):
            return SENTENCES
        case _ if model.about.example:
            return own
        case AnyText() | Vocabulary():
            return (*SENTENCES, CHINESE)
        case Numbers(width=1):
            return SIGNALS
        case Numbers(width=width):
            pulse = as_text([[float(step == 2)] * width for step in range(12)])
            return (Example(phrase("One pulse"), pulse, ("", "")),)
        case TokenIds(size=size):
            ids = " ".join(str(index % size) for index in range(12))
            return (Example(phrase("Token ids"), ids, ("", "")),)
    raise AssertionError(model.reader)


def contrast_for(text: str) -> str:
    """The contrast that an example brings, which holds while the user edits round its subject.
    Failing that, the text with its subject in the other number."""
    examples = (*SENTENCES, CHINESE, *SIGNALS)
    nearest = max(examples, key=lambda example: _likeness(example, text))
    swapped = _swapped(text, *nearest.swap) if _likeness(nearest, text) >= 0.3 else ""
    return swapped or with_other_number(text)


def _swapped(text: str, one: str, other: str) -> str:
    either = rf"(?<![a-z\d.-])({regex.escape(one)}|{regex.escape(other)})(?![a-z\d]|\.\d)"
    swapped, found = regex.subn(
        either, lambda m: other if m[0].lower() == one else one, text, count=1, flags=regex.I
    )
    return swapped if found else ""


def _likeness(example: Example, text: str) -> float:
    """The share of words that two texts have in common, in their first few hundred characters."""
    ours, theirs = (
        set(regex.findall(r"\p{Han}|[\w-]+", each[:400].lower())) - set(example.swap)
        for each in (example.text, text)
    )
    return len(ours & theirs) / max(len(ours | theirs), 1) + (example.text == text)


def keeps_text(old: Model, new: Model, text: str) -> bool:
    """Whether text written for one model is worth keeping for another."""
    if isinstance(old.reader, Numbers | TokenIds) != isinstance(new.reader, Numbers | TokenIds):
        return False
    if old.about.task != new.about.task and any(text == e.text for e in examples_for(old)):
        return any(text == example.text for example in examples_for(new))
    try:
        new.read(text)
    except InputError:
        return False
    return True
