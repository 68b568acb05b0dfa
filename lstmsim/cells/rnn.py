"""What the screen says of a plain RNN."""

from functools import cached_property

import numpy as np

from lstmsim.cells.base import DescribedCell
from lstmsim.cells.declaration import BackwardValues, Formula, Quantity, Route, Stage
from lstmsim.cells.glossary import function_latex
from lstmsim.nn import rnn
from lstmsim.support.language import phrase
from lstmsim.support.notation import by

REWRITES = phrase(
    "No gate protects the old value {old}: the unit is computed anew, as {hidden_state}."
)


class RNN(rnn.RNN, DescribedCell):
    title, colour = phrase("RNN"), ("#7b3294", "#cf9bea")
    pytorch_name, pytorch_activations = "RNN", ("tanh", "relu")

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        weights, slope = self.hidden_weights[:, unit], f"{function_latex(self.activation)}'"
        own = Route(
            phrase("through the unit itself"),
            f"W_{{uu}} {slope} " + by("h_{t+1}"),
            later.d_states["hidden_state"][unit],
            (
                weights[unit],
                later.cut("hidden_state", self.tanh.slope(later.values.preactivations))[unit],
            ),
        )
        others = Route(
            phrase("through the other units"),
            rf"\sum_{{j \ne u}} W_{{ju}} {slope} " + by("h_{t+1,j}"),
            np.delete(weights * later.d_preactivations, unit).sum(),
        )
        return own, others

    @property
    def deltas(self) -> dict[str, str]:
        return {"hidden_state": "{d_hidden_state}"}

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (Quantity("hidden_state", phrase("hidden"), "h_t", self.tanh.bounds),)

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        formula = Formula.affine("hidden_state", "h_t", "h", self.activation)
        return (Stage(phrase("Hidden"), (formula,), REWRITES),)
