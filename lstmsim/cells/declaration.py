"""How a cell describes itself. Heat maps, arithmetic, tables and JSON are built from this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from lstmsim.cells.activations import Activation
from lstmsim.support.arrays import Array

Reading = Mapping[str, float]
"""One unit's numbers at one step.

It holds each quantity by name, each state as `previous_NAME`, each weighted sum as `NAME_sum`
with its parts `NAME_input`, `NAME_recurrent` and `NAME_bias`, and the cell's `workings`.
"""


@dataclass(frozen=True)
class Quantity:
    name: str
    label: str
    symbol: str
    """LaTeX, in Olah's notation."""
    bounds: tuple[float, float] | None
    """None where it can grow without limit."""

    @property
    def is_gate(self) -> bool:
        return self.name.endswith("_gate")


@dataclass(frozen=True)
class Formula:
    result: str
    """The quantity that it computes."""
    latex: str
    numbers: str
    """The right-hand side, with a {field} of the reading for each symbol."""


@dataclass(frozen=True)
class Stage:
    title: str
    formulas: tuple[Formula, ...]
    sentence: Callable[[Reading], str]
    """One plain sentence that is true of the reading."""


@dataclass(frozen=True, eq=False)
class BackwardValues:
    """One step's vectors on the way back."""

    values: Any
    """The cell's step."""
    slopes: Any
    by_states: Mapping[str, Array]
    by_sums: Array


@dataclass(frozen=True)
class Route:
    """One way by which the gradient reaches a unit's memory: some factors times a gradient."""

    label: str
    latex: str
    gradient: float
    factors: tuple[float, ...] = ()
    gate: str | None = None
    """The gate that the first factor is, if it is one."""


def by(symbol: str) -> str:
    """LaTeX for the loss's derivative by a symbol."""
    return rf"\frac{{\partial L}}{{\partial {symbol}}}"


def weighted_sum(result: str, symbol: str, subscript: str, activation: Activation) -> Formula:
    """The formula that most gates share."""
    return Formula(
        result,
        rf"{symbol} = {activation.latex}(W_{subscript} [h_{{t-1}}, x_t] + b_{subscript})",
        f"{activation.text}({{{result}_recurrent}} + {{{result}_input}} + {{{result}_bias}})",
    )
