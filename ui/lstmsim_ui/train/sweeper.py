"""The sweep that the settings ask for. One that they no longer ask for stays in the document."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from lstmsim.session.document import Document
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.training.sweep import SweepResult, sha256_of, sweep
from lstmsim.training.sweep_report import measures_of
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.trainer import Trainer


@dataclass
class _Run:
    document: Document
    result: SweepResult
    number: int | None
    """In the document's list, which the sweep joins when its first race has ended."""


class Sweeper(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._job = workspace, Job(self, open_ended=True)
        self._run: _Run | None = None
        self._problem = ""
        self._state = workspace.state
        self.updates = 0
        """Of the race under way."""
        workspace.changed.connect(self._follow)

    @property
    def result(self) -> SweepResult:
        """It has no trials until a sweep with the present settings has ended a race."""
        document, state = self._workspace.document, self._workspace.state
        # The example plays no part, and it may quote the user's data.
        fresh = SweepResult(replace(state.race, example=""), state.plan)
        return document.sweep(document.sweep_on_show) or fresh

    @property
    def measure(self) -> str:
        """The score that the view leads with."""
        plan, offered = self._workspace.state.plan, measures_of(self.result)
        if plan.gaps:
            return plan.measure if plan.measure in offered else "solved"
        return next(iter(offered))

    @property
    def busy(self) -> bool:
        return self._job.busy

    @property
    def running(self) -> bool:
        """Whether the sweep on show is the one under way."""
        run, state = self._run, self._workspace.state
        is_here = self.busy and run and run.document is self._workspace.document
        return bool(is_here and run and run.result.answers(state.race, state.plan))

    @property
    def can_go_on(self) -> bool:
        return len(self.result.trials) < self._workspace.state.plan.races or self._is_stale()

    @property
    def problem(self) -> str:
        if self._is_stale() and not self.running:
            return tr("These results are from another version of the file. Start begins anew.")
        return self._problem

    def start(self) -> None:
        """Start the sweep, resume it, or add the seeds that it lacks."""
        if self.running or not self.can_go_on:
            return
        self.stop()
        document, task = self._workspace.document, self._workspace.service(Trainer).task
        first = replace(self.result, sweep=document.state.plan)
        run, race = _Run(document, first, document.sweep_on_show), first.race

        def work() -> Iterator[tuple[SweepResult, int]]:
            origin = document.library[race.origin] if race.origin and not task else None
            return sweep(task or race.load_task(origin), first)

        self._run, self._problem, self.updates = run, "", 0
        self._job.stream(work, partial(self._report, run), self._failed, self._finished)
        self.changed.emit()

    def stop(self) -> None:
        if self.busy:
            self._job.cancel()
            self._workspace.noticed.emit(
                tr("The race under way is given up. Those that have ended are kept under Races.")
            )
            self.changed.emit()

    def stop_if_on(self, number: int) -> None:
        run = self._run
        if run and (run.document, run.number) == (self._workspace.document, number):
            self.stop()

    def toggle(self) -> None:
        (self.stop if self.running else self.start)()

    def _report(self, run: _Run, progress: tuple[SweepResult, int]) -> None:
        result, self.updates = progress
        if result.sha256 != run.result.sha256:  # the results on the old data keep their entry
            run.number = None
        if result.trials and result is not run.result:
            run.number = run.document.sweep_chosen = run.document.record(result, run.number)
        run.result = result
        self.changed.emit()

    def _finished(self) -> None:
        """The user may have asked for more seeds meanwhile."""
        run, document = self._run, self._workspace.document
        if run and (run.document, run.number) == (document, document.sweep_on_show):
            self.start()
        self.changed.emit()

    def _is_stale(self) -> bool:
        task, result = self._workspace.service(Trainer).task, self.result
        return bool(task and result.trials and result.sha256 != sha256_of(task))

    def _follow(self) -> None:
        """A sweep goes on behind other pages, and the user's own behind a lesson."""
        workspace, run, self._problem = self._workspace, self._run, ""
        self._say_what_gave_way()
        if run and run.document is workspace.document:
            gaps = workspace.state.sweep.gaps if run.result.sweep.gaps else ()
            if not run.result.answers(
                workspace.state.race, replace(workspace.state.sweep, gaps=gaps)
            ):
                self.stop()
        elif run and run.document is not workspace.own_document:
            self._job.cancel()
            self._run = None

    def _say_what_gave_way(self) -> None:
        """A new setting takes results off the screen, and they must not seem lost."""
        document, before, now = self._workspace.document, self._state, self._workspace.state
        self._state, number = now, document.sweep_for(before)
        stays_here = before.shows_seeds and (before.race.page, before.panels) == (
            now.race.page,
            now.panels,
        )
        if number and stays_here and not document.sweep_on_show:
            title = document.entries[number].title
            self._workspace.noticed.emit(tr("{name} is kept under Races.", name=title))

    def _failed(self, error: InputError) -> None:
        self._problem = str(error)
        self.changed.emit()
