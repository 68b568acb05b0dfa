"""Each token's influence on the answer at the cursor, for all the cards that show it."""

from functools import partial

from PySide6.QtCore import QObject

from lstmsim.model.answers import answer_index, answer_names, answer_values
from lstmsim.session.reruns import explained_step
from lstmsim.support.errors import InputError
from lstmsim.what_if.influence import Influence, influences
from lstmsim_ui.core import cost
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.workspace import Workspace


class Influences(QObject):
    """It measures only what a card asks for."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.measurements = [Background[Influence](workspace, workspace.refresh) for _ in range(2)]
        workspace.changed.connect(self._stop_if_unseen)

    def step(self, which: int = 0) -> int:
        focus = self._workspace.focus(which)
        return explained_step(focus.run.trace, focus.step)

    def target(self, which: int = 0) -> str:
        """The user's choice, or for a compared model the main one's, if this model has it."""
        trace, step = self._workspace.simulation.runs[which].trace, self.step(which)
        if (outputs := trace.outputs(slice(step, step + 1))) is None:
            return ""
        wanted = self.target() if which else self._workspace.state.predict.target
        model, values = trace.model, answer_values(trace.model, outputs)[0]
        try:
            return answer_names(model)[answer_index(model, wanted, values)]
        except InputError:
            return answer_names(model)[answer_index(model, None, values)]

    def measured(self, which: int = 0) -> Influence | None:
        """As far as it is known. None at first, and for a model without an output."""
        trace = self._workspace.simulation.runs[which].trace
        if trace.model.network.head is None:
            return None
        asked = trace, self.step(which), self.target(which)
        return self.measurements[which].get(
            asked, partial(influences, *asked), cost.reruns_time(trace)
        )

    def _stop_if_unseen(self) -> None:
        if self._workspace.state.view != "predict":
            for own in self.measurements:
                own.forget()
