"""Every number that defines a model, laid out as a textbook prints it: gate by gate."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lstmsim.cells import described
from lstmsim.cells.glossary import SOURCES, TableSource
from lstmsim.formats.pasted_matrix import read_matrix
from lstmsim.model.model import Model
from lstmsim.model.readers.tokens import visible
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.what_if import weights
from lstmsim.what_if.interventions import SetWeight
from lstmsim.what_if.weights import EMBEDDING, NAMES, OUTPUT, START
from lstmsim.worked.products import weight_symbol

ORDER = tuple(dict.fromkeys(("recurrent", "input", "bias", *SOURCES)))
"""As in W [h, x] + b."""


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

    def pasted(self, table: WeightTable, row: int, column: int, text: str) -> list[SetWeight]:
        """What pasting does: it fills one entry, the whole table, or the first tables together."""
        height, width = table.values.shape
        ends = np.cumsum([each.values.shape[1] for each in self.tables]).tolist()
        joined = [(height, end) for end in ends[1:]] if table is self.tables[0] else []
        lying = [(width, height)] if 1 in (height, width) else []
        matrix = read_matrix(text, [(height, width), *joined, *lying, (1, 1)])
        if matrix.size == 1:
            return [table.edit(row, column, matrix.item())]
        parts = [(table, matrix.reshape(height, -1))]
        if matrix.shape in joined:
            parts = list(zip(self.tables, np.hsplit(matrix, ends[:-1]), strict=True))
        return [
            each.edit(r, c, float(value))
            for each, part in parts
            for (r, c), value in np.ndenumerate(part)
        ]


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
