"""What several cards show: the surprise, each token's influence, and the best units."""

import math
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject

from lstmsim.model.answers import answer_index, answer_names, answer_values
from lstmsim.model.surprise import Surprise, has_surprise, surprise
from lstmsim.model.trace import Trace
from lstmsim.session.reruns import explained_step, has_window, window_until
from lstmsim.session.unit_finder import FoundUnits, find_units
from lstmsim.state import Predict
from lstmsim.support.errors import InputError
from lstmsim.what_if.influence import Influence, influences
from lstmsim_ui.core import cost
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.workspace import Workspace


class Measures(QObject):
    """It measures only what a card asks for."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._searching: Predict | None = None
        workspace.changed.connect(self._follow_best)
        workspace.changed.connect(self._stop_if_unseen)
        self._workspace = workspace
        self.influences = [Background[Influence](workspace, workspace.refresh) for _ in range(2)]
        self.surprises = [Background[Surprise](workspace, workspace.refresh) for _ in range(2)]
        self._windows = [Background[Trace](workspace, workspace.refresh) for _ in range(2)]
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

    def trace(self, which: int = 0) -> Trace:
        """The run that is explained. A fixed window can be moved to an earlier part of a series."""
        simulation, state = self._workspace.simulation, self._workspace.state
        run = simulation.runs[which]
        if not has_window(run.trace):
            return run.trace
        if not (end := self.origin() + 1 if which else state.predict.origin):
            return run.trace
        work = partial(window_until, run, state.changes, end)
        seconds = cost.run_time(run.trace.model, len(run.trace.padded))
        return self._windows[which].get((simulation, end), work, seconds) or run.trace

    def origin(self) -> int:
        """The step of all that was typed, from 0, after which the answer is given."""
        return self.trace().sequence.first + self.explained_step()

    def explained_step(self, which: int = 0) -> int:
        return explained_step(self.trace(which), self._workspace.focus(which).step)

    def target(self, which: int = 0) -> str:
        """The user's choice, or for a compared model the main one's, if this model has it."""
        trace, step = self.trace(which), self.explained_step(which)
        if (outputs := trace.outputs(slice(step, step + 1))) is None:
            return ""
        wanted = self.target() if which else self._workspace.state.predict.target
        model, values = trace.model, answer_values(trace.model, outputs)[0]
        try:
            return answer_names(model)[answer_index(model, wanted, values)]
        except InputError:
            return answer_names(model)[answer_index(model, None, values)]

    def influence(self, which: int = 0) -> Influence | None:
        """As far as it is known. None at first, and for a model without an output."""
        trace = self.trace(which)
        if trace.model.network.head is None:
            return None
        asked = trace, self.explained_step(which), self.target(which)
        return self.influences[which].get(
            asked, partial(influences, *asked), cost.reruns_time(trace)
        )

    def _stop_if_unseen(self) -> None:
        if self._workspace.state.view != "predict":
            for own in self.influences:
                own.forget()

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
