"""What a cell must declare and define, and the work that is done for all cells.

A cell writes its step as `now.result[...] = formula`, into arrays that were made for the whole run.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import attrgetter
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from lstmsim.cells.activations import (
    ACTIVATIONS,
    Activation,
    ActivationName,
    Elementwise,
    sigmoid_and_tanh_in_place,
)
from lstmsim.cells.declaration import (
    BackwardValues,
    Quantity,
    Reading,
    Route,
    SourceSpec,
    Stage,
    TensorSpec,
    Term,
)
from lstmsim.support.arrays import TRAINING, Array, WatchedArray, multiplier, times, with_ones

Arrays = tuple[Array, ...]
Slopes = Mapping[str, Array]
"""The slope of each block's activation. It is 0 where a what-if change holds the block's value."""
Step = TypeVar("Step", bound=Arrays)
Derivatives = TypeVar("Derivatives", bound=Arrays)


@dataclass(frozen=True, eq=False)
class Cell(ABC, Generic[Step, Derivatives]):
    """One recurrent layer in one direction. Its fields are its tensors and its options."""

    name: ClassVar[str]
    title: ClassVar[str]
    colour: ClassVar[tuple[str, str]]
    """In the light and the dark theme."""
    pytorch_name: ClassVar[str | None] = None
    """The module of `torch.nn` that computes the same, with one of `pytorch_activations`."""
    pytorch_activations: ClassVar[tuple[str, ...]] = ("tanh",)
    blocks: ClassVar[tuple[str, ...]]
    """The quantity that each block of `units` preactivations gives, in PyTorch's order."""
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
    own_quantities: ClassVar[dict[str, str]] = {}
    own_sources: ClassVar[dict[str, SourceSpec]] = {}
    """What it adds to `glossary.py`. Both are drawn in the cell's colour."""
    symbols: ClassVar[dict[str, str]] = {}
    """LaTeX for the terms' operands and the formulas' fields that are not quantities."""
    record: ClassVar[Any]
    """The named tuple that `forward` fills in, with `preactivations` and each quantity.

    If it has a field `gates`, the blocks' own fields are views of that one array, which in
    training may be the preactivations' own: see `activates_in_place`.
    """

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
    def forward(self, now: Step, previous: Step) -> None:
        """One timestep. `now.preactivations` arrives holding W x + b."""

    @abstractmethod
    def derivatives(self, now: Step, previous: Step, slope: Slopes) -> Derivatives:
        """The partial derivatives of `forward`, for many steps at once.

        Name them as `dc_df`: ∂c/∂(f's preactivation). Where a what-if change holds the cell state,
        the caller sets every `dc_` to 0, and so for each quantity by its initial.
        """

    @abstractmethod
    def backward(self, local: Derivatives, d_states: Arrays, d_a: Arrays, d_before: Arrays) -> None:
        """The chain rule through one timestep. `d_x` is the loss's gradient by x.

        `d_states` arrives with what later steps and the layer above send, and is left complete.
        Fill in `d_a` (all preactivations, then a view of each block) and the states' `d_before`.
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
        """`backward` for one unit, spelled out: how gradient comes to its memory at `now`."""

    @property
    def recurrent_terms(self) -> tuple[Term, ...]:
        """What `forward` adds to the preactivations."""
        return (
            Term("recurrent", "hidden_weights", self.blocks, "previous_hidden_state"),
            Term("bias", "hidden_bias", self.blocks),
        ) * self.has_hidden_weights

    @property
    def variant(self) -> str:
        """A phrase for the cell's own options, where they differ from PyTorch's way."""
        return ""

    def activation_of(self, block: str) -> Activation:
        return self.gate if block.endswith("_gate") else self.squash

    def workings(self, reading: Reading) -> dict[str, float]:
        """Values between the quantities: the old memory, and the two terms of the new one."""
        old = reading[f"previous_{self.memory}"]
        if not self.memory_gate:
            return {"old": old}
        share = reading[self.memory_gate]
        added = reading.get("input_gate", 1 - share) * reading["candidate"]
        return {"old": old, "kept": share * old, "added": added, "replaced": 1 - share}

    # What follows from the declaration

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """Everything that is added up in the preactivations."""
        weighted = Term("input", "input_weights", self.blocks, "input")
        return weighted, Term("bias", "input_bias", self.blocks), *self.recurrent_terms

    @classmethod
    def options(cls) -> dict[str, Any]:
        """The type of each field that is not a tensor."""
        return {each.name: each.type for each in fields(cls) if each.name not in cls.tensors}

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
        values: Array = getattr(self, tensor)
        rows = self.rows(*blocks, tensor=tensor)
        if self.tensors[tensor].columns:
            return values[..., rows, :]
        return np.atleast_2d(values[..., rows]).T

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
    def squash(self) -> Activation:
        return ACTIVATIONS[self.activation]

    @cached_property
    def gate(self) -> Activation:
        return ACTIVATIONS[self.gate_activation]

    @cached_property
    def activates_in_place(self) -> bool:
        """Whether a step's `gates` overwrite its preactivations, which saves time and memory.

        Training shows no preactivation, and takes the slopes of σ and tanh from their results.
        """
        usual = (self.gate_activation, self.activation) == ("sigmoid", "tanh")
        return usual and self.input_weights.dtype == TRAINING and "gates" in self.record._fields

    # What the formulas are written with. The options may replace tanh and the sigmoid.

    @cached_property
    def tanh(self) -> Elementwise:
        return self.squash.apply

    @cached_property
    def sigmoid(self) -> Elementwise:
        return self.gate.apply

    @cached_property
    def recurrent(self) -> Callable[[Array], Array]:
        """Multiplies by the recurrent weights."""
        return multiplier(self.hidden_weights)

    @cached_property
    def recurrent_transposed(self) -> Callable[[Array], Array]:
        return multiplier(self.hidden_weights.mT)

    def gates(self, now: Any, hidden: Array) -> Arrays:
        """σ(W [h, x] + b) for each gate, and tanh(W [h, x] + b) for the candidate."""
        preactivations = now.preactivations
        preactivations += self.recurrent(hidden)
        if self.activates_in_place:
            sigmoid_and_tanh_in_place(now.gates, now.candidate)
        else:
            self.sigmoid(preactivations, now.gates)  # one call for all blocks costs less than three
            self.tanh(preactivations[self._candidate_rows], now.candidate)
        if type(now.gates) is WatchedArray:
            now.gates.after_write()
        return self._pick_blocks(now)

    def one_minus(self, gate: str, now: Any, slope: Slopes) -> Array:
        """1 − gate. Where the gate has rounded to 1 that is a false 0, which σ(−a) puts right."""
        rest: Array = 1 - getattr(now, gate)
        if self.gate_activation != "sigmoid" or rest.dtype == TRAINING:
            return rest
        return np.where(slope[gate], self.sigmoid(-now.preactivations[:, self.rows(gate)]), rest)

    def project_inputs(self, inputs: Array, out: Array) -> None:
        """W x + b. It needs no state, so many steps are done at once."""
        times(self._input_weights_and_bias, with_ones(inputs), out=out)

    @cached_property
    def _input_weights_and_bias(self) -> Array:
        bias = np.zeros_like(self.input_bias)
        for term in self.terms:
            if term.source == "bias":
                rows = self.rows(*term.blocks)
                bias[..., rows] += getattr(self, term.tensor)[..., rows]
        return np.concatenate((self.input_weights, bias[..., None]), axis=-1)

    @cached_property
    def _pick_blocks(self) -> Callable[[Any], Arrays]:
        return attrgetter(*self.blocks)

    @cached_property
    def _candidate_rows(self) -> slice:
        return self.rows("candidate")


Layer = Cell[Any, Any]
