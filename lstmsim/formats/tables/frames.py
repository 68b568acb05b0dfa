"""A pandas or Polars data frame is read as its CSV file would be."""

from typing import Any

import numpy as np

from lstmsim.formats.tables.layout import find_layout
from lstmsim.formats.tables.options import Doubt, TableOptions
from lstmsim.formats.tables.ordering import order_rows
from lstmsim.formats.tables.rows import text_rows
from lstmsim.formats.tables.selection import select_numbers
from lstmsim.formats.tables.table import Table
from lstmsim.formats.tables.time_columns import number_columns
from lstmsim.model.readers import Reader
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError

AS_WRITTEN: dict[str, Any] = {"header": 1, "decimal": "point", "quotes": "enclosing"}


def as_csv(frame: Any) -> tuple[str, list[str]]:
    """The file, and the names of the columns that are not the index."""
    if hasattr(frame, "write_csv"):
        return "sep=,\n" + frame.write_csv(), frame.columns
    frame = frame.to_frame(frame.name or "value") if frame.ndim == 1 else frame
    frame = frame.astype(dict.fromkeys(frame.select_dtypes(["bool", "float32"]), float))
    names = list(map(str, frame.columns.get_level_values(0)))
    only_counts_rows = frame.index.name is None and frame.index.dtype.kind in "iu"
    gap = "NaN" if all(each.kind in "iuf" for each in frame.dtypes) else ""  # no row is empty
    text = frame.set_axis(names, axis=1).to_csv(
        index=not only_counts_rows, na_rep=gap, lineterminator="\n"
    )
    return "sep=,\n" + text, names


def frame_steps(frame: Any, reader: Reader) -> Array:
    """What a model reads of a frame, oldest first. It takes its own columns by name."""
    text, names = as_csv(frame)
    options = TableOptions(**AS_WRITTEN)
    try:
        table = Table(find_layout(text_rows(text, options.quotes), options))
        if not reader.is_series:  # tokens stay as they are, with their white space
            rows = order_rows(table, options).rows if len(table.names) > 1 else slice(None)
            return np.asarray(frame)[rows]
        columns = table.names[-len(names) :]
        if reader.columns and set(reader.columns) <= set(columns):
            columns = reader.columns
        elif len(columns) > reader.numbers_per_step:
            columns = number_columns(table) or columns
        return select_numbers(table, columns, options).values
    except Doubt as doubt:
        advice = "Correct the frame, or give its to_numpy(), which is read as it stands."
        raise InputError(f"{doubt.cause} The column names are row 1. {advice}") from None
