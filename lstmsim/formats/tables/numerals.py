"""Numbers as spreadsheets write them: 1,234.5 or 1.234,5, $12, 12%, (12) or 12- for −12."""

import math
import re

MARKS = ".,"

_AROUND = " $€£¥%"


def _pattern(mark: str, group: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d+"
    return re.compile(rf"(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?")


_UNSIGNED = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_PLAIN = {
    ".": str.maketrans("", "", ", '"),
    ",": str.maketrans(",", ".", ". '"),
}


def parse(cell: str, mark: str) -> float | None:
    """The finite number in a cell whose decimal mark is `mark`, or None."""
    digits, sign = cell.strip(_AROUND), 1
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
