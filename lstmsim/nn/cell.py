"""What all cells share: their weights, and how a step uses them.

A cell has one matrix for all its gates, so one product gives every gate's preactivation (the
sum inside its activation). The rows of one gate are a block.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

import numpy as np

from lstmsim.nn.activations import ACTIVATIONS, Activation, ActivationName
from lstmsim.nn.holds import Hold
from lstmsim.support.arrays import TRAINING, Array, as_columns, column

Step = TypeVar("Step", bound=tuple[Array, ...])
"""A named tuple of all that one step computes: its `preactivations`, gates and states."""
Arrays = tuple[Array, ...]
"""One for each of a cell's `states`."""


class StepBack(NamedTuple):
    """The gradients that one step of the chain rule finds."""

    states: Arrays
    """With respect to this step's states, by all paths together."""
    preactivations: Array
    previous: Arrays
    """With respect to the states that this step started from."""


class TensorSpec(NamedTuple):
    name: str
    """In files: PyTorch's name, less the layer's number."""
    columns: Literal["inputs", "units"] | None = None
    """None for a vector."""
    blocks: tuple[str, ...] | None = None
    """The blocks that it has rows for, if not all."""


@dataclass(frozen=True, eq=False)
class Cell(ABC, Generic[Step]):
    """One recurrent layer in one direction. Its fields are its tensors and its options."""

    name: ClassVar[str]
    step_type: ClassVar[Any]
    blocks: ClassVar[tuple[str, ...]]
    """The quantity that each block gives, in PyTorch's order."""
    states: ClassVar[tuple[str, ...]] = ("hidden_state",)
    """What one step hands to the next. The last is the cell's long-term memory."""
    memory_gate: ClassVar[str | None] = None
    """The gate that keeps the memory when it is 1."""
    write_gate: ClassVar[str | None] = None
    """The gate that lets new content into the memory, if it is not the memory gate's complement."""
    has_hidden_weights: ClassVar[bool] = True
    tensors: ClassVar[dict[str, TensorSpec]] = {
        "input_weights": TensorSpec("weight_ih", "inputs"),
        "hidden_weights": TensorSpec("weight_hh", "units"),
        "input_bias": TensorSpec("bias_ih"),
        "hidden_bias": TensorSpec("bias_hh"),
    }

    input_weights: Array
    hidden_weights: Array
    input_bias: Array
    hidden_bias: Array
    activation: ActivationName = "tanh"
    gate_activation: ActivationName = "sigmoid"
    reverse: bool = False
    """Whether it reads the sequence from right to left."""
    start: dict[str, tuple[float, ...]] = field(default_factory=dict)
    """The states before the first step. One that is left out starts at 0."""

    @abstractmethod
    def step(self, from_input: Array, previous: Step, hold: Hold) -> Step:
        """One timestep, from W_x x + b and the step before."""

    @abstractmethod
    def step_back(
        self, now: Step, previous: Step, slopes: Array, d_states: Arrays, cut: Hold
    ) -> StepBack:
        """The chain rule through `step`, from the gradient that reaches its states.

        `slopes` holds the derivative of each block's activation, σ′(a) or tanh′(a).
        """

    def weight_gradients(self, x: Array, now: Any, previous: Any, d_a: Array) -> dict[str, Array]:
        """`d_a` has a column for each step of each sequence, so a product adds all their terms."""
        d_bias, rows = d_a @ np.ones_like(d_a[0]), len(self.hidden_bias)
        return {
            "input_weights": d_a @ as_columns(x).T,
            "hidden_weights": d_a[:rows] @ as_columns(previous.hidden_state).T,
            "input_bias": d_bias,
            "hidden_bias": d_bias[:rows].copy(),
        }

    def activation_of(self, block: str) -> Activation:
        return self.sigmoid if block.endswith("_gate") else self.tanh

    @cached_property
    def bias(self) -> Array:
        """The b of the equations, as a column. PyTorch keeps it in two parts."""
        return column(self.input_bias + (self.hidden_bias if self.has_hidden_weights else 0))

    @cached_property
    def split(self) -> Callable[[Array], tuple[Array, ...]]:
        """Cuts one step's preactivations into their blocks."""
        return itemgetter(*map(self.rows, self.blocks))

    def one_minus(self, name: str, gate: Array, a: Array, cut: Hold) -> Array:
        """1 − gate. Where the gate has rounded to 1 that is a false 0, which σ(−a) puts right."""
        rest: Array = 1 - gate
        if self.gate_activation != "sigmoid" or a.dtype == TRAINING:
            return rest
        return rest + cut(name, self.sigmoid.apply(-a[self.rows(name)]) - rest)

    # An imported model may have other functions in these two places.

    @cached_property
    def tanh(self) -> Activation:
        return ACTIVATIONS[self.activation]

    @cached_property
    def sigmoid(self) -> Activation:
        return ACTIVATIONS[self.gate_activation]

    # Its parts and their sizes

    @property
    def memory(self) -> str:
        return self.states[-1]

    @cached_property
    def inputs(self) -> int:
        return int(self.input_weights.shape[-1])

    @cached_property
    def units(self) -> int:
        return int(self.hidden_weights.shape[-1])

    @classmethod
    def shapes(cls, inputs: int, units: int) -> dict[str, tuple[int, ...]]:
        columns = {"inputs": (inputs,), "units": (units,), None: ()}
        shapes = {
            name: (len(tensor.blocks or cls.blocks) * units, *columns[tensor.columns])
            for name, tensor in cls.tensors.items()
        }
        empty = {"hidden_weights": (0, units), "hidden_bias": (0,)}
        return shapes if cls.has_hidden_weights else shapes | empty

    def rows(self, *blocks: str, tensor: str = "input_bias") -> slice:
        """Where neighbouring blocks lie among the preactivations, or in a tensor."""
        start = (self.tensors[tensor].blocks or self.blocks).index(blocks[0]) * self.units
        return slice(start, start + len(blocks) * self.units)

    def weights(self, tensor: str, *blocks: str) -> Array:
        """Some blocks' rows of a tensor. A vector becomes a column, to meet (units, batch)."""
        values, rows = getattr(self, tensor), self.rows(*blocks, tensor=tensor)
        if self.tensors[tensor].columns:
            return np.asarray(values[..., rows, :])
        return column(values[..., rows])


Layer = Cell[Any]
