"""Numbers for a spreadsheet, in which text stays text."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from lstmsim.formats.files import write_whole
from lstmsim.support.cancellation import pause

Cell = str | float | np.number | None

_FORMULA = re.compile(r"\s*[-+=@－＋＝＠]")
_NEGATIVE_NUMBER = re.compile(r"-\d+(\.\d+)?(e[+-]\d+)?")


def write_csv(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    """The first row is the header. None, NaN and infinities become empty cells."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        pause()
        writer.writerow(map(_safe, row))
    # Without the byte-order mark, Excel reads the file in the system's legacy encoding.
    write_whole(path, text.getvalue().encode("utf-8-sig", "replace"))


def _safe(cell: Cell) -> Cell:
    if isinstance(cell, str):
        runs = _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell)
        return f"'{cell}" if runs else cell
    return cell if cell is not None and math.isfinite(cell) else None
