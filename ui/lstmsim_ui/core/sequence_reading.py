"""Reading a file into the text box. A table is shown in a dialog first."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lstmsim.formats import sequence_file
from lstmsim.formats.sequence_file import FileSequence, SeveralSequences
from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.selection import Selection
from lstmsim.formats.tables.table import Table
from lstmsim.model.model import Model
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.table_dialog import Purpose, TableDialog
from lstmsim_ui.core.table_form import narrow_choice
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import new_text
from lstmsim_ui.widgets.dialogs import FormDialog
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.number_box import NumberBox

MOST_PICKED = 8
"""A model with more inputs takes the table's columns of numbers as they come."""


def read_as_sequence(window: Host, job: Job, path: Path, number: int | None = None) -> None:
    def read() -> FileSequence | None:
        is_table = sequence_file.is_table_for(path, model, TableOptions())
        return None if is_table else sequence_file.read_sequence(path, model, None, number)

    def show(found: FileSequence | None) -> None:
        if found is None:
            SequenceDialog(window, path, model, show).open()
            return
        view = workspace.state.view if workspace.state.view in ("predict", "gradients") else "step"
        workspace.document.excerpts |= {found.text}
        workspace.edit(
            tr("Read a file"), **new_text(found.text) | {"dates": found.dates, "view": view}
        )

    def fail(error: InputError) -> None:
        if isinstance(error, SeveralSequences):
            pick = partial(read_as_sequence, window, job, path)
            SequenceNumberDialog(window, path, error, pick).open()
        else:
            window.complain(error)

    workspace = window.workspace
    model = workspace.model
    job.start(read, show, fail)


class SequenceNumberDialog(FormDialog):
    def __init__(
        self, parent: QWidget, path: Path, found: SeveralSequences, pick: Callable[[int], object]
    ) -> None:
        super().__init__(parent, tr("Read a file"))
        held = tr(
            "{name} holds {count:,} sequences of {steps:,} steps.",
            name=path.name,
            count=found.count,
            steps=found.steps,
        )
        self._pick, self.number = pick, NumberBox(tr("Sequence number"), 1, found.count)
        self.form.addRow(label(held, wrap=True))
        self.add_rows(self.number)
        self.number.selectAll()

    def use_answers(self) -> None:
        self._pick(round(self.number.value()))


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
            self.settings.add_picker(title, choice)

    def _picked(self, _: str) -> None:
        self.change(columns=tuple(each.key() for each in self.inputs if each.currentIndex() >= 0))


def _read(
    model: Model, table: Table, options: TableOptions
) -> tuple[FileSequence, Selection | None]:
    found = sequence_file.from_table(table, model, options)
    return found, found.selection
