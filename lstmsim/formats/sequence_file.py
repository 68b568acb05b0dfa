"""A file as the text that a model reads: plain text, a table's columns, or a NumPy array."""

import re
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from lstmsim.formats.files import naming
from lstmsim.formats.sequence_dates import SequenceDates
from lstmsim.formats.tables.options import Doubt, TableOptions
from lstmsim.formats.tables.selection import (
    Selection,
    check_is_series,
    select_numbers,
    select_texts,
)
from lstmsim.formats.tables.table import (
    MAX_BYTES,
    TABLE_SUFFIXES,
    Table,
    key,
    listed_columns,
    read_table,
)
from lstmsim.formats.tables.time_columns import number_columns
from lstmsim.formats.text import read_text
from lstmsim.model.model import Model
from lstmsim.model.readers.numbers import as_text
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError, advised, spelled
from lstmsim.support.language import tr

SUFFIXES = (".txt", ".md", ".dat", ".npy", *TABLE_SUFFIXES)
MAX_NUMBERS = limits.MAX_CHARACTERS // 2

_LETTER = re.compile(r"[^\W\deE]")
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d")


class FileSequence(NamedTuple):
    text: str
    """As it would be typed. The model is known to be able to read it."""
    selection: Selection | None = None
    """If the file is a table: what was read, with each step's time."""

    @property
    def dates(self) -> SequenceDates:
        return SequenceDates.of(self.text, self.selection.timeline if self.selection else None)


class SeveralSequences(InputError):
    """An array holds `count` sequences of `steps` steps, and one must be picked."""

    def __init__(self, path: Path, count: int, steps: int) -> None:
        cause = tr("It holds {count:,} sequences of {steps:,} steps.", count=count, steps=steps)
        super().__init__(advised(f"{path.name}: {cause}", "Pick one with `sequence=N`."))
        self.count, self.steps = count, steps


def read_sequence(
    path: str | Path, model: Model, options: TableOptions | None = None, number: int | None = None
) -> FileSequence:
    """`number`, from 1, picks one of an array's sequences."""
    path, options = Path(path), options or TableOptions()
    if path.suffix.lower() == ".npy":
        return FileSequence(_from_array(path, model, options, number))
    if number:
        raise InputError(spelled("`sequence=` needs a .npy file."))
    if is_table_for(path, model, options):
        table = read_table(path, options)
        with naming(path):
            return from_table(table, model, options)
    text = read_text(path).strip("\n")
    with naming(path):
        model.read(text)
    return FileSequence(text)


def is_table_for(path: Path, model: Model, options: TableOptions) -> bool:
    """A text file is a table if an option says so, or if numbers are wanted and it has a header."""
    if (suffix := path.suffix.lower()) == ".npy":
        return False
    if (
        suffix in TABLE_SUFFIXES
        or msgspec.structs.replace(options, missing="stop") != TableOptions()
    ):
        return True
    if not model.reader.numbers_per_step or not path.is_file():  # a pipe can be read only once
        return False
    return options.missing != "stop" or _has_heading(read_text(path, MAX_BYTES).lstrip("\n"))


def column_count(model: Model) -> int:
    return model.reader.numbers_per_step or 1


def readable_columns(table: Table, model: Model) -> tuple[str, ...]:
    """The columns that the model could read, the likeliest first."""
    if not model.reader.numbers_per_step:
        return tuple(dict.fromkeys((*table.text_columns, *table.names)))
    return tuple(
        dict.fromkeys((*_trained_on(table, model), *number_columns(table), *table.numeric))
    )


def from_table(table: Table, model: Model, options: TableOptions) -> FileSequence:
    width, columns = (
        model.reader.numbers_per_step,
        options.columns or _obvious_columns(table, model),
    )
    along_a_line = len(table) == width == 1 and not any(table.layout.header)
    if len(columns) != column_count(model) and not along_a_line:
        cause = tr(
            "This model reads {count} column(s) of a table. Pick {count} of the columns: {names}.",
            count=column_count(model),
            names=listed_columns((width and number_columns(table)) or table.names),
        )
        raise Doubt(cause, "columns")
    if width:
        selection = select_numbers(table, columns, options)
        if len(selection.values) > limits.MAX_TOKENS:
            cause = tr(
                "The table is too long to step through: it has {rows:,} rows, and the limit is "
                "{limit:,}. Training takes longer ones.",
                rows=len(selection.values),
                limit=limits.MAX_TOKENS,
            )
            raise Doubt(cause, "newest")
        text = _typed(selection.values.reshape(-1, width))
    else:
        selection = select_texts(table, columns, options, by_time=True)
        text = " ".join(selection.values[:, 0])
    model.read(text)
    return FileSequence(text, selection)


def _has_heading(text: str) -> bool:
    first, _, rest = text[:100_000].partition("\n")
    return bool(rest.strip() and (_LETTER.search(first) or _DATE.match(first)))


def _trained_on(table: Table, model: Model) -> tuple[str, ...]:
    """The table's columns with the names of those that the model learnt from."""
    names = {key(name): name for name in table.names}
    return tuple(names[key(name)] for name in model.reader.columns if key(name) in names)


def _obvious_columns(table: Table, model: Model) -> tuple[str, ...]:
    if not (width := model.reader.numbers_per_step):
        return table.names if len(table.names) == 1 else ()
    check_is_series(table)
    found = number_columns(table)
    if model.reader.columns and len(found) != 1:
        return model.reader.columns
    if len(found) < width:
        raise InputError(
            tr(
                "This model reads {width} numbers a step, and the table has {count}.",
                width=width,
                count=len(found),
            )
        )
    return found


def _from_array(path: Path, model: Model, options: TableOptions, number: int | None) -> str:
    with naming(path):
        sequences = _sequences(path, model.reader.numbers_per_step, options)
    count, steps, _ = sequences.shape
    if number is None and count > 1:
        raise SeveralSequences(path, count, steps)
    with naming(path):
        if (number := number or 1) > count:
            raise InputError(
                tr("It holds {count:,} sequence(s), not {number:,}.", count=count, number=number)
            )
        rows = sequences[number - 1]
        if model.about.mask_value is not None:  # a batch is stored with its padding
            rows = rows[(rows != model.about.mask_value).any(axis=1)]
        model.read(text := _typed(rows))
    return text


def _sequences(path: Path, width: int, options: TableOptions) -> Array:
    """The array as (sequences, steps, inputs)."""
    try:
        # Mapped, so that the size is checked before anything is read. It never unpickles.
        array = np.lib.format.open_memmap(path, mode="r")
    except ValueError as error:
        raise InputError(tr("This is not a whole NumPy array of numbers.")) from error
    if array.dtype.kind not in "biuf":
        raise InputError(tr("This is not a whole NumPy array of numbers."))
    if not width:
        raise InputError(tr("This model reads text, and the file holds numbers."))
    if options != TableOptions():
        raise InputError(tr("An array is read as it stands: a table’s options do not apply."))
    steps = [size for size in (array.shape if width == 1 else array.shape[:-1]) if size != 1]
    if len(steps) > 2 or (width > 1 and array.shape[-1:] != (width,)):
        raise InputError(
            tr(
                "This model reads {width} number(s) a step, so the array needs the shape "
                "(steps, {width}) or (sequences, steps, {width}), not {shape}.",
                width=width,
                shape=array.shape,
            )
        )
    count, length = (1, 1, *steps)[-2:]
    limits.check_tokens(length if count else 0)
    return array.reshape(count, length, width)


def _typed(rows: Array) -> str:
    if rows.size > MAX_NUMBERS:
        raise InputError(
            tr("The sequence is too long: the limit is {limit:,} numbers.", limit=MAX_NUMBERS)
        )
    return as_text(rows.astype(float).tolist())
