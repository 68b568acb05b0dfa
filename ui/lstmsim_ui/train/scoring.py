"""The racers on show, each scored on the test part of the user's data."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from lstmsim.leads.train import part_name
from lstmsim.model.model import Model
from lstmsim.tasks import Task
from lstmsim.training.scores import Scores, tested
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.trainer import Trainer


class _Found(NamedTuple):
    task: Task
    models: tuple[Model, ...]
    tests: list[Scores]


class Scoring(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._trainer = workspace, workspace.service(Trainer)
        self._found = Background[_Found](self, self.changed.emit, trailing=True)
        self._picked: int | None = None
        workspace.changed.connect(self._follow)
        self._trainer.changed.connect(self._follow)
        self._follow()

    @property
    def models(self) -> tuple[Model, ...]:
        """Those that `tests` are of. In a running race they can be a checkpoint behind."""
        return found.models if (found := self._current()) else ()

    @property
    def tests(self) -> list[Scores]:
        return found.tests if (found := self._current()) else []

    @property
    def part(self) -> str:
        task = self._trainer.task
        return part_name(bool(task and task.has_test))

    @property
    def racer(self) -> int:
        """The one whose confusion matrix and mistakes are shown."""
        count = len(self._trainer.shown.models)
        return min(count // 2 if self._picked is None else self._picked, count - 1)

    def pick(self, racer: int) -> None:
        self._picked = racer
        self.changed.emit()

    def _current(self) -> _Found | None:
        found, trainer = self._found.latest, self._trainer
        shown = trainer.shown.models
        if not (found and found.task is trainer.task and len(found.models) == len(shown)):
            return None
        return found if trainer.running or found.models == shown else None

    def _follow(self) -> None:
        trainer = self._trainer
        task, models, outcome = trainer.task, trainer.shown.models, trainer.outcome
        data = outcome.history.settings.data if outcome else None
        # Testing a text's models at every checkpoint would slow their race down.
        is_costly = data and data.kind == "text" and trainer.running
        if not (outcome and data and task and task.reader == models[0].reader) or is_costly:
            self._found.forget()
        elif self._workspace.state.view == "train":
            gap = outcome.history.settings.recipe.gap
            self._found.get(
                (task, models), lambda: _Found(task, models, [tested(task, m, gap) for m in models])
            )
