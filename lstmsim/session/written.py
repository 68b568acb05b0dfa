"""Which part of the text the model wrote.

Spans give the first and the last character, from 1, so they hold for any model's tokens.
"""

from bisect import bisect_left
from functools import lru_cache

import numpy as np
import regex

from lstmsim.model.generation import spelled
from lstmsim.model.readers import Reader
from lstmsim.model.trace import Trace
from lstmsim.session.editing import shared_start
from lstmsim.state import Span
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError

Spans = tuple[Span, ...]

_PIECES = {
    "words": regex.compile(r"<\S+>|[[\w'’-]--\p{Han}]+|\S", regex.V1),
    "characters": regex.compile(r"\r\n|.", regex.DOTALL),
}
"""A token can end only where one of these does."""


def after_edit(spans: Spans, old: str, new: str) -> Spans:
    """The spans move with their characters. Whatever was typed into one is the user's."""
    if not spans:
        return ()
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    shift, resumes = len(new) - len(old), len(old) - tail + 1
    before = [(first, min(last, head)) for first, last in spans]
    after = [(max(first, resumes) + shift, last + shift) for first, last in spans]
    return _joined(before + after)


def after_writing(spans: Spans, kept: int, added: int) -> Spans:
    """The model has added some characters to the first `kept` of the text."""
    return _joined([*((first, min(last, kept)) for first, last in spans), (kept + 1, kept + added)])


def with_token(trace: Trace, text: str, spans: Spans, step: int, token: int) -> tuple[str, Spans]:
    """The text and its spans, once the model has written a token after `step`.

    The token replaces what the model wrote there before. What the user typed always stays.
    """
    kept = text_until(trace, text, step)
    added = spelled(trace.model, kept, token)
    resumes = next((last for first, last in spans if first <= len(kept) + 1 <= last), len(kept))
    rest = text[resumes:]
    if rest == added:  # the user's last token, such as a closing quote, is not doubled
        return kept + rest, after_writing(spans, len(kept), 0)
    if rest[:1].isalnum() and trace.model.reader.unit != "characters":
        rest = " " + rest
    new = kept + added + rest
    shift = len(new) - len(text)
    later = [(first + shift, last + shift) for first, last in spans if first > resumes]
    return new, (*after_writing(spans, len(kept), len(added)), *later)


def written_steps(trace: Trace, text: str, spans: Spans) -> Array:
    """For each token, whether the model wrote it."""
    typed = trace.sequence.typed
    marks = np.zeros(len(typed), bool)

    def count(characters: int) -> int:
        if len(typed) == len(text) or characters >= len(text):
            return characters
        return _token_count(trace.model.reader, text[:characters])

    for first, last in spans:
        marks[count(max(first - 1, 0)) : count(last)] = True
    return marks[trace.sequence.first :][: len(trace)]


def text_until(trace: Trace, text: str, step: int) -> str:
    """The text without the tokens after `step`."""
    typed, wanted = trace.sequence.typed, trace.sequence.first + step + 1
    if wanted == len(typed):
        return text
    if len(typed) == len(text):
        return text[:wanted]
    reader = trace.model.reader
    ends = [match.end() for match in _PIECES.get(reader.unit, _PIECES["words"]).finditer(text)]
    place = bisect_left(ends, wanted + 1, key=lambda end: _token_count(reader, text[:end]))
    return text[: ends[max(place - 1, 0)]]


@lru_cache(maxsize=128)
def _token_count(reader: Reader, text: str) -> int:
    try:
        return len(reader.read(text))
    except InputError:  # there is no token in it yet
        return 0


def _joined(spans: list[Span]) -> Spans:
    """Without the empty ones, and with neighbours as one."""
    joined: list[Span] = []
    for first, last in spans:
        if first > last:
            continue
        if joined and joined[-1][1] + 1 == first:
            first = joined.pop()[0]
        joined.append((first, last))
    return tuple(joined)
