"""One unit's backward step, in numbers. Each cell declares its own routes."""

import math
from dataclasses import dataclass

import numpy as np

from lstmsim.cells import described
from lstmsim.cells.declaration import BackwardValues, Route
from lstmsim.lab.curves import signed_text
from lstmsim.model.flow import LayerFlow
from lstmsim.nn.holds import Held, hold_at
from lstmsim.support.language import fewest_digits, phrase
from lstmsim.support.notation import by


@dataclass(frozen=True)
class BackStep:
    """The gradient with respect to a unit's memory at one step, as the sum of its routes."""

    latex: str
    routes: tuple[Route, ...]
    total: float
    scale: float
    """Multiply every gradient here by 10 to this power. The product may not fit a float."""

    @property
    def digits(self) -> int:
        """The fewest significant digits with which the routes give the total to three."""
        shift, scale = 10 ** (self.scale % 1), math.floor(self.scale)
        terms = [(*route.factors, route.gradient * shift) for route in self.routes]

        def worked(digits: int) -> str:
            total = sum(math.prod(float(f"{n:.{digits}g}") for n in term) for term in terms)
            return signed_text(total, scale)

        return fewest_digits(worked, signed_text(self.total, self.scale), 3)


def back_step(flow: LayerFlow, step: int, unit: int) -> BackStep:
    """`step` counts from 0 in the order of the text."""
    cell, last = described(flow.run.layer), len(flow.run) - 1
    t = last - step if cell.reverse else step
    exponent = int(flow.preactivations.exponent[t : t + 2].max())
    now = _values_at(flow, t, exponent)
    later = _values_at(flow, t + 1, exponent) if t < last else _without_gradient(now)
    routes = cell.routes(unit, now, later)
    if cell.memory == "hidden_state" and (above := flow.above[t].at(exponent)[unit, 0]):
        routes = (*routes, Route(phrase("from the loss or the layer above"), r"\delta_t", above))
    if t == last:
        routes = tuple(route for route in routes if route.gradient) or routes
    latex = f"{by(cell.quantity(cell.memory).symbol)} = " + " + ".join(r.latex for r in routes)
    if cell.reverse:
        latex = latex.replace("t+1", "t-1")
    return BackStep(latex, routes, now.d_states[cell.memory][unit], exponent * math.log10(2))


def _values_at(flow: LayerFlow, t: int, exponent: int) -> BackwardValues:
    d_states = {name: scaled[t].at(exponent)[:, 0] for name, scaled in flow.states.items()}
    values = flow.run.record._make(each[t + 1, :, 0] for each in flow.run.record)
    holds = {name: Held(*(each[..., 0] for each in held)) for name, held in flow.run.holds.items()}
    d_preactivations = flow.preactivations[t].at(exponent)[:, 0]
    return BackwardValues(values, hold_at(holds, t, cut=True), d_states, d_preactivations)


def _without_gradient(step: BackwardValues) -> BackwardValues:
    """Stands in for the step after the last, from which nothing comes back."""
    d_states = {name: np.zeros_like(each) for name, each in step.d_states.items()}
    return BackwardValues(step.values, step.cut, d_states, np.zeros_like(step.d_preactivations))
