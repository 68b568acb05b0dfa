"""The built-in model to offer for a text that the chosen one makes little of.

The text's script decides, so no model is opened before the user asks for it.
"""

from typing import NamedTuple

import regex

from lstmsim.formats.catalogue import Untrained
from lstmsim.model.model import Model
from lstmsim.model.readers import Tokens
from lstmsim.model.readers.numbers import parse_rows
from lstmsim.support import limits
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase

SAMPLE = 2_000
"""How many characters decide the script."""
SCRIPTS = {
    r"\p{Han}": ("tang-lstm", phrase("Read it with the Chinese model")),
    r"[\p{Latin}0-9]": ("english-lstm", phrase("Read it with the English model")),
}
READ_NUMBERS = phrase("Read it as numbers, with an untrained LSTM")


class Offer(NamedTuple):
    """The reason and the action go through `tr` where they are shown."""

    reason: str
    model: str
    action: str


def offer_for(name: str, model: Model, text: str, tokens: Tokens | None) -> Offer | None:
    """`tokens` is the text as the model called `name` reads it, or None if it refuses it."""
    if model.reader.unit == "ids" or not (reason := _reason(model, tokens)):
        return None
    if numbers := _reader_of_numbers(text):
        return None if model.reader.is_series else Offer(reason, numbers, READ_NUMBERS)
    letters = regex.findall(r"[\p{L}\d]", text[:SAMPLE])
    if model.reader.is_series and 2 * sum(map(str.isdigit, letters)) >= len(letters):
        return None  # a slip among numbers is no text
    for script, (offered, action) in SCRIPTS.items():
        mostly = 2 * len(regex.findall(script, "".join(letters))) > len(letters)
        is_other = offered not in (name, *model.task.compared)
        if mostly and is_other and len(text) <= limits.MAX_TOKENS:
            return Offer(reason, offered, action)
    return None


def _reason(model: Model, tokens: Tokens | None) -> str:
    if tokens is None:
        return phrase("This model cannot read this text.")
    if tokens.unknown or tokens.dropped:
        words = {step for step, token in enumerate(tokens.shown[:SAMPLE]) if token[0].isalnum()}
        unknown = len(words & tokens.unknown) + len(tokens.dropped)
        if 2 * unknown > len(words) + len(tokens.dropped):
            return phrase("Most of this text is unknown to this model.")
    late = tokens.read_as[2:]  # a question right after the first word leaves nothing to remember
    if model.task.without_question and set(model.about.asks).isdisjoint(late):
        return model.task.without_question
    return ""


def _reader_of_numbers(text: str) -> str:
    """The name of an untrained model that takes the text as numbers, if any does."""
    if regex.search(r"[\p{L}--[eE]]", text[:SAMPLE], regex.V1):
        return ""
    first = regex.match(r"\s*[\[(]([^\])]*)[\])]\s*,?\s*[\[(]", text[:SAMPLE])
    width = max(len(regex.findall(r"[^\s,;]+", first[1])), 1) if first else 1
    try:
        parse_rows(text, width)
    except InputError:
        return ""
    return Untrained("lstm", reads="numbers", inputs=width).name
