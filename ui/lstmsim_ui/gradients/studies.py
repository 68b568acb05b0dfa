"""Keeps the Gradients view's study in step with the workspace, off the UI thread."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject

from lstmsim.lab.comparison import Comparison
from lstmsim.lab.from_state import comparison_inputs, comparison_of
from lstmsim.lab.study import Study
from lstmsim.model.trace import Trace
from lstmsim.session.simulation import Simulation
from lstmsim.state import State
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.core import worker
from lstmsim_ui.core.workspace import Tint, Workspace

LONG = 300 * 16
"""From this many tokens × units, the chosen models' curves do not wait for the rest."""


class Studies(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._job = workspace, worker.Job(self)
        self.study: Study | None = None
        self.complete = False
        """Until then, only the study's chosen curves are ready."""
        self.busy = False
        self.problem = ""
        self._wanted: object = None
        self._inputs: object = None
        workspace.changed.connect(self.catch_up)

    @property
    def is_slow(self) -> bool:
        """Whether it is busy with work that takes long enough to say so."""
        lab, trace = self._workspace.state.lab, self._workspace.simulation.trace
        return self.busy and _is_long(max(len(trace) + lab.stretch, lab.random_steps), trace)

    @property
    def caption(self) -> str:
        return self.study.caption if self.study and self.complete else ""

    def change(self, **fields: Any) -> None:
        """Change some of the lab's settings."""
        self._workspace.update(lab=replace(self._workspace.state.lab, **fields))

    def catch_up(self) -> None:
        state, simulation = self._workspace.state, self._workspace.simulation
        main = simulation.runs[0]
        cell = tr(main.trace.layers[main.layer].cell.title)
        note = tr("Tint: the {cell}’s gradient at each token", cell=cell)
        labels = self._workspace.library.own_labels()
        inputs = comparison_inputs(state, simulation), labels, note  # the note is in a language
        if state.view != "gradients" or (inputs, state.lab) == self._wanted:
            return
        self._wanted, self.busy = (inputs, state.lab), True
        earlier = self.study.comparison if self.study else None
        known = earlier if inputs == self._inputs else None
        work = partial(_compute, state, simulation, labels, known, earlier, note)
        self._job.stream(work, partial(self._show, inputs), self._fail)

    def _show(self, inputs: object, result: tuple[Study, bool, Tint]) -> None:
        self._inputs, self.problem = inputs, ""
        self.study, self.complete, tint = result
        self.busy = not self.complete
        self._workspace.show_tint("gradients", tint)

    def _fail(self, error: InputError) -> None:
        self.problem, self.busy = str(error), False
        self._workspace.show_tint("gradients", None)


def _is_long(tokens: int, trace: Trace) -> bool:
    return tokens * max(sum(layer.cell.units for layer in trace.layers), 16) > LONG


def _compute(
    state: State,
    simulation: Simulation,
    labels: Mapping[str, str],
    known: Comparison | None,
    earlier: Comparison | None,
    note: str,
) -> Iterator[tuple[Study, bool, Tint]]:
    study = Study(known or comparison_of(state, simulation, labels, earlier), state.lab)
    tint = Tint(study.tint, note, all_known=True)
    if known is None and _is_long(len(study.comparison.tokens), simulation.trace):
        yield study, False, tint
    study.prepare()
    yield study, True, tint
