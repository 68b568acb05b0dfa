"""Where the table is in a CSV file: its separator, its header, and the rows that hold data."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from lstmsim.formats.tables import dates, numerals
from lstmsim.model.readers.tokens import plain
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

MAX_ROWS = 500_000
MAX_COLUMNS = 2_000

ONE_COLUMN = "\x1f"  # a separator that no table holds

_SAMPLE = 100
_COMMA_DECIMAL = re.compile(r"[-−]?(\d+|\d{1,3}(\.\d{3})+)(,\d+)?([eE][+-]?\d+)?")
_SUMMARY = re.compile(r"((grand )?totals?|sum|average|mean|合计|总计|平均值?):?", re.IGNORECASE)

Item = TypeVar("Item")


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]
    """Without the empty ones at its end."""
    fields: int = 0
    """How many cells there are with them."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Layout(NamedTuple):
    separator: str
    header: list[str]
    """One for each column. A column without a name has an empty one."""
    rows: list[Row]


def find_layout(text: str) -> Layout:
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    separator = declared[1] if declared else _separator(text)
    rows = list(islice(_rows(text[declared.end() if declared else 0 :], separator), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise InputError(tr("The table is too long: the limit is {limit:,} rows.", limit=MAX_ROWS))
    first, rows = _split_header(rows)
    header = first.cells
    while rows and _is_footer(rows[-1], len(header)):
        rows.pop()
    if not rows:
        raise InputError(tr("The table has no rows of data."))
    width = max(len(header), Counter(len(row.cells) for row in rows).most_common(1)[0][0])
    for row in rows:
        if len(row.cells) > width:
            raise InputError(
                tr(
                    "Row {row} has {count} cells, but the table is {width} wide.",
                    row=row.number,
                    count=len(row.cells),
                    width=width,
                )
            )
    rows = _with_gaps(rows) if width == 1 else rows
    return Layout(separator, _names(first, rows, width), rows)


def _names(header: Row, rows: list[Row], width: int) -> list[str]:
    """R leaves the first column, of row numbers, out of the header. A lone cell may be a title."""
    if header.cells and header.fields == width - 1:
        if all(row.cell(0) == str(number) for number, row in enumerate(rows, 1)):
            return ["", *header.cells, *[""] * (width - 1 - len(header.cells))]
        if len(header.cells) > 1:
            raise InputError(
                tr(
                    "Row {row} names {count} columns, but the table has {width}. Name each one.",
                    row=header.number,
                    count=header.fields,
                    width=width,
                )
            )
    return header.cells + [""] * (width - len(header.cells))


def sample(items: Sequence[Item]) -> Sequence[Item]:
    """A hundred or so, from start to end."""
    return items[:: len(items) // _SAMPLE + 1]


def is_value(cell: str) -> bool:
    return bool(numerals.marks_of(cell) or dates.split(cell))


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that are not empty."""
    number = 0
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for number, fields in enumerate(reader, 1):
            pause()
            if len(fields) > MAX_COLUMNS:
                raise InputError(
                    tr("The table is too wide: the limit is {limit:,} columns.", limit=MAX_COLUMNS)
                )
            cells = [(field if field.isascii() else plain(field)).strip() for field in fields]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(number, cells, len(fields))
    except csv.Error as error:
        raise InputError(
            tr("Row {row} has a quotation mark that is never closed.", row=number + 1)
        ) from error


def _separator(text: str) -> str:
    lines = [line for line in text.split("\n", 2 * _SAMPLE)[: 2 * _SAMPLE] if line.strip()]
    bare = [re.sub(r'"[^"]*"', "", line[:10_000]).strip(" ") for line in lines]
    # A comma comes last: in a table with another separator it is often the decimal mark.
    found = (mark for mark in "\t;|,，" if 2 * sum(mark in line for line in bare) > len(bare))
    separator = next(found, ONE_COLUMN)
    numbers = [line.strip() for line in bare if _COMMA_DECIMAL.fullmatch(line.strip())]
    others = [line for line in bare if not _COMMA_DECIMAL.fullmatch(line.strip())]
    if separator != "," or len(numbers) <= len(others) or any("," in line for line in others):
        return separator
    if not others and all("," in line for line in numbers):
        raise InputError(
            tr(
                "{text} could be one number or two. Add a first row that names the columns.",
                text=quoted(numbers[0]),
            )
        )
    return ONE_COLUMN


def _split_header(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header is the fullest row of the lines of words that stand just above the values."""
    counts = Counter(
        i for row in sample(rows) for i, cell in enumerate(row.cells) if is_value(cell)
    )
    columns = [i for i, count in counts.items() if 2 * count >= max(counts.values())]
    if not columns:
        return (rows[0], rows[1:]) if rows else (Row(0, []), [])
    if rows[0].cells == ["", *map(str, range(max(len(rows[0].cells) - 1, 1)))]:
        return rows[0], rows[1:]  # pandas numbers the columns that have no names
    block: list[int] = []
    for index, row in enumerate(rows[:_SAMPLE]):
        values = [is_value(row.cell(column)) for column in columns]
        if all(values):
            break
        if not any(values):
            adjacent = block and rows[block[-1]].number + 1 == row.number
            if adjacent or not block or _fullness(row) >= max(_fullness(rows[i]) for i in block):
                block = [*block, index] if adjacent else [index]
    if not block:
        return Row(0, []), rows
    header = max(block, key=lambda index: _fullness(rows[index]))
    # Words below the header are units, unless they could be a bad value in the only column.
    return rows[header], rows[(block[-1] if len(columns) > 1 else header) + 1 :]


def _fullness(row: Row) -> int:
    return len(set(row.cells) - {""})


def _is_footer(row: Row, width: int) -> bool:
    """Whether a last row is a total, or a note such as the source."""
    is_note = len(row.cells) == 1 < width and " " in row.cells[0] and not is_value(row.cells[0])
    return is_note or (len(row.cells) > 1 and any(map(_SUMMARY.fullmatch, row.cells)))


def _with_gaps(rows: list[Row]) -> list[Row]:
    """In a lone column an empty line is a missing value, unless the file is double-spaced."""
    numbers = {row.number for row in rows}
    gaps = [Row(row.number + 1, []) for row in rows[:-1] if row.number + 1 not in numbers]
    return rows if len(gaps) == len(rows) - 1 else sorted(rows + gaps)
