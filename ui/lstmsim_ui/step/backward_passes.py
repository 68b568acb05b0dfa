"""Keeps a backward pass, and what an update would give, for each model on show."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from lstmsim.cells.glossary import Source
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.trace import Trace
from lstmsim.support.errors import InputError
from lstmsim.worked.backward import WeightGradient
from lstmsim_ui.core.on_demand import OnDemand
from lstmsim_ui.core.workspace import QUICK_PARAMETERS, Workspace

QUICK_STEPS = 40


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


class BackwardPasses:
    def __init__(self, workspace: Workspace) -> None:
        self._passes = [OnDemand[BackwardResult](workspace) for _ in range(2)]

    def result(self, which: int, request: BackwardRequest) -> BackwardResult:
        """As much as is ready. What still holds of the last result is kept."""
        own, kept = self._passes[which], BackwardResult()
        if (
            own.result
            and isinstance(old := own.key, BackwardRequest)
            and old.trace is request.trace
        ):
            same_weights = old._replace(rate=request.rate) == request
            kept = BackwardResult(
                own.result.backward, own.result.gradient if same_weights else None
            )
        size = request.trace.run.network.parameter_count()
        quick = len(request.trace.padded) <= QUICK_STEPS and size <= QUICK_PARAMETERS
        return own.get(request, lambda: [_compute(request, kept)], quick, kept) or kept

    def forget(self) -> None:
        for own in self._passes:
            own.forget()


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
