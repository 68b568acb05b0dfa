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
_USUAL_CODE = re.compile(r"-?(99+(\.9+)?|999+[78]|8888+|3276[78]|65535|.*e\+[23]\d)")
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


def missing_codes(values: Array) -> list[float]:
    """The values that probably stand for "missing", as −200 and 9999 do in many measurements.

    A code lies far outside the range of the other values. Zeros and spikes do too, so it must
    also be a usual code, or a negative number.
    """
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    codes = set()
    for sign in (1, -1):  # the low end, then the high end
        ends, repeats = distinct[::sign], counts[::sign]
        for k in range(min(2, len(ends) - 2)):  # each end may have two codes
            value, others = float(ends[k]), ends[k + 1 :]
            is_far = abs(others[0] - value) > np.ptp(others[: max(5, len(others) - 2)])
            is_usual = _USUAL_CODE.fullmatch(f"{value:.7g}")
            is_likely = is_usual or (sign > 0 and value <= -9 and len(others) > 4)
            repeated = repeats[k] > 1 or (is_usual and value <= -99)  # one −9999 is enough
            if is_likely and repeated and (is_far or (k == 0 and value < 0 <= others[0])):
                codes.update(ends[: k + 1].tolist())
    return sorted(codes)
