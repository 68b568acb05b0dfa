"""The sweep that the settings ask for. One that they no longer ask for stays in the document."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from lstmsim.session.document import Document
from lstmsim.support.errors import InputError
from lstmsim.tasks import TASKS
from lstmsim.training.sweep import SweepResult, sweep
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace


class Sweeper(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._job = workspace, Job(self, open_ended=True)
        self._begun: tuple[Document, SweepResult] | None = None
        """The sweep that was last started. It joins the document's list with its first race."""
        self.problem = ""
        workspace.changed.connect(self._follow)

    @property
    def result(self) -> SweepResult | None:
        """None until a sweep with the present settings is started."""
        document = self._workspace.document
        if listed := document.sweep(document.sweep_on_show):
            return listed
        return self._begun[1] if self._begun and self._is_asked_for(*self._begun) else None

    @property
    def running(self) -> bool:
        return self._job.busy and self._begun is not None and self._is_asked_for(*self._begun)

    def start(self) -> None:
        """Start the sweep, or resume it."""
        document = self._workspace.document
        number = document.sweep_on_show

        def report(result: SweepResult) -> None:
            nonlocal number
            number = document.record(result, number)
            self.changed.emit()

        result = self.result or SweepResult(document.state.race, document.state.sweep)
        self._begun, self.problem = (document, result), ""
        work = partial(sweep, TASKS[result.race.task], result)
        self._job.stream(work, report, self._failed, self.changed.emit)
        self.changed.emit()

    def stop(self) -> None:
        self._job.cancel()
        self.changed.emit()

    def forget(self) -> None:
        self._job.cancel()
        self._begun, self.problem = None, ""

    def _is_asked_for(self, document: Document, result: SweepResult) -> bool:
        state = document.state
        return document is self._workspace.document and result.answers(state.race, state.sweep)

    def _follow(self) -> None:
        """The user's own sweep goes on behind a lesson."""
        workspace = self._workspace
        if self._begun and not self._is_asked_for(*self._begun):
            document = self._begun[0]
            if document is workspace.document or document is not workspace.own_document:
                self.forget()

    def _failed(self, error: InputError) -> None:
        self.problem = str(error)
        self.changed.emit()
