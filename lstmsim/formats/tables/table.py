"""A table's columns by name, as text or as numbers, in the order of the file."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from lstmsim.formats.files import check_size, naming
from lstmsim.formats.tables import numerals
from lstmsim.formats.tables.layout import Layout, find_layout
from lstmsim.formats.tables.options import Decimal, Doubt, TableOptions
from lstmsim.formats.tables.rows import is_value, looks_like_table, text_rows
from lstmsim.formats.tables.workbook import sheet_rows
from lstmsim.formats.text import read_text
from lstmsim.model.readers.tokens import plain
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, phrase, quoted, tr

WORKBOOK = ".xlsx"
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", WORKBOOK)
MAX_BYTES = 300_000_000

_SAMPLE = 100

Function = TypeVar("Function", bound=Callable[..., Any])


def remembered(function: Function) -> Function:
    """Keep a slow result with its table, the first argument, while the user tries options."""

    @wraps(function)
    def recall(table: "Table", *arguments: object) -> object:
        if (function, arguments) not in table.results:
            table.results[function, arguments] = function(table, *arguments)
        return table.results[function, arguments]

    return cast(Function, recall)


def read_table(path: Path, options: TableOptions | None = None) -> "Table":
    options = options or TableOptions()
    if path.suffix.lower() != WORKBOOK:
        text = read_text(path, MAX_BYTES)
        with naming(path):
            rows = text_rows(text, options.quotes, options.header is not None)
            return Table(find_layout(rows, options))
    with naming(path):
        check_size(path, MAX_BYTES)
        return Table(find_layout(sheet_rows(path, options.sheet), options))


def holds_table(path: Path) -> bool:
    """Whether a file is a table, by its ending or by how it begins."""
    if path.suffix.lower() in TABLE_SUFFIXES:
        return True
    return path.is_file() and looks_like_table(read_text(path, MAX_BYTES))  # a pipe is read once


@dataclass(frozen=True, eq=False)
class Table:
    """A column is read only when asked for, so a flaw in another one does no harm."""

    layout: Layout
    results: dict[object, object] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.layout.row_numbers)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Distinct: a column without a name, or with an earlier one's, gets its number."""
        names: dict[str, str] = {}
        for number, cell in enumerate(self.layout.header, 1):
            name = " ".join(cell.split()) or str(number)
            while key(name) in names:
                name = f"{name} ({number})"
            names[key(name)] = name
        return tuple(names.values())

    @cached_property
    def samples(self) -> dict[str, list[str]]:
        """Of each column, a hundred or so cells from start to end, without gaps."""
        blocks = self.layout.blocks[:: len(self.layout.blocks) // 10 + 1]
        found = {}
        for index, name in enumerate(self.names):
            cells = [cell for block in blocks for cell in block[index].split("\0") if cell]
            spread = cells[:: len(cells) // _SAMPLE + 1] + cells[-1:]
            found[name] = [cell for cell in spread if not numerals.is_gap(cell)]
        return found

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        """The columns that mostly hold numbers."""
        return tuple(
            name
            for name, cells in self.samples.items()
            if mostly([bool(numerals.marks_of(cell)) for cell in cells])
        )

    @cached_property
    def text_columns(self) -> tuple[str, ...]:
        """The columns that mostly hold neither numbers nor dates."""
        return tuple(
            name
            for name, cells in self.samples.items()
            if name not in self.numeric and mostly([not is_value(cell) for cell in cells])
        )

    def find(self, name: str) -> str:
        """A column's own name, from one in any case and spacing, or from its number."""
        numbered = {str(number): own for number, own in enumerate(self.names, 1)}
        found = (numbered | {key(own): own for own in self.names}).get(key(name))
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
        """A column's text as it was written, but for the white space round each cell."""
        return list(chain.from_iterable(self.layout.column(self.names.index(self.find(name)))))

    def joined(self, names: Sequence[str], between: str = " ") -> Iterator[list[str]]:
        """Block by block, each row's cells in these columns as one string."""
        columns = (self.layout.column(self.names.index(name)) for name in names)
        for block in zip(*columns, strict=True):
            yield [between.join(cells).strip() for cells in zip(*block, strict=True)]

    def cell(self, name: str, index: int) -> str:
        return self.layout.row(index)[self.names.index(name)]

    def rows_where(self, conditions: Sequence[str]) -> Array:
        """The indices of the rows that meet conditions such as "Ticker=AAPL"."""
        kept = np.ones(len(self), bool)
        for condition in conditions:
            name, _, value = condition.partition("=")
            cells = self.cells(name)
            distinct = dict.fromkeys(cells)
            # Letter case matters only where it tells two values apart.
            matches = {value} & distinct.keys() or {c for c in distinct if key(c) == key(value)}
            kept &= [cell in matches for cell in cells]
            if not kept.any():
                cause = tr(
                    "No row has {condition}. That column holds: {values}.",
                    condition=quoted(condition, 60),
                    values=listed_columns(list(distinct)),
                )
                raise Doubt(cause, "where", column=self.find(name))
        return np.flatnonzero(kept)

    @remembered
    def numbers(self, name: str, decimal: Decimal | None = None) -> Array:
        """NaN where a cell is no number."""
        name = self.find(name)
        if decimal:
            return self._parsed(name, "." if decimal == "point" else ",")
        shown = numerals.shown_mark(self.samples[name]) or self._mark
        mark, other_mark = (",", ".") if shown == "," else (".", ",")
        values = self._parsed(name, mark)
        if shown and not np.isnan(values).any():
            return values
        other = self._parsed(name, other_mark)
        only_other = np.isnan(values) & ~np.isnan(other)
        only_this = np.isnan(other) & ~np.isnan(values)
        if only_other.any() and only_this.any():
            cause = phrase("Row {row} of column {name} holds {text}, with another decimal mark.")
            raise self.doubt(cause, "decimal", name, int(only_other.argmax()))
        if only_other.any():
            return other
        differs = abs(values - other) > 0
        if not shown and not only_this.any() and differs.any() and self._may_group(name):
            cause = phrase(
                "Row {row} of column {name} holds {text}, where the mark could set off "
                "decimals or thousands."
            )
            raise self.doubt(cause, "decimal", name, int(differs.argmax()))
        return values

    def check_one_unit(self, name: str, values: Array, rows: Array) -> None:
        """Refuse 12% above 0.13, or $5 above €5. A bare 0 or a bare price fits with any unit."""
        blocks = self.layout.column(self.names.index(name))
        if not any(unit in text for text in map("".join, blocks) for unit in numerals.UNITS):
            return
        cells, first = self.cells(name), dict[str, int]()
        for index in rows[abs(values[rows]) > 0].tolist():
            first.setdefault(next((u for u in numerals.UNITS if u in cells[index]), ""), index)
        if "%" not in first:
            first.pop("", None)
        if len(first) > 1:
            one, other, *_ = first.values()
            raise InputError(
                tr(
                    "Column {name} mixes units: {one}, and {other} in row {row}. "
                    "Write all its numbers in one unit.",
                    name=quoted(name),
                    one=quoted(self.cell(name, one)),
                    other=quoted(self.cell(name, other)),
                    row=int(self.layout.row_numbers[other]),
                )
            )

    def doubt(self, cause: str, option: str, name: str, index: int) -> Doubt:
        """About one cell. `cause` is a phrase that may have the fields row, name and text."""
        row, text = int(self.layout.row_numbers[index]), quoted(self.cell(name, index))
        return Doubt(tr(cause, row=row, name=quoted(name), text=text), option, row)

    def _parsed(self, name: str, mark: str) -> Array:
        blocks = self.layout.column(self.names.index(name))
        return np.concatenate([numerals.parse_all(cells, mark) for cells in blocks])

    def _may_group(self, name: str) -> bool:
        """Whether anything speaks against reading a column of cells such as 1.234 as they stand."""
        cells = (cell for cells in self.samples.values() for cell in cells)
        return (
            self.layout.separator == ";"
            or any(re.match(r"\d\d?\.\d\d?\.\d\d", cell) for cell in cells)  # a European date
            or any("," in cell or cell.lstrip("-").isdigit() for cell in self.cells(name))
        )

    @cached_property
    def _mark(self) -> str | None:
        """The table's decimal mark, if its numbers or its separator show it."""
        shown = numerals.shown_mark(cell for name in self.numeric for cell in self.samples[name])
        return shown or ("." if self.layout.separator == "," else None)


def listed_columns(names: Sequence[str]) -> str:
    return listed([quoted(name, 40) for name in names[:13]], most=12)


def key(name: str) -> str:
    """A name, whatever its case and spacing."""
    return " ".join(plain(name).casefold().split())


def mostly(found: list[bool]) -> bool:
    return 2 * sum(found) >= len(found) > 0
