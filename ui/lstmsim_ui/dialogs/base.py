"""Dialogs that leave the event loop running: each calls back when the user has chosen."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout, QWidget

from lstmsim.language import tr
from lstmsim_ui import theme
from lstmsim_ui.widgets import column

Chosen = Callable[[Path], object]


def ask_where(
    parent: QWidget, title: str, kinds: Mapping[str, str], chosen: Chosen, name: str = ""
) -> None:
    """Ask where to save. `kinds` gives a description for each ending, such as "png"."""
    filters = {f"{text} (*.{ending})": ending for ending, text in kinds.items()}
    dialog = _file_dialog(parent, title, chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda text: dialog.setDefaultSuffix(filters[text]))
    dialog.selectFile(name)
    dialog.open()


def ask_which(parent: QWidget, title: str, endings: list[str], chosen: Chosen) -> None:
    """Ask which file to open. `endings` are like ".csv"."""
    dialog = _file_dialog(parent, title, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    patterns = " ".join(f"*{ending}" for ending in endings)
    dialog.setNameFilters([tr("Files that fit") + f" ({patterns})", tr("All files") + " (*)"])
    dialog.open()


def _file_dialog(parent: QWidget, title: str, chosen: Chosen) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    return dialog


class FormDialog(QDialog):
    """Rows to fill in, over OK and Cancel. Override `accept`."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.form = QFormLayout()
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        layout = column(self.form, self.buttons, gap=14)
        layout.setContentsMargins(*[theme.px(18)] * 4)
        self.setLayout(layout)
