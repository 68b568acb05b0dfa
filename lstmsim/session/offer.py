"""The built-in model to offer for a text that the chosen one makes little of.

The text's script and its commonest words decide, so no model is opened before the user asks for it.
"""

from string import digits
from typing import NamedTuple

import regex

from lstmsim.formats.catalogue import STORED, Untrained
from lstmsim.model.model import Model
from lstmsim.model.readers import Tokens
from lstmsim.model.readers.numbers import parse_rows
from lstmsim.support import limits
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase
from lstmsim.tasks.verbs.parsing import is_listed

SAMPLE = 2_000
"""How many characters decide the script."""
VERSE = regex.compile(r"(?:(?:\p{Han}{5}|\p{Han}{7})[，,。.？?！!]\s*){2,}")
ENGLISH_SHARE = 0.3
"""Of its words, an English text has at least this share among the commonest."""
OFFERS = {
    "verb-lstm": (
        phrase("Read it with the singular-or-plural model"),
        phrase("It reads English words, and has learnt which verb form suits the subject."),
    ),
    "english-lstm": (
        phrase("Read it with the English model"),
        phrase("It reads letters, and has learnt spelling and quotes, not meaning."),
    ),
    "chinese-lstm": (
        phrase("Read it with the Chinese model"),
        phrase("It reads characters, and has learnt everyday words, not meaning."),
    ),
    "tang-lstm": (
        phrase("Read it with the Tang model"),
        phrase("It reads characters, and has learnt the form of a verse, not meaning."),
    ),
    "untrained-lstm": (
        phrase("Read it with an untrained LSTM"),
        phrase("No trained model suits this text. An untrained one still shows its gates."),
    ),
}
READ_NUMBERS = phrase("Read it as numbers, with an untrained LSTM")


class Offer(NamedTuple):
    """Its words go through `tr` where they are shown."""

    reason: str
    model: str
    action: str
    note: str = ""
    """What the model reads, and what it has learnt."""


def offer_for(name: str, model: Model, text: str, tokens: Tokens | None) -> Offer | None:
    """`tokens` is the text as the model called `name` reads it, or None if it refuses it."""
    suited, reason = _suited(text[:SAMPLE]), _reason(model, tokens)
    if name.startswith("tang-") and name in STORED and suited == "chinese-lstm" and text[8:]:
        reason = reason or phrase("This model knows only classical poems.")
    is_for_words = name in STORED and model.reader.unit == "words"
    if is_for_words and not reason and _reader_of_numbers(text[:SAMPLE]):
        reason = phrase("This model reads English words, not numbers.")
    if model.reader.unit == "ids" or not reason:
        return None
    if numbers := _reader_of_numbers(text):
        return None if model.reader.is_series else Offer(reason, numbers, READ_NUMBERS)
    letters = regex.findall(r"[\p{L}\d]", text[:SAMPLE])
    reads_digits = model.reader.is_series or set(digits) <= set(model.reader.tokens)
    if reads_digits and 2 * sum(map(str.isdigit, letters)) >= len(letters):
        return None  # a slip among numbers is no text
    if suited == "verb-lstm" and suited in model.task.compared:
        suited = "english-lstm"  # it has no unknown words
    if suited in (name, *model.task.compared):
        suited = "untrained-lstm"
    if letters and len(text) <= limits.MAX_TOKENS:
        return Offer(reason, suited, *OFFERS[suited])
    return None


def _suited(text: str) -> str:
    letters = "".join(regex.findall(r"\p{L}", text))
    if len(regex.findall(r"\p{Han}", text)) > len(regex.findall(r"\p{Latin}+", text)):
        if regex.search(r"[\p{Hiragana}\p{Katakana}]", letters):
            return "untrained-lstm"
        return "tang-lstm" if VERSE.match(text.strip()) else "chinese-lstm"
    words = regex.findall(r"[\p{L}']+", text.lower())
    if letters.isascii() and len(words) < 3:
        return "english-lstm"  # too short to tell its language
    if sum(map(is_listed, words)) < ENGLISH_SHARE * len(words):
        return "untrained-lstm"
    return "english-lstm" if regex.search('["“]', text) else "verb-lstm"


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
