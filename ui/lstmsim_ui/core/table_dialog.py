"""The dialog that shows how a table is read before it is used, and settles what it leaves open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QDialogButtonBox, QPushButton, QWidget

from lstmsim.formats.tables.options import Doubt, TableOptions
from lstmsim.formats.tables.selection import Selection, labelled_text_column
from lstmsim.formats.tables.table import WORKBOOK, Table, read_table
from lstmsim.formats.tables.workbook import sheet_names
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.core.table_form import TableForm
from lstmsim_ui.core.table_preview import Preview, PreviewTable, preview_of
from lstmsim_ui.core.worker import Job
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.dialogs import FormDialog
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import column, row

Result = TypeVar("Result")

MOST_VALUES = 1_000


@dataclass(frozen=True)
class Purpose(Generic[Result]):
    """What a table is read for. The two functions run on the worker."""

    candidates: Callable[[Table], Sequence[str]]
    """The columns on offer, the likeliest first."""
    count: int
    """How many of them to begin with."""
    make: Callable[[Table, TableOptions], tuple[Result, Selection | None]]


@dataclass
class _Findings(Generic[Result]):
    options: TableOptions
    table: Table | None = None
    sheets: Sequence[str] = ()
    candidates: Sequence[str] = ()
    series: Sequence[str] = ()
    """The conditions that pick each of several series."""
    preview: Preview | None = None
    result: Result | None = None
    account: str = ""
    problem: InputError | None = None


class TableDialog(FormDialog, Generic[Result]):
    """OK is enabled only while the preview shows what will be used. Subclasses pick the columns."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        path: Path,
        purpose: Purpose[Result],
        use: Callable[[TableOptions, Result], object],
        options: TableOptions | None = None,
    ) -> None:
        super().__init__(parent, title)
        self._path, self._purpose, self._use = path, purpose, use
        self._options = options or TableOptions()
        self._job, self._found = Job(self), _Findings[Result](self._options)
        self.account, self.problem = label(wrap=True), label(kind="error", wrap=True)
        self.preview, self.settings = PreviewTable(), TableForm(self.change)
        self.more = button(tr("More options"), self._show_all)
        self.ok = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        for each in (*self.findChildren(QPushButton), self.more):
            each.setAutoDefault(False)  # Enter never cancels
        self.ok.setDefault(True)
        controls = QWidget()
        controls.setLayout(column(self.settings, row(self.more, None), None))
        controls.setFixedWidth(theme.px(380))
        self.form.setVerticalSpacing(theme.px(10))
        for part in (label(path.name, "title", wrap=True), self.account, self.problem):
            self.form.addRow(part)
        self.form.addRow(row(self.preview, controls, gap=18, grow=self.preview))
        self.resize(min(theme.px(960), parent.width()), min(theme.px(520), parent.height()))
        self.change()

    def offer_columns(self, candidates: Sequence[str], chosen: Sequence[str]) -> None:
        """Give `settings.add_picker` controls that call `change(columns=...)`."""
        raise NotImplementedError

    def change(self, **options: object) -> None:
        self._options = replace(self._options, **options)
        if self._options.layout != self._found.options.layout:
            self._options = replace(self._options, where=(), time="")
            table = None
        else:
            table = self._found.table
        self.ok.setEnabled(False)
        self._say(tr("Reading…"), "")
        work = partial(_examine, self._path, self._options, table, self._purpose)
        self._job.start(work, self._show)

    def accept(self) -> None:
        if self.ok.isEnabled() and self._found.result is not None:
            super().accept()
            self._use(self._found.options, self._found.result)

    def done(self, result: int) -> None:
        for box in self.settings.rows.values():
            box.blockSignals(True)  # a half-typed number would start a reading as it closes
        super().done(result)

    def _show(self, found: _Findings[Result]) -> None:
        if found.table is not self._found.table:
            self.settings.remove_pickers()
            if found.candidates:
                self.offer_columns(found.candidates, found.options.columns)
        self._found, self._options = found, found.options
        doubt = found.problem if isinstance(found.problem, Doubt) else None
        self.settings.offer(found.table.names if found.table else (), found.sheets, found.series)
        self.settings.show_options(found.options, doubt.option if doubt else "")
        self.preview.show_rows(found.preview)
        self._say(found.account, doubt.cause if doubt else str(found.problem or ""))
        self.ok.setEnabled(found.problem is None)
        if not found.problem and isinstance(self.focusWidget(), QPushButton | None):
            self.ok.setFocus()

    def _say(self, account: str, problem: str) -> None:
        for line, text in ((self.account, account), (self.problem, problem)):
            line.setText(text)
            self.form.setRowVisible(line, False)
        self.form.setRowVisible(self.problem if problem else self.account, True)

    def _show_all(self) -> None:
        self.more.hide()
        self.settings.show_all()


def _examine(
    path: Path, options: TableOptions, table: Table | None, purpose: Purpose[Result]
) -> _Findings[Result]:
    found, selection = _Findings[Result](options), None
    try:
        found.sheets = sheet_names(path) if path.suffix.lower() == WORKBOOK else ()
        found.table = table = table or read_table(path, options)
        found.candidates = candidates = purpose.candidates(table)
        if not options.columns or set(options.columns) - set(candidates):
            # The labels of a list of texts are not taken for a series unless the user asks.
            only_labels = labelled_text_column(table) not in (None, *candidates)
            columns = () if only_labels else tuple(candidates[: purpose.count])
            found.options = replace(options, columns=columns)
        found.result, selection = purpose.make(table, found.options)
        found.account = selection.account if selection else ""
    except InputError as error:
        found.problem = error.__cause__ if isinstance(error.__cause__, InputError) else error
    if table:
        doubt = found.problem if isinstance(found.problem, Doubt) else None
        found.preview = preview_of(table, selection, doubt.row if doubt else 0)
        if doubt and doubt.column:
            values = list(dict.fromkeys(table.cells(doubt.column)))[:MOST_VALUES]
            found.series = [f"{doubt.column}={value}" for value in values]
    return found
