"""How one number of the forward pass was computed, as lines of arithmetic."""

import re
from string import Formatter

import numpy as np

from lstmsim.cells.glossary import function_text
from lstmsim.model.losses import known_target, output_loss
from lstmsim.model.readers.tokens import visible
from lstmsim.model.trace import Trace
from lstmsim.nn.activations import ACTIVATIONS, Activation
from lstmsim.support.arrays import Array
from lstmsim.support.language import quoted, tr
from lstmsim.what_if.weights import EMBEDDING, OUTPUT
from lstmsim.worked.chains import operation_lines
from lstmsim.worked.equation import outcome_at
from lstmsim.worked.formulas import evaluate
from lstmsim.worked.lines import (
    IN_FULL,
    MOST_PRODUCTS,
    Line,
    digits_of_term,
    dot_line,
    enough_digits,
    factor,
    sum_of_products,
    written,
)
from lstmsim.worked.products import Place, chain_operations, formula_of, products_at


def lines_at(trace: Trace, place: Place) -> list[Line]:
    """How one number was computed. For the model's output, its loss follows."""
    if place.quantity == OUTPUT:
        return _output_lines(trace, place)
    if place.quantity in chain_operations(trace.run.network):
        return operation_lines(trace, place)
    lines, network = _quantity_lines(trace, place), trace.run.network
    if not network.head and place.quantity == "hidden_state" and place.layer >= network.top_layer:
        lines += _loss_line(trace, place.step, trace.run.top[place.step, :, 0])
    return lines


def _quantity_lines(trace: Trace, place: Place) -> list[Line]:
    if place.quantity == EMBEDDING:
        table, token = trace.run.network.embedding, int(trace.sequence.inputs[place.step, 0])
        assert table is not None
        value = float(table[token, place.row])
        working, _ = sum_of_products([(value, 1)], value)
        return [Line("x_t", working, value, role="input", note=_column_note(trace, place))]
    layer = trace.layers[place.layer]
    cell, reading = layer.cell, layer.reading(place.step, place.row)
    symbol, value = cell.quantity(place.quantity).symbol, reading[place.quantity]
    if place.quantity in layer.held(place.step, place.row):
        return [Line(symbol, "", value, 2, place.quantity, tr("clamped by a what-if change"))]
    if place.quantity in cell.blocks:
        activation = cell.activation_of(place.quantity)
        return _sum_lines(trace, place, activation, Line(symbol, "", value, role=place.quantity))
    numbers = formula_of(cell, place.quantity).numbers
    names = [name for _, name, _, _ in Formatter().parse(numbers) if name]
    values = [reading[name] for name in names]
    digits = enough_digits(
        lambda rounded: evaluate(cell, numbers, dict(zip(names, rounded, strict=True))),
        values,
        value,
    )
    working = numbers.format_map({name: factor(reading[name], digits) for name in names})
    return [Line(symbol, tidy(working), value, role=place.quantity)]


def _sum_lines(trace: Trace, place: Place, activation: Activation, last: Line) -> list[Line]:
    """A line for each product, then `last` with the activation of their sum as its working."""
    products, row = products_at(trace, place), place.row
    parts = [product.part(row) for product in products]
    gates = [float(product.gate.values[row]) if product.gate else 1.0 for product in products]

    def compute(values: Array) -> float:
        return float(activation.apply(np.array(np.dot(*np.split(values, 2)))))

    digits = enough_digits(compute, [*parts, *gates], last.value, last.digits, digits_of_term)
    reads_one_hot = trace.model.one_hot and not trace.run.network.depth_of(place.layer)
    lines, terms = [], []
    for product, part, gate in zip(products, parts, gates, strict=True):
        own, gated = digits_of_term(part, digits), factor(gate, digits_of_term(gate, digits))
        terms.append(f"{gated} × " * bool(product.gate) + factor(part, own))
        if operand := product.operand:
            is_matrix = product.weights.ndim == 2
            symbol = product.symbol + (" " if is_matrix else r" \odot ")
            symbol += f"({operand.symbol})" if " " in operand.symbol else operand.symbol
            line = dot_line(symbol, product.role, *product.factors(row), own)
            if product.role == "input" and reads_one_hot:
                line = line._replace(note=_column_note(trace, place))
            lines.append(line)
    working = " + ".join(terms)
    if activation is not ACTIVATIONS["linear"]:
        working = f"{function_text(activation.name)}({working})"
    return [*lines, last._replace(working=tidy(working))]


def tidy(working: str) -> str:
    """Without brackets round a negative number that comes first."""
    return re.sub(r"(^|\()\((−[^()]*)\)", r"\1\2", working)


def _column_note(trace: Trace, place: Place) -> str:
    return tr("the column of {token}", token=quoted(visible(trace.sequence.read_as[place.step])))


def _output_lines(trace: Trace, place: Place) -> list[Line]:
    head, row, step = trace.run.network.head, place.row, place.step
    assert head
    total, function, result = outcome_at(trace, place)
    logit, output = float(total.values[row]), float(result.values[row])
    linear = ACTIVATIONS["linear"]
    if head.after:
        lines = _sum_lines(trace, place, linear, Line(r"\text{sum}", "", logit))
        lines.append(Line(result.symbol, "", output, note=function))
    elif head.activation == "softmax":
        # The largest logit is taken out of all of them only where e to its power would overflow.
        shift = float(round(total.values.max())) * (abs(total.values.max()) > 100)
        every = float(np.exp(total.values - shift).sum())
        digits = enough_digits(lambda v: np.exp(v[0] - shift) / v[1], [logit, every], output)
        lines = _sum_lines(trace, place, linear, Line(r"\text{logit}", "", logit, digits))
        power = written(logit, digits) + f" − {factor(shift, digits)}" * bool(shift)
        note = tr("divided by the sum over all {count:,} outputs", count=head.outputs)
        working = f"exp({power}) / {factor(every, digits)}"
        lines.append(Line(result.symbol, working, output, note=note))
    else:
        last = Line(result.symbol, "", output)
        lines = _sum_lines(trace, place, ACTIVATIONS[head.activation], last)
    return [*lines, *_loss_line(trace, step, result.values)]


def _loss_line(trace: Trace, step: int, outputs: Array) -> list[Line]:
    if (target := known_target(trace, step)) is None:
        return []
    logits = trace.logits(slice(step, step + 1))[0]
    loss = float(output_loss(trace.run.network.head, logits, target)[0][0])
    if target.label is not None:
        probability = float(outputs[target.value])
        digits = enough_digits(lambda values: -np.log(values[0]), [probability], loss)
        note = tr("target {token}", token=quoted(visible(target.label)))
        return [
            Line("L_t", f"−ln({written(probability, digits)})" * (probability > 0), loss, note=note)
        ]
    right = target.value[:, 0]
    if len(right) > MOST_PRODUCTS and not IN_FULL.get():
        return [
            Line("L_t", "", loss, note="½(y − ŷ)²" if target.half else tr("mean squared error"))
        ]
    divisor = 2 if target.half else len(right)
    digits = enough_digits(
        lambda v: np.square(np.subtract(*np.split(v, 2))).sum() / divisor, [*outputs, *right], loss
    )
    pairs = zip(outputs, right, strict=True)
    working = " + ".join(f"({written(y, digits)} − {factor(t, digits)})²" for y, t in pairs)
    working = f"({working})" if len(right) > 1 else working
    return [Line("L_t", working + f" / {divisor}" * (divisor > 1), loss)]
