"""What a cell must say about itself to be shown. Its mathematics is in `lstmsim.nn`."""

import re
from abc import abstractmethod
from dataclasses import fields
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from lstmsim.cells.declaration import BackwardValues, Quantity, Reading, Route, Stage, Term
from lstmsim.cells.glossary import QUANTITY_NAMES, SOURCES
from lstmsim.nn.cell import Cell, Layer


class DescribedCell(Cell[Any]):
    title: ClassVar[str]
    colour: ClassVar[tuple[str, str]]
    """In the light and the dark theme."""
    pytorch_name: ClassVar[str | None] = None
    """The module of `torch.nn` that computes the same, with one of `pytorch_activations`."""
    pytorch_activations: ClassVar[tuple[str, ...]] = ("tanh",)
    symbols: ClassVar[dict[str, str]] = {}
    """LaTeX for the terms' operands and the formulas' fields that are not quantities."""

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

    @property
    @abstractmethod
    def deltas(self) -> dict[str, str]:
        """The gradient by each block's value, from fields that `worked.solution_backward` fills."""

    @property
    def recurrent_terms(self) -> tuple[Term, ...]:
        """What `step` adds to W x + b."""
        return (
            Term("recurrent", "hidden_weights", self.blocks, "previous_hidden_state"),
            Term("bias", "hidden_bias", self.blocks),
        ) * self.has_hidden_weights

    @property
    def variant(self) -> str:
        """A phrase for the cell's own options, where they differ from PyTorch's way."""
        return ""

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

    def quantity(self, name: str) -> Quantity:
        return next(quantity for quantity in self.quantities if quantity.name == name)

    @classmethod
    def options(cls) -> dict[str, Any]:
        """The type of each field that is not a tensor."""
        return {each.name: each.type for each in fields(cls) if each.name not in cls.tensors}


def described(layer: Layer) -> DescribedCell:
    """A network's layer. Models are built from `CELLS`, so each has a description."""
    assert isinstance(layer, DescribedCell)
    return layer


def checked(kind: type[DescribedCell]) -> type[DescribedCell]:
    """Raise a `TypeError` that names what a description lacks, before any card stumbles on it."""

    def need(found: Any, known: Any, problem: str) -> None:
        if missing := [name for name in found if name not in known]:
            raise TypeError(f"The cell {kind.__name__} {problem}: {', '.join(missing)}.")

    need(("name", "step_type", "blocks", "title", "colour"), dir(kind), "does not declare")
    tensors: dict[str, Any] = {name: np.zeros(shape) for name, shape in kind.shapes(1, 1).items()}
    cell = kind(**tensors)
    names = [quantity.name for quantity in cell.quantities]
    formulas = [formula for stage in cell.stages for formula in stage.formulas]
    need(("preactivations", *names), kind.step_type._fields, "lacks these fields in its step")
    need((*cell.blocks, *cell.states), names, "lacks these `quantities`")
    need(cell.blocks, cell.deltas, "lacks these `deltas`")
    need(names, QUANTITY_NAMES, "has quantities that are not in `glossary.py`")
    need((term.source for term in cell.terms), SOURCES, "has terms that are not in `glossary.py`")
    need(names, [formula.result for formula in formulas], "has no formula in its `stages` for")

    parts = [f"{block}_{source}" for block in cell.blocks for source in SOURCES]
    plain = ["input", *names, *(f"previous_{state}" for state in cell.states), *parts]
    used = [name for formula in formulas for name in re.findall(r"{(\w+)}", formula.numbers)]
    used += [name for term in cell.terms for name in (term.operand, term.gate) if name]
    need(used, [*plain, *cell.symbols], "needs LaTeX in `symbols` for")
    reading = dict.fromkeys([*plain, *kind.step_type._fields], 0.0)
    used += [name for stage in cell.stages for name in re.findall(r"{(\w+)}", stage.words)]
    need(used, reading | cell.workings(reading), "has no value in its step or `workings` for")
    return kind
