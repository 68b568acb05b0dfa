"""The rows of a workbook's sheet, as the text that a CSV file would hold."""

import re
import zipfile
import zlib
from datetime import datetime, time
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from lstmsim.formats.tables.options import Doubt
from lstmsim.formats.tables.rows import Rows, tidy_row
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, quoted, tr

MAX_SHEET_CELLS = 30_000_000
MAX_UNZIPPED_BYTES = 1_000_000_000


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
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise _not_a_workbook() from error
    if len(sheets) > 1 or (name and not wanted):
        shown = listed([quoted(each) for each in names])
        raise Doubt(tr("The workbook has these sheets: {names}.", names=shown), "sheet")
    values = sheets[0].iter_rows() if sheets else ()
    rows = (tidy_row(number, list(map(_as_text, row))) for number, row in enumerate(values, 1))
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
