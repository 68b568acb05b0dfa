"""Keeps a backward pass, and what an update would give, for each model on show."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject

from lstmsim.cells.glossary import Source
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.trace import Trace
from lstmsim.support.errors import InputError
from lstmsim.worked.backward import WeightGradient
from lstmsim_ui.core import worker
from lstmsim_ui.core.workspace import Workspace

QUICK_STEPS, QUICK_PARAMETERS = 40, 20_000


class BackwardRequest(NamedTuple):
    trace: Trace
    layer: int
    block: str
    source: Source
    rate: float


@dataclass(frozen=True, eq=False)
class BackwardResult:
    """What is not ready yet is None."""

    backward: BackwardPass | None = None
    gradient: WeightGradient | None = None
    loss_after: float | None = None
    problem: str = ""


class BackwardPasses(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._jobs = workspace, (worker.Job(self), worker.Job(self))
        self._known: dict[int, tuple[BackwardRequest, BackwardResult]] = {}

    def result(self, which: int, request: BackwardRequest) -> BackwardResult:
        """As much as is ready. The workspace says that it has changed when there is more."""
        old, result = self._known.get(which, (None, BackwardResult()))
        if old != request:
            same_trace = old is not None and old.trace is request.trace
            same_weights = old is not None and old._replace(rate=request.rate) == request
            kept = BackwardResult(
                result.backward if same_trace else None, result.gradient if same_weights else None
            )
            size = request.trace.run.network.parameter_count()
            quick = len(request.trace.padded) <= QUICK_STEPS and size <= QUICK_PARAMETERS
            self._known[which] = request, kept
            done = partial(self._show, which, request, announce=not quick)
            self._jobs[which].start(partial(_compute, request, kept), done, quick=quick)
        return self._known[which][1]

    def forget(self) -> None:
        for job in self._jobs:
            job.cancel()
        self._known.clear()

    def _show(
        self, which: int, request: BackwardRequest, result: BackwardResult, announce: bool
    ) -> None:
        self._known[which] = request, result
        if announce:
            self._workspace.changed.emit()


def _compute(request: BackwardRequest, known: BackwardResult) -> BackwardResult:
    trace, layer, block, source, rate = request
    try:
        backward = known.backward or BackwardPass(trace).prepared()
        gradient = known.gradient or WeightGradient.of(backward, layer, block, source)
        known = BackwardResult(backward, gradient)
        if backward.stand_in:
            return known
        return replace(known, loss_after=backward.after_update(rate).loss)
    except InputError as error:
        return replace(known, problem=str(error))
