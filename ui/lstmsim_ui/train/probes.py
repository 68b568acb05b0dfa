"""The racers on show, each reading the example. It keeps up as they learn."""

from PySide6.QtCore import QObject, Signal

from lstmsim.design import Design
from lstmsim.training.probe import Probe, probe
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.trainer import Trainer


class Probes(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._trainer = workspace, workspace.service(Trainer)
        self.found = Background[tuple[tuple[Design, ...], list[Probe]]](
            self, self.changed.emit, trailing=True
        )
        workspace.changed.connect(self._follow)
        self._trainer.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        trainer = self._trainer
        if self._workspace.state.view == "train":
            models, text = trainer.shown.models, trainer.example
            settings = trainer.outcome.history.settings if trainer.outcome else trainer.settings
            racers, truncate = settings.racers[: len(models)], settings.recipe.truncate
            self.found.get(
                (models, text, truncate),
                lambda: (racers, [probe(model, text, truncate) for model in models]),
            )
