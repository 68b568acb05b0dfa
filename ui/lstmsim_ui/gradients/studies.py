"""Keeps the Gradients view's study in step with the workspace, off the UI thread."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject

from lstmsim.lab.from_state import comparison_inputs, comparison_of
from lstmsim.lab.study import Study
from lstmsim.model.trace import Trace
from lstmsim.support.language import tr
from lstmsim_ui.core import cost
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.workspace import Tint, Workspace


class _Progress(NamedTuple):
    inputs: object
    """What its comparison was made from."""
    study: Study
    tint: Tint
    complete: bool


class Studies(QObject):
    """The last study stays on show while the next is computed, so that a slider moves curves."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._work = workspace, Background[_Progress](self, self._show_tint)
        workspace.changed.connect(self.catch_up)

    @property
    def study(self) -> Study | None:
        return self._work.latest.study if self._work.latest else None

    @property
    def complete(self) -> bool:
        """Until then, only the study's chosen curves are ready."""
        return bool(self._work.latest and self._work.latest.complete)

    @property
    def problem(self) -> str:
        return self._work.problem

    @property
    def busy(self) -> bool:
        return self._work.waiting or bool(self._work.result and not self.complete)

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
        if state.view != "gradients":
            return
        earlier, name = self._work.latest, self._workspace.legend[0].name
        note = tr("Tint: the {cell}’s gradient at each token", cell=name)
        library = self._workspace.library
        labels = library.own_labels()
        inputs = comparison_inputs(state, simulation), labels, note  # the note is in a language

        def compute() -> Iterator[_Progress]:
            """Of a long text, the chosen models' curves do not wait for the rest."""
            comparison = earlier.study.comparison if earlier else None
            is_new = not (earlier and earlier.inputs == inputs)
            if is_new or comparison is None:
                comparison = comparison_of(state, simulation, library.label, comparison)
            study = Study(comparison, state.lab)
            tint = Tint(study.tint, note, all_known=True)
            if is_new and _is_long(len(comparison.tokens), simulation.trace):
                yield _Progress(inputs, study, tint, complete=False)
            study.prepare()
            yield _Progress(inputs, study, tint, complete=True)

        self._work.get((inputs, state.lab), compute)

    def _show_tint(self) -> None:
        self._workspace.show_tint(
            "gradients", self._work.result.tint if self._work.result else None
        )


def _is_long(tokens: int, trace: Trace) -> bool:
    return cost.backward_time(trace.model, tokens) > cost.QUICK
