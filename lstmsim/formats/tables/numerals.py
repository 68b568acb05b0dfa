"""Numbers as spreadsheets write them: 1,234.5 or 1.234,5, $12, 12%, (12) or 12- for −12."""

import math
import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
import regex

from lstmsim.model.readers.tokens import plain
from lstmsim.support.arrays import Array

MARKS = ".,"

_GAP = re.compile(r"|[-–—?.*]+|#?n/?a|n\.a\.|na[nt]|<na>|null|none|nil|missing|#\S+[!?]", re.I)
_BARE = re.compile(r"[0-9eE.+-]*")
UNITS = "$€£¥%"
_AROUND = " " + UNITS


def _pattern(mark: str, group: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d+"
    return re.compile(rf"(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?")


_UNSIGNED = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_PLAIN = {
    ".": str.maketrans("", "", ", '"),
    ",": str.maketrans(",", ".", ". '"),
}


def plain_digits(cell: str) -> str:
    """Full-width digits and typographic signs as ASCII. 10² stays as it is, for it is not 102."""
    return cell if cell.isascii() or regex.search(r"\p{No}", cell) else plain(cell)


def parse(cell: str, mark: str) -> float | None:
    """The finite number in a cell whose decimal mark is `mark`, or None."""
    digits, sign = plain_digits(cell).strip(_AROUND), 1
    if digits.startswith("(") and digits.endswith(")"):
        digits, sign = digits[1:-1], -1
    elif digits.startswith(("-", "+")):
        digits, sign = digits[1:], -1 if digits[0] == "-" else 1
    elif digits.endswith("-"):
        digits, sign = digits[:-1], -1
    digits = digits.strip(_AROUND)
    if not _UNSIGNED[mark].fullmatch(digits):
        return None
    value = sign * float(digits.translate(_PLAIN[mark]))
    return value if math.isfinite(value) else None


def marks_of(cell: str) -> str:
    """The decimal marks with which the cell is a number: none, one or both."""
    return "".join(mark for mark in MARKS if parse(cell, mark) is not None)


def shown_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that most cells show, of those that can be read in only one way."""
    shown = Counter(marks for cell in cells if len(marks := marks_of(cell)) == 1)
    return shown.most_common(1)[0][0] if shown else None


def parse_all(cells: list[str], mark: str) -> Array:
    """NaN where a cell is no number."""
    if mark == "." and _BARE.fullmatch("".join(cells)):
        try:
            values = np.array(cells, float)
            return np.where(np.isfinite(values), values, np.nan)
        except ValueError:
            pass  # a gap, or a spelling such as 12-
    known = {cell: parse(cell, mark) for cell in set(cells)}
    return np.array([known[cell] for cell in cells], float)


def is_gap(cell: str) -> bool:
    """Whether a cell is one of the usual ways to write that there is no value."""
    return bool(_GAP.fullmatch(cell))
