"""What several cards need to know of the simulation: its surprise, and its best units."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject

from lstmsim.model.surprise import Surprise, has_surprise, surprise
from lstmsim.session.unit_finder import FoundUnits, find_units
from lstmsim.state import Predict
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace

Result = TypeVar("Result")

QUICK_VALUES = 600_000


class _Latest(Generic[Result]):
    """A result that is worked out when a card first asks for it."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._job = workspace, Job(workspace)
        self._wanted: object = None
        self.last: Result | None = None

    def get(self, key: object, work: Callable[[], Result], quick: bool) -> Result | None:
        """None while a thread is at it. The workspace says when it has finished."""

        def done(result: Result) -> None:
            self.last = result
            if not quick:
                self._workspace.changed.emit()

        if key != self._wanted:
            self._wanted = key
            self._job.start(work, done, quick=quick)
        return None if self._job.busy else self.last


class Measures(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._searching: Predict | None = None
        workspace.changed.connect(self._follow_best)
        self._workspace = workspace
        self._surprises = [_Latest[Surprise](workspace) for _ in range(2)]
        self._found = _Latest[FoundUnits](workspace)

    def surprise(self, which: int) -> Surprise | None:
        trace, latest = self._workspace.simulation.runs[which].trace, self._surprises[which]
        earlier = latest.last
        if not has_surprise(trace):
            return None
        if earlier and earlier.trace is trace:
            return earlier
        new = len(trace) - (earlier.shared_steps(trace) if earlier else 0)
        quick = new * len(trace.model.output_names) <= QUICK_VALUES / 10
        return latest.get(trace, lambda: surprise(trace, earlier), quick)

    def look_for(self, **settings: Any) -> None:
        """Change the search, and follow each model's best unit once that is known."""
        self._searching = replace(self._workspace.state.predict, tint="unit", **settings)
        self._workspace.update(predict=self._searching)
        self._follow_best()

    def _follow_best(self) -> None:
        if self._searching == self._workspace.state.predict:
            if (found := self.found_units()) is None:
                return
            if best := [search.ranking[0] + 1 for search in found.searches[:2]]:
                self._searching = None
                self._workspace.update(unit=best[0], compare_unit=best[1] if best[1:] else 0)
        self._searching = None

    def found_units(self) -> FoundUnits | None:
        simulation, settings = self._workspace.simulation, self._workspace.state.predict
        key = simulation, settings.follows, settings.pattern, settings.span, settings.quantity
        units = sum(run.trace.layers[run.layer].cell.units for run in simulation.runs)
        quick = settings.follows != "pattern" and len(simulation.trace) * units <= QUICK_VALUES
        return self._found.get(key, lambda: find_units(simulation, settings), quick)
