"""What all cells share: their weights, and the steps that each must define."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

import numpy as np

from lstmsim.activations import ACTIVATIONS, Activation, ActivationName
from lstmsim.arrays import Array, column, times
from lstmsim.cells.declaration import Quantity, Reading, Stage

CellName = Literal["lstm", "gru", "rnn", "simplified"]

Hold = Callable[[str, Array], Array]
"""Passes a named value through, unless a what-if change holds it at another."""

Free = Callable[[str, Array], Array]
"""Passes a named value's slope through, with zeros where the value is held."""

Step = TypeVar("Step", bound=tuple[Array, ...])
Slopes = TypeVar("Slopes", bound=tuple[Array, ...])


class Back(NamedTuple):
    """The gradient of the loss at one step."""

    states: tuple[Array, ...]
    """Total derivatives by this step's states."""
    sums: Array
    """By this step's weighted sums."""
    earlier: tuple[Array, ...]
    """What this step hands to the previous step's states."""


@dataclass(frozen=True, eq=False)
class Cell(ABC, Generic[Step, Slopes]):
    """One recurrent layer in one direction: a kind of cell together with its weights."""

    name: ClassVar[CellName]
    title: ClassVar[str]
    blocks: ClassVar[tuple[str, ...]]
    """What each block of weight rows computes, in PyTorch's order."""
    states: ClassVar[tuple[str, ...]] = ("hidden_state",)
    """What one step hands to the next. The last is the cell's long-term memory."""
    memory_gate: ClassVar[str | None] = None
    """The gate that keeps the memory when it is 1."""
    has_hidden_weights: ClassVar[bool] = True
    record: ClassVar[Callable[..., Any]]
    """The named tuple that `step` returns. Its first field is `sums`."""

    input_weights: Array
    hidden_weights: Array
    input_bias: Array
    hidden_bias: Array
    activation: ActivationName = "tanh"
    gate_activation: ActivationName = "sigmoid"
    reverse: bool = False
    """Whether it reads the sequence from right to left."""

    @abstractmethod
    def step(self, drive: Array, previous: Step, hold: Hold) -> Step:
        """One timestep. `drive` is the part of the weighted sums that the input decides."""

    @abstractmethod
    def slopes(self, now: Step, previous: Step, free: Free) -> Slopes:
        """The local derivatives of `step`, for many steps at once."""

    @abstractmethod
    def step_back(self, slopes: Slopes, arriving: tuple[Array, ...]) -> Back:
        """The chain rule through one timestep, from the gradient arriving at its states."""

    @property
    @abstractmethod
    def quantities(self) -> tuple[Quantity, ...]:
        """What a step computes, in order."""

    @property
    @abstractmethod
    def stages(self) -> tuple[Stage, ...]:
        """A step as a lecturer would divide it."""

    def drive(self, inputs: Array) -> Array:
        """The input's part of the sums. It needs no state, so all steps are done at once."""
        drive: Array = times(self.input_weights, inputs) + column(self.constant_bias)
        return drive

    def recurrent_factors(
        self, now: Step, previous: Any, by_sums: Array
    ) -> list[tuple[Array, Array]]:
        """For each run of `hidden_weights` rows: the gradient by their product, and its operand."""
        return [(by_sums, previous.hidden_state)] if self.has_hidden_weights else []

    def sum_parts(self, block: str, unit: int, x: Array, now: Any, previous: Any) -> dict[str, Any]:
        """The terms of one unit's weighted sum, from one step's vectors."""
        row = self.rows(block).start + unit
        parts = {"input": self.input_weights[row] @ x, "bias": self.constant_bias[row]}
        if self.has_hidden_weights:
            parts["recurrent"] = self.hidden_weights[row] @ previous.hidden_state
        return parts

    def workings(self, reading: Reading) -> dict[str, float]:
        """Values between the quantities, which a diagram shows on its wires."""
        return {}

    def blank(self, batch: int) -> Step:
        """The step before the first: all zeros."""
        sums = np.zeros((len(self.blocks) * self.units, batch), self.input_weights.dtype)
        fields: tuple[str, ...] = type(self).record._fields  # type: ignore[attr-defined]
        blank: Step = type(self).record(sums, *[sums[: self.units]] * (len(fields) - 1))
        return blank

    def rows(self, block: str) -> slice:
        start = self.blocks.index(block) * self.units
        return slice(start, start + self.units)

    def split(self, sums: Array) -> Array:
        """Many steps' sums as one array for each block."""
        return sums.reshape(len(sums), len(self.blocks), self.units, -1).swapaxes(0, 1)

    def quantity(self, name: str) -> Quantity:
        return next(quantity for quantity in self.quantities if quantity.name == name)

    @property
    def memory(self) -> str:
        return self.states[-1]

    @property
    def inputs(self) -> int:
        return int(self.input_weights.shape[-1])

    @cached_property
    def units(self) -> int:
        return int(self.hidden_weights.shape[-1])

    @cached_property
    def constant_bias(self) -> Array:
        return self.input_bias + self.hidden_bias if self.has_hidden_weights else self.input_bias

    @cached_property
    def hidden_weights_back(self) -> Array:
        return self.hidden_weights.mT

    @cached_property
    def squash(self) -> Activation:
        return ACTIVATIONS[self.activation]

    @cached_property
    def gate(self) -> Activation:
        return ACTIVATIONS[self.gate_activation]


Layer = Cell[Any, Any]
