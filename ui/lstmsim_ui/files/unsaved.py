"""Which of the work exists only in memory."""

from dataclasses import dataclass, replace

from lstmsim.session import model_bundle
from lstmsim.training.race import RaceSnapshot
from lstmsim.training.sweep import SweepResult
from lstmsim.what_if.interventions import SetWeight
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.trainer import Trainer


def results_of(workspace: Workspace) -> tuple[RaceSnapshot | None, SweepResult | None]:
    """The race and the sweep, where they have begun."""
    trainer = workspace.service(Trainer)
    sweep = trainer.sweep if trainer.sweep and trainer.sweep.trials else None
    return trainer.outcome if trainer.trained else None, sweep


@dataclass(frozen=True)
class Work:
    """What took training or editing to make. A text or a held gate is quickly made again."""

    models: frozenset[str] = frozenset()
    edits: frozenset[tuple[str, SetWeight]] = frozenset()
    results: tuple[object, ...] = ()

    @staticmethod
    def of(workspace: Workspace) -> "Work":
        state = workspace.state
        return Work(
            frozenset(
                name for name in workspace.library.own_names() if not model_bundle.is_file(name)
            ),
            frozenset((state.model, each) for each in state.changes if isinstance(each, SetWeight)),
            tuple(each for each in results_of(workspace) if each),
        )

    def is_within(self, other: "Work") -> bool:
        kept = all(result in other.results for result in self.results)
        return kept and self.models <= other.models and self.edits <= other.edits

    def with_model(self, name: str, edits: frozenset[tuple[str, SetWeight]]) -> "Work":
        return replace(self, models=self.models | {name}, edits=self.edits | edits)
