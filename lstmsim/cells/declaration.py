"""How a cell describes itself. Heat maps, arithmetic, tables and JSON are built from this."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from lstmsim.cells.glossary import function_latex, function_text
from lstmsim.nn.holds import Hold
from lstmsim.nn.through_time import LayerRun
from lstmsim.support.arrays import Array
from lstmsim.support.language import number, percent, tr

Reading = Mapping[str, float]
"""One unit's numbers at one step.

It holds each quantity by name, each state as `previous_NAME`, each `BLOCK_preactivation` with
its parts (`BLOCK_input`, `BLOCK_recurrent`, `BLOCK_bias` and so on), and the cell's `workings`.
"""


class Term(NamedTuple):
    """What a tensor adds to some neighbouring blocks' preactivations: gate ⊙ (tensor × operand).

    A matrix multiplies its operand as a matrix, and a vector, for one block, unit by unit.
    """

    source: str
    """A key of `glossary.SOURCES`."""
    tensor: str
    blocks: tuple[str, ...]
    operand: str | None = None
    """"input", a field of the step, or `previous_` and a state. A bias has none."""
    gate: str | None = None

    def product_gradient(self, run: LayerRun, d_preactivations: Array) -> Array:
        """The gradient by its tensor × operand, at every step."""
        d_term = d_preactivations[:, run.layer.rows(*self.blocks)]
        return d_term * operand(run, self.gate) if self.gate else d_term


def operand(run: LayerRun, name: str) -> Array:
    """A `Term`'s operand or gate, as (steps, features, batch)."""
    if name == "input":
        return run.inputs
    values: Array = getattr(run.record, name.removeprefix("previous_"))
    return values[:-1] if name.startswith("previous_") else values[1:]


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

    @staticmethod
    def affine(result: str, symbol: str, subscript: str, function: str) -> "Formula":
        """The formula that most gates share: an activation of W [h, x] + b."""
        inside = f"W_{subscript} [h_{{t-1}}, x_t] + b_{subscript}"
        latex = f"{symbol} = {function_latex(function)}({inside})"
        parts = f"{{{result}_recurrent}} + {{{result}_input}} + {{{result}_bias}}"
        return Formula(result, latex, f"{function_text(function)}({parts})")

    @staticmethod
    def of_input(result: str, symbol: str, subscript: str, function: str = "") -> "Formula":
        """W x + b, perhaps inside an activation: the formula of a block that does not see h."""
        latex = f"W_{subscript} x_t + b_{subscript}"
        parts = f"{{{result}_input}} + {{{result}_bias}}"
        if function:
            latex = f"{function_latex(function)}({latex})"
            parts = f"{function_text(function)}({parts})"
        return Formula(result, f"{symbol} = {latex}", parts)


@dataclass(frozen=True)
class Stage:
    title: str
    formulas: tuple[Formula, ...]
    words: str
    """A phrase with {fields} of the reading, which is true whatever their values."""

    def sentence(self, reading: Reading) -> str:
        def text(name: str, value: float) -> str:
            return percent(value) if name.endswith("_gate") else number(value)

        return tr(self.words, **{name: text(name, value) for name, value in reading.items()})


@dataclass(frozen=True, eq=False)
class BackwardValues:
    """One step's vectors on the way back."""

    values: Any
    """The cell's step."""
    cut: Hold
    """Gives 0 where a what-if change holds the named quantity."""
    d_states: Mapping[str, Array]
    d_preactivations: Array


@dataclass(frozen=True)
class Route:
    """One way by which the gradient reaches a unit's memory: some factors times a gradient."""

    label: str
    latex: str
    gradient: float
    factors: tuple[float, ...] = ()
    gate: str | None = None
    """The gate that the first factor is, if it is one."""
