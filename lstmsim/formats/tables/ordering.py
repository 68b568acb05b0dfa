"""Putting a table's rows in the order of time, where that order is certain."""

from typing import NamedTuple

import numpy as np

from lstmsim.formats.tables import numerals
from lstmsim.formats.tables.dates import DAY, Reading
from lstmsim.formats.tables.options import Doubt, TableOptions
from lstmsim.formats.tables.table import Table, listed_columns
from lstmsim.formats.tables.time_columns import (
    TimeSource,
    is_steady,
    named_source,
    read_times,
    role,
    seems_to_run_back,
    time_sources,
)
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, quoted, tr

HOUR = 3600


class Ordering(NamedTuple):
    rows: Array
    """Indices into the table, oldest first."""
    source: TimeSource | None = None
    times: Array | None = None
    """A datetime64 for each of `rows`, if the dates are certain."""
    repeats: int = 0
    """How many rows have the time of an earlier one."""


def order_rows(table: Table, options: TableOptions) -> Ordering:
    rows = table.rows_where(options.where)
    sources = [named_source(table, options.time)] if options.time else time_sources(table)
    if options.order == "by-time" and not sources:
        _check_not_backward(table, options)
    if options.order != "by-time" or not sources:
        return _as_they_stand(
            table, rows[:: -1 if options.order == "newest-first" else 1], sources, options
        )
    found = _sorted_by(table, rows, sources[0], options)
    if (np.diff(found.rows) > 0).all():
        return found
    for other in sources[1:]:
        readings = [
            each.seconds[found.rows]
            for each in read_times(table, other, options.dates, options.decimal)
        ]
        if all((np.diff(seconds) < 0).any() for seconds in readings):
            names = listed_columns([sources[0].columns[0], other.columns[0]])
            raise Doubt(
                tr("The columns {names} put the rows in different orders.", names=names), "order"
            )
    return found


def _check_not_backward(table: Table, options: TableOptions) -> None:
    picked = {*map(table.find, options.columns)}
    for name in table.names:
        if name not in picked and len(table.names) > 1 and seems_to_run_back(table, name):
            cause = tr(
                "Column {name} runs from {first} to {last}, so the table may be newest first.",
                name=quoted(name),
                first=quoted(table.samples[name][0], 40),
                last=quoted(table.samples[name][-1], 40),
            )
            raise Doubt(cause, "order")


def _as_they_stand(
    table: Table, rows: Array, sources: list[TimeSource], options: TableOptions
) -> Ordering:
    """The rows keep their dates if those bear the order out."""
    try:
        found = _sorted_by(table, np.sort(rows), sources[0], options) if sources else None
    except InputError:
        found = None
    return found if found and np.array_equal(found.rows, rows) else Ordering(rows)


def _sorted_by(table: Table, rows: Array, source: TimeSource, options: TableOptions) -> Ordering:
    name = source.columns[0]
    if source.kind == "unreadable":
        cause = tr(
            "Column {name} is named like a time, but holds {text}, which cannot be read as one.",
            name=quoted(name),
            text=quoted(table.samples[name][0]),
        )
        raise Doubt(cause, "order")
    readings = read_times(table, source, options.dates, options.decimal)
    rows = _with_times(table, rows, name, readings[0], options)
    instants = [(each.seconds - each.offsets)[rows] for each in readings]
    if source.kind == "clock":
        instants = [np.unwrap(instants[0], period=DAY)]  # the clock may pass midnight
    # A file that runs steadily in one reading of its dates does not do so by chance.
    likely = [k for k, each in enumerate(instants) if is_steady(each)] or list(range(len(instants)))
    first, *others = (_oldest_first(instants[k]) for k in likely)
    if any((first != other).any() for other in others):
        cause = phrase(
            "Dates such as {text} in column {name} could have the day or the month first, and "
            "the rows’ order depends on it."
        )
        raise table.doubt(cause, "dates", name, int(rows[0]))
    keys = instants[likely[0]]
    repeats = int((np.diff(np.sort(keys)) == 0).sum())
    if repeats >= max(2, len(keys) / 10):
        _check_one_series(table, rows, keys, source, options)
    if not any(readings[k].dated for k in likely) and not options.time:
        _check_undated(table, keys, source)
    reading = _most_regular([readings[k] for k in likely], rows[first])
    times = None
    if reading and reading.dated:
        times = (reading.seconds[rows[first]] * 1000).round().astype(np.int64).astype("M8[ms]")
    return Ordering(rows[first], source, times, repeats)


def _with_times(
    table: Table, rows: Array, name: str, reading: Reading, options: TableOptions
) -> Array:
    """A row without a time has no place in the order, so it can only be dropped."""
    unread = np.isnan(reading.seconds[rows])
    cells = table.cells(name) if unread.any() else []
    for index in rows[unread]:
        if not numerals.is_gap(cells[index]):
            cause = phrase(
                "Row {row} of column {name} holds {text}, not a date or time like the others."
            )
            raise table.doubt(cause, "order", name, index)
        if options.missing != "skip" or unread.all():
            cause = phrase("Row {row} has no time in column {name}, so it can only be skipped.")
            raise table.doubt(cause, "missing", name, index)
    return rows[~unread]


def _check_undated(table: Table, keys: Array, source: TimeSource) -> None:
    """Without a calendar only a steady column is surely a time, and a falling one may be a
    duration or a countdown."""
    name = source.columns[0]
    may_be_duration = {
        "number": role(name) not in ("date", "year"),
        "clock": name != table.names[0],
    }.get(source.kind)
    if (may_be_duration and keys[-1] < keys[0]) or not is_steady(keys):
        cause = tr(
            "It is not clear whether column {name} gives the rows’ order.", name=quoted(name)
        )
        raise Doubt(cause, "order")


def _check_one_series(
    table: Table, rows: Array, keys: Array, source: TimeSource, options: TableOptions
) -> None:
    """Many rows share a time. Refuse if another column tells them apart, as a ticker does."""
    _, moments, counts = np.unique(keys, return_inverse=True, return_counts=True)
    used = {*source.columns, *map(table.find, options.columns)}
    if (np.diff(keys) >= 0).all():  # a week or a period only divides the time more finely
        used |= set(filter(role, table.names))
    whole = [name for name in table.numeric if all(map(str.isdigit, table.samples[name]))]
    for name in (name for name in (*table.text_columns, *whole) if name not in used):
        cells, seen = table.cells(name), dict[str, int]()
        labels = np.array([seen.setdefault(cells[row], len(seen)) for row in rows.tolist()])
        told_apart = len(np.unique(moments * len(seen) + labels)) - len(counts)
        few = len(seen) <= min(2 * counts.max(), len(rows) / 2)
        if few and told_apart >= len(counts) / 10 and told_apart > 1:
            cause = tr(
                "The table holds several series, one for each value of column {name}: {values}.",
                name=quoted(name),
                values=listed_columns(list(seen)),
            )
            raise Doubt(cause, "where", column=name)
    if len(counts) <= len(rows) / 2 and not is_steady(keys) and not options.time:
        cause = tr(
            "Most times in column {name} repeat, so the table may hold several series.",
            name=quoted(source.columns[0]),
        )
        raise Doubt(cause, "order")


def _oldest_first(keys: Array) -> Array:
    """A stable sort. In a file that runs backward, so do the rows that share a time."""
    order = np.arange(len(keys))[:: -1 if np.sign(np.diff(keys)).sum() < 0 else 1]
    if _only_clocks_go_back(keys[order]):
        return order
    return order[np.argsort(keys[order], kind="stable")]


def _only_clocks_go_back(keys: Array) -> bool:
    """Whether time runs on but for a night hour that repeats. A sort would shuffle its rows."""
    back = np.flatnonzero(np.diff(keys) < 0)
    before, after = keys[back], keys[back + 1]
    at_night = (
        (after % HOUR < 15 * 60) & (after % DAY < 4 * HOUR) & (before // HOUR == after // HOUR)
    )
    yearly = (np.diff(after) > 300 * DAY).all()
    return bool(yearly and at_night.all() and all(keys[k + 1] in keys[:k] for k in back))


def _most_regular(readings: list[Reading], rows: Array) -> Reading | None:
    """Of readings that agree on the order, the one whose steps are far more even than the rest."""

    def unevenness(reading: Reading) -> float:
        steps = np.diff(np.unique(reading.seconds[rows]))
        return float(steps.max() / steps.min()) if len(steps) else 1.0

    if len(readings) == 1:
        return readings[0]
    best, second, *_ = sorted(readings, key=unevenness)
    return best if 2 * unevenness(best) < unevenness(second) else None
