"""The backward pass written out: each step's term of ∂L/∂W, their sum, and the update."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lstmsim.cells.declaration import operand
from lstmsim.cells.glossary import Source, function_text
from lstmsim.lab.arithmetic import back_step
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.trace import Trace
from lstmsim.nn import operations
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase, tr
from lstmsim.what_if.weights import NAMES, OUTPUT
from lstmsim.worked.equation import Grid, Phrase
from lstmsim.worked.lines import (
    Line,
    digits_to_tell_apart,
    enough_digits,
    factor,
    largest,
    sum_of_products,
    written,
)
from lstmsim.worked.products import Place, Product, dense_input, products_at

STEPS_IN_A_BLOCK = 256
MOST_TERMS, MOST_LOSSES = 4, 8


@dataclass(frozen=True, eq=False)
class WeightGradient:
    """∂L/∂W = Σ δ_t operand_tᵀ, for one table of weights. δ is the gradient by its product."""

    product: Product
    deltas: Array
    """(steps, rows), in the order of the backward pass. Padding counts as steps."""
    operands: Array
    """(steps, columns), or (steps, rows) for a vector of weights."""
    order: range
    """The step of the text, from 0, that each of those is."""

    @staticmethod
    def of(backward: BackwardPass, layer: int, block: str, source: Source) -> "WeightGradient":
        trace, run = backward.trace, backward.trace.padded
        product = _product(trace, Place(block, layer, 0, 0), source)
        order, operands = range(-trace.first, len(run) - trace.first)[::-1], None
        if block == OUTPUT:
            head = run.network.head
            assert head
            inputs = dense_input(head, head.pooled(run.top))
            after, sums = operations.numbered("", head.after), head.chain["head"].forward(inputs)
            deltas = operations.backward(after, sums, backward.d_logits)
            operands = inputs if product.operand else None
        else:
            own, cell = run.layers[layer], trace.layers[layer].cell
            term = next(t for t in cell.terms if block in t.blocks and t.source == source)
            d_a = backward.padded_flow.layers[layer].preactivations.at(0)
            deltas = term._replace(blocks=(block,)).product_gradient(own, d_a)
            operands = operand(own, term.operand) if term.operand else None
            order = order[::-1] if cell.reverse else order
        operands = np.ones(deltas.shape) if operands is None else operands
        deltas, operands = (np.ascontiguousarray(each[::-1, :, 0]) for each in (deltas, operands))
        gradient = WeightGradient(product, deltas, operands, order)
        _ = gradient.total  # now, while the caller has the time
        return gradient

    def term(self, step: int) -> Array:
        """What one step of the text adds, as (rows, columns)."""
        position = self.order.index(step)
        return self._sum(position, position + 1)

    def before(self, step: int) -> Array:
        """The sum of the terms that the backward pass has met before this step."""
        position = self.order.index(step)
        block = position // self._block
        return self._checkpoints[block] + self._sum(block * self._block, position)

    @property
    def total(self) -> Array:
        return self._checkpoints[-1]

    def operand_at(self, row: int, column: int) -> Array:
        """What one weight was multiplied by, at each step."""
        return self.operands[:, column if self.product.weights.ndim == 2 else row]

    @property
    def _block(self) -> int:
        return max(STEPS_IN_A_BLOCK, self.deltas.shape[1])

    @cached_property
    def _checkpoints(self) -> list[Array]:
        """The running sum after every block of steps, so that no step costs more than a block."""
        sums = [self._sum(0, 0)]
        for start in range(0, len(self.order), self._block):
            sums.append(sums[-1] + self._sum(start, start + self._block))
        return sums

    def _sum(self, start: int, stop: int) -> Array:
        deltas, operands = self.deltas[start:stop], self.operands[start:stop]
        if self.product.weights.ndim == 2:
            return np.asarray(deltas.T @ operands)
        return np.asarray((deltas * operands).sum(axis=0)[:, None])


def _product(trace: Trace, place: Place, source: Source) -> Product:
    return next(product for product in products_at(trace, place) if product.source == source)


def followed_column(gradient: WeightGradient, place: Place, chosen: int) -> int:
    """`chosen` counts from 1. With none, it is the column whose weight moves most in that row."""
    row = gradient.total[place.row]
    return chosen - 1 if 0 < chosen <= len(row) else int(np.abs(row).argmax())


def gradient_matrices(
    gradient: WeightGradient, step: int, rate: float | None, so_far: bool = False
) -> list[Phrase]:
    """The sum so far, with one more step's term; then the update that the whole sum gives.

    With `so_far`, the backward pass has not come past `step`, and the whole sum is hidden.
    With no `rate`, there is no update.
    """
    product, before, term = gradient.product, gradient.before(step), gradient.term(step)
    symbol, old = product.symbol, product.weights.reshape(term.shape)
    position, last = gradient.order.index(step), gradient.order[0]
    first = tr("nothing yet") if position == 0 else _steps(last, gradient.order[position - 1])

    def part(title: str, values: Array) -> Grid:
        return Grid("", values, "gradient", title=title)

    added, running = part(_steps(step, step), term), part(_steps(last, step), before + term)
    adding: Phrase = [part(first, before), "+", added]
    if rate is None:
        return [adding, ["=", running]]  # with no update below, the sum may take two lines
    weights = Grid(symbol, old, product.role, source=product.source)
    total = Grid(rf"\partial L / \partial {symbol}", gradient.total, "gradient", hidden=so_far)
    new = Grid(symbol, old - rate * gradient.total, product.role, title=tr("new"), hidden=so_far)
    return [[*adding, "=", running], [weights, f"− {rate:g} ×", total, "=", new]]


def _steps(one: int, other: int) -> str:
    first, last = sorted((one + 1, other + 1))
    if first == last:
        return tr("step {step}", step=first)
    return tr("steps {first}–{last}", first=first, last=last)


def delta_line(backward: BackwardPass, gradient: WeightGradient, place: Place) -> Line:
    """δ for one row: the gradient by the quantity, times the slope of its activation."""
    trace, (block, layer, step, row) = backward.trace, place
    delta = float(gradient.deltas[gradient.order.index(step), row])
    line = Line(r"\delta_t", "", delta, 3, "gradient", tr("∂L/∂sum"))
    if block == OUTPUT:
        head, target = trace.run.network.head, backward.target(step)
        if not (head and target and target.label is not None) or head.after:
            return line
        is_target = float(row == target.value)
        shown = written(
            delta + is_target,
            enough_digits(lambda p: p[0] - is_target, [delta + is_target], delta, 3),
        )
        return line._replace(working=f"{shown} − {is_target:g}", note=tr("probability − target"))
    own, gate = trace.layers[layer], _product(trace, place, gradient.product.source).gate
    activation = own.cell.activation_of(block)
    slope = float(activation.slope(own.vector("preactivations", step)[own.cell.rows(block)])[row])
    factors = [slope] if gate is None else [slope, float(gate.values[row])]
    if not (delta and all(factors)):
        return line
    working, _ = sum_of_products([(delta / math.prod(factors), *factors)], delta, 3)
    note = tr(
        "gradient by the {name} × slope of {function}",
        name=tr(NAMES[block]),
        function=function_text(activation.name),
    )
    return line._replace(
        working=working, note=note + f" × {tr(NAMES[gate.role])}" if gate else note
    )


def gradient_lines(
    gradient: WeightGradient,
    step: int,
    row: int,
    column: int,
    rate: float | None,
    so_far: bool = False,
) -> list[Line]:
    """One weight: this step's term, the sum of the steps' terms, and its new value.

    With `so_far`, the sum ends at this step, and there is no new value yet; nor with no `rate`.
    """
    product, position = gradient.product, gradient.order.index(step)
    deltas, operands = gradient.deltas[:, row], gradient.operand_at(row, column)
    terms = (deltas * operands)[: position + 1 if so_far else None]
    total, old = float(terms.sum()), float(np.atleast_1d(product.weights[row])[column])
    rate = 0 if so_far or rate is None else rate
    new = old - rate * total
    shown = digits_to_tell_apart(old, new)
    digits = enough_digits(lambda values: values[0] - rate * values[1], [old, total], new, shown)
    digits = digits if rate else 2

    chosen, rest = largest(terms, MOST_TERMS)
    parts = [(terms[k],) for k in chosen] + [(terms[rest].sum(),)] * bool(len(rest))
    added, finer = sum_of_products(parts or [(0.0,)], total, digits)
    steps = ", ".join(str(gradient.order[k] + 1) for k in chosen)
    note = tr("steps {steps}", steps=steps) if len(chosen) > 1 else ""
    if len(rest):
        note = tr("steps {steps}, then the others as one term", steps=steps)

    factors = (deltas[position], operands[position])[: 1 + bool(product.operand)]
    working, _ = sum_of_products([factors], terms[position], finer)
    operand = product.operand.symbol if product.operand else ""
    term = r"\delta_t \, " + (f"({operand})" if " " in operand else operand)
    lines = [Line(term, working, float(terms[position]), finer, "gradient")] * bool(operand)
    whole = r"\Sigma" if so_far else rf"\partial L / \partial {product.symbol}"
    lines.append(Line(whole, added, total, digits, "gradient", note))
    if rate:
        update = f"{written(old, digits)} − {rate:g} × {factor(total, digits)}"
        lines.append(Line(product.symbol + r" \leftarrow", update, new, shown, product.role))
    return lines


def loss_digits(backward: BackwardPass) -> int:
    """With how many digits a few steps' losses add up to L as it is written."""
    if len(backward.losses) > MOST_LOSSES:
        return 2
    return enough_digits(np.sum, list(backward.losses.values()), backward.loss)


def state_gradient(backward: BackwardPass, layer: int, state: str, step: int) -> Array:
    """∂L/∂state for all units."""
    position = backward.trace.layers[layer].position(step)
    return backward.flow.layers[layer].states[state][position].at(0)[:, 0]


def state_gradient_lines(backward: BackwardPass, place: Place) -> list[Line]:
    """The ways by which gradient reaches one unit's state, and their sum."""
    layer, own = backward.trace.layers[place.layer], backward.flow.layers[place.layer]
    total = float(state_gradient(backward, place.layer, place.quantity, place.step)[place.row])
    if place.quantity == layer.cell.memory:
        found = back_step(own, place.step, place.row)
        with np.errstate(over="ignore"):
            scale = float(np.power(10.0, found.scale))
        routes = []
        for route in found.routes:
            symbol = _on_one_line(route.latex, layer.cell.reverse) if route.factors else ""
            routes.append((symbol, (*route.factors, route.gradient * scale), route.label))
    else:
        above = float(own.above[layer.position(place.step)].at(0)[place.row, 0])
        routes = [
            ("", (above,), phrase("from the loss or the layer above")),
            ("", (total - above,), phrase("from the next step")),
        ]
    values = [float(np.prod(factors)) for _, factors, _ in routes]
    working, digits = sum_of_products([(value,) for value in values], total)
    lines = []
    for (symbol, factors, label), value in zip(routes, values, strict=True):
        product = sum_of_products([factors], value, digits)[0] if len(factors) > 1 else ""
        lines.append(Line(symbol, product or written(value, digits), value, digits, note=tr(label)))
    symbol = layer.cell.quantity(place.quantity).symbol
    return [*lines, Line(rf"\partial L / \partial {symbol}", working, total, role="gradient")]


def _on_one_line(latex: str, reverse: bool) -> str:
    """A route's formula, with a slash for its fraction."""
    latex = re.sub(r"\\frac\{(\\partial L)\}\{(.*)\}", r"\\, \1 / \2", latex)
    return latex.replace("t+1", "t-1") if reverse else latex
