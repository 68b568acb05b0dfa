"""Dates and times of day. dateutil reads them; one order of day and month must fit a column."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from dateutil import parser

from lstmsim.formats.tables.month_names import with_english_months
from lstmsim.formats.tables.numerals import plain_digits
from lstmsim.formats.tables.options import DateOrder
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause

DAY = 86_400
LEAP_YEAR = 2000
"""Stands in for a year that is not written."""

_NO_DATE = "?"
_NAMES = parser.parserinfo()
_CLOCK = re.compile(
    r"T?((?:[上下]午 ?)?(?<!\d)\d\d?:\d\d(?::\d\d)?)([.,]\d+)?"
    r"((?: ?[aApP]\.?[mM]\.?)?(?: ?(?:Z|UTC|GMT|[A-Z]{1,3}T)\b)?(?: ?[+-]\d\d?(?::?\d\d)?)?)"
)
_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plainly)
    for pattern, plainly in (
        (r"\(?(星期|周|週)\w\)?", ""),
        (r" ?(月份|[年月日号號년월일]) ?", "-"),
        (r"^(\d{4})M(\d\d?)$", r"\1-\2"),
        (r"^((?:1[89]|20)\d\d)(\d\d)(\d\d)$", r"\1-\2-\3"),
        (r"\. (?=\d)", "."),
        (r"\. ", " "),
    )
]
_QUARTER = re.compile(r"(\d{4})[-/ ]?q([1-4])|q([1-4])[-/ ]?(\d{4})", re.IGNORECASE)
_ORDERS: dict[DateOrder, tuple[str, ...]] = {
    "day-first": ("dmy", "dm"),
    "month-first": ("mdy", "my", "md"),
    "year-first": ("ymd", "ym"),
}


class Reading(NamedTuple):
    """A column's times in seconds from 1970, as its clock showed them. NaN where unreadable."""

    seconds: Array
    offsets: Array
    """Of each row's zone from UTC."""
    dated: bool
    """Whether the cells name a year."""


def is_date(cell: str, loosely: bool = False) -> bool:
    """Only `loosely` does a pair such as 3-1, which could be a score, count as one."""
    if len(cell) > 50:
        return False
    text = _respelt(_split(cell)[0])
    if len(_parts(text)) == 2 and not loosely and not re.search(r"\d{4}|[a-zA-Z]", text):
        return False
    return any(_day(text, order) for orders in _ORDERS.values() for order in orders)


def is_clock(cell: str) -> bool:
    return bool(_CLOCK.fullmatch(cell))


def readings(blocks: Iterable[Iterable[str]], order: DateOrder | None = None) -> list[Reading]:
    """One for each order of day, month and year that reads as many cells as any other."""
    # A long table has few distinct days and clock times, and each is parsed once.
    days: dict[str, int] = {}
    clocks: dict[str, int] = {}
    split = []
    for cells in blocks:
        rows = [
            (days.setdefault(day, len(days)), clocks.setdefault(clock, len(clocks)), fraction)
            for day, clock, fraction in (_split(cell or _NO_DATE) for cell in cells)
        ]
        split.append(np.array(rows))
    day_of, clock_of, fractions = np.concatenate(split).T
    day_of = day_of.astype(int)
    seconds, offsets = np.array([_clock(clock) for clock in clocks])[clock_of.astype(int)].T
    seconds = seconds + fractions
    if days.keys() <= {"", _NO_DATE}:  # times of day alone
        return [Reading(np.where(day_of == days.get(""), seconds, np.nan), offsets, False)]
    texts = [_respelt(day) for day in days]
    orders = _ORDERS[order] if order else [o for orders in _ORDERS.values() for o in orders]
    if all(re.match(r"\d{4}\D|\D*$", text) for text in texts):
        orders = ["ymd"]
    found: list[tuple[Array, bool]] = []
    for each in orders:
        starts = _starts(texts, each)
        if not any(np.array_equal(starts, other, equal_nan=True) for other, _ in found):
            found.append((starts, "y" in each))
    fewest = min(np.isnan(starts).sum() for starts, _ in found)
    return [
        Reading(starts[day_of] + seconds, offsets, dated)
        for starts, dated in found
        if np.isnan(starts).sum() == fewest
    ]


def _split(cell: str) -> tuple[str, str, float]:
    """The day, the time of day, and the fraction of a second."""
    cell = plain_digits(cell)
    if not (found := _CLOCK.search(cell, max(0, cell.find(":") - 6))):
        return cell, "", 0.0
    clock, fraction, zone = found.groups()
    day = cell[: found.start()] + cell[found.end() :]
    return day, clock + zone, float(f".{fraction[1:]}") if fraction else 0.0


def _clock(text: str) -> tuple[float, float]:
    """Seconds from midnight, and the zone's offset."""
    pause()
    if not text:
        return 0, 0
    text = re.sub(r"^上午(.*)", r"\1 AM", re.sub(r"^下午(.*)", r"\1 PM", text))
    # Names of zones are not unique, and dateutil would read GMT+3 as −3.
    text, next_day = re.subn(r"^24:", "0:", re.sub(r"Z|UTC|[A-Z]{1,3}T", "", text))
    try:
        found = parser.parse(text, default=datetime(LEAP_YEAR, 1, 1))
        offset = found.utcoffset()
    except (ValueError, OverflowError):
        return np.nan, 0
    seconds = next_day * DAY + found.hour * 3600 + found.minute * 60 + found.second
    return seconds, offset.total_seconds() if offset else 0


def _respelt(text: str) -> str:
    """Quarters, foreign months, and East Asian and compact dates, as dateutil knows them."""
    text = with_english_months(text.strip(" ,"))
    if quarter := _QUARTER.fullmatch(text):
        return f"{quarter[1] or quarter[4]}-{3 * int(quarter[2] or quarter[3]) - 2}"
    for pattern, plainly in _RESPELLINGS:
        text = pattern.sub(plainly, text)
    return text.strip(" -.")


def _parts(text: str) -> list[str]:
    """The numbers and names of months."""
    found = re.findall(r"[0-9]+|[a-zA-Z]+", text)
    return [part for part in found if part.isdigit() or _NAMES.month(part)]


def _day(text: str, order: str) -> date | None:
    """The date, if the text is one with its parts in this order."""
    parts = _parts(text)
    if (
        len(parts) not in (2, 3)
        or len(text) > 50
        or (re.fullmatch(r"[\d., ]+", text) and len(parts) == 2)
    ):
        return None
    # A year in full settles the order where it comes first, or stands with the name of a month.
    if len(parts[0]) == 4 and parts[0].isdigit():
        order = "ymd"[: len(parts)]
    elif len(parts[-1]) == 4 and not (parts[0] + parts[-2]).isdigit():
        order = "my" if len(parts) == 2 else "dmy" if parts[0].isdigit() else "mdy"
    if len(parts) != len(order):
        return None
    written = dict(zip(order, parts, strict=True))
    if len(order) == 2:  # dateutil would have to guess which part is left out
        if re.sub(r"[-/.,' ]", "", text) != "".join(parts):
            return None
        year = written.get("y", str(LEAP_YEAR)).zfill(2)
        text, order = f"{year}-{written['m']}-{written.get('d', 1)}", "ymd"
    try:
        found = parser.parse(text, dayfirst=order == "dmy", yearfirst=order == "ymd", ignoretz=True)
    except (ValueError, OverflowError):
        return None
    # Where the order asked for does not fit, dateutil takes another without saying so.
    read = {"y": found.year, "m": found.month, "d": found.day}
    fits = (
        int(part) in (read[name], read[name] % 100) if part.isdigit() else name == "m"
        for name, part in written.items()
    )
    return found.date() if all(fits) else None


def _starts(texts: Sequence[str], order: str) -> Array:
    """When each day begins, in seconds from 1970."""
    days = []
    for text in texts:
        pause()
        days.append(_day(text, order))
    short = [bool("y" in order and not re.search(r"\d{4}", text)) for text in texts]
    years = _full_years(
        {day.year % 100 for day, is_short in zip(days, short, strict=True) if day and is_short}
    )
    days = [
        day.replace(year=years[day.year % 100]) if day and is_short else day
        for day, is_short in zip(days, short, strict=True)
    ]
    return np.array([(day - date(1970, 1, 1)).days * DAY if day else np.nan for day in days])


def _full_years(short: set[int]) -> dict[int, int]:
    """Two-digit years, in the centuries that bring them closest together."""
    if not short:
        return {}
    ordered = sorted(short)
    steps = pairwise([*ordered, ordered[0] + 100])
    last = max(steps, key=lambda pair: (pair[1] - pair[0], pair[0]))[0]
    end = last + (1900 if last >= 50 and 0 not in short else 2000)
    return {year: end - (last - year) % 100 for year in short}
