"""Where the table lies among a file's rows: its header, its data, and what stands round them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise, takewhile, zip_longest
from statistics import mode

import numpy as np

from lstmsim.formats.tables.footer import LONGEST_FOOTER, end_of_data
from lstmsim.formats.tables.header import column_names, split_header
from lstmsim.formats.tables.options import Doubt, TableOptions
from lstmsim.formats.tables.rows import Row, Rows, is_value, is_word, tidy_row, value_columns
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

MAX_ROWS = 5_000_000

_HEAD = 200
"""The header, and the kind of each column, are found from so many rows."""
_BLOCK = 2_000


@dataclass(eq=False)
class Layout:
    separator: str
    header: list[str]
    """One for each column. A column without a name has an empty one."""
    skipped: list[int]
    """The numbers of the rows that hold titles, units, totals or notes."""
    has_notes: bool = False
    """Whether cells to the right of the table were left out."""
    row_numbers: Array = field(default_factory=lambda: np.zeros(0, int))
    blocks: list[list[str]] = field(default_factory=list)
    """For each block of rows, each column's cells joined by NUL. A string for every cell would
    take ten times the memory."""

    def column(self, index: int) -> Iterator[list[str]]:
        """Block by block."""
        for block in self.blocks:
            pause()
            yield block[index].split("\0")

    def row(self, index: int) -> list[str]:
        for block in self.blocks:
            if index < (size := block[0].count("\0") + 1):
                return [column.split("\0")[index] for column in block]
            index -= size
        raise IndexError(index)


def find_layout(source: Rows, options: TableOptions) -> Layout:
    rows, last = source.rows, options.last_row
    if last is not None:
        rows = takewhile(lambda row: row.number <= last, rows)
    head = list(islice(rows, _HEAD + min(options.header or 0, 10_000)))
    header, body = split_header(head, options.header)
    if not body:
        raise InputError(tr("The table has no rows of data."))
    valued = value_columns(body)
    width = max(len(header.cells), mode(len(row.cells) for row in body))
    skipped = [row.number for row in head if row.number < body[0].number and row is not header]
    layout = Layout(source.separator, column_names(header, body, width), skipped)
    endings = {row.cells[-1] for row in body if not row.spans_lines}
    double_spaced = all(b.number - a.number == 2 for a, b in pairwise(body))
    numbers, count = list[Array](), 0
    for block, is_last in _blocks(_without_notes(chain(body, rows), layout, header, valued)):
        for row in block:
            if row.spans_lines and options.quotes is None:
                _check_quotes(row, source.separator, width, valued, endings)
        if is_last and last is None:
            end = end_of_data(block, valued, not count, 1 + double_spaced)
            layout.skipped += [row.number for row in block[end:]]
            del block[end:]
        if width == 1 and not double_spaced:
            block = _with_gaps(block, numbers[-1][-1] if numbers else block[0].number - 1)
        if (count := count + len(block)) > MAX_ROWS:
            raise InputError(
                tr("The table is too long: the limit is {limit:,} rows.", limit=MAX_ROWS)
            )
        layout.blocks.append(_packed(block, width))
        numbers.append(np.array([row.number for row in block]))
    layout.row_numbers = np.concatenate(numbers)
    return layout


def _without_notes(
    rows: Iterator[Row], layout: Layout, header: Row, valued: list[int]
) -> Iterator[Row]:
    """Notes to the right of the table stand apart, under the header's empty cells, or as words
    after a number. A stray separator in a cell also makes a row too long, but does none of that."""
    width = len(layout.header)
    for row in rows:
        if len(row.cells) > width:
            first = row.cells[width]
            is_remark = width - 1 in valued and is_word(first) and not first[0].isdigit()
            if not first or row.fields <= header.fields or is_remark:
                row = tidy_row(row.number, row.cells[:width], row.spans_lines)
                layout.has_notes = True
        if row.cells:
            yield row


def _blocks(rows: Iterator[Row]) -> Iterator[tuple[list[Row], bool]]:
    """Each with whether it is the last, which is long enough to hold any footer."""
    block = list(islice(rows, _BLOCK))
    while more := list(islice(rows, _BLOCK)):
        pause()
        yield block[: -2 * LONGEST_FOOTER], False
        block = block[-2 * LONGEST_FOOTER :] + more
    yield block, True


def _packed(block: list[Row], width: int) -> list[str]:
    if wide := next((row for row in block if len(row.cells) > width), None):
        raise InputError(
            tr(
                "Row {row} has {count} cells, but the table is {width} wide.",
                row=wide.number,
                count=len(wide.cells),
                width=width,
            )
        )
    columns = zip_longest(*(row.cells for row in block), fillvalue="")
    packed = list(map(_joined, columns))
    return packed + ["\0" * (len(block) - 1)] * (width - len(packed))


def _joined(cells: Sequence[str]) -> str:
    joined = "\0".join(cells)
    if joined.count("\0") < len(cells):
        return joined
    return "\0".join(cell.strip("\0").replace("\0", "\ufffd") for cell in cells)  # padded with NUL


def _with_gaps(block: list[Row], previous: int) -> list[Row]:
    """In a lone column an empty line is a missing value."""
    filled = {row.number: row for row in block}
    numbers = range(previous + 1, block[-1].number + 1)[: MAX_ROWS + 1]
    return [filled.get(number) or Row(number, []) for number in numbers]


def _check_quotes(
    row: Row, separator: str, width: int, valued: list[int], endings: set[str]
) -> None:
    """A stray quotation mark makes one cell of all the rows up to the next."""

    def is_row(line: str) -> bool:
        cells = [cell.strip() for cell in line.split(separator)]
        if not valued:
            return len(cells) >= width > 1 and cells[-1] in endings
        return len(cells) > valued[-1] and all(is_value(cells[i]) for i in valued)

    lines = separator.join(row.cells).split("\n")[:20]
    if sum(map(is_row, lines)) >= max(2, len(lines) / 2):
        cause = tr(
            "A quotation mark in row {row} encloses lines that look like rows of their own.",
            row=row.number,
        )
        raise Doubt(cause, "quotes", row.number)
