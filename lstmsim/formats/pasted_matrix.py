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

_DECIMAL = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?"
_NUMBER = re.compile(rf"([-+]?{_DECIMAL})(?:[/⁄]({_DECIMAL}))?", re.IGNORECASE | re.ASCII)
_BEFORE = re.compile(
    r"^(\$+|\\[\[(])?\s*((self\.|\\)?[^\W\d][\w\\{}]{0,40}\s{0,9}=|Parameter containing:)?"
)
"""What may stand before the matrix: the start of LaTeX's maths, and a plain name."""
_AFTER = re.compile(r"(\\[\])]|[\s$,;]|(?<!\d)\.){1,20}$")
_TRANSPOSED = re.compile(r"(?<=[\])}⎦⎠]) ?(\^\{?\\?(T|top|intercal)\}?|\.?T|⊤|\.?')$")
_CALL = re.compile(
    r"(?:(?:np|numpy|torch)\.)?(?:array|[tT]ensor|matrix)\(\s*(\[.*\])"
    r"(?:,\s*(?:dtype|device|grad_fn|requires_grad)=[\w.:'\"<>]+)*\s*\)",
    re.S,
)
_LATEX = re.compile(
    r"(?:\\left[(\[]\s*)?\\begin\{(?:[pbB]?matrix\}|smallmatrix\}|array\}\{[lcr| ]*\})"
    r"(.*)\\end\{\w+\}(?:\s*\\right[)\]])?",
    re.S,
)
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")
_SPELLINGS = (
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2"),
    (r"\\h?phantom\{[^{}]*\}|\\(hline|[,;: ])", " "),
    (r"[⎡-⎦⎛-⎠|]", "  "),  # so that a sign before a bracket joins no number
    (r"&", "\t"),
    (r"\{,\}", "."),
    (r"(?<![\w.])([-+]) (?=[\d.])", r"\1"),  # a PDF sets the sign apart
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
    text = _BEFORE.sub("", _AFTER.sub("", _plain(text.replace("ᵀ", "^T")).strip()))
    text, transposed = _TRANSPOSED.subn("", text.strip())
    layouts = [_tidied(rows) for rows in _rows(text)]
    readings = [_matrix(lines, mark) for lines in layouts for mark in _separators(lines)]
    found = [each.T if transposed else each for each in readings if each is not None]
    if not found:
        raise InputError(tr("Nothing was changed: a matrix has equally many numbers in each row."))
    fitting = [each for each in found if each.shape in shapes]
    if len({each.size for each in fitting}) > 1:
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


def _rows(text: str) -> list[list[str]]:
    """The ways to cut a bare matrix into rows. Whatever else the text holds stays in them."""
    if latex := _LATEX.fullmatch(text):
        return [re.split(r"\\\\(?:\[\d+\w\w\])?", latex[1])]
    call = _CALL.fullmatch(text)
    if not (outer := re.fullmatch(r"\[(.*)\]|\((\S*\s.*)\)", call[1] if call else text, re.S)):
        # Semicolons part MATLAB's rows, but a CSV file's columns.
        is_csv = "\n" in text and not re.search(r";\s*\n", text)
        return [(text.replace(";", " ") if is_csv else text.replace(";", "\n")).splitlines()]
    inner = outer[1] or outer[2] or ""
    if "[" in inner and not _BRACKETED.sub("", inner).strip(", \t\r\n"):
        return [_BRACKETED.findall(inner)]  # NumPy wraps a long row, so only its brackets count
    # A line ends a row in MATLAB, but NumPy wraps a vector where its line is full.
    lines = inner.strip().replace(";", "\n").splitlines() or [""]
    is_full = len(lines[0]) > 50 or len(lines[0].split()) > len(lines[-1].split())
    return [[inner]] if call else [lines, [inner]] if is_full and ";" not in inner else [lines]


def _tidied(rows: list[str]) -> list[str]:
    for pattern, replacement in _SPELLINGS:
        rows = [re.sub(pattern, replacement, row) for row in rows]
    if re.search(r"[\[\]{}=*×·^@\\]", " ".join(rows)):
        raise InputError(
            tr(
                "Nothing was changed: paste one matrix alone, with no sign, factor or formula "
                "outside its brackets."
            )
        )
    return [line for row in rows if (line := row.strip(", \t\r\n"))]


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
