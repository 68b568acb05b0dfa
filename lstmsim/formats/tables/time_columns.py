"""Which columns of a table tell the time, and the times that they tell."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from lstmsim.formats.tables import dates, numerals
from lstmsim.formats.tables.dates import DAY, Reading
from lstmsim.formats.tables.options import DateOrder, Decimal
from lstmsim.formats.tables.table import Table, key, mostly, remembered
from lstmsim.support.arrays import Array

_NAMES = {
    "date": r"(.* )?(date|datetime|timestamp|datum|fecha|дата|날짜)( .*)?|.*(日期|日付|时间戳)",
    "time": r"((local|utc|gmt|unix|epoch) )?(time|zeit|uhrzeit|время)( utc| gmt)?|时间|時間|时刻",
    "year": r"year|yr|jahr|année|año|год|年|年份|年度",
    "quarter": r"quarter|qtr|季度",
    "month": r"month|mo|monat|mois|mes|месяц|月|月份|年月",
    "day": r"day|tag|日",
    "hour": r"hour|hr|时|小时",
    "minute": r"minute|分",
    "period": r"period|week",
}
_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d|(?<=['’Y])\d\d)(?:\d{4}T|(?!\d))")
_LEADING_YEAR = re.compile(r"^((?:19|20)\d\d)(?:\d\d){0,5}$")
_SECONDS = {"hour": 3600, "minute": 60}


class TimeSource(NamedTuple):
    kind: Literal["dates", "parts", "clock", "number", "unreadable"]
    columns: tuple[str, ...]
    """The first has the dates or the years. Any others refine it, as a month or an hour does."""


def role(name: str) -> str:
    """The key of `_NAMES` that a column's name stands for, or "". "Lap time" has none."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_./-]", " ", name)
    words = key(re.sub(r"\(.*\)|\[.*\]", "", spaced))
    return next((each for each, pattern in _NAMES.items() if re.fullmatch(pattern, words)), "")


@remembered
def time_sources(table: Table) -> list[TimeSource]:
    """What the rows could be sorted by: the columns of the most telling kind."""
    sources = [source for name in table.names if (source := _source(table, name))]
    # A column that never changes, such as the day of the export, orders nothing.
    changing = [s for s in sources if any(len(set(table.samples[c])) > 1 for c in s.columns)]
    for kind in ("dates", "parts", "clock", "number", "unreadable"):
        if found := [source for source in changing if source.kind == kind]:
            plainly_named = [
                s for s in found if re.fullmatch(r"date ?(time)?|timestamp|日期", key(s.columns[0]))
            ]
            return plainly_named or found
    return []


def named_source(table: Table, name: str) -> TimeSource:
    """The column that the user says tells the time."""
    name = table.find(name)
    source = _source(table, name)
    if source and source.kind != "unreadable":
        return source
    return TimeSource("number" if name in table.numeric else "dates", (name,))


def seems_to_run_back(table: Table, name: str) -> bool:
    """Whether a column that is no known time looks like one, and does not run forward.

    It holds years, Unix times or labels with a year in them, such as FY2023 and 2023-W07.
    """
    cells = table.samples[name]
    if len(set(cells)) < 3 or any(len(cell) > 40 for cell in cells):
        return False
    if all(re.fullmatch(r"1\d{9}(\d{3}){0,3}", cell) for cell in cells):
        return all(int(above) >= int(below) for above, below in pairwise(cells))
    pattern = _LEADING_YEAR if name in table.numeric else _YEAR
    years = [int(found[1]) for cell in cells if (found := pattern.search(cell))]
    if len(years) < len(cells) or years != sorted(years, reverse=True):
        return False
    first, last = ([*map(int, re.findall(r"\d+", cell))] for cell in (cells[0], cells[-1]))
    return years[0] > years[-1] or first >= last


def number_columns(table: Table) -> tuple[str, ...]:
    """The columns of numbers that do not tell the time."""
    times = {name for source in time_sources(table) for name in source.columns}
    return tuple(name for name in table.numeric if name not in times)


@remembered
def read_times(
    table: Table, source: TimeSource, order: DateOrder | None, decimal: Decimal | None
) -> list[Reading]:
    """Every way to read the times of all rows."""
    first, *others = source.columns
    if source.kind == "number":
        return [_from_numbers(table.numbers(first, decimal), role(first))]
    counted = [name for name in others if role(name) in _SECONDS and name in table.numeric]
    written = [name for name in source.columns if name not in counted]
    blocks = table.joined(written, "-" if source.kind == "parts" else " ")
    if source.kind == "parts":
        mark = "-Q" if role(others[0]) == "quarter" else "-"
        blocks = ([re.sub(r"(\.0)?-[Qq]?", mark, c).removesuffix(".0") for c in b] for b in blocks)
    extra = sum(table.numbers(name) * _SECONDS[role(name)] for name in counted)
    return [each._replace(seconds=each.seconds + extra) for each in dates.readings(blocks, order)]


@remembered
def _by_role(table: Table) -> dict[str, str]:
    return {role(name): name for name in reversed(table.names) if table.samples[name]}


def _source(table: Table, name: str) -> TimeSource | None:
    cells, named = table.samples[name], role(name)
    by_role = _by_role(table)

    def following(*roles: str) -> list[str]:
        """The columns with these roles, as far as each is there."""
        present = [each in by_role for each in roles] + [False]
        return [by_role[each] for each in roles[: present.index(False)]]

    if not cells:
        return None
    if name not in table.numeric or all(map(dates.is_date, cells)):
        if mostly([dates.is_date(cell, loosely=bool(named)) for cell in cells]):
            return TimeSource(
                "dates", (name, *(_clock_beside(table, name) or following("hour", "minute")))
            )
        if mostly([dates.is_clock(cell) for cell in cells]):
            is_time = named or (not table.layout.header[0] and name == table.names[0])
            return TimeSource("clock", (name,)) if is_time else None
    if named == "year" and (
        finer := following("month", "day", "hour", "minute") or following("quarter")
    ):
        return TimeSource("parts", (name, *finer))
    if name not in table.numeric:
        return TimeSource("unreadable", (name,)) if named not in ("", "day", "hour") else None
    if len(table.names) == 1 or not named:
        return None
    values = numerals.parse_all(cells, numerals.shown_mark(cells) or ".")
    steady, is_first = is_steady(values[~np.isnan(values)]), name == table.names[0]
    # "Time" may be a duration, and "Month" a count that starts again each year.
    tells_time = (steady or is_first) if named == "time" else (steady and is_first)
    if tells_time or named in ("date", "year") or _from_numbers(values, named).dated:
        return TimeSource("number", (name,))
    return None


def is_steady(times: Array) -> bool:
    return bool((np.diff(times) >= 0).all() or (np.diff(times) <= 0).all())


def _clock_beside(table: Table, name: str) -> list[str]:
    """The column with the time of day, if the dates have none of their own."""
    if any(":" in cell for cell in table.samples[name]):
        return []
    beside = table.names[table.names.index(name) + 1 :][:1]
    return [
        other
        for other, cells in table.samples.items()
        if (role(other) or other in beside) and cells and all(map(dates.is_clock, cells))
    ][:1]


def _from_numbers(values: Array, named: str) -> Reading:
    """Years, 202401, a spreadsheet's day numbers and Unix times are dates. Others only order."""
    known, no_zone = values[~np.isnan(values)], np.zeros(len(values))

    def within(low: float, high: float) -> bool:
        return bool(((low <= known) & (known <= high)).all())

    def from_months(months: Array) -> Reading:
        whole = np.nan_to_num(months - 1970 * 12).astype(int).astype("M8[M]")
        return Reading(whole.astype("M8[s]").astype(float) + 0 * values, no_zone, True)

    if named and not (known % 1).any():
        if named in ("year", "date") and within(1000, 2200):
            return from_months(12 * values)
        if within(1800_01, 2200_12) and ((known % 100 >= 1) & (known % 100 <= 12)).all():
            return from_months(values // 100 * 12 + values % 100 - 1)
    if named == "date" and within(20_000, 60_000):
        return Reading((values - 25_569) * DAY, no_zone, True)  # day 25,569 is 1 January 1970
    for per_second in (1, 1e3, 1e6, 1e9):
        if named in ("date", "time") and within(3e8 * per_second, 4e9 * per_second):
            return Reading(values / per_second, no_zone, True)
    return Reading(values, no_zone, False)
