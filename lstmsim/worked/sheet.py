"""Every number that defines a model, laid out as a textbook prints it: gate by gate."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

import numpy as np

from lstmsim.cells import described
from lstmsim.cells.glossary import QUANTITY_NAMES, SOURCES, TableSource
from lstmsim.model.model import Model
from lstmsim.model.readers.tokens import visible
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.what_if import weights
from lstmsim.what_if.interventions import SetWeight
from lstmsim.what_if.weights import EMBEDDING, NAMES, OUTPUT, SOURCE_NAMES, START
from lstmsim.worked.products import weight_symbol

ORDER = tuple(dict.fromkeys(("recurrent", "input", "bias", *SOURCES)))
"""As in W [h, x] + b."""
NAMED_ORDERS: dict[tuple[str, ...], str] = {
    ("input_gate", "forget_gate", "candidate", "output_gate"): "PyTorch, Keras (i f g o)",
    ("input_gate", "forget_gate", "output_gate", "candidate"): "CS231n (i f o g)",
    ("reset_gate", "update_gate", "candidate"): "PyTorch (r z n)",
    ("update_gate", "reset_gate", "candidate"): "Keras (z r h)",
}


@dataclass(frozen=True, eq=False)
class WeightTable:
    block: str
    source: TableSource
    layer: int
    """From 0."""
    symbol: str
    values: Array
    """(rows, columns)"""
    columns: Sequence[str] = ()
    """What each column multiplies. A single column has no name."""

    def edit(self, row: int, column: int, value: float) -> SetWeight:
        layer = 1 if self.block in (OUTPUT, EMBEDDING) else self.layer + 1
        return SetWeight(self.block, self.source, value, row + 1, column + 1, layer)


@dataclass(frozen=True, eq=False)
class Section:
    """Tables that share their rows, and stand side by side."""

    title: str
    role: str
    """Its colour."""
    rows: Sequence[str]
    tables: tuple[WeightTable, ...]

    def shapes(self, table: WeightTable) -> list[tuple[int, int]]:
        """What can be pasted: the whole table, the first tables together, or one entry."""
        height, width = table.values.shape
        ends = np.cumsum([each.values.shape[1] for each in self.tables]).tolist()
        joined = [(height, end) for end in ends[1:]] if table is self.tables[0] else []
        lying = [(width, height)] if 1 in (height, width) else []
        return [(height, width), *joined, *lying, (1, 1)]

    def pasted(self, table: WeightTable, row: int, column: int, matrix: Array) -> list[SetWeight]:
        """The matrix has one of the `shapes`."""
        if matrix.size == 1:
            return [table.edit(row, column, matrix.item())]
        return _side_by_side(
            self.tables[self.tables.index(table) :], matrix.reshape(len(self.rows), -1)
        )


class Packing(NamedTuple):
    """One way in which a matrix may hold the weights of all gates."""

    tables: dict[str, list[WeightTable]]
    """For each gate, those that stand side by side."""
    in_columns: bool
    """Whether it is transposed, as in a book that writes x W."""

    @property
    def shape(self) -> tuple[int, ...]:
        rows, columns = np.hstack([each.values for each in next(iter(self.tables.values()))]).shape
        return (rows * len(self.tables), columns)[:: -1 if self.in_columns else 1]

    @property
    def title(self) -> str:
        parts = " | ".join(
            tr(SOURCE_NAMES[each.source]) for each in next(iter(self.tables.values()))
        )
        if self.in_columns:
            return tr("Gates side by side: {parts}", parts=parts)
        return tr("Gates one below the other: {parts}", parts=parts)

    def orders(self) -> dict[tuple[str, ...], str]:
        """Every order of the gates, with its title. Those that have a name come first."""
        every = {
            order: ", ".join(tr(NAMES[b]) for b in order) for order in permutations(self.tables)
        }
        return {
            o: f"{name}: {every.pop(o)}" for o, name in NAMED_ORDERS.items() if o in every
        } | every

    def pasted(self, matrix: Array, order: Sequence[str]) -> list[SetWeight]:
        parts = zip(
            order, np.vsplit(matrix.T if self.in_columns else matrix, len(order)), strict=True
        )
        return [edit for gate, part in parts for edit in _side_by_side(self.tables[gate], part)]


def packings(sheet: Sequence[Section], table: WeightTable) -> list[Packing]:
    """Those of a gate's table. On its first, the others may be joined to it."""
    gates = {s.role: {t.source: t for t in s.tables} for s in sheet if s.role in QUANTITY_NAMES}
    shared = [source for source in ORDER if all(source in each for each in gates.values())]
    if len(gates) < 2 or table.block not in gates or table.source not in shared:
        return []
    joins = [[table.source]]
    if table.source == shared[0]:
        *matrices, bias = shared
        ways = [list(way) for way in permutations(matrices)]
        joins += ways * (len(matrices) > 1) + [[*way, bias] for way in ways]
    return [
        Packing({gate: [own[source] for source in join] for gate, own in gates.items()}, in_columns)
        for join in joins
        for in_columns in (False, True)
    ]


def _side_by_side(tables: Sequence[WeightTable], matrix: Array) -> list[SetWeight]:
    columns = [(table, column) for table in tables for column in range(table.values.shape[1])]
    return [columns[c][0].edit(r, columns[c][1], float(v)) for (r, c), v in np.ndenumerate(matrix)]


def sections(model: Model, layer: int) -> list[Section]:
    """Those of one layer (from 0) in the order of its stages, and of the network's two ends."""
    network, cell = model.precise, described(model.precise.layers[layer])
    places = weights.places(network, layer)
    tokens = list(map(visible, model.reader.tokens))
    one_hot = model.one_hot and not network.depth_of(layer)

    def table(block: str, source: TableSource, symbol: str, letter: str = "") -> WeightTable:
        values = weights.table(network, places[block, source])
        names = [f"{letter}{n + 1}" for n in range(values.shape[1])] if letter else []
        names = names if len(names) > 1 else []
        is_input = one_hot and letter == "x"
        return WeightTable(block, source, layer, symbol, values, (is_input and tokens) or names)

    units, found = [tr("unit {unit}", unit=n + 1) for n in range(cell.units)], []
    letters = {"recurrent": "h", "input": "x"}
    for block in (each.name for each in cell.quantities if each.name in cell.blocks):
        tables = tuple(
            table(block, source, weight_symbol(cell, block, source), letters.get(source, ""))
            for source in ORDER
            if (block, source) in places
        )
        found.append(Section(tr(NAMES[block]), block, units, tables))
    if network.head:
        tables = table(OUTPUT, "input", "W_y", "h"), table(OUTPUT, "bias", "b_y")
        names = list(map(visible, model.output_names))
        found.append(Section(tr(NAMES[OUTPUT]), "text", names, tables))
    starts = (table(s, START, cell.quantity(s).symbol.replace("_t", "_0")) for s in cell.states)
    found.append(Section(tr("start state"), "text", units, tuple(starts)))
    if network.embedding is not None and not model.one_hot:
        rows = tokens or [str(n) for n in range(len(network.embedding))]
        tables = (table(EMBEDDING, "input", "E", "x"),)
        found.append(Section(tr(NAMES[EMBEDDING]), "text", rows, tables))
    return found
