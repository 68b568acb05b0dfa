"""What all cells share: their weights, and the steps that each must define."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeVar

import numpy as np

from lstmsim.cells.activations import ACTIVATIONS, Activation, ActivationName
from lstmsim.cells.declaration import BackwardValues, Quantity, Reading, Route, Stage
from lstmsim.support.arrays import Array, aligned, multiplier, times, with_ones

CellName = Literal["lstm", "gru", "rnn", "simplified"]

Hold = Callable[..., None]
"""Overwrites the named values of this step, where a what-if change holds them at others."""

Free = Callable[[str, Array], Array]
"""Passes a named value's slope through, with zeros where the value is held."""

Step = TypeVar("Step", bound=tuple[Array, ...])
Slopes = TypeVar("Slopes", bound=tuple[Array, ...])
States = tuple[Array, ...]
"""One array for each of a cell's states, in the order of `Cell.states`."""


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
    write_gate: ClassVar[str | None] = None
    """The gate that lets new content into the memory, if it is not the memory gate's complement."""
    has_hidden_weights: ClassVar[bool] = True
    record: ClassVar[Callable[..., Any]]
    """The named tuple that `step` fills in. Its first field is `sums`.

    A field `gates` is the sums after their activations; the blocks' own fields are views of it.
    """

    input_weights: Array
    hidden_weights: Array
    input_bias: Array
    hidden_bias: Array
    activation: ActivationName = "tanh"
    gate_activation: ActivationName = "sigmoid"
    reverse: bool = False
    """Whether it reads the sequence from right to left."""

    @abstractmethod
    def step(self, now: Step, previous: Step, hold: Hold) -> None:
        """Fill in one timestep. `now.sums` arrives holding the input's part and the bias."""

    @abstractmethod
    def slopes(self, now: Step, previous: Step, free: Free) -> Slopes:
        """The local derivatives of `step`, for many steps at once."""

    @abstractmethod
    def step_back(self, slopes: Slopes, by_states: States, by_sums: Array, earlier: States) -> None:
        """The chain rule through one timestep.

        `by_states` arrives holding the gradient from later steps and from above, and is left
        holding total derivatives. `by_sums` and `earlier`, the previous step's, are filled in.
        """

    @property
    @abstractmethod
    def quantities(self) -> tuple[Quantity, ...]:
        """What a step computes, in order."""

    @property
    @abstractmethod
    def stages(self) -> tuple[Stage, ...]:
        """A step as a lecturer would divide it."""

    @abstractmethod
    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        """`step_back` for one unit, spelled out: how gradient comes to its memory at `now`."""

    def drive(self, inputs: Array, sums: Array) -> None:
        """Write the input's part of the sums. It needs no state, so many steps are done at once."""
        times(self._input_weights_and_bias, with_ones(inputs), out=sums)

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

    def empty_record(self, steps: int, batch: int) -> Step:
        """Room for many steps, in one piece, which the allocator can reuse for the next run."""
        fields: tuple[str, ...] = type(self).record._fields  # type: ignore[attr-defined]
        views = self.blocks if "gates" in fields else ()
        widths = {
            name: len(self.blocks) if name in ("sums", "gates") else 1
            for name in fields
            if name not in views
        }
        shape = (sum(widths.values()), steps, self.units, batch)
        memory, arrays = aligned(shape, self.input_weights.dtype), {}
        for name, width in widths.items():
            arrays[name], memory = memory[:width].reshape(steps, -1, batch), memory[width:]
        arrays |= {name: arrays["gates"][:, self.rows(name)] for name in views}
        record: Step = type(self).record(**arrays)
        return record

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
    def _input_weights_and_bias(self) -> Array:
        return np.concatenate((self.input_weights, self.constant_bias[..., None]), axis=-1)

    @cached_property
    def times_hidden_weights(self) -> Callable[..., Array]:
        return multiplier(self.hidden_weights)

    @cached_property
    def times_hidden_weights_back(self) -> Callable[..., Array]:
        """Multiplies by their transpose, which carries a gradient back through them."""
        return multiplier(self.hidden_weights.mT)

    @cached_property
    def squash(self) -> Activation:
        return ACTIVATIONS[self.activation]

    @cached_property
    def gate(self) -> Activation:
        return ACTIVATIONS[self.gate_activation]


Layer = Cell[Any, Any]
