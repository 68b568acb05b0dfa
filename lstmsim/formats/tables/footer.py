"""The totals and notes that may close a table."""

import math
import re
from itertools import pairwise

import numpy as np

from lstmsim.formats.tables import dates, numerals
from lstmsim.formats.tables.options import Doubt
from lstmsim.formats.tables.rows import Row, is_value, is_word
from lstmsim.support.language import quoted, tr

LONGEST_FOOTER = 100
_TOTAL = r"(grand |sub)?totals?|sum|summe|gesamt|合计|总计|合計|總計"
_SUMMARY = re.compile(rf"(?:({_TOTAL})|average|mean|平均值?)(?:\W+\w+)?\W*", re.IGNORECASE)


def end_of_data(block: list[Row], valued: list[int], whole: bool, spacing: int) -> int:
    """How many rows of the last block are left without the closing totals and notes."""
    end = len(block)
    while end > max(1, len(block) - LONGEST_FOOTER):
        row, above = block[end - 1], block[: end - 1]
        # A note of several lines is set apart if an empty line stands above its first.
        apart = False
        for upper, lower in reversed(list(pairwise(block[:end]))):
            apart = lower.number - upper.number > spacing
            if apart or not is_word(upper.cell(0)) or any(is_value(upper.cell(i)) for i in valued):
                break
        if not (_is_note(row, valued, apart) or _is_summary(row, above, valued, whole)):
            break
        end -= 1
    return end


def _is_note(row: Row, valued: list[int], apart: bool) -> bool:
    if (first := row.cell(0)) == "```":  # copied from a chat or a README
        return True
    if not valued or not is_word(first) or not re.search(r"[^\W\d]{2}", first):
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
