"""A file as the text that a model reads: plain text, a table's columns, or a NumPy array."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lstmsim.formats.files import naming
from lstmsim.formats.tables import table
from lstmsim.formats.tables.layout import find_layout
from lstmsim.formats.text import read_text
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers, TokenIds
from lstmsim.model.readers.numbers import as_text
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

SUFFIXES = (".txt", ".md", ".dat", ".npy", *table.SUFFIXES)
MAX_NUMBERS = limits.MAX_CHARACTERS // 2

_LETTER = re.compile(r"[^\W\deE]")


class ColumnsNeeded(InputError):
    """`count` of a table's columns, `names`, must be picked."""

    def __init__(self, count: int, names: Sequence[str]) -> None:
        message = tr(
            "This model reads {count} column(s) of a table. Pick {count} of the columns: {names}.",
            count=count,
            names=table.listed_columns(names),
        )
        super().__init__(message)
        self.count, self.names = count, names


def read_sequence(path: str | Path, model: Model, columns: Sequence[str] = ()) -> str:
    """The sequence in a file, as it would be typed. The model is known to be able to read it."""
    path = Path(path)
    suffix, width = path.suffix.lower(), _width(model)
    text = "" if suffix == ".npy" else read_text(path).strip("\n")
    with naming(path):
        if suffix == ".npy":
            text = _from_array(path, width, columns)
        elif columns or suffix in table.SUFFIXES or (width and _has_heading(text)):
            text = _from_table(table.Table(find_layout(text)), model, columns)
        model.read(text)
    return text


def _has_heading(text: str) -> bool:
    first, _, rest = text.partition("\n")
    return bool(rest and _LETTER.search(first))


def _width(model: Model) -> int:
    """How many numbers the model reads a step, or 0 if it reads text."""
    reader = model.reader
    return reader.width if isinstance(reader, Numbers) else int(isinstance(reader, TokenIds))


def _from_table(found: table.Table, model: Model, columns: Sequence[str]) -> str:
    width = _width(model)
    if not width:
        if len(columns) != 1:
            raise ColumnsNeeded(1, found.names)
        cells = found.cells(columns[0])
        return " ".join(cells[row] for row in found.oldest_first())
    trained_on = model.reader.columns if isinstance(model.reader, Numbers) else ()
    if not columns and trained_on and len(found.number_columns) != 1:
        columns = trained_on
    if not (chosen := columns or found.number_columns):
        raise InputError(tr("The table has no column of numbers."))
    if len(found) == width == 1 < len(chosen) and not any(found.layout.header):
        return _typed(found.series(chosen).T)  # a sequence written along one line
    if not columns and len(chosen) < width:
        raise InputError(
            tr(
                "This model reads {width} numbers a step, and the table has {count}.",
                width=width,
                count=len(chosen),
            )
        )
    if len(chosen) != width:
        raise ColumnsNeeded(width, found.number_columns or found.names)
    limits.check_tokens(len(found))
    return _typed(found.series(chosen))


def _from_array(path: Path, width: int, columns: Sequence[str]) -> str:
    try:
        # Mapped, so that the size is checked before anything is read. It never unpickles.
        array = np.lib.format.open_memmap(path, mode="r")
    except ValueError as error:
        raise InputError(tr("This is not a whole NumPy array of numbers.")) from error
    if array.dtype.kind not in "biuf":
        raise InputError(tr("This is not a whole NumPy array of numbers."))
    if not width:
        raise InputError(tr("This model reads text, and the file holds numbers."))
    if columns:
        raise InputError(tr("An array has no named columns to pick."))
    steps = [size for size in (array.shape if width == 1 else array.shape[:-1]) if size != 1]
    if len(steps) > 1 or (width > 1 and array.shape[-1:] != (width,)):
        raise InputError(
            tr(
                "This model reads {width} number(s) a step, so the array needs the shape "
                "(steps, {width}), not {shape}.",
                width=width,
                shape=array.shape,
            )
        )
    limits.check_tokens(array.size // width)
    return _typed(array.reshape(-1, width))


def _typed(rows: Array) -> str:
    if rows.size > MAX_NUMBERS:
        raise InputError(
            tr("The sequence is too long: the limit is {limit:,} numbers.", limit=MAX_NUMBERS)
        )
    return as_text(rows.astype(float).tolist())
