"""Fills the scene's caption from the live results, and keeps the cursor on the scene's token."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from lstmsim.lessons.captions import FilledCaption, fill_caption
from lstmsim.lessons.script import Beat
from lstmsim.lessons.sources import SceneResults
from lstmsim.support.language import tr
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
            self._beat, self.caption = beat, NO_CAPTION
        if beat is None or workspace.busy:
            self.changed.emit()
        elif workspace.state.view != beat.state.view:
            self._show(FilledCaption((tr("This scene plays in another view."),)))
        elif workspace.stale:
            self._show(FilledCaption.invalid(workspace.problem))
        else:
            self._keep_cursor(beat)
            self._fill(beat, SceneResults(workspace.state, workspace.simulation))

    def _fill(self, beat: Beat, results: SceneResults) -> None:
        views = {fact.view for fact in beat.facts}
        if "train" in views:
            self._fill_from_race(beat, results)
        elif "gradients" in views:
            self._fill_from_gradients(beat, results)
        else:
            self._show(fill_caption(beat, results, self._language))

    def _fill_from_race(self, beat: Beat, results: SceneResults) -> None:
        trainer = self._trainer
        if trainer.problem:
            self._show(FilledCaption.invalid(trainer.problem))
        elif trainer.outcome and race_is_over(self._workspace):
            over = SceneResults(results.state, results.simulation, race=trainer.outcome.history)
            self._show(fill_caption(beat, over, self._language))
        else:
            self._show(FilledCaption((tr("Watch the race. The caption appears when it ends."),)))

    def _fill_from_gradients(self, beat: Beat, results: SceneResults) -> None:
        """The old caption stays until the new curves are drawn."""
        studies = self._studies
        if studies.problem:
            self._show(FilledCaption.invalid(studies.problem))
            return
        if studies.complete and not studies.busy:
            # On the worker, since a caption may name a curve that no card has asked for.
            seen = SceneResults(results.state, results.simulation, studies.study)
            self._job.start(
                partial(fill_caption, beat, seen, self._language), self._show, self._fail
            )
        self.changed.emit()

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
        self._show(FilledCaption.invalid(str(error)))
