"""Which row names a table's columns."""

import re
from statistics import mode

import numpy as np

from lstmsim.formats.tables import dates, numerals
from lstmsim.formats.tables.options import Doubt
from lstmsim.formats.tables.rows import Row, is_value, is_word, value_columns
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

_YEAR = re.compile(r"(1[89]|20)\d\d")


def column_names(header: Row, rows: list[Row], width: int) -> list[str]:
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


def split_header(rows: list[Row], given: int | None) -> tuple[Row, list[Row]]:
    """The header is the fullest of the rows of words that stand just above the values."""
    none = Row(0, [])
    if given is not None or not rows:
        header = next((row for row in rows if row.number == given), none)
        return header, [row for row in rows if row.number > (given or 0)]
    if not (valued := value_columns(rows)):
        usual = mode(len(row.cells) for row in rows)
        first = next(index for index, row in enumerate(rows) if len(row.cells) >= usual)
        return rows[first], rows[first + 1 :]
    block: list[int] = []
    for index, row in enumerate(rows):
        fullest = max((_fullness(rows[i]) for i in block), default=0)
        cells = [row.cell(column) for column in valued]
        if _fullness(row) > fullest and _names_by_number(row, rows[index + 1 :], valued):
            return row, rows[index + 1 :]
        if all(map(is_value, cells)):
            break
        if not any(map(is_value, cells)) and not (any(cells) and all(map(numerals.is_gap, cells))):
            adjacent = block and rows[block[-1]].number + 1 == row.number
            if adjacent or _fullness(row) >= fullest:
                block = [*block, index] if adjacent else [index]
    if not block:
        return none, rows
    start = max(block, key=lambda index: _fullness(rows[index])) + 1
    header = rows[start - 1]
    # Words below the header are units, unless they could be a bad value in the only column.
    while len(valued) > 1 and start in block and any(is_word(rows[start].cell(i)) for i in valued):
        start += 1
    if start + 1 < len(rows) and all(map(numerals.is_gap, rows[start].cells)):
        start += any(map(dates.is_date, rows[start + 1].cells))  # dashes for units, and no date
    return header, rows[start:]


def _fullness(row: Row) -> int:
    return len(set(row.cells) - {""})


def _names_by_number(row: Row, below: list[Row], valued: list[int]) -> bool:
    """Whether a row names its columns by years, by dates or, as pandas does, from 0."""
    if not below or len(row.cells) < len(below[0].cells):
        return False
    if row.cells == ["", *map(str, range(max(len(row.cells) - 1, 1)))]:
        return True
    if len(row.cells) > 1 and row.cells == [*map(str, range(len(row.cells)))]:
        return not any(cell.lstrip("-").isdigit() for cell in below[0].cells)
    named = [i for i in valued if is_value(row.cell(i))]
    under = [other.cell(i) for other in below[:20] for i in named]
    if named and all(dates.is_date(row.cell(i)) for i in named):
        return all(numerals.marks_of(cell) and not dates.is_date(cell) for cell in under)
    if not named or not all(_YEAR.fullmatch(row.cell(i)) for i in named):
        return False
    steps = set(np.diff([int(row.cell(i)) for i in named]).tolist())
    in_step = len(steps) == 1 and steps <= {-10, -5, -1, 1, 5, 10}
    labelled = any(map(is_word, row.cells))
    alike = any(map(_YEAR.fullmatch, under))
    if any(is_word(row.cell(i)) for i in valued) or (in_step and not alike):
        return True
    if in_step or (labelled and not alike):
        cause = tr("Row {row} could be years that name the columns, or data.", row=row.number)
        raise Doubt(cause, "header", row.number)
    return False
