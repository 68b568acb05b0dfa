"""Dates and times of day. One order of day, month and year must fit a whole column."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lstmsim.formats.tables.numerals import is_gap, plain_digits
from lstmsim.formats.tables.options import DateOrder
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause

HOUR, DAY = 3600, 86_400

_MONTHS = (
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "jänner - mrz",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
)
_CLOCK = re.compile(
    r"""T?(?P<half>[上下]午)?\ ?(?<!\d)(?P<hour>\d\d?):(?P<minute>[0-5]\d)
    (?::(?P<second>\d\d))?(?P<fraction>[.,]\d+)?
    (?:\ ?(?P<am_pm>[aApP])\.?[mM]\.?)?
    (?:\ ?\(?(?:Z|UTC|[A-Z]{1,3}T)\b\)?)?  # names of zones are not unique, so they are ignored
    (?: (?:\ -\ |\ to\ |\ ?~|-(?=\d+:\d\d:)|(?<=:\d\d)(?<![:T]\d\d:\d\d)-(?=\d+:)).+
        # That was the end of an interval, as in 23:00-00:00. Otherwise there may be an offset.
        | \ ?(?P<sign>[+-])(?P<zone_hours>\d\d?)(?::?(?P<zone_minutes>\d\d))? )?""",
    re.VERBOSE,
)
_COMPACT = re.compile(r"^((?:19|20)\d{6})[T :]?([0-2]\d):?(\d\d)?:?(\d\d)?Z?$")
_QUARTER = re.compile(
    r"(\d{4})(?:[-/ ]?q|年第?(?=.季))([1-4一二三四])(?:季度?)?|q([1-4])\W?(\d{4})"
)
_RESPELLINGS = [
    (re.compile(pattern), plainly)
    for pattern, plainly in (
        (r"\(?(星期|周|週)\w\)?|\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b", ""),
        (r"(?<=\d)(st|nd|rd|th|er)\b| (de|of|at)\b| г\.?$", ""),
        (r"^(\d{4}) ?(年度?|년)$", r"\1-1"),
        (r"月份|[年月日号號년월일]|(?<=^\d{4}) ?m(?=\d)", "-"),
        (r"^((?:1[89]|20)\d\d)(\d\d)(\d\d)?$", r"\1-\2-\3"),
    )
]
_ORDERS: dict[DateOrder, tuple[str, ...]] = {
    "day-first": ("dmy", "dm"),
    "month-first": ("mdy", "my", "md"),
    "year-first": ("ymd", "ym"),
}
_ALL_ORDERS = [order for orders in _ORDERS.values() for order in orders]


class Reading(NamedTuple):
    """A column's times in seconds from 1970, as its clock showed them. NaN where unreadable."""

    seconds: Array
    offsets: Array
    """Of each row's zone from UTC."""
    dated: bool
    """Whether the cells name a year."""
    wraps: bool = False
    """Whether they are times of day alone, which start again at midnight."""

    def instants(self, rows: Array) -> Array:
        return np.asarray(self.seconds[rows] - self.offsets[rows])


def is_date(cell: str, loosely: bool = False) -> bool:
    """Only `loosely` do 3-1, which could be a score, and 202401 count as one."""
    if len(cell) > 60:
        return False
    parts = _parts(text := _split(cell)[0])
    if len(parts) == 2 and not loosely and re.fullmatch(r"\d+|\d\d?\W+\d\d?", text.strip()):
        return False
    return any(_day(parts, order) for order in _ALL_ORDERS)


def is_clock(cell: str) -> bool:
    return bool(_CLOCK.fullmatch(plain_digits(cell)))


def readings(blocks: Iterable[Iterable[str]], order: DateOrder | None = None) -> list[Reading]:
    """One for each order of day, month and year that reads as many cells as any other."""
    days: dict[str, int] = {}  # a long table has few distinct days, and each is parsed once
    split = [
        np.array([(days.setdefault(day, len(days)), *clock) for day, *clock in map(_split, cells)])
        for cells in blocks
    ]
    day_of, seconds, offsets = np.concatenate(split).T
    if not any(day.strip() for day in days):  # times of day alone
        return [Reading(seconds, offsets, dated=False, wraps=True)]
    parts = list(map(_parts, days))
    found: list[tuple[Array, bool]] = []
    for each in _ORDERS[order] if order else _ALL_ORDERS:
        starts = _starts(parts, each)
        if not any(np.array_equal(starts, other, equal_nan=True) for other, _ in found):
            found.append((starts, "y" in each))
    fewest = min(np.isnan(starts).sum() for starts, _ in found)
    return [
        Reading(starts[day_of.astype(int)] + seconds, offsets, dated)
        for starts, dated in found
        if np.isnan(starts).sum() == fewest
    ]


def _split(cell: str) -> tuple[str, float, float]:
    """The day as it is written, the seconds from its midnight, and the zone's offset."""
    if compact := _COMPACT.match(cell := plain_digits(cell)):
        cell = "{} {}:{}:{}".format(*compact.groups("00"))
    if not (found := _CLOCK.search(cell, max(0, cell.find(":") - 6))):
        return ("", np.nan, 0) if is_gap(cell) else (cell, 0, 0)
    return cell[: found.start()] + " " + cell[found.end() :], *_clock(found.groups("0"))


@lru_cache(maxsize=DAY)
def _clock(groups: tuple[str, ...]) -> tuple[float, float]:
    half, hours, minute, second, fraction, am_pm, sign, zone_hours, zone_minutes = groups
    hour = int(hours)
    if (half, am_pm) != ("0", "0"):
        hour = hour % 12 + 12 * (half == "下午" or am_pm in "pP")
    seconds = hour * HOUR + int(minute) * 60 + int(second) + float(fraction.replace(",", "."))
    offset = int(zone_hours) * HOUR + int(zone_minutes) * 60
    return seconds if int(hours) <= 24 else np.nan, -offset if sign == "-" else offset


def _parts(text: str) -> list[str]:
    """A day's numbers and words, such as ["jan", "31", "2024"]. A decimal number has none."""
    pause()
    text = text.strip(" ,:").lower()
    if quarter := _QUARTER.fullmatch(text):
        number = "1234一二三四".index(quarter[2] or quarter[3]) % 4
        return [quarter[1] or quarter[4], str(3 * number + 1)]
    if re.fullmatch(r"-.*|\d*[., ]\d*", text):
        return []
    for pattern, plainly in _RESPELLINGS:
        text = pattern.sub(plainly, text)
    return re.findall(r"[0-9]+|[^-/.,'\s0-9]+", text)


@lru_cache(maxsize=1000)
def _month(part: str) -> int:
    """0 if it is none. A name may be cut short: "juil" fits one month, and "jui" does not."""
    if part.isdecimal():
        return int(part)
    named = ((n, name) for names in _MONTHS for n, name in enumerate(names.split(), 1))
    months = {number for number, name in named if name.startswith(part)}
    return months.pop() if len(months) == 1 and len(part) > 2 else 0


def _day(parts: list[str], order: str) -> date | None:
    """The date with its parts in this order. A short year, or none, counts from 2000."""
    # A year in full settles the order where it comes first, or stands with the name of a month.
    if len(parts) > 1 and re.fullmatch(r"[12]\d{3}", parts[0]):
        order = "ymd"[: len(parts)]
    elif len(parts) > 1 and len(parts[-1]) == 4 and not (parts[0] + parts[-2]).isdigit():
        order = "my" if len(parts) == 2 else "dmy" if parts[0].isdigit() else "mdy"
    if len(parts) != len(order) or any(len(part) == 3 and part.isdigit() for part in parts):
        return None
    year, month, day = (
        {"y": "0", **dict(zip(order, parts, strict=True))}.get(k, "1") for k in "ymd"
    )
    try:
        return date(int(year) + 2000 * (len(year) < 3), _month(month), int(day))
    except (ValueError, OverflowError):
        return None


def _starts(written: Sequence[list[str]], order: str) -> Array:
    """When each day begins. Short years go in the centuries that bring them closest together."""
    pause()
    days = [_day(parts, order) for parts in written]
    in_full = [any(len(part) == 4 and part.isdigit() for part in parts) for parts in written]
    short = {k: day for k, day in enumerate(days) if day and not in_full[k]}
    if years := sorted({day.year % 100 for day in short.values()}):
        steps = pairwise([*years, years[0] + 100])
        last = max(steps, key=lambda pair: (pair[1] - pair[0], pair[0]))[0]
        end = last + (1900 if last >= 50 and 0 not in years else 2000)
        for k, day in short.items():
            days[k] = day.replace(year=end - (last - day.year) % 100)
    return np.array([(day - date(1970, 1, 1)).days * DAY if day else np.nan for day in days])
