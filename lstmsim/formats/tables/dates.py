"""Dates as spreadsheets write them. They serve only to put rows in order."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from lstmsim.support.cancellation import pause

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}"
_PART = rf"(\d{{1,4}}|{_MONTH})"
_GAP = r"(?:[-/.,年月] ?| )"
_DATE = re.compile(
    rf"{_PART}{_GAP}{_PART}(?:{_GAP}{_PART})?[月日]?"
    r"(?:(?:t|,? )(上午|下午)? ?(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?"
    r" ?(?:z|utc|gmt)?(?:([+-]\d\d):?(\d\d)?)?)?"
)
_QUARTER = re.compile(r"(\d{4})[-/ ]?q([1-4])|q([1-4])[-/ ]?(\d{4})")
CLOCK = re.compile(r"\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)?", re.IGNORECASE)
_ORDERS = {2: ("ym", "my"), 3: ("ymd", "dmy", "mdy")}


class Written(NamedTuple):
    parts: tuple[str, ...]
    """Year, month and perhaps day, in an order that one cell alone may not settle."""
    seconds: float
    """From midnight, in UTC if a zone is given."""


def split(cell: str) -> Written | None:
    if quarter := _QUARTER.fullmatch(cell.lower()):
        year, number = quarter[1] or quarter[4], quarter[2] or quarter[3]
        return Written((year, str(3 * int(number))), 0)
    found = _DATE.fullmatch(cell.lower())
    if not found:
        return None
    parts = tuple(part for part in found.groups()[:3] if part)
    before, hour, minute, second, after, zone, zone_minutes = found.groups("")[3:]
    hours = int(hour or 0)
    if before or after:
        hours = hours % 12 + 12 * (after == "pm" or before == "下午")
    minutes = int(minute or 0) - int(zone[:1] + (zone_minutes or "0"))
    written = Written(parts, (hours - int(zone or 0)) * 3600 + minutes * 60 + float(second or 0))
    if len(parts) == 2 and re.fullmatch(r"[\d., ]+", cell):
        return None  # 12.5 is a number
    return written if any(_day(parts, order, 100) for order in _ORDERS[len(parts)]) else None


def readings(column: Sequence[Written]) -> list[list[float]]:
    """The column's times in seconds, for each order of day, month and year that fits it all."""
    distinct = {written.parts for written in column}
    found = []
    for order in _ORDERS[len(column[0].parts)]:
        years = {parts[order.index("y")] for parts in distinct}
        pivot, days = _pivot(years), {}
        for parts in distinct:
            pause()
            days[parts] = _day(parts, order, pivot)
        if all(days.values()):
            found.append([days[parts] * 86_400 + seconds for parts, seconds in column])
    if all(len(parts) == 2 and re.fullmatch(r"\d\d?-\d\d?", "-".join(parts)) for parts in distinct):
        # 1-02 may also be the second month of year 1, or the second of January.
        found.append([(100 * int(a) + int(b)) * 86_400 + seconds for (a, b), seconds in column])
    return found


def _day(parts: tuple[str, ...], order: str, pivot: int) -> int:
    """The day's ordinal, or 0 if the parts are no date in this order."""
    named = dict(zip(order, parts, strict=False))
    if len(parts) != len(order) or len(named["y"]) not in (2, 4):
        return 0
    try:
        year, month = int(named["y"]), named["m"]
        if len(named["y"]) == 2:
            year += 1900 if year >= pivot else 2000
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
        return date(year, number, int(named.get("d", 1))).toordinal()
    except ValueError:
        return 0


def _pivot(years: set[str]) -> int:
    """The first two-digit year of the last century: the choice that spans the fewest years."""
    short = sorted(int(year) for year in years if year.isdigit() and len(year) == 2)
    gaps = [(later - earlier, later) for earlier, later in pairwise(short)]
    return max([*gaps, (short[0] + 100 - short[-1], 100)])[1] if short else 100
