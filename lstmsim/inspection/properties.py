"""Properties of a text that a unit might follow. Each is one number for each token."""

import math
import unicodedata
from collections.abc import Callable, Sequence
from itertools import accumulate, compress
from typing import Literal

import numpy as np
import regex

from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr

Property = Literal["quotes", "word", "clause", "line", "brackets", "pattern", "span"]

TITLES: dict[Property, str] = {
    "quotes": phrase("Inside quotes"),
    "word": phrase("Place in the word"),
    "clause": phrase("Place in the clause"),
    "line": phrase("Place in the line"),
    "brackets": phrase("Bracket depth"),
    "pattern": phrase("Pattern"),
    "span": phrase("Selection"),
}
PATTERN_SECONDS = 0.5
LONGEST_PATTERN = 200
MOST_REPEATS = 10_000

_QUOTES_AND_LINE_END = frozenset('"“”„«»「」\n')
_BRACKETS = dict.fromkeys("([{（【《", 1) | dict.fromkeys(")]}）】》", -1)


def inside_quotes(tokens: Sequence[str]) -> Array:
    return _marked(len(tokens), quoted_spans(tokens))


def place_in_word(tokens: Sequence[str]) -> Array:
    return _counted_since(tokens, lambda token: not (token.isalnum() or token in "'’"))


def place_in_clause(tokens: Sequence[str]) -> Array:
    return _counted_since(tokens, lambda token: token == "\n" or is_punctuation(token))


def place_in_line(tokens: Sequence[str]) -> Array:
    return _counted_since(tokens, lambda token: token in ("\n", "<end>"))


def bracket_depth(tokens: Sequence[str]) -> Array:
    changes = (_BRACKETS.get(token, 0) for token in tokens)
    return np.array([*accumulate(changes, lambda depth, by: max(depth + by, 0), initial=0)][1:])


OF_TOKENS: dict[Property, Callable[[Sequence[str]], Array]] = {
    "quotes": inside_quotes,
    "word": place_in_word,
    "clause": place_in_clause,
    "line": place_in_line,
    "brackets": bracket_depth,
}


def matching(tokens: Sequence[str], separator: str, pattern: str) -> Array:
    """1 for each token that a match of a regular expression touches."""
    text = separator.join(tokens)
    try:
        # `concurrent` lets the window's thread run meanwhile.
        found = _compiled(pattern).finditer(text, timeout=PATTERN_SECONDS, concurrent=True)
        touched = _marked(len(text), [range(*match.span()) for match in found])
    except (TimeoutError, MemoryError) as error:
        raise InputError(tr("This pattern takes too long. Try a simpler one.")) from error
    lengths = np.array([len(token) for token in tokens])
    ends = np.cumsum(lengths + len(separator)) - len(separator)
    so_far = np.concatenate([[0], np.cumsum(touched)])
    return np.asarray(so_far[ends] > so_far[ends - lengths], float)


def quoted_spans(tokens: Sequence[str]) -> list[range]:
    """From each opening quote up to its closing one, or up to the end of its paragraph."""
    spans, opening = [], None
    is_mark = map(_QUOTES_AND_LINE_END.__contains__, tokens)
    for step in [*compress(range(len(tokens)), is_mark), len(tokens)]:
        if opening is not None:
            spans.append(range(opening, step))
            opening = None
        elif step < len(tokens) and tokens[step] != "\n":
            opening = step
    return spans


def is_punctuation(token: str) -> bool:
    return unicodedata.category(token[0]).startswith("P")


def _compiled(pattern: str) -> regex.Pattern[str]:
    """Compiling has no timeout, and writes x{n} out n times, so the counts are limited."""
    counts = regex.findall(r"\{(\d+)", "".join(pattern.split()))
    if len(pattern) > LONGEST_PATTERN or math.prod(int(n) or 1 for n in counts) > MOST_REPEATS:
        raise InputError(tr("This pattern takes too long. Try a simpler one."))
    try:
        return regex.compile(pattern.replace("\n", r"\n"))
    except (regex.error, ValueError, KeyError, RecursionError) as error:
        raise InputError(tr("This is not a regular expression: {reason}", reason=error)) from error


def _marked(length: int, spans: Sequence[range]) -> Array:
    marks = np.zeros(length)
    for span in spans:
        marks[span.start : span.stop] = 1
    return marks


def _counted_since(tokens: Sequence[str], is_boundary: Callable[[str], bool]) -> Array:
    """0 at each boundary, then 1, 2, 3 and so on."""
    boundaries = set(filter(is_boundary, set(tokens)))
    places = np.arange(1, len(tokens) + 1)
    is_one = np.fromiter(map(boundaries.__contains__, tokens), bool)
    return places - np.maximum.accumulate(places * is_one)
