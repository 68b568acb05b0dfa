"""A file's rows as cells of text, from delimited text or from a workbook."""

import csv
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, time
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from lstmsim.formats.tables import dates, numerals
from lstmsim.formats.tables.options import Doubt, Quotes
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, quoted, tr

MAX_COLUMNS = 2_000
MAX_SHEET_CELLS = 30_000_000
MAX_UNZIPPED_BYTES = 1_000_000_000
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
    width = Counter(map(len, rows)).most_common(1)[0][0]
    full = [cells for cells in rows if len(cells) == width]
    columns = list(zip(*full, strict=True))
    tabbed = found.separator == "\t" and sum(map(all, columns)) > 1
    return len(full) >= 0.8 * len(rows) and (
        tabbed or any(sum(map(is_value, column)) > 0.6 * len(column) for column in columns)
    )


def sheet_names(path: Path) -> list[str]:
    """Of a workbook's visible sheets."""
    try:
        with CalamineWorkbook.from_path(path) as book:
            return [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    except (CalamineError, OSError) as error:
        raise _not_a_workbook() from error


def sheet_rows(path: Path, name: str | None) -> Rows:
    try:
        _check_extent(path)
        names = sheet_names(path)
        wanted = [each for each in names if not name or each.casefold() == name.casefold()]
        with CalamineWorkbook.from_path(path) as book:
            found = (book.get_sheet_by_name(each, load_merged_cells=False) for each in wanted)
            sheets = [sheet for sheet in found if sheet.height]
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        NotImplementedError,
        RuntimeError,
    ) as error:
        raise _not_a_workbook() from error
    if len(sheets) > 1 or (name and not wanted):
        shown = listed([quoted(each) for each in names])
        raise Doubt(tr("The workbook has these sheets: {names}.", names=shown), "sheet")
    values = sheets[0].iter_rows() if sheets else ()
    rows = (_row(number, list(map(_as_text, row))) for number, row in enumerate(values, 1))
    return Rows((row for row in rows if row.cells), ",")


def _not_a_workbook() -> InputError:
    return InputError(tr("This is not a readable workbook. Save it again, without a password."))


def _check_extent(path: Path) -> None:
    """calamine sets memory aside for every cell up to the farthest, and aborts if it cannot."""
    too_large = InputError(
        tr("The workbook is too large: the limit is {limit:,} cells.", limit=MAX_SHEET_CELLS)
    )
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise too_large
        for name in filter(re.compile(r"xl/worksheets/[^/]*\.xml").fullmatch, archive.namelist()):
            width = height = 0
            with archive.open(name) as sheet:
                while piece := sheet.read(2**18):
                    if filled := re.findall(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>', piece):
                        letters = max({column for column, _ in filled}, key=lambda c: (len(c), c))
                        number = sum((c - 64) * 26**k for k, c in enumerate(reversed(letters)))
                        width, height = max(width, number), max(height, int(filled[-1][1]))
            if width * height > MAX_SHEET_CELLS:
                raise too_large


def _as_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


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
            if (row := _row(number, fields, spans_lines)).cells:
                yield row
    except csv.Error as error:
        cause = tr(
            "Row {row} has a quotation mark that is never closed, or a cell of over {limit:,} "
            "characters.",
            row=number + 1,
            limit=csv.field_size_limit(),
        )
        raise Doubt(cause, "quotes") from error


def _row(number: int, fields: list[str], spans_lines: bool = False) -> Row:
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
