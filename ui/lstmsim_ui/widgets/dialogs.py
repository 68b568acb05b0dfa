"""The plain kinds of dialog: any parts, a form, and a question."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QMessageBox, QWidget

from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.widgets.definitions import answer_pointer
from lstmsim_ui.widgets.labels import ProblemLabel
from lstmsim_ui.widgets.layout import column
from lstmsim_ui.widgets.number_box import NumberBox


class Dialog(QDialog):
    """It is made for one use, and deleted as it closes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def event(self, event: QEvent) -> bool:
        return answer_pointer(self, event) or super().event(event)


class FormDialog(Dialog):
    """Rows to fill in, over OK and Cancel."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title)
        self.form, self.refusal = QFormLayout(), ProblemLabel()
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Ok | standard.Cancel, self)
        self.buttons.accepted.connect(self._confirm)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column(self.form, self.refusal, self.buttons, gap=14, margins=18))

    def add_rows(self, *controls: QWidget) -> None:
        """Each is labelled with its accessible name."""
        for control in controls:
            self.form.addRow(control.accessibleName(), control)

    def use_answers(self) -> None:
        """What OK does. An `InputError` is shown, and keeps the dialog open."""

    def accept(self) -> None:
        try:
            self.use_answers()
        except InputError as error:
            self.refusal.show_problem(str(error))
        else:
            super().accept()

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
