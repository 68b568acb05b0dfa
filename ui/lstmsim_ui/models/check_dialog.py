"""Check against my model: does what the user's framework printed match what is on show?"""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from lstmsim.inspection import cross_check
from lstmsim.inspection.cross_check import Remedy, Verdict
from lstmsim.session.opened import Opened
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.core import worker
from lstmsim_ui.models.opener import Revise
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.dialogs import Dialog
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import column, row

TYPING_PAUSE_MS = 300


class CheckDialog(Dialog):
    def __init__(self, parent: QWidget, opened: Opened, text: str, revise: Revise) -> None:
        super().__init__(parent, tr("Check against my model"))
        self._opened, self._text, self._revise = opened, text, revise
        self._job, self._copying = worker.Job(self), worker.Job(self)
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
        opened = self._opened
        work = partial(cross_check.check, opened.model, self._text, printed)
        if opened.can_assume:
            work = partial(work, lambda options: opened.reopened(options).model, opened.options)
        self._job.start(work, self._show, self._refuse)

    def _refuse(self, error: InputError) -> None:
        self._verdict.setText(str(error))

    def _show(self, verdict: Verdict) -> None:
        self._verdict.setText("\n".join(verdict.lines()))
        self._remedy = next(iter(verdict.remedies), None)
        self._use.setVisible(self._remedy is not None)

    def _use_remedy(self) -> None:
        if remedy := self._remedy:
            self._revise(lambda opened: opened.reopened(remedy.options))
        self.accept()

    def _copy_input(self) -> None:
        model, text, copy = self._opened.model, self._text, QApplication.clipboard().setText
        self._copying.start(lambda: cross_check.network_input(model.run(text)), copy, self._refuse)
