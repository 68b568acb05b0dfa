"""Each token's influence on the answer at the cursor, for all the cards that show it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QObject

from lstmsim.model.answers import answer_index, answer_names, answer_values
from lstmsim.model.trace import Trace
from lstmsim.session.card_data import token_title
from lstmsim.session.reruns import explained_step
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim.what_if.influence import Influence, influence, influences
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import QUICK_PARAMETERS, Tint, Workspace

QUICK_STEPS = 32


@dataclass
class _Measurement:
    job: Job
    asked: tuple[Trace, int, str] | None = None
    found: Influence | None = None


class Influences(QObject):
    """It measures only what a card asks for, and emits `workspace.changed` as results come in."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._measurements = defaultdict[int, _Measurement](lambda: _Measurement(Job(self)))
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
        trace, own = self._workspace.simulation.runs[which].trace, self._measurements[which]
        if trace.model.network.head is None:
            return None
        if (asked := (trace, self.step(which), self.target(which))) != own.asked:
            own.asked, own.found = asked, None
            if _is_quick(trace):
                own.job.cancel()
                own.found = influence(*asked)
            else:
                own.job.stream(partial(influences, *asked), partial(self._arrive, own))
        return own.found

    def tint(self, which: int = 0) -> Tint | None:
        """Scaled so that the strongest token is ±1. It is NaN where nothing was measured."""
        if (found := self.measured(which)) is None or found.influence.ndim > 1:
            return None
        values = np.full(len(self._workspace.simulation.trace), np.nan)
        values[: len(found.tokens)] = found.influence / (found.peak or 1)
        note = tr("influence on {target}", target=quoted(token_title(found.target)))
        return Tint(values, note, all_known=True)

    def _arrive(self, own: _Measurement, found: Influence) -> None:
        own.found = found
        self._workspace.changed.emit()

    def _stop_if_unseen(self) -> None:
        if self._workspace.state.view != "predict":
            for own in self._measurements.values():
                own.job.cancel()
                own.asked = own.found = None


def _is_quick(trace: Trace) -> bool:
    small = trace.model.network.parameter_count() <= QUICK_PARAMETERS
    return small and trace.padded.inputs.size <= QUICK_STEPS
