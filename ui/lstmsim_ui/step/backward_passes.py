"""Keeps a backward pass, and what an update would give, for each model on show."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from lstmsim.cells.glossary import Source
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.trace import Trace
from lstmsim.support.errors import InputError
from lstmsim.worked.backward import WeightGradient
from lstmsim_ui.core import cost
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.workspace import Workspace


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
    request: BackwardRequest | None = None


class BackwardPasses:
    def __init__(self, workspace: Workspace) -> None:
        self._passes = [Background[BackwardResult](workspace, workspace.refresh) for _ in range(2)]

    def result(self, which: int, request: BackwardRequest) -> BackwardResult:
        """As much as is ready. What still holds of the last result is kept."""
        own, trace, kept = self._passes[which], request.trace, BackwardResult(request=request)
        if (old := own.latest) and old.request and old.request.trace is trace:
            same_weights = old.request._replace(rate=request.rate) == request
            kept = replace(
                kept, backward=old.backward, gradient=old.gradient if same_weights else None
            )
        seconds = cost.backward_time(trace.model, len(trace.padded))
        found = own.get(request, lambda: _compute(request, kept), seconds)
        return found or replace(kept, problem="" if own.waiting else own.problem)

    def forget(self) -> None:
        for own in self._passes:
            own.forget()


def _compute(request: BackwardRequest, known: BackwardResult) -> BackwardResult:
    trace, layer, block, source, rate = request
    try:
        backward = known.backward or BackwardPass(trace).prepared()
        gradient = known.gradient or WeightGradient.of(backward, layer, block, source)
        known = replace(known, backward=backward, gradient=gradient)
        if backward.stand_in:
            return known
        return replace(known, loss_after=backward.after_update(rate).loss)
    except InputError as error:
        return replace(known, problem=str(error))
