"""A vocabulary as a spreadsheet or pandas saves it: a column of tokens, and one of their ids."""

import csv
import io
import re
from itertools import dropwhile

from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

WHOLE_NUMBER = re.compile(r"\s*(\d{1,9})(\.0*)?\s*")
_TOKENS_HEADING = re.compile(r"\s*(token|word|char|character|vocab|term)s?\s*", re.IGNORECASE)
_IDS_HEADING = re.compile(r"\s*(\w+[ _])?(id|idx|index)\s*", re.IGNORECASE)

Columns = list[tuple[str | None, tuple[str, ...]]]
"""Each one's heading, if there is a header, and its cells."""


def read_tokens(text: str) -> dict[int, str] | list[str] | None:
    """Tokens by their ids, or in order where it states none. None if the text is no table."""
    for separator in "\t;,":
        columns = _columns(text, separator)
        words = [each for each in columns if not all(map(_is_number, each[1]))]
        # Under an empty heading, pandas counts the rows from 0.
        numbered = [
            each for each in columns if _ids(each[1]) and (each[0], each[1][0]) != ("", "0")
        ]
        if words and len(words) < len(columns):
            tokens = [token.strip(" ") or token for token in _one(words, _TOKENS_HEADING)]
            if not numbered:
                return tokens
            return dict(zip(_ids(_one(numbered, _IDS_HEADING)), tokens, strict=True))
    return None


def _columns(text: str, separator: str) -> Columns:
    """The rows above the first with a whole number in it are a title and a header."""
    try:
        rows = [row for row in csv.reader(io.StringIO(text), delimiter=separator) if any(row)]
    except csv.Error:
        return []
    body = list(dropwhile(lambda row: not any(map(WHOLE_NUMBER.fullmatch, row)), rows))
    if len({len(row) for row in body}) != 1:
        return []
    header = rows[-len(body) - 1] if len(body) < len(rows) else []
    columns = zip([*header, *[None] * len(body[0])], zip(*body, strict=True), strict=False)
    return [(heading, cells) for heading, cells in columns if any(cells)]


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\s*-?\d[\d.,e+-]*\s*", cell))


def _ids(cells: tuple[str, ...]) -> list[int]:
    """Empty unless they number the rows in some order, with none left out or repeated."""
    ids = [int(found[1]) for cell in cells if (found := WHOLE_NUMBER.fullmatch(cell))]
    return ids if ids and len(cells) == len(set(ids)) == max(ids) - min(ids) + 1 else []


def _one(columns: Columns, heading: re.Pattern[str]) -> tuple[str, ...]:
    named = {cells for title, cells in columns if heading.fullmatch(title or "")}
    if len(found := named or {cells for _, cells in columns}) > 1:
        raise InputError(tr('It has several columns. Head the two that count "token" and "id".'))
    return found.pop()
