"""Asking for a file, and asking a question, without stopping the event loop."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from lstmsim.language import tr
from lstmsim_ui.preferences import settings


def ask_to_open(
    parent: QWidget, title: str, suffixes: tuple[str, ...], chosen: Callable[[Path], object]
) -> None:
    dialog = _file_dialog(parent, title, suffixes, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([*dialog.nameFilters(), tr("All files") + " (*)"])
    dialog.open()


def ask_to_save(parent: QWidget, title: str, name: str, chosen: Callable[[Path], object]) -> None:
    """`name` is the suggestion, whose suffix is added if the user leaves it out."""
    dialog = _file_dialog(parent, title, (Path(name).suffix,), chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    dialog.open()


def ask(parent: QWidget, question: str, answers: Mapping[str, Callable[[], object]]) -> None:
    """A button for each answer, of which the first is the default, and Cancel."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "lstmsim", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    role = QMessageBox.ButtonRole
    runs = {box.addButton(text, role.AcceptRole): run for text, run in answers.items()}
    box.setDefaultButton(next(iter(runs)))
    box.setEscapeButton(box.addButton(tr("Cancel"), role.RejectRole))
    box.buttonClicked.connect(lambda clicked: runs.get(clicked, lambda: None)())
    box.open()


def _file_dialog(
    parent: QWidget, title: str, suffixes: tuple[str, ...], chosen: Callable[[Path], object]
) -> QFileDialog:
    def take(name: str) -> None:
        settings().setValue("folder", str(Path(name).parent))
        chosen(Path(name))

    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    dialog = QFileDialog(parent, title, str(settings().value("folder", "")), patterns)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(take)
    return dialog
