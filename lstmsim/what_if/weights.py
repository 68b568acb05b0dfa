"""A network's weights as a person edits them: one table for each gate and kind of source."""

from typing import NamedTuple

import numpy as np

from lstmsim.cells import described
from lstmsim.cells.glossary import QUANTITY_NAMES, SOURCES, TableSource
from lstmsim.model.start_state import with_start
from lstmsim.nn.stack import Network, tensor_names
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase

OUTPUT = "output_layer"
EMBEDDING = "embedding"
START = "start"
"""As a source: the block is a state, and the table is its value before the first step."""

NAMES = QUANTITY_NAMES | {OUTPUT: phrase("output layer"), EMBEDDING: phrase("embedding")}
SOURCE_NAMES = {name: source.weight_label for name, source in SOURCES.items()}
SOURCE_NAMES[START] = phrase("start value")


class WeightBlock(NamedTuple):
    """Where a table's numbers are kept."""

    tensors: tuple[str, ...]
    """The table is the sum of these: PyTorch keeps two biases where the equations have one."""
    rows: slice = slice(None)
    start: tuple[int, str] | None = None
    """For a start state, which is in no tensor: its layer and its name."""


def places(network: Network, layer: int) -> dict[tuple[str, TableSource], WeightBlock]:
    """The tables of one layer (from 0) and of the network's two ends, by block and source."""
    depth = network.depth_of(layer)
    cell = described(network.layers[layer])
    found: dict[tuple[str, TableSource], WeightBlock] = {}
    for block in cell.blocks:
        for term in (term for term in cell.terms if block in term.blocks):
            earlier = found.get((block, term.source), WeightBlock(())).tensors
            tensors = (*earlier, tensor_names(cell, depth, cell.reverse)[term.tensor])
            found[block, term.source] = WeightBlock(tensors, cell.rows(block, tensor=term.tensor))
    for state in cell.states:
        found[state, START] = WeightBlock((), start=(layer, state))
    if network.head:
        found[OUTPUT, "input"] = WeightBlock(("head.weight",))
        found[OUTPUT, "bias"] = WeightBlock(("head.bias",))
    if network.embedding is not None:
        found[EMBEDDING, "input"] = WeightBlock(("embedding.weight",))
    return found


def table(network: Network, place: WeightBlock) -> Array:
    """The numbers as (rows, columns). A bias is one column."""
    if place.start:
        cell = network.layers[place.start[0]]
        return np.array(cell.start.get(place.start[1], np.zeros(cell.units)))[:, None]
    tensors = network.parameters()
    first, *others = (tensors[name][place.rows] for name in place.tensors)
    return sum(others, first).reshape(len(first), -1)


def with_entries(network: Network, entries: list[tuple[WeightBlock, int, int, float]]) -> Network:
    """A copy of the network with each (place, row, column) set to its value."""
    tensors = network.parameters()
    touched = {name for place, *_ in entries for name in place.tensors}
    tensors |= {name: tensors[name].copy() for name in touched}
    for place, row, column, value in entries:
        if place.start:
            (layer, state), values = place.start, table(network, place)
            values[row], start = value, [dict(cell.start) for cell in network.layers]
            start[layer][state] = tuple(values[:, 0])
            network = with_start(network, start)
        for name, part in zip(place.tensors, (value, 0.0), strict=False):
            block = tensors[name][place.rows]
            block[(row, column)[: block.ndim]] = part
    return network.with_parameters(tensors)
