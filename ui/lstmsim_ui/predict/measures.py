"""What several cards need to know of the simulation: its surprise, and its best units."""

import math
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject

from lstmsim.model.surprise import Surprise, has_surprise, surprise
from lstmsim.session.unit_finder import FoundUnits, find_units
from lstmsim.state import Predict
from lstmsim_ui.core import cost
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.workspace import Workspace


class Measures(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._searching: Predict | None = None
        workspace.changed.connect(self._follow_best)
        self._workspace = workspace
        self.surprises = [Background[Surprise](workspace, workspace.refresh) for _ in range(2)]
        self.search = Background[FoundUnits](workspace, workspace.refresh)

    def surprise(self, which: int) -> Surprise | None:
        trace, own = self._workspace.simulation.runs[which].trace, self.surprises[which]
        earlier = own.latest
        if not has_surprise(trace):
            return None
        if earlier and earlier.trace is trace:
            return earlier
        new = len(trace) - (earlier.shared_steps(trace) if earlier else 0)
        seconds = cost.values_time(new * len(trace.model.output_names))
        return own.get(trace, lambda: surprise(trace, earlier), seconds)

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
        # A regular expression can take any time.
        seconds = (
            math.inf
            if settings.follows == "pattern"
            else cost.values_time(len(simulation.trace) * units)
        )
        return self.search.get(key, lambda: find_units(simulation, settings), seconds)
