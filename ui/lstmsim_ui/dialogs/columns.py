"""Reading a file into the text box, and showing the code that loads an export."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QFormLayout, QPlainTextEdit, QWidget

from lstmsim.errors import InputError
from lstmsim.formats.sequence_file import ColumnsNeeded, read_sequence
from lstmsim.language import tr
from lstmsim_ui import theme, worker
from lstmsim_ui.widgets import Choice, button, column, label, row

if TYPE_CHECKING:
    from lstmsim_ui.window import Window

MOST_PICKED = 12


def read_as_sequence(
    window: "Window", job: worker.Job, path: Path, columns: Sequence[str] = ()
) -> None:
    def show(text: str) -> None:
        view = "gradients" if workspace.state.view == "gradients" else "step"
        workspace.edit(tr("Read a file"), text=text, contrast=None, step=0, loss_step=0, view=view)

    def failed(error: InputError) -> None:
        needed = error.__cause__
        if isinstance(needed, ColumnsNeeded) and needed.count <= MOST_PICKED:
            ColumnsDialog(window, needed, partial(read_as_sequence, window, job, path)).open()
        else:
            window.complain(error)

    workspace = window.workspace
    job.start(partial(read_sequence, path, workspace.simulation.trace.model, columns), show, failed)


class _Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


class ColumnsDialog(_Dialog):
    def __init__(
        self, parent: QWidget, needed: ColumnsNeeded, chosen: Callable[[list[str]], object]
    ) -> None:
        super().__init__(parent, tr("Pick columns"))
        form, choices = QFormLayout(self), list[Choice[str]]()
        form.addRow(label(tr("Which column of the table does the model read?")))
        for index in range(needed.count):
            title = tr("Input {number}", number=index + 1)
            choices.append(Choice(title, {name: name for name in needed.names}, lambda _: None))
            choices[-1].setCurrentIndex(index % len(needed.names))
            form.addRow(title, choices[-1])
        read = button(tr("Read"), self.accept, "primary")
        read.setDefault(True)
        form.addRow(row(None, button(tr("Cancel"), self.reject), read))
        self.accepted.connect(lambda: chosen([choice.key() for choice in choices]))


class SourceDialog(_Dialog):
    def __init__(self, parent: QWidget, source: str) -> None:
        super().__init__(parent, tr("Exported for PyTorch"))
        code = QPlainTextEdit(source, readOnly=True)
        code.setAccessibleName(tr("Python code"))
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        code.setStyleSheet(f'font-family: "{family}"')
        copy = button(
            tr("Copy the code"), lambda: QApplication.clipboard().setText(source), "primary"
        )
        hint = label(tr("This code loads the file in PyTorch. The file’s metadata holds it too."))
        layout = column(hint, code, row(None, button(tr("Close"), self.accept), copy), grow=code)
        layout.setContentsMargins(*[theme.px(14)] * 4)
        self.setLayout(layout)
        self.resize(theme.px(780), theme.px(580))
