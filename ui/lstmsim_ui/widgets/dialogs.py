"""The two plain kinds of dialog: a form, and a question."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QMessageBox, QWidget

from lstmsim.support.language import tr
from lstmsim_ui.widgets.layout import column
from lstmsim_ui.widgets.number_box import NumberBox


class FormDialog(QDialog):
    """Rows to fill in, over OK and Cancel. Override `accept`."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.form = QFormLayout()
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Ok | standard.Cancel, self)
        self.buttons.accepted.connect(self._confirm)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column(self.form, self.buttons, gap=14, margins=18))

    def _confirm(self) -> None:
        for box in self.findChildren(NumberBox):
            box.interpretText()  # a number that is still being typed counts
        self.accept()


def message_box(parent: QWidget | None, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "lstmsim", text, parent=parent, textFormat=Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def ask(parent: QWidget, question: str, answers: Mapping[str, Callable[[], object]]) -> None:
    """A button for each answer, of which the first is the default, and Cancel."""
    box = message_box(parent, question, QMessageBox.Icon.NoIcon)
    role = QMessageBox.ButtonRole
    runs = {box.addButton(text, role.AcceptRole): run for text, run in answers.items()}
    box.setDefaultButton(next(iter(runs)))
    box.setEscapeButton(box.addButton(tr("Cancel"), role.RejectRole))
    box.buttonClicked.connect(lambda clicked: runs.get(clicked, lambda: None)())
    box.open()
