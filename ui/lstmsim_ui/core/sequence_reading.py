"""Reading a file into the text box. A table is shown in a dialog first."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lstmsim.formats import sequence_file
from lstmsim.formats.sequence_file import FileSequence
from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.selection import Selection
from lstmsim.formats.tables.table import Table
from lstmsim.model.model import Model
from lstmsim.state import ViewName
from lstmsim.support.language import tr
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.table_dialog import Purpose, TableDialog
from lstmsim_ui.core.table_form import narrow_choice
from lstmsim_ui.core.worker import Job

MOST_PICKED = 8
"""A model with more inputs takes the table's columns of numbers as they come."""


def read_as_sequence(window: Host, job: Job, path: Path) -> None:
    def read() -> FileSequence | None:
        is_table = sequence_file.is_table_for(path, model, TableOptions())
        return None if is_table else sequence_file.read_sequence(path, model)

    def show(found: FileSequence | None) -> None:
        if found is None:
            SequenceDialog(window, path, model, show).open()
            return
        view: ViewName = "gradients" if workspace.state.view == "gradients" else "step"
        workspace.edit(
            tr("Read a file"), text=found.text, contrast=None, step=0, loss_step=0, view=view
        )

    workspace = window.workspace
    model = workspace.simulation.trace.model
    job.start(read, show, window.complain)


class SequenceDialog(TableDialog[FileSequence]):
    def __init__(
        self, parent: QWidget, path: Path, model: Model, use: Callable[[FileSequence], object]
    ) -> None:
        count = sequence_file.column_count(model)
        self._count = count if count <= MOST_PICKED else 0
        candidates = partial(sequence_file.readable_columns, model=model)
        purpose = Purpose(candidates, self._count, partial(_read, model))
        super().__init__(parent, tr("Read a table"), path, purpose, lambda _, found: use(found))

    def offer_columns(self, candidates: Sequence[str], chosen: Sequence[str]) -> None:
        self.inputs = []
        for index in range(self._count):
            title = tr("Input {number}", number=index + 1) if self._count > 1 else tr("Column")
            choice = narrow_choice(title, {name: name for name in candidates}, self._picked)
            choice.show_key(chosen[index] if index < len(chosen) else "")
            self.inputs.append(choice)
            self.pickers.addRow(title, choice)

    def _picked(self, _: str) -> None:
        self.change(columns=tuple(each.key() for each in self.inputs if each.currentIndex() >= 0))


def _read(
    model: Model, table: Table, options: TableOptions
) -> tuple[FileSequence, Selection | None]:
    found = sequence_file.from_table(table, model, options)
    return found, found.selection
