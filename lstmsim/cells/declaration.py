"""How a cell describes itself. Heat maps, arithmetic, tables and JSON are built from this."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from lstmsim.cells.activations import Activation
from lstmsim.support.arrays import Array
from lstmsim.support.language import number, percent, tr

Reading = Mapping[str, float]
"""One unit's numbers at one step.

It holds each quantity by name, each state as `previous_NAME`, each `BLOCK_preactivation` with
its parts (`BLOCK_input`, `BLOCK_recurrent`, `BLOCK_bias` and so on), and the cell's `workings`.
"""


class SourceSpec(NamedTuple):
    """How one kind of `Term` is named."""

    weight_label: str
    term_label: str
    letter: str
    subscript: str = ""
    """It follows the gate's own, as the h in W_fh."""


class TensorSpec(NamedTuple):
    name: str
    """In files: PyTorch's name, less the layer's number."""
    columns: Literal["inputs", "units"] | None = None
    """None for a vector."""
    blocks: tuple[str, ...] | None = None
    """The blocks that it has rows for, if not all."""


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
    def affine(result: str, symbol: str, subscript: str, activation: Activation) -> "Formula":
        """The formula that most gates share: an activation of W [h, x] + b."""
        latex = rf"{symbol} = {activation.latex}(W_{subscript} [h_{{t-1}}, x_t] + b_{subscript})"
        parts = f"{{{result}_recurrent}} + {{{result}_input}} + {{{result}_bias}}"
        return Formula(result, latex, f"{activation.text}({parts})")


@dataclass(frozen=True)
class Stage:
    title: str
    formulas: tuple[Formula, ...]
    words: str
    """A phrase with {fields} of the reading, which is true whatever their values."""

    def sentence(self, reading: Reading) -> str:
        def text(name: str, value: float) -> str:
            is_slight = round(value, 2) == 0 and round(value, 3) != 0
            return percent(value) if name.endswith("_gate") else number(value, 2 + is_slight)

        return tr(self.words, **{name: text(name, value) for name, value in reading.items()})


@dataclass(frozen=True, eq=False)
class BackwardValues:
    """One step's vectors on the way back."""

    values: Any
    """The cell's step."""
    local: Any
    """The cell's derivatives."""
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
