"""Results that are computed from the racers, and keep up as they learn."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from lstmsim.design import Design
from lstmsim.support.errors import InputError
from lstmsim.training.probe import Probe, probe
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.trainer import Trainer

Result = TypeVar("Result")


class Follower(QObject, Generic[Result]):
    """Unlike a bare job, it finishes its work before it takes the newest request. Otherwise a
    race whose checkpoints come faster than the work would never get a result."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.result: Result | None = None
        self.problem = ""
        self._job = Job(self, open_ended=True)
        self._key: object = None
        self._next: Callable[[], Result] | None = None

    def want(self, key: object, work: Callable[[], Result]) -> None:
        """Run `work`, unless `key`, which stands for all that it reads, is as it was."""
        if key != self._key:
            self._key, self._next = key, work
            if not self._job.busy:
                self._go_on()

    def _go_on(self) -> None:
        work, self._next = self._next, None
        if work:
            self._job.start(work, self._done, self._failed)

    def _done(self, result: Result) -> None:
        self.result, self.problem = result, ""
        self._go_on()
        self.changed.emit()

    def _failed(self, error: InputError) -> None:
        self.problem = str(error)
        self._go_on()
        self.changed.emit()


class Probes(Follower[tuple[tuple[Design, ...], list[Probe]]]):
    """The racers on show, each reading the example."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._trainer = workspace, workspace.service(Trainer)
        workspace.changed.connect(self._follow)
        self._trainer.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        trainer = self._trainer
        if self._workspace.state.view == "train":
            models, text = trainer.models, trainer.example
            settings = trainer.outcome.history.settings if trainer.outcome else trainer.settings
            racers, truncate = settings.racers[: len(models)], settings.recipe.truncate
            self.want(
                (models, text, truncate),
                lambda: (racers, [probe(model, text, truncate) for model in models]),
            )
