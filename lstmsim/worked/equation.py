"""One quantity at one step, as an equation between matrices and vectors."""

from dataclasses import dataclass, replace
from string import Formatter

import numpy as np

from lstmsim.cells.glossary import Source, function_text
from lstmsim.inspection.outline import title
from lstmsim.model.trace import Trace
from lstmsim.nn.activations import ACTIVATIONS
from lstmsim.nn.operations import Dense, Operation, Rescale
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.what_if.weights import EMBEDDING, OUTPUT
from lstmsim.worked.products import (
    Passage,
    Place,
    Vector,
    chain_operations,
    formula_of,
    products_at,
    through_chain,
    vector_at,
)

SUM = r"\text{sum}"


@dataclass(frozen=True, eq=False)
class Grid:
    """A matrix or a column vector in an equation."""

    symbol: str
    values: Array
    """(rows, columns)"""
    role: str = "text"
    lit: bool = True
    """Whether its rows are the result's rows. They are not, if a matrix multiplies it."""
    source: Source | None = None
    """Which of the block's weights it holds, if it holds weights."""
    vector: Vector | None = None
    title: str = ""
    """Words to go before the symbol."""
    hidden: bool = False
    """Whether its values are still to be found."""

    @staticmethod
    def of(vector: Vector, lit: bool = True) -> "Grid":
        return Grid(vector.symbol, vector.values[:, None], vector.role, lit, vector=vector)


@dataclass(frozen=True)
class Apply:
    """An arrow with a function's name on it."""

    function: str


Phrase = list[Grid | Apply | str]
"""Grids, and the signs between them. An equation may break between its phrases."""


def matrices_at(trace: Trace, place: Place) -> list[Phrase]:
    if place.quantity == EMBEDDING:
        table, token = trace.run.network.embedding, int(trace.sequence.inputs[place.step, 0])
        assert table is not None
        one_hot = Vector(r"\text{one-hot}", 1.0 * (np.arange(len(table)) == token))
        looked_up = Grid("E", table.T, "input", source="input"), "·", Grid.of(one_hot, False)
        return [[*looked_up], ["=", Grid("x_t", table[token, :, None])]]
    if operation := chain_operations(trace.run.network).get(place.quantity):
        return _operation(operation, through_chain(trace, place.quantity, place.step))
    if place.quantity not in (OUTPUT, *trace.layers[place.layer].cell.blocks):
        return _unit_by_unit(trace, place)
    phrases: list[Phrase] = []
    for product in products_at(trace, place):
        table = product.weights.reshape(len(product.weights), -1)
        phrase: Phrase = ["+"] if phrases else []
        phrase += [Grid.of(product.gate), "⊙"] if product.gate else []
        phrase.append(Grid(product.symbol, table, product.role, source=product.source))
        if product.operand:
            is_matrix = product.weights.ndim == 2
            phrase += ["·" if is_matrix else "⊙", Grid.of(product.operand, lit=not is_matrix)]
        phrases.append(phrase)
    total, function, result = outcome_at(trace, place)
    applied: Phrase = [Apply(function), Grid.of(result)] if function else []
    summed = Grid.of(total)
    if total.symbol == SUM:  # a word, which the typesetter cannot set in every language
        summed = replace(summed, symbol="", title=tr("sum"))
    return [*phrases, ["=", summed, *applied]]


def _operation(operation: Operation, passage: Passage) -> list[Phrase]:
    given, result = passage.given, Grid.of(passage.result)
    if not isinstance(operation, Dense | Rescale):
        row_by_row = len(given.values) == len(result.values)
        return [[Grid.of(given, lit=row_by_row), Apply(title(operation)), result]]
    bias: Phrase = ["+", Grid("b", operation.bias[:, None]), "=", result]
    if isinstance(operation, Dense):
        return [[Grid("W", operation.weight, "input"), "·", Grid.of(given, lit=False)], bias]
    return [[Grid("w", operation.weight[:, None], "input"), "⊙", Grid.of(given)], bias]


def outcome_at(trace: Trace, place: Place) -> tuple[Vector, str, Vector]:
    """The sum of the products, the function that is applied to it, and what comes of that."""
    head, layer = trace.run.network.head, trace.layers[place.layer]
    if place.quantity == OUTPUT:
        assert head
        weighted, _ = products_at(trace, place)
        assert weighted.operand
        logits = head.weight @ weighted.operand.values + head.bias
        outputs = head.activate(trace.logits(slice(place.step, place.step + 1)))[0, :, 0]
        steps = [title(each) for each in head.after]
        if (name := head.activation) != "linear":
            steps.append(function_text(name))
        symbol = r"\text{logits}" if trace.model.labels else SUM
        result = Vector(r"\hat{y}_t", outputs)
        return Vector(symbol, logits) if steps else result, ", ".join(steps), result
    cell, result = layer.cell, vector_at(trace, place, place.quantity)
    sums = layer.vector("preactivations", place.step)[cell.rows(place.quantity)]
    activation = cell.activation_of(place.quantity)
    if activation is ACTIVATIONS["linear"] and np.array_equal(sums, result.values):
        return result, "", result
    return Vector(SUM, sums), _held_or(trace, place, function_text(activation.name)), result


def _held_or(trace: Trace, place: Place, function: str) -> str:
    """The function's name, with a warning if a what-if change overrides some of its results."""
    layer = trace.layers[place.layer]
    held = layer.run.holds.get(place.quantity)
    if held and held.where[layer.position(place.step)].any():
        return tr("{gate}, clamped", gate=function) if function else tr("clamped")
    return function


def _unit_by_unit(trace: Trace, place: Place) -> list[Phrase]:
    """A quantity that has no weights of its own, such as c = f ⊙ c + i ⊙ g."""
    formula = formula_of(trace.layers[place.layer].cell, place.quantity)
    phrases: list[Phrase] = [[]]
    for between, name, _, _ in Formatter().parse(formula.numbers):
        if between.strip() == "+":
            phrases.append([])
        phrases[-1] += [between.strip().replace("×", "⊙")] * bool(between)
        phrases[-1] += [Grid.of(vector_at(trace, place, name))] if name else []
    held = _held_or(trace, place, "")
    result = Grid.of(vector_at(trace, place, place.quantity))
    return [*phrases, [Apply(held) if held else "=", result]]
