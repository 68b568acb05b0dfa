"""Reading a file into the text box, and asking which columns of a table are meant."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lstmsim.formats.sequence_file import ColumnsNeeded, read_sequence
from lstmsim.state import ViewName
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.core import worker
from lstmsim_ui.core.host import Host
from lstmsim_ui.widgets.controls import Choice, label
from lstmsim_ui.widgets.dialogs import FormDialog

MOST_PICKED = 12


def read_as_sequence(
    window: Host, job: worker.Job, path: Path, columns: Sequence[str] = ()
) -> None:
    def show(text: str) -> None:
        view: ViewName = "gradients" if workspace.state.view == "gradients" else "step"
        workspace.edit(tr("Read a file"), text=text, contrast=None, step=0, loss_step=0, view=view)

    def failed(error: InputError) -> None:
        needed = error.__cause__
        if isinstance(needed, ColumnsNeeded) and needed.count <= MOST_PICKED:
            ColumnsDialog(window, needed, partial(read_as_sequence, window, job, path)).open()
        else:
            window.complain(error)

    workspace = window.workspace
    job.start(partial(read_sequence, path, workspace.simulation.trace.model, columns), show, failed)


class ColumnsDialog(FormDialog):
    def __init__(
        self, parent: QWidget, needed: ColumnsNeeded, chosen: Callable[[list[str]], object]
    ) -> None:
        super().__init__(parent, tr("Pick columns"))
        self.form.addRow(label(tr("Which column of the table does the model read?")))
        choices = list[Choice[str]]()
        for index in range(needed.count):
            title = tr("Input {number}", number=index + 1)
            choices.append(Choice(title, {name: name for name in needed.names}, lambda _: None))
            choices[-1].setCurrentIndex(index % len(needed.names))
            self.form.addRow(title, choices[-1])
        self.accepted.connect(lambda: chosen([choice.key() for choice in choices]))
