"""Check against my model: does what the user's framework printed match what is on show?"""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from lstmsim.formats import catalogue
from lstmsim.inspection import cross_check
from lstmsim.inspection.cross_check import Remedy, Verdict
from lstmsim.support.language import tr
from lstmsim_ui.core import worker
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.opener import Opener
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import column, row

TYPING_PAUSE_MS = 300


class CheckDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Check against my model"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._opener, self._job = workspace.service(Opener), worker.Job(self)
        self._trace, self._text = workspace.simulation.trace, workspace.simulation.text
        self._remedy: Remedy | None = None

        self._box = QPlainTextEdit(
            placeholderText="tensor([[0.2623, -0.1456]])", tabChangesFocus=True
        )
        self._box.setObjectName("pasted_output")
        self._box.setAccessibleName(tr("Your model's output"))
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        self._box.textChanged.connect(self._edited)
        self._verdict = label(wrap=True)
        self._verdict.setObjectName("verdict")
        self._use = button(tr("Use these assumptions"), self._use_remedy, "primary")
        self._use.hide()
        copy = button(tr("Copy the input"), self._copy_input)
        copy.setToolTip(tr("As a Python list, after cutting, scaling and padding"))
        task = label(
            tr("Run your model on the input on show, and paste what it prints."), wrap=True
        )
        buttons = row(copy, None, self._use, button(tr("Close"), self.reject))
        self.setLayout(
            column(task, self._box, self._verdict, buttons, gap=12, grow=self._box, margins=18)
        )
        self.resize(theme.px(600), theme.px(340))
        self._box.setFocus()

    def done(self, result: int) -> None:
        self._job.cancel()
        super().done(result)

    def _edited(self) -> None:
        self._job.cancel()
        self._use.hide()
        self._verdict.setText(tr("Checking…") if self._box.toPlainText().strip() else "")
        self._pause.start()

    def _check(self) -> None:
        if not (printed := self._box.toPlainText().strip()):
            return
        work = partial(cross_check.check, self._opener.model, self._text, printed)
        if self._opener.can_assume() and (source := self._opener.source()):
            work = partial(work, partial(catalogue.opened_with, source[0]), source[1])
        self._job.start(work, self._show, lambda error: self._verdict.setText(str(error)))

    def _show(self, verdict: Verdict) -> None:
        self._verdict.setText("\n".join(verdict.lines()))
        self._remedy = next(iter(verdict.remedies), None)
        self._use.setVisible(self._remedy is not None)

    def _use_remedy(self) -> None:
        if self._remedy:
            self._opener.reopen(self._remedy.options)
        self.accept()

    def _copy_input(self) -> None:
        QApplication.clipboard().setText(cross_check.network_input(self._trace))
