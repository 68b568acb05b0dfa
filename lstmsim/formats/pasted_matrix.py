"""A matrix as it arrives on the clipboard: from a spreadsheet, NumPy, MATLAB, LaTeX or a PDF."""

import math
import re
from collections.abc import Sequence

import numpy as np
import regex

from lstmsim.model.readers.tokens import plain
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

MOST_CHARACTERS = 20_000

_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_NUMBER = re.compile(rf"([-+]?{_DECIMAL})(?:[/⁄]({_DECIMAL}))?", re.IGNORECASE | re.ASCII)
_TRANSPOSED = re.compile(r"(?<=[\])}])\s*(\^\{?\\?(T|top|intercal)\}?|\.?T|⊤|')[\s$.,;]*$")
_REWRITES = (
    (r"\b(dtype|device|grad_fn|requires_grad)=[^,)]*", ""),
    (r"(?s)^.*(=|\b(array|tensor|matrix)\()", ""),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2"),
    (r"\\begin\{array\}\{[^{}]*\}|\\(begin|end|h?phantom)\{[^{}]*\}", " "),
    (r"\\\\(\[\d+\w\w\])?", "\n"),
    (r"\\(left|right|hline|[,;: \[\]])|[$⎡-⎦⎛-⎠|]", " "),
    (r"\{,\}", "."),
    (r"(?<![\w.])([-+]) (?=[\d.])", r"\1"),
)


def read_number(text: str) -> float:
    """One number, which may have a decimal comma or be a fraction."""
    found = _NUMBER.fullmatch(_plain(text).strip().replace(",", "."))
    divisor = float(found[2] or 1) if found else 0
    if not (found and divisor and math.isfinite(value := float(found[1]) / divisor)):
        raise InputError(tr("{text} is not a number, such as −0.5.", text=quoted(text)))
    return value


def read_matrix(text: str, shapes: Sequence[tuple[int, ...]]) -> Array:
    """The matrix in a text, which must have one of `shapes`. The first is the one expected."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            tr("That is too much to paste: at most {most:,} characters.", most=MOST_CHARACTERS)
        )
    text = _plain(text).strip()
    if bracketed := re.search(r"(?<![\w\\])\([\d.]+(,\d+)?\)", text):
        raise InputError(
            tr(
                "Nothing was changed: {text} may be negative. Write it with no brackets.",
                text=quoted(bracketed[0]),
            )
        )
    transposed = _TRANSPOSED.search(text)
    lines = _lines(text[: transposed.start()] if transposed else text)
    readings = [_matrix(lines, separator) for separator in _separators(lines)]
    found = [each.T if transposed else each for each in readings if each is not None]
    if not found:
        raise InputError(tr("Nothing was changed: a matrix has equally many numbers in each row."))
    fitting = [each for each in found if each.shape in shapes]
    if len(fitting) > 1:
        raise InputError(
            tr("Nothing was changed: are those decimal commas? Write decimals with a point.")
        )
    if not fitting:
        raise InputError(
            tr(
                "Nothing was changed: what was pasted is {found}, and this needs {needed}.",
                found="{} × {}".format(*found[0].shape),
                needed="{} × {}".format(*shapes[0]),
            )
        )
    return fitting[0]


def _plain(text: str) -> str:
    """`plain` would read 10² as 102, so such signs are left for `read_number` to refuse."""
    return "".join(
        part if index % 2 else plain(part)
        for index, part in enumerate(regex.split(r"(\p{No})", text))
    )


def _lines(text: str) -> list[str]:
    """The text of each row, without names, brackets or LaTeX."""
    if "\\\\" in text:  # in LaTeX, only \\ ends a row
        text = re.sub(r"\s+", " ", text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    if re.search(r"\[\s*\[", text):  # NumPy wraps a long row, so only its brackets count
        text = re.sub(r"\s+", " ", text)
    # Semicolons part MATLAB's rows, but a CSV file's columns.
    is_csv = "\n" in text.strip() and not re.search(r";\s*\n|\[", text)
    rows = re.split(r"[\r\n\]]" if is_csv else r"[\r\n\];]", text)
    return [line for row in rows if (line := re.sub(r"[\[(){}&;]", " ", row).strip(", \t"))]


def _separators(lines: list[str]) -> list[str]:
    """A comma between digits parts two numbers, or is a decimal comma. The text may not tell."""
    pieces = [piece for line in lines for piece in line.split()]
    decimal = all(re.fullmatch(r"[-+]?\d+(,\d+)?([eE][-+]?\d+)?", piece) for piece in pieces)
    if not decimal or not any("," in piece for piece in pieces):
        return [r"[\s,]+"]
    return [r"\s+"] if len(pieces) > len(lines) else [r"\s+", ","]


def _matrix(lines: list[str], separator: str) -> Array | None:
    if any(re.search(r"\t *\t|, *,", line) for line in lines):
        return None  # an empty cell
    rows = [[read_number(field) for field in re.split(separator, line)] for line in lines]
    return np.array(rows) if len(set(map(len, rows))) == 1 else None
