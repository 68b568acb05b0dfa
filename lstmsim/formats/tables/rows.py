"""A file's rows as cells of text, from delimited text or from a workbook."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from statistics import mode
from typing import NamedTuple

from lstmsim.formats.tables import dates, numerals
from lstmsim.formats.tables.options import Doubt, Quotes
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

MAX_COLUMNS = 2_000
ONE_COLUMN = "\x1f"  # a separator that no table holds

_END = "\x1e"  # follows the last line, and so ends up inside a cell that is never closed
_QUOTED = re.compile(r'(?<![^\n\t;|,， ])"(?:[^"]|"")*+"')
_COMMA_DECIMAL = re.compile(r"[-−]?(\d+|\d{1,3}(\.\d{3})+)(,\d+)?([eE][+-]?\d+)?")


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]
    """Without the empty ones at its end."""
    fields: int = 0
    """How many cells there are with them."""
    spans_lines: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Rows(NamedTuple):
    rows: Iterator[Row]
    """Those that are not empty."""
    separator: str


def is_value(cell: str) -> bool:
    return bool(numerals.marks_of(cell)) or dates.is_clock(cell) or dates.is_date(cell, True)


def value_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that mostly hold numbers or dates."""
    sample = rows[:: len(rows) // 50 + 1]
    counts = Counter(i for row in sample for i, cell in enumerate(row.cells) if is_value(cell))
    words = Counter(i for row in sample for i, cell in enumerate(row.cells) if is_word(cell))
    return sorted(
        i for i, count in counts.items() if 2 * count >= max(max(counts.values()), words[i])
    )


def is_word(cell: str) -> bool:
    return not numerals.is_gap(cell) and not is_value(cell)


def text_rows(text: str, quotes: Quotes | None = None, has_header: bool = False) -> Rows:
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    separator = declared[1] if declared else _separator(text, has_header)
    return Rows(
        _parsed(_lines(text, declared.end() if declared else 0), separator, quotes), separator
    )


def looks_like_table(text: str) -> bool:
    """Whether a file that could be prose has columns: of values, or set off by tabs."""
    try:
        found = text_rows(text, "plain" if "\t" in text[:1000] else None)
        rows = [row.cells for row in islice(found.rows, 100)]
    except InputError:
        return False
    if len(rows) < 3:
        return False
    width = mode(map(len, rows))
    full = [cells for cells in rows if len(cells) == width]
    columns = list(zip(*full, strict=True))
    tabbed = found.separator == "\t" and sum(map(all, columns)) > 1
    return len(full) >= 0.8 * len(rows) and (
        tabbed or any(sum(map(is_value, column)) > 0.6 * len(column) for column in columns)
    )


def _lines(text: str, start: int) -> Iterator[str]:
    """Unlike `splitlines` and `StringIO`, this makes no copy of the whole text."""
    return (line[0] for line in re.compile(r".*\n|.+").finditer(text, start))


def _parsed(lines: Iterator[str], separator: str, quotes: Quotes | None) -> Iterator[Row]:
    reader = csv.reader(
        chain(lines, [_END]),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if quotes == "plain" else csv.QUOTE_MINIMAL,
    )
    number = line = 0
    try:
        for fields in reader:
            spans_lines, line = reader.line_num > line + 1, reader.line_num
            if fields and fields[-1].endswith(_END):
                if spans_lines:
                    raise csv.Error
                return
            number += 1
            if (row := tidy_row(number, fields, spans_lines)).cells:
                yield row
    except csv.Error as error:
        cause = tr(
            "Row {row} has a quotation mark that is never closed, or a cell of over {limit:,} "
            "characters.",
            row=number + 1,
            limit=csv.field_size_limit(),
        )
        raise Doubt(cause, "quotes") from error


def tidy_row(number: int, fields: list[str], spans_lines: bool = False) -> Row:
    if len(fields) > MAX_COLUMNS:
        raise InputError(
            tr("The table is too wide: the limit is {limit:,} columns.", limit=MAX_COLUMNS)
        )
    cells = list(map(str.strip, fields))
    while cells and not cells[-1]:
        cells.pop()
    return Row(number, cells, len(fields), spans_lines)


def _separator(text: str, has_header: bool) -> str:
    unquoted = _QUOTED.sub("text", text[:200_000])
    lines = [line.strip(" ") for line in unquoted.split("\n")[:200] if line.strip()]
    # A comma comes last: in a table with another separator it is often the decimal mark.
    found = (mark for mark in "\t;|,，" if 2 * sum(mark in line for line in lines) > len(lines))
    separator = next(found, ONE_COLUMN)
    numbers = [line.strip() for line in lines if _COMMA_DECIMAL.fullmatch(line.strip())]
    others = [line for line in lines if not _COMMA_DECIMAL.fullmatch(line.strip())]
    if separator != "," or len(numbers) <= len(others) or any("," in line for line in others):
        return separator
    if not others and all("," in line for line in numbers):
        if has_header:
            return separator
        raise InputError(
            tr(
                "{text} could be one number or two. Add a first row that names the columns.",
                text=quoted(numbers[0]),
            )
        )
    return ONE_COLUMN
