"""What a gate or the output layer adds up at one step, read from the cell's declaration."""

import re
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from lstmsim.cells import DescribedCell, described
from lstmsim.cells.declaration import Formula
from lstmsim.cells.glossary import SOURCES, Source
from lstmsim.model.trace import Trace
from lstmsim.nn import operations
from lstmsim.nn.head import Head
from lstmsim.nn.operations import Chain
from lstmsim.nn.stack import Network
from lstmsim.support.arrays import Array
from lstmsim.support.notation import for_direction
from lstmsim.what_if import weights
from lstmsim.what_if.weights import EMBEDDING, OUTPUT


class Place(NamedTuple):
    """One number of a run. All count from 0."""

    quantity: str
    """One of the layer's quantities, `OUTPUT`, `EMBEDDING`, or an operation's name."""
    layer: int
    step: int
    row: int


@dataclass(frozen=True, eq=False)
class Vector:
    symbol: str
    values: Array
    origins: tuple[Place, ...] = ()
    """Where it was computed: one place for each of its equally long parts, with a row of 0."""
    role: str = "text"

    def origin(self, row: int) -> Place | None:
        if not self.origins:
            return None
        part, row = divmod(row, len(self.values) // len(self.origins))
        return self.origins[part]._replace(row=row)


@dataclass(frozen=True, eq=False)
class Product:
    """gate ⊙ (weights × operand). A bias has no operand, and a vector of weights no columns."""

    source: Source
    symbol: str
    weights: Array
    role: str
    operand: Vector | None = None
    gate: Vector | None = None

    def factors(self, row: int) -> tuple[Array, Array]:
        """The weights of one row, and the numbers that they multiply."""
        weights = np.atleast_1d(self.weights[row])
        if self.operand is None:
            return weights, np.ones(1)
        values = self.operand.values
        return weights, values if self.weights.ndim == 2 else values[row : row + 1]

    def part(self, row: int) -> float:
        """What it adds to one row, before the gate."""
        return float(np.multiply(*self.factors(row)).sum())


def products_at(trace: Trace, place: Place) -> list[Product]:
    """The terms of a block's preactivations, or of the output layer's logits."""
    network = trace.run.network
    if place.quantity == OUTPUT:
        assert network.head
        return [
            Product("input", "W_y", network.head.weight, OUTPUT, head_input(trace, place.step)),
            Product("bias", "b_y", network.head.bias, "text"),
        ]
    cell, tables = described(network.layers[place.layer]), weights.places(network, place.layer)
    terms = {term.source: term for term in cell.terms if place.quantity in term.blocks}
    found = []
    for source in (source for source in SOURCES if source in terms):
        term, table = terms[source], weights.table(network, tables[place.quantity, source])
        operand, gate = (
            vector_at(trace, place, name) if name else None for name in (term.operand, term.gate)
        )
        is_matrix = bool(cell.tensors[term.tensor].columns)
        symbol = weight_symbol(cell, place.quantity, source)
        role = source if operand else "text"
        found.append(
            Product(source, symbol, table if is_matrix else table[:, 0], role, operand, gate)
        )
    return found


def formula_of(cell: DescribedCell, quantity: str) -> Formula:
    return next(f for stage in cell.stages for f in stage.formulas if f.result == quantity)


def weight_symbol(cell: DescribedCell, block: str, source: Source) -> str:
    """W_h, W_x and b, with the letter that the block's formula uses if there are several."""
    named = re.search(r"W_(\w)", formula_of(cell, block).latex)
    letter = named[1] if named and len(cell.blocks) > 1 else ""
    base, subscript = SOURCES[source].letter, letter + SOURCES[source].subscript
    return base + (f"_{{{subscript}}}" if len(subscript) > 1 else f"_{subscript}" * bool(subscript))


def vector_at(trace: Trace, place: Place, name: str) -> Vector:
    """A `Term`'s operand or gate, or a field of a `Formula`, for all units."""
    layer, step = trace.layers[place.layer], place.step
    cell, quantities = layer.cell, {quantity.name for quantity in layer.cell.quantities}
    if name == "input":
        depth = trace.run.network.depth_of(place.layer)
        return Vector("x_t", layer.vector(name, step), _origins_below(trace, depth, step))
    if (own := name.removeprefix("previous_")) in quantities:
        symbol, computed = cell.quantity(own).symbol, step
        if own != name:
            symbol = for_direction(symbol.removesuffix("t") + "{t-1}", cell.reverse)
            computed += 1 if cell.reverse else -1
        origins = (Place(own, place.layer, computed, 0),) * (0 <= computed < len(trace))
        return Vector(symbol, layer.vector(name, step), origins, own)
    symbol = for_direction(cell.symbols[name], cell.reverse)
    if name in cell.step_type._fields:
        return Vector(symbol, layer.vector(name, step))
    names = (*quantities, *(f"previous_{state}" for state in cell.states))
    vectors: Any = {each: layer.vector(each, step) for each in names}
    return Vector(symbol, np.asarray(cell.workings(vectors)[name]))


def dense_input(head: Head, pooled: Array) -> Array:
    """What the head's last dense layer multiplies."""
    rest = takewhile(lambda item: item[0] != "head", head.halves[1].items())
    return operations.forward(dict(rest), pooled)


def head_input(trace: Trace, step: int) -> Vector:
    """What the output layer's matrix multiplies: the top states, after any operations on them."""
    network = trace.run.network
    assert network.head
    values = dense_input(network.head, trace.pooled[step : step + 1])[0, :, 0]
    return _after(trace, len(network.levels), len(network.head.before), step, values)


def chain_under(network: Network, depth: int) -> Chain:
    """The operations under a level. Above the top level, those under the output layer."""
    if depth == len(network.levels):
        return operations.numbered("head", network.head.before if network.head else ())
    return network.chains[depth]


def chain_operations(network: Network) -> Chain:
    chains = (chain_under(network, depth) for depth in range(len(network.levels) + 1))
    return {name: operation for chain in chains for name, operation in chain.items()}


class Passage(NamedTuple):
    """What goes into an operation at one step, and what comes out."""

    given: Vector
    result: Vector
    history: Array
    """(steps, features): for one that looks across steps, all that it has been given so far."""


def through_chain(trace: Trace, name: str, step: int) -> Passage:
    run, network = trace.padded, trace.run.network
    depth = next(d for d in range(len(network.levels) + 1) if name in chain_under(network, d))
    chain = list(chain_under(network, depth).items())
    index = [each for each, _ in chain].index(name)
    last = trace.answer_step(step) if depth == len(network.levels) else trace.first + step
    first = 0 if any(operation.over_time for _, operation in chain[: index + 1]) else last
    x = operations.forward(dict(chain[:index]), (*run.below, run.top)[depth][first : last + 1])
    result = chain[index][1].forward(x)[-1, :, 0]
    return Passage(
        _after(trace, depth, index, step, x[-1, :, 0]),
        _after(trace, depth, index + 1, step, result),
        x[:, :, 0],
    )


def _after(trace: Trace, depth: int, count: int, step: int, values: Array) -> Vector:
    """What the level below has given, after so many of the operations under this depth."""
    origins = _origins_below(trace, depth, step, count)
    if count:
        return Vector(f"u^{{({count})}}_t", values, origins)
    if depth == len(trace.run.network.levels) and trace.answer_step(step) != trace.first + step:
        return Vector(r"h_{\text{end}}", values, role="hidden_state")  # after the padding
    return (
        Vector("h_t", values, origins, "hidden_state") if depth else Vector("x_t", values, origins)
    )


def _origins_below(
    trace: Trace, depth: int, step: int, count: int | None = None
) -> tuple[Place, ...]:
    network = trace.run.network
    if passed := list(chain_under(network, depth))[:count]:
        return (Place(passed[-1], 0, step, 0),)
    if depth:
        level = network.numbered_levels[depth - 1]
        return tuple(Place("hidden_state", layer, step, 0) for layer in level)
    return (Place(EMBEDDING, 0, step, 0),) * has_embedding(trace)


def has_embedding(trace: Trace) -> bool:
    return trace.run.network.embedding is not None and not trace.model.one_hot
