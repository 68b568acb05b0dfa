"""Where the table lies among a file's rows: its header, its data, and what stands round them."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise, takewhile, zip_longest

import numpy as np

from lstmsim.formats.tables import dates, numerals
from lstmsim.formats.tables.options import Doubt, TableOptions
from lstmsim.formats.tables.rows import Row, Rows, is_value
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

MAX_ROWS = 5_000_000

_HEAD = 200
"""The header, and the kind of each column, are found from so many rows."""
_BLOCK = 2_000
_LONGEST_FOOTER = 100
_TOTAL = r"(grand |sub)?totals?|sum|summe|gesamt|合计|总计|合計|總計"
_SUMMARY = re.compile(rf"(?:({_TOTAL})|average|mean|平均值?)(?:\W+\w+)?\W*", re.IGNORECASE)
_YEAR = re.compile(r"(1[89]|20)\d\d")


@dataclass(eq=False)
class Layout:
    separator: str
    header: list[str]
    """One for each column. A column without a name has an empty one."""
    skipped: list[int]
    """The numbers of the rows that hold titles, units, totals or notes."""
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
    header, body = _split_header(head, options.header)
    if not body:
        raise InputError(tr("The table has no rows of data."))
    valued = _value_columns(body)
    width = max(len(header.cells), Counter(len(row.cells) for row in body).most_common(1)[0][0])
    skipped = [row.number for row in head if row.number < body[0].number and row is not header]
    layout = Layout(source.separator, _names(header, body, width), skipped)
    endings = {row.cells[-1] for row in body if not row.spans_lines}
    double_spaced = all(b.number - a.number == 2 for a, b in pairwise(body))
    numbers, count = list[Array](), 0
    for block, is_last in _blocks(chain(body, rows)):
        for row in block:
            if row.spans_lines and options.quotes is None:
                _check_quotes(row, source.separator, width, valued, endings)
        if is_last and last is None:
            end = _end_of_data(block, valued, not count, 1 + double_spaced)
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


def _blocks(rows: Iterator[Row]) -> Iterator[tuple[list[Row], bool]]:
    """Each with whether it is the last, which is long enough to hold any footer."""
    block = list(islice(rows, _BLOCK))
    while more := list(islice(rows, _BLOCK)):
        pause()
        yield block[: -2 * _LONGEST_FOOTER], False
        block = block[-2 * _LONGEST_FOOTER :] + more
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
    packed = ["\0".join(cells) for cells in columns]
    if any(column.count("\0") >= len(block) for column in packed):
        raise InputError(tr("The file is not readable as text. Save it as UTF-8 text or CSV."))
    return packed + ["\0" * (len(block) - 1)] * (width - len(packed))


def _with_gaps(block: list[Row], previous: int) -> list[Row]:
    """In a lone column an empty line is a missing value."""
    filled = {row.number: row for row in block}
    numbers = range(previous + 1, block[-1].number + 1)[: MAX_ROWS + 1]
    return [filled.get(number) or Row(number, []) for number in numbers]


def _value_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that mostly hold numbers or dates."""
    sample = rows[:: len(rows) // 50 + 1]
    counts = Counter(i for row in sample for i, cell in enumerate(row.cells) if is_value(cell))
    words = Counter(i for row in sample for i, cell in enumerate(row.cells) if _is_word(cell))
    return sorted(
        i for i, count in counts.items() if 2 * count >= max(max(counts.values()), words[i])
    )


def _is_word(cell: str) -> bool:
    return not numerals.is_gap(cell) and not is_value(cell)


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


def _split_header(rows: list[Row], given: int | None) -> tuple[Row, list[Row]]:
    """The header is the fullest of the rows of words that stand just above the values."""
    none = Row(0, [])
    if given is not None or not rows:
        header = next((row for row in rows if row.number == given), none)
        return header, [row for row in rows if row.number > (given or 0)]
    if not (valued := _value_columns(rows)):
        usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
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
    while len(valued) > 1 and start in block and any(_is_word(rows[start].cell(i)) for i in valued):
        start += 1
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
    labelled = any(map(_is_word, row.cells))
    alike = any(map(_YEAR.fullmatch, under))
    if any(_is_word(row.cell(i)) for i in valued) or (in_step and not alike):
        return True
    if in_step or (labelled and not alike):
        cause = tr("Row {row} could be years that name the columns, or data.", row=row.number)
        raise Doubt(cause, "header", row.number)
    return False


def _end_of_data(block: list[Row], valued: list[int], whole: bool, spacing: int) -> int:
    """How many rows of the last block are left without the closing totals and notes."""
    end = len(block)
    while end > max(1, len(block) - _LONGEST_FOOTER):
        row, above = block[end - 1], block[: end - 1]
        # A note of several lines is set apart if an empty line stands above its first.
        apart = False
        for upper, lower in reversed(list(pairwise(block[:end]))):
            apart = lower.number - upper.number > spacing
            if apart or not _is_word(upper.cell(0)) or any(is_value(upper.cell(i)) for i in valued):
                break
        if not (_is_note(row, valued, apart) or _is_summary(row, above, valued, whole)):
            break
        end -= 1
    return end


def _is_note(row: Row, valued: list[int], apart: bool) -> bool:
    first = row.cell(0)
    if not valued or not _is_word(first) or not re.search(r"[^\W\d]{2}", first):
        return False
    if not re.search(r"[ :：]", first) or first[0].isdigit():  # it may be a damaged value
        return False
    no_values = not any(is_value(row.cell(i)) for i in valued)
    if 0 in valued:
        return apart or (no_values and len(valued) > 1)
    return no_values and (apart or bool(re.search("[:：]", first)))


def _is_summary(row: Row, above: list[Row], valued: list[int], whole: bool) -> bool:
    """A word such as "Total" is not enough: it may be a rating or a name."""
    column = next(index for index, cell in enumerate(row.cells) if cell)
    word = row.cells[column]
    if len(row.cells) == 1 or not (found := _SUMMARY.fullmatch(word)):
        return False
    if any(dates.is_date(cell) for cell in row.cells):
        return False
    if any(index <= column for index in valued):  # where the other rows have a date or a number
        return True
    if any(other.cell(column) == word for other in above):
        return False
    if found[1] and whole and any(_adds_up(row, above, index) for index in valued):
        return True
    cause = tr(
        "Row {row}, {text}, could be data or a summary of the rows above it.",
        row=row.number,
        text=quoted(word),
    )
    raise Doubt(cause, "last_row", row.number)


def _adds_up(row: Row, above: list[Row], column: int) -> bool:
    cells = [each.cell(column) for each in (row, *above)]
    total, *terms = numerals.parse_all(cells, numerals.shown_mark(cells) or ".")
    return len(terms) > 2 and total != 0 and math.isclose(total, np.nansum(terms), rel_tol=1e-6)
