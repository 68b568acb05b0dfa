"""A CSV or TSV table: its columns by name, as numbers, in the order of time."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np

from lstmsim.formats.files import naming
from lstmsim.formats.tables import dates, numerals
from lstmsim.formats.tables.layout import Layout, find_layout, sample
from lstmsim.formats.text import read_text
from lstmsim.model.readers.tokens import plain
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, quoted, tr

SUFFIXES = (".csv", ".tsv", ".tab")

Order = Literal["by-time", "oldest-first", "newest-first"]
"""How the rows stand in the file. "by-time" asks the time column, and without one keeps them."""

_TIME_NAME = re.compile(r"\b(date|time|timestamp|datetime|year)\b|日期|时间|年份", re.IGNORECASE)


def read_table(path: Path) -> "Table":
    text = read_text(path)
    with naming(path):
        return Table(find_layout(text))


@dataclass(frozen=True, eq=False)
class Table:
    """A column is read only when asked for, so a flaw in another one does no harm."""

    layout: Layout

    def __len__(self) -> int:
        return len(self.layout.rows)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Distinct: a column without a name, or with an earlier one's, gets its number."""
        names: dict[str, str] = {}
        for number, cell in enumerate(self.layout.header, 1):
            name = " ".join(cell.split()) or str(number)
            while _key(name) in names:
                name = f"{name} ({number})"
            names[_key(name)] = name
        return tuple(names.values())

    @cached_property
    def time_column(self) -> str | None:
        """The first column of dates, or else one of steadily rising or falling times."""
        for name, cells in self._samples.items():
            if _mostly([dates.split(cell) is not None for cell in cells]):
                return name
        for name in filter(_TIME_NAME.search, self._numeric):
            values = [numerals.parse(cell, self._mark or ".") for cell in self._samples[name]]
            known = [value for value in values if value is not None]
            if len(self.names) > 1 and len(set(known)) > 1 and _is_steady(np.array(known)):
                return name
        return None

    @property
    def number_columns(self) -> tuple[str, ...]:
        return tuple(name for name in self._numeric if name != self.time_column)

    def find(self, name: str) -> str:
        """A column's own name, from one in any case and spacing, or from its number."""
        numbered = {str(number): own for number, own in enumerate(self.names, 1)}
        found = (numbered | {_key(own): own for own in self.names}).get(_key(name))
        if found is None:
            raise InputError(
                tr(
                    "There is no column {name}. The columns are: {names}.",
                    name=quoted(name, 60),
                    names=listed_columns(self.names),
                )
            )
        return found

    def cells(self, name: str) -> list[str]:
        index = self.names.index(self.find(name))
        return [row.cell(index) for row in self.layout.rows]

    def series(self, columns: Sequence[str], order: Order = "by-time", time: str = "") -> Array:
        """The columns as (steps, columns), oldest first. `time` names another time column."""
        values = np.column_stack([self.numbers(name) for name in columns])
        return values[self.oldest_first(order, time)]

    def oldest_first(self, order: Order = "by-time", time: str = "") -> Array:
        """The indices of the rows in the order of time."""
        name = self.find(time) if time else self.time_column
        if order != "by-time" or name is None:
            return np.arange(len(self))[:: -1 if order == "newest-first" else 1]
        readings = [self.numbers(name)] if name in self._numeric else self._times(name)
        readings = [times for times in readings if _is_steady(times)] or readings
        first, *others = (_ordering(times) for times in readings)
        if any((first != other).any() for other in others):
            raise InputError(
                tr(
                    "Dates such as {text} in column {name} could have the day or the month "
                    "first, and the rows' order depends on it. Write them as year-month-day.",
                    text=quoted(self.cells(name)[0]),
                    name=quoted(name),
                )
            )
        return first

    def numbers(self, name: str) -> Array:
        """A column in the order of the file."""
        name, cells = self.find(name), self.cells(name)
        read = {mark: _parsed(cells, mark) for mark in numerals.MARKS}
        flaws = {mark: int(np.isnan(values).sum()) for mark, values in read.items()}
        mark = min(flaws, key=lambda mark: (flaws[mark], mark != self._mark))
        if flaws[mark]:
            raise self._flaw(name, int(np.isnan(read[mark]).argmax()), "number")
        differs = read["."] != read[","]
        if not any(flaws.values()) and differs.any() and not self._settles(cells[differs.argmax()]):
            raise InputError(
                tr(
                    "Row {row} of column {name} holds {text}, where the mark could set off "
                    "decimals or thousands. Save the numbers without thousands separators, "
                    "or with other than three decimals.",
                    row=self.layout.rows[differs.argmax()].number,
                    name=quoted(name),
                    text=quoted(cells[differs.argmax()]),
                )
            )
        return read[mark]

    def _settles(self, cell: str) -> bool:
        """Whether the rest of the file tells how to read a cell such as 1.234 or 1,234."""
        return bool(self._mark) or (self.layout.separator != ";" and "," not in cell)

    @cached_property
    def _mark(self) -> str | None:
        """The table's decimal mark, if its numbers or its separator show it."""
        shown = Counter(
            marks
            for name in self._numeric
            for cell in self._samples[name]
            if len(marks := numerals.marks_of(cell)) == 1
        )
        if shown:
            return shown.most_common(1)[0][0]
        return "." if self.layout.separator == "," else None

    @cached_property
    def _samples(self) -> dict[str, list[str]]:
        rows = sample(self.layout.rows)
        return {
            name: [cell for row in rows if (cell := row.cell(index))]
            for index, name in enumerate(self.names)
        }

    @cached_property
    def _numeric(self) -> tuple[str, ...]:
        return tuple(
            name
            for name, cells in self._samples.items()
            if _mostly([bool(numerals.marks_of(cell)) for cell in cells])
        )

    def _times(self, name: str) -> list[Array]:
        column: list[dates.Written] = []
        for index, (cell, clock) in enumerate(zip(self.cells(name), self._clock(), strict=True)):
            pause()
            written = (clock and dates.split(f"{cell} {clock}")) or dates.split(cell)
            if written is None or (column and len(written.parts) != len(column[0].parts)):
                raise self._flaw(name, index, "date")
            column.append(written)
        if readings := dates.readings(column):
            return [np.array(times) for times in readings]
        raise InputError(
            tr("The dates in column {name} are not all written the same way.", name=quoted(name))
        )

    def _clock(self) -> list[str]:
        """Each row's time of day, where that has a column of its own."""
        for name, cells in self._samples.items():
            if _TIME_NAME.search(name) and cells and all(map(dates.CLOCK.fullmatch, cells)):
                return self.cells(name)
        return [""] * len(self)

    def _flaw(self, name: str, index: int, wanted: Literal["number", "date"]) -> InputError:
        cell = self.cells(name)[index]
        place = {"row": self.layout.rows[index].number, "name": quoted(name), "text": quoted(cell)}
        if not cell:
            return InputError(tr("Row {row} of column {name} is empty.", **place))
        if wanted == "date":
            return InputError(tr("Row {row} of column {name} holds {text}, not a date.", **place))
        if numerals.marks_of(cell):
            return InputError(
                tr("Row {row} of column {name} holds {text}, with another decimal mark.", **place)
            )
        return InputError(tr("Row {row} of column {name} holds {text}, not a number.", **place))


def listed_columns(names: Sequence[str]) -> str:
    return listed([quoted(name, 40) for name in names], most=12)


def _key(name: str) -> str:
    return " ".join(plain(name).casefold().split())


def _mostly(found: list[bool]) -> bool:
    return 2 * sum(found) >= len(found) > 0


def _parsed(cells: list[str], mark: str) -> Array:
    """NaN where a cell is no number."""
    values = []
    for cell in cells:
        pause()
        values.append(numerals.parse(cell, mark))
    return np.array(values, float)


def _is_steady(times: Array) -> bool:
    return bool((np.diff(times) >= 0).all() or (np.diff(times) <= 0).all())


def _ordering(times: Array) -> Array:
    if len(np.unique(times)) == len(times):
        return np.argsort(times)
    # Sorting would shuffle rows that share a time, as when the clocks go back.
    return np.arange(len(times))[:: -1 if np.sign(np.diff(times)).sum() < 0 else 1]
