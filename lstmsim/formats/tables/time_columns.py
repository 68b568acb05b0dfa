"""Which columns of a table tell the time, and the times that they tell."""

import re
from itertools import takewhile
from typing import Literal, NamedTuple

import numpy as np

from lstmsim.formats.tables import dates, numerals
from lstmsim.formats.tables.dates import DAY, HOUR, Reading
from lstmsim.formats.tables.options import DateOrder, Decimal, Doubt
from lstmsim.formats.tables.table import Table, key, mostly, remembered
from lstmsim.support.arrays import Array
from lstmsim.support.language import quoted, tr

_NAMES = {
    "date": r"(.* )?(date|datetime|timestamp|datum|fecha|дата|날짜)( .*)?|.*(日期|日付|时间戳)",
    "time": r"((local|utc|gmt|unix|epoch) )?(time|zeit|uhrzeit|время)( utc| gmt)?|时间|時間|时刻",
    "year": r"year|yr|jahr|année|año|год|年|年份|年度",
    "quarter": r"quarter|qtr|季度",
    "month": r"month|mo|monat|mois|mes|месяц|月|月份|年月",
    "day": r"day|dy|tag|日",
    "hour": r"hour( ending| beginning)?|(opr )?hr|hh|he|stunde|heure|hora|时|小时",
    "minute": r"minute|分",
    "period": r"(.* )?(period|week|interval)",
}
_ROW_NUMBER = re.compile(r"|#|(no|nr|id|index|row|s\.?no)\.?|unnamed: 0|序号|编号")
_YEAR_IN_LABEL = re.compile(r"(?<!\d)((?:19|20)\d\d|(?<=['’Y])\d\d)(?!\d)")
_YEAR_OR_UNIX_TIME = re.compile(r"^((?:19|20)\d\d(?:\d\d){0,5}|1\d{9}(?:\d{3}){0,3})$")
_HOUR = re.compile(r"([01]?\d|2[0-5])([0-5]\d)?(\.0)?")
"""From 0 to 25, for the day when the clocks go back. 0130 has the minutes too."""


class TimeSource(NamedTuple):
    kind: Literal["dates", "parts", "clock", "number"]
    columns: tuple[str, ...]
    """The first has the dates or the years. Any others refine it, as a month or an hour does."""
    may_be_duration: bool = False
    """If so, it may fall though the rows are oldest first."""


def role(name: str) -> str:
    """The key of `_NAMES` that a column's name stands for, or "". "Lap time" has none."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_./<>#-]", " ", name)
    words = key(re.sub(r"\(.*\)|\[.*\]", "", spaced))
    return next((each for each, pattern in _NAMES.items() if re.fullmatch(pattern, words)), "")


@remembered
def time_sources(table: Table, given: str = "") -> list[TimeSource]:
    """What could give the rows' order: the column `given`, or those of the most telling kind."""
    if name := given and table.find(given):
        return [
            _source(table, name)
            or TimeSource("number" if name in table.numeric else "dates", (name,))
        ]
    sources = [source for name in table.names if (source := _source(table, name))]
    # A column that never changes, such as the day of the export, orders nothing.
    changing = [s for s in sources if any(len(set(table.samples[c])) > 1 for c in s.columns)]
    for kind in ("dates", "parts", "clock", "number"):
        if found := [source for source in changing if source.kind == kind]:
            plainly = re.compile(r"date ?(time)?|timestamp|日期")
            return [s for s in found if plainly.fullmatch(key(s.columns[0]))] or found
    return []


def number_columns(table: Table) -> tuple[str, ...]:
    """The columns of numbers that neither tell the time nor only number the rows."""
    times = {name for source in time_sources(table) for name in source.columns}
    names = tuple(name for name in table.numeric if name not in times)
    return tuple(name for name in names if not _numbers_the_rows(table, name)) or names


def _numbers_the_rows(table: Table, name: str) -> bool:
    """By its values too, since NO is also a gas."""
    cells, header = table.samples[name], table.layout.header
    counts = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 20]
    is_named = any(header) and _ROW_NUMBER.fullmatch(key(header[table.names.index(name)]))
    return bool(is_named) and len(counts) == len(cells) and counts == sorted(counts)


def check_labels(table: Table, picked: tuple[str, ...]) -> None:
    """Labels such as FY2023 or 2023-W07 move no rows. Ask if their years fall, or if their column
    is named like a time and their numbers do not rise."""
    for name, cells in table.samples.items():
        if name in map(table.find, picked) or len(table.names) == 1 or len(set(cells)) < 2:
            continue
        pattern = _YEAR_OR_UNIX_TIME if name in table.numeric else _YEAR_IN_LABEL
        years = [int(found[1]) for c in cells if len(c) <= 40 and (found := pattern.search(c))]
        keys = [[*map(int, pattern.findall(c[:40]) + re.findall(r"\d+", c[:40]))] for c in cells]
        fall = len(years) == len(cells) > 2 and years == sorted(years)[::-1] and keys[0] >= keys[-1]
        rise = keys == sorted(keys) and keys[0] < keys[-1]
        if fall or not (rise or name in table.numeric or role(name) in ("", "day", "hour")):
            cause = tr(
                "Column {name} runs from {first} to {last}, so the table may be newest first.",
                name=quoted(name),
                first=quoted(cells[0], 40),
                last=quoted(cells[-1], 40),
            )
            raise Doubt(cause, "order")


def _source(table: Table, name: str) -> TimeSource | None:
    """The time that begins in this column, if there is one."""
    cells, named, is_first = table.samples[name], role(name), name == table.names[0]
    if not cells:
        return None
    may_be_dates = name not in table.numeric or dates.is_date(cells[0], loosely=bool(named))
    if may_be_dates and mostly([dates.is_date(cell, loosely=bool(named)) for cell in cells]):
        finer = _clock_beside(table, name) or _finer(table, "hour", "minute")
        return TimeSource("dates", (name, *(finer if ":" not in "".join(cells) else ())))
    if named == "year" and (
        finer := _finer(table, "month", "day", "hour", "minute") or _finer(table, "quarter")
    ):
        return TimeSource("parts", (name, *finer))
    if name not in table.numeric:
        is_time = named or (is_first and not table.layout.header[0])
        is_time = is_time and mostly(list(map(dates.is_clock, cells)))
        return TimeSource("clock", (name,), not is_first) if is_time else None
    if len(table.names) == 1 or not named:
        return None
    values = numerals.parse_all(cells, numerals.shown_mark(cells) or ".")
    steps = np.diff(values[~np.isnan(values)])
    steady = (steps >= 0).all() or (steps <= 0).all()
    # "Time" may be a duration, and "Month" a count that starts again each year.
    tells_time = (steady or is_first) if named == "time" else (steady and is_first)
    is_surely = named in ("date", "year") or _from_numbers(values, named).dated
    return TimeSource("number", (name,), not is_surely) if tells_time or is_surely else None


@remembered
def read_times(
    table: Table, source: TimeSource, order: DateOrder | None, decimal: Decimal | None
) -> list[Reading]:
    """Every way to read the times of all rows."""
    first, *others = source.columns
    if source.kind == "number":
        return [_from_numbers(table.numbers(first, decimal), role(first))]
    counted = [n for n in others if role(n) in ("hour", "minute") and n in table.numeric]
    written = [name for name in source.columns if name not in counted]
    blocks = table.joined(written, "-" if source.kind == "parts" else " ")
    if source.kind == "parts":
        mark = "-Q" if "quarter" in map(role, others) else "-"
        blocks = ([re.sub(r"(\.0)?-[Qq]?", mark, c).removesuffix(".0") for c in b] for b in blocks)
    hours, minutes = [*map(table.numbers, counted), np.zeros(1), np.zeros(1)][:2]
    if (hours >= 100).any():
        hours, minutes = np.divmod(hours, 100)
    extra = hours * HOUR + minutes * 60
    return [each._replace(seconds=each.seconds + extra) for each in dates.readings(blocks, order)]


@remembered
def _finer(table: Table, *roles: str) -> list[str]:
    """The columns with these roles, as far as each is there. "HR" may also be a heart rate."""
    by_role = {
        role(name): name
        for name, cells in reversed(table.samples.items())
        if cells and (role(name) != "hour" or all(_HOUR.fullmatch(c) or ":" in c for c in cells))
    }
    return list(takewhile(bool, (by_role.get(each, "") for each in roles)))


def _clock_beside(table: Table, name: str) -> list[str]:
    beside = table.names[table.names.index(name) + 1 :][:1]
    return [
        other
        for other, cells in table.samples.items()
        if cells and all(map(dates.is_clock, cells)) and (other in beside or role(other))
    ][:1]


def _from_numbers(values: Array, named: str) -> Reading:
    """Years, a spreadsheet's day numbers and Unix times are dates. Others only give an order."""
    known, no_zone = values[~np.isnan(values)], np.zeros(len(values))
    if named in ("date", "year") and np.isin(known, range(1000, 2200)).all():
        starts = np.nan_to_num(values - 1970).astype("M8[Y]").astype("M8[s]").astype(float)
        return Reading(np.where(np.isnan(values), np.nan, starts), no_zone, True)
    if named == "date" and ((known >= 20_000) & (known <= 60_000)).all():
        return Reading((values - 25_569) * DAY, no_zone, True)  # day 25,569 is 1 January 1970
    for per_second in (1, 1e3, 1e6, 1e9) if named in ("date", "time") else ():
        if ((known >= 3e8 * per_second) & (known <= 4e9 * per_second)).all():
            return Reading(values / per_second, no_zone, True)
    return Reading(values, no_zone, False)
