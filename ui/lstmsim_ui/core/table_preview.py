"""A few rows of a table: the first and last as they will be used, or those round a flaw."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem

from lstmsim.formats.tables.selection import Selection
from lstmsim.formats.tables.table import Table
from lstmsim.support.language import tr
from lstmsim_ui.widgets import theme

ROWS = 9
MOST_COLUMNS = 30
LONGEST_CELL = 40


class Preview(NamedTuple):
    names: list[str]
    rows: dict[str, list[str]]
    """By each row's number in the file."""
    flawed: str = ""


def preview_of(table: Table, selection: Selection | None, flawed_row: int) -> Preview:
    if selection is None:
        numbers = table.layout.row_numbers
        start = max(0, min(int(numbers.searchsorted(flawed_row)) - ROWS // 2, len(table) - ROWS))
        shown = range(start, min(start + ROWS, len(table)))
        rows = {str(numbers[index]): table.layout.row(index) for index in shown}
        return Preview(list(table.names), rows, str(flawed_row))
    count, timeline = len(selection.values), selection.timeline
    steps = range(count) if count <= ROWS else [*range(ROWS - 4), None, *range(count - 3, count)]
    rows = {}
    for step in steps:
        if step is None:
            rows["⋮"] = []
            continue
        values = [
            each if isinstance(each, str) else f"{each:.12g}" for each in selection.values[step]
        ]
        rows[str(selection.row_numbers[step])] = (
            [timeline.labels[step], *values] if timeline else values
        )
    return Preview([tr("Time")] * bool(timeline) + list(selection.columns), rows)


class PreviewTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Preview"))
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.horizontalHeader().setMinimumSectionSize(theme.px(130))
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.verticalHeader().setDefaultSectionSize(theme.px(28))
        self.setMinimumHeight(theme.px(28) * (ROWS + 1) + theme.px(14))

    def show_rows(self, preview: Preview | None) -> None:
        preview = preview or Preview([], {})
        self.clear()
        self.setColumnCount(min(len(preview.names), MOST_COLUMNS))
        self.setRowCount(len(preview.rows))
        self.setHorizontalHeaderLabels([_shortened(name) for name in preview.names[:MOST_COLUMNS]])
        self.setVerticalHeaderLabels(list(preview.rows))
        for row, (number, cells) in enumerate(preview.rows.items()):
            for column, cell in enumerate(cells[:MOST_COLUMNS]):
                self.setItem(row, column, item := QTableWidgetItem(_shortened(cell)))
                if number == preview.flawed:
                    item.setForeground(theme.colour("error"))
                    item.setFont(theme.font(bold=True))
        self.resizeColumnsToContents()


def _shortened(text: str) -> str:
    line = " ".join(text[: 2 * LONGEST_CELL].split())
    return line if len(line) <= LONGEST_CELL else line[: LONGEST_CELL - 1] + "…"
