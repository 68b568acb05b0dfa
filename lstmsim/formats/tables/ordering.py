"""The order of a table's rows in time.

Rows that agree with their times stay as they are, and a table that runs backward is reversed.
Rows are sorted only by one column of whole, unmistakable timestamps. Anything else is a question.
"""

from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lstmsim.formats.tables import numerals, time_columns
from lstmsim.formats.tables.dates import DAY, HOUR, Reading
from lstmsim.formats.tables.options import Doubt, TableOptions
from lstmsim.formats.tables.table import Table, listed_columns
from lstmsim.formats.tables.time_columns import TimeSource, read_times, role
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase, quoted, tr


class Ordering(NamedTuple):
    rows: Array
    """Indices into the table, oldest first."""
    source: TimeSource | None = None
    times: Array | None = None
    """A datetime64 for each of `rows`, if the dates are certain."""
    repeats: int = 0
    """How many rows have the time of an earlier one."""


def order_rows(table: Table, options: TableOptions) -> Ordering:
    rows = table.rows_where(options.where)[:: -1 if options.order == "newest-first" else 1]
    sources = time_columns.time_sources(table, options.time)
    readings = (read_times(table, each, options.dates, options.decimal) for each in sources)
    own = next(readings, [])
    if options.order == "by-time" and not sources:
        time_columns.check_labels(table, options.columns)
    elif options.order == "by-time":
        rows = _by_time(table, rows, sources[0], own, options)
        if (np.diff(rows) < 0).any() and not all(_agreeing(each, rows) for each in readings):
            names = listed_columns([each.columns[0] for each in sources])
            cause = tr("The columns {names} put the rows in different orders.", names=names)
            raise Doubt(cause, "order")
    if not (agreeing := _agreeing(own, rows)):
        return Ordering(rows)
    # Where days first and months first both agree, one may give far more even steps.
    scores = [_unevenness(each, rows) for each in agreeing]
    best = agreeing[scores.index(min(scores))]
    is_certain = best.dated and sum(score <= 2 * min(scores) for score in scores) == 1
    times = (best.seconds[rows] * 1000).round().astype("M8[ms]") if is_certain else None
    return Ordering(rows, sources[0], times, len(rows) - len(np.unique(best.instants(rows))))


def _by_time(
    table: Table, rows: Array, source: TimeSource, readings: list[Reading], options: TableOptions
) -> Array:
    name = source.columns[0]
    rows = _with_times(table, rows, name, readings[0], options)
    forward, backward = _agreeing(readings, rows), _agreeing(readings, rows[::-1])
    reading = (forward or backward or readings)[0]
    instants = reading.instants(rows)
    if readings[1:] and not options.dates and bool(forward) == bool(backward) and np.ptp(instants):
        cause = phrase(
            "Dates such as {text} in column {name} could have the day or the month first, and "
            "the rows’ order depends on it."
        )
        raise table.doubt(cause, "dates", name, int(rows[0]))
    _check_one_series(table, rows, instants, source, options)
    if forward:
        return rows
    # Where most rows share their time, the column does not give the order among them.
    is_whole = 2 * len(np.unique(instants)) > len(rows)
    if backward and (options.time or (is_whole and not source.may_be_duration)):
        return rows[::-1]
    is_whole = is_whole and reading.dated and len(source.columns) == 1
    if not readings[1:] and (options.time or (is_whole and _is_unmistakable(instants))):
        return rows[np.argsort(instants, kind="stable")]
    index = int(rows[(np.diff(instants) < 0).argmax() + 1])
    cause = tr(
        "The time goes back in row {row}, at {text}, and it is not clear whether column {name} "
        "gives the rows’ order.",
        row=(row := int(table.layout.row_numbers[index])),
        text=quoted(" ".join(table.cell(each, index) for each in source.columns), 40),
        name=quoted(name),
    )
    raise Doubt(cause, "order", row)


def _agreeing(readings: list[Reading], rows: Array) -> list[Reading]:
    """Those that run forward along `rows`, but for the hour that repeats when clocks go back."""

    def runs_forward(reading: Reading) -> bool:
        steps = np.diff(reading.instants(rows))
        if reading.wraps:
            steps[steps <= -DAY / 2] += DAY
        usual = np.median(steps[steps > 0]) if (steps > 0).any() else np.nan
        clocks_go_back = (steps == usual - HOUR) & (np.roll(steps, 1) == usual)
        return bool(((steps >= 0) | clocks_go_back).all() and np.isfinite(reading.seconds[rows[0]]))

    return list(filter(runs_forward, readings))


def _is_unmistakable(instants: Array) -> bool:
    """Whether the rows are out of order, and not just their times badly written."""
    instants = instants[:: -1 if np.sign(np.diff(instants)).sum() < 0 else 1]
    steps = np.diff(instants)
    comes_again = (steps == 0).sum() < len(instants) - len(np.unique(instants))
    # So it is with a clock change, a day that ends at 00:00, or a clock without "PM".
    slips = instants[:-1][steps < 0] // DAY
    slips_once_a_day = steps.min() > -DAY and len(set(slips)) == len(slips)
    # A fiscal year keeps its number past December, so its time falls back by most of a year.
    is_fiscal = ((steps[steps < 0] > -366 * DAY) & (steps[steps < 0] < -270 * DAY)).all()
    # A spreadsheet of another country swaps the day and the month wherever it can.
    days = [date(1970, 1, 1) + timedelta(day) for day, _ in groupby((instants // DAY).tolist())]
    swapped = [d.replace(month=d.day, day=d.month) if d.day <= 12 else d for d in days]
    was_steady, is_steady = (sorted(each) in (each, each[::-1]) for each in (swapped, days))
    return not (comes_again or slips_once_a_day or is_fiscal or (was_steady and not is_steady))


def _unevenness(reading: Reading, rows: Array) -> float:
    steps = np.diff(np.unique(reading.seconds[rows]))
    return float(steps.max() / steps.min()) if len(steps) else 1.0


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


def _check_one_series(
    table: Table, rows: Array, instants: Array, source: TimeSource, options: TableOptions
) -> None:
    """If many rows share a time, refuse if another column tells them apart, as a ticker does."""
    _, moments, counts = np.unique(instants, return_inverse=True, return_counts=True)
    if len(rows) - len(counts) < max(2, len(rows) / 10):
        return
    # A week or a period only divides the time more finely.
    used = {*source.columns, *map(table.find, options.columns), *filter(role, table.names)}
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
