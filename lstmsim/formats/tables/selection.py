"""The part of a table that a model gets, with an account of how it was read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from lstmsim.formats.tables import numerals
from lstmsim.formats.tables.options import Doubt, TableOptions
from lstmsim.formats.tables.ordering import Ordering, order_rows
from lstmsim.formats.tables.table import Table, key, mostly, remembered
from lstmsim.formats.tables.time_columns import time_sources
from lstmsim.formats.tables.timeline import TimeIndex
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import exact, listed, phrase, quoted, tr

MOST_LABELS_TRIED = 10
_WORD = re.compile(r"[\u4e00-\u9fff]|[^\s\u4e00-\u9fff]+")
_LABEL_NAME = re.compile(r"labels?|class|category|sentiment|target|polarity|标签|类别")


@dataclass(frozen=True, eq=False)
class Selection:
    columns: tuple[str, ...]
    values: Array
    """(rows, columns): numbers, or `str` objects."""
    row_numbers: Array
    """Where each row stands in the file."""
    timeline: TimeIndex | None
    account: str
    """One line: the rows, their time span and order, and what was skipped or filled in."""
    filled: Array
    """Like `values`: whether each was a gap, and only repeats the value before it."""


def select_numbers(table: Table, columns: Sequence[str], options: TableOptions) -> Selection:
    """Columns of numbers, oldest first."""
    names = tuple(map(table.find, columns))
    values = np.column_stack([table.numbers(name, options.decimal) for name in names])
    ordering = order_rows(table, replace(options, columns=names))
    used, notes = ordering.rows[-(options.newest or 0) :], []
    for name, column in zip(names, values.T, strict=True):
        table.check_one_unit(name, column, ordering.rows)
        codes = (
            [] if options.far_values == "real" else numerals.missing_codes(column[ordering.rows])
        )
        if not options.far_values and len(coded := used[np.isin(column[used], codes)]):
            cause = phrase(
                "Row {row} of column {name} holds {text}, far outside the range of the other "
                "values. It could be a code for a missing value, or a real value."
            )
            raise table.doubt(cause, "far_values", name, int(coded.min()))
        column[np.isin(column, codes)] = np.nan
        notes += [
            tr("{code} in {name} read as missing", code=exact(c), name=quoted(name)) for c in codes
        ]
    return _select(table, names, values, np.isnan(values), ordering, options, notes)


def select_texts(
    table: Table, columns: Sequence[str], options: TableOptions, by_time: bool = False
) -> Selection:
    """Columns of text, such as reviews and their labels, in the order of the file.

    Only an empty cell is a gap: "NA" and "None" may be labels. Unless the rows are steps in
    time, one with a gap is dropped: the row before it says nothing about its text or label.
    """
    options = options if by_time else replace(options, missing="skip")
    names = tuple(map(table.find, columns))
    values = np.array([table.cells(name) for name in names], object).T
    ordering = order_rows(table, options) if by_time else Ordering(table.rows_where(options.where))
    return _select(table, names, values, values == "", ordering, options)


def wordiest(table: Table) -> list[str]:
    """The columns of text, a message before its subject and its sender."""
    words = {n: len(_WORD.findall(" ".join(table.samples[n]))) for n in table.text_columns}
    return sorted(words, key=words.__getitem__, reverse=True)


def labelled_text_column(table: Table) -> str | None:
    """The column of texts, if the table is a list of labelled examples and not a series."""
    for name in wordiest(table):
        are_long = [len(c.split()) > 2 or len(c.encode()) > 24 for c in table.samples[name]]
        if mostly(are_long) and not time_sources(table):
            return name
    has_labels = [name for name in table.names if _LABEL_NAME.fullmatch(key(name))]
    texts = [name for name in wordiest(table) if name not in has_labels]
    return texts[0] if texts and has_labels and set(table.numeric[-1:]) <= set(has_labels) else None


def label_column(table: Table, text: str) -> str | None:
    """The column that most likely labels the texts: by its name, or by having few values."""
    others = [name for name in table.names if name != text]
    if named := [name for name in others if _LABEL_NAME.fullmatch(key(name))]:
        return named[0]
    counts = {name: len(set(table.cells(name))) for name in others[:MOST_LABELS_TRIED]}
    few = [name for name, count in counts.items() if 1 < count <= len(table) // 5]
    return min(few, key=counts.__getitem__, default=None)


def check_is_series(table: Table) -> None:
    """For a table of which the user has picked no column."""
    if name := labelled_text_column(table):
        cause = tr(
            "This looks like a table of texts ({name}) and their labels, not a series of numbers.",
            name=quoted(name),
        )
        raise Doubt(cause, "columns") if table.numeric else InputError(cause)
    if not table.numeric:
        raise InputError(tr("The table has no column of numbers."))


def _select(
    table: Table,
    names: tuple[str, ...],
    values: Array,
    gaps: Array,
    ordering: Ordering,
    options: TableOptions,
    notes: Sequence[str] = (),
) -> Selection:
    values, gaps = values[ordering.rows], gaps[ordering.rows]
    older = len(gaps[: -options.newest]) if options.newest else 0
    if options.missing == "stop" and gaps[older:].any():
        raise _gap(table, names, gaps[older:], ordering.rows[older:])
    kept = ~gaps.any(axis=1)
    if options.missing == "previous":
        last_known = np.maximum.accumulate(np.where(gaps, -1, np.arange(len(gaps))[:, None]))
        values, kept = np.take_along_axis(values, last_known, axis=0), (last_known >= 0).all(axis=1)
    kept &= np.arange(len(gaps)) >= older
    if not kept.any():
        raise InputError(tr("No row has a value in every column that was picked."))
    rows, timeline = ordering.rows[kept], None
    if ordering.source:
        times = None if ordering.times is None else ordering.times[kept]
        timeline = TimeIndex(_written(table, ordering.source.columns)[rows], times)
    jumps, filled = timeline.jumps() if timeline else 0, int(gaps[kept].sum())
    dropped = len(table.rows_where(options.where)) - older - len(rows)
    skipped = listed([str(number) for number in table.layout.skipped], most=5)
    counts = {
        tr("{count:,} repeated time(s)", count=ordering.repeats): ordering.repeats,
        tr("{count:,} jump(s) in time, read as single steps", count=jumps): jumps,
        tr("{count:,} missing value(s) filled", count=filled): filled,
        tr("{count:,} row(s) with missing values dropped", count=dropped): dropped,
        tr("{count:,} older row(s) left out", count=older): older,
        tr("notes beside the table left out"): table.layout.has_notes,
        tr("only {where}", where=listed(options.where)): len(options.where),
        tr("skipped as titles, totals or notes: row {rows}", rows=skipped): len(skipped),
    }
    account = [*_span(rows, ordering, timeline), *notes, *filter(counts.get, counts)]
    row_numbers = table.layout.row_numbers[rows]
    return Selection(names, values[kept], row_numbers, timeline, " · ".join(account), gaps[kept])


@remembered
def _written(table: Table, columns: tuple[str, ...]) -> Array:
    return np.concatenate([np.array(block, "T") for block in table.joined(columns)])


def _gap(table: Table, names: tuple[str, ...], gaps: Array, rows: Array) -> Doubt:
    first = int(rows[gaps.any(axis=1)].min())
    name = names[int(gaps[rows == first].argmax())]
    cause = phrase("Row {row} of column {name} is empty.")
    if numerals.marks_of(cell := table.cell(name, first)):
        cause = phrase("Row {row} of column {name} holds {text}, read as a missing value.")
    elif cell:
        cause = phrase("Row {row} of column {name} holds {text}, not a number.")
    return table.doubt(cause, "missing", name, first)


def _span(rows: Array, ordering: Ordering, timeline: TimeIndex | None) -> list[str]:
    parts = [tr("{count:,} row(s)", count=len(rows))]
    if timeline:
        parts.append(tr("{first} to {last}", first=timeline.labels[0], last=timeline.labels[-1]))
    steps = np.diff(rows)
    if (steps > 0).all():
        parts.append(tr("in the file’s order"))
    elif (steps < 0).all():
        parts.append(tr("reversed, as the file is newest first"))
    elif ordering.source:
        parts.append(tr("sorted by {name}", name=quoted(ordering.source.columns[0])))
    return parts
