"""Fills the scene's caption from the live results, and keeps the cursor on the scene's token."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from lstmsim.lessons.captions import FilledCaption, fill_caption
from lstmsim.lessons.script import Beat
from lstmsim.lessons.sources import SceneResults
from lstmsim.support.language import tr
from lstmsim_ui.core import cost
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.studies import Studies
from lstmsim_ui.lessons.lecture import Lecture, race_is_over
from lstmsim_ui.train.trainer import Trainer

NO_CAPTION = FilledCaption(())


class Narrator(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, workspace: Workspace, language: str) -> None:
        super().__init__(parent)
        self._workspace, self._lecture = workspace, workspace.service(Lecture)
        self._language, self._job = language, Job(self)
        self.caption = NO_CAPTION
        self.question: FilledCaption | None = None
        """As it was last shown, while its answer is."""
        self._beat: Beat | None = None
        self._text, self._on_cue = workspace.state.text, False
        self._lecture.moved.connect(self._follow)
        # These two connect first, so that they are up to date when the caption is filled.
        self._studies, self._trainer = workspace.service(Studies), workspace.service(Trainer)
        workspace.changed.connect(self._follow)
        self._trainer.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        workspace, beat = self._workspace, self._lecture.beat
        if beat is not self._beat:
            self._job.cancel()
            lesson, scene = self._lecture.lesson, self._lecture.place.scene
            answers = lesson and lesson.scenes[scene].beats[:-1] == (self._beat,)
            self.question = self.caption if answers and self.caption.holds else None
            self._beat, self.caption = beat, NO_CAPTION
        if beat is None or workspace.busy:
            self.changed.emit()
        elif workspace.state.view != beat.state.view:
            self._show(FilledCaption((tr("This scene plays in another view."),)))
        elif workspace.stale:
            self._show(FilledCaption.instead(workspace.problem))
        else:
            self._keep_cursor(beat)
            self._fill(beat)

    @property
    def results(self) -> SceneResults:
        """What is on screen, as far as it has been computed."""
        workspace, studies, outcome = self._workspace, self._studies, self._trainer.outcome
        study = studies.study if studies.complete and not studies.busy else None
        race = outcome.history if outcome and race_is_over(workspace) else None
        return SceneResults(workspace.state, workspace.simulation, study, race)

    def _fill(self, beat: Beat) -> None:
        views, results = {fact.view for fact in beat.facts}, self.results
        fill = partial(fill_caption, beat, results, self._language, self._lecture.given)
        if beat.state.view == "train" and self._trainer.problem:
            self._show(FilledCaption.instead(self._trainer.problem))
        elif "train" in views and not results.race:
            self._show(FilledCaption((tr("Watch the race. The caption appears when it ends."),)))
        elif "gradients" in views and self._studies.problem:
            self._show(FilledCaption.instead(self._studies.problem))
        elif "gradients" in views and not results.gradients:
            self.changed.emit()  # the old caption stays until the new curves are drawn
        elif "gradients" in views or cost.reruns_time(results.simulation.trace) > cost.QUICK:
            self._job.start(fill, self._show, self._fail)  # it may name what no card has computed
            self.changed.emit()
        else:
            self._show(fill())

    def _keep_cursor(self, beat: Beat) -> None:
        """If the scene's cursor is on the question or the cue, find that in a typed sentence."""
        workspace = self._workspace
        typed, self._text = workspace.state.text != self._text, workspace.state.text
        if self._lecture.on_script:
            self._on_cue = beat.state.step == workspace.simulation.trace.cue() + 1
        elif typed and beat.state.step == 0:
            workspace.update(step=0)
        elif typed and self._on_cue:
            workspace.update(step=workspace.simulation.trace.cue() + 1)

    def _show(self, caption: FilledCaption) -> None:
        self._job.cancel()
        self.caption = caption
        self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self._show(FilledCaption.instead(str(error)))
