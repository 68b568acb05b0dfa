"""The second half of a worked solution: the gradients from the last step back, and one update."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.losses import known_target
from lstmsim.model.readers.tokens import visible
from lstmsim.nn.activations import ACTIVATIONS
from lstmsim.support.language import tr
from lstmsim.what_if.weights import NAMES, OUTPUT, START
from lstmsim.worked.backward import (
    WeightGradient,
    gradient_lines,
    state_gradient,
    state_gradient_lines,
)
from lstmsim.worked.formulas import evaluate
from lstmsim.worked.handout import (
    Item,
    Remark,
    Rule,
    Title,
    Working,
    all_sections,
    in_layer,
    unit_label,
    weight_items,
)
from lstmsim.worked.lines import Line, enough_digits, factor, sum_of_products, written
from lstmsim.worked.products import Place, formula_of, products_at, weight_symbol

DIGITS = 3


def loss_working(backward: BackwardPass) -> Working:
    return Working(
        "", [_sum_line("L", [(loss,) for loss in backward.losses.values()], backward.loss)]
    )


def backward_items(backward: BackwardPass) -> Iterator[Item]:
    trace = backward.trace
    yield Title(tr("The backward pass"), 1)
    yield Remark(
        tr(
            "δ is the gradient of L by a sum, before its activation. In the cell it is the "
            "gradient by a state × that state’s derivative by the gate × the activation’s slope."
        )
    )
    if any(term.gate for layer in trace.layers for term in layer.cell.terms):
        yield Remark(
            tr("The reset gate’s δ is the candidate’s δ × the sum that it scales × the slope.")
        )
    if trace.model.network.head:
        yield Title(tr(NAMES[OUTPUT]), 2)
        for step in backward.losses:
            yield Title(tr("step {step}", step=step + 1), 3)
            yield from _output_deltas(backward, step)
    for index, layer in reversed(list(enumerate(trace.layers))):
        for step in sorted(range(len(trace)), key=layer.position, reverse=True):
            if not any(state_gradient(backward, index, s, step).any() for s in layer.cell.states):
                continue
            yield Title(in_layer(tr("Back through step {step}", step=step + 1), trace, index), 2)
            for unit in range(layer.cell.units):
                label = unit_label(unit, layer.cell.units)
                for state in layer.cell.states:
                    yield Working(label, _state_lines(backward, Place(state, index, step, unit)))
                places = (Place(block, index, step, unit) for block in layer.cell.blocks)
                yield Working(label, [_delta_line(backward, place) for place in places])


def update_items(backward: BackwardPass, rate: float) -> Iterator[Item]:
    yield Title(tr("One update, at learning rate {rate:g}", rate=rate), 1)
    yield Remark(
        tr("A weight’s gradient is δ × what the weight multiplied, added up over the steps.")
    )
    yield Rule(rf"W \leftarrow W - {rate:g} \, \partial L / \partial W")
    for title, section in all_sections(backward.trace):
        for table in section.tables:
            if table.source == START:
                continue
            if table is section.tables[0]:
                yield Title(title, 3)
            gradient = WeightGradient.of(backward, table.layer, table.block, table.source)
            for row, column in np.ndindex(table.values.shape):
                label = f"[{row + 1}, {column + 1}]" if table.columns else f"[{row + 1}]"
                yield Working(
                    label * (table.values.size > 1), _weight_lines(gradient, row, column, rate)
                )
    after = backward.after_update(rate)
    yield Title(tr("The new weights, and their loss"), 2)
    yield from weight_items(after.trace, given=False)
    yield loss_working(after)


def _weight_lines(gradient: WeightGradient, row: int, column: int, rate: float) -> list[Line]:
    *_, total, update = gradient_lines(gradient, gradient.order[0], row, column, rate)
    pairs = zip(gradient.deltas[:, row], gradient.operand_at(row, column), strict=True)
    terms = [pair[: 1 + bool(gradient.product.operand)] for pair in pairs if all(pair)]
    return [_sum_line(total.symbol, terms, total.value, total.digits), update]


def _output_deltas(backward: BackwardPass, step: int) -> Iterator[Item]:
    trace, head = backward.trace, backward.trace.model.network.head
    target, logits = known_target(trace, step), trace.logits(slice(step, step + 1))[0, :, 0]
    assert head and target
    outputs, names = head.activate(logits[:, None])[:, 0], trace.model.output_names
    for row, name in enumerate(names):
        delta = float(backward.d_logits[step, row, 0])
        if head.activation == "softmax":
            right, factors = float(row == target.value), []
        else:
            slope = float(ACTIVATIONS[head.activation].slope(logits)[row])
            right, factors = (
                float(target.value[row, 0]),
                [1 if target.half else 2 / len(names), *[slope] * (slope != 1)],
            )
        values = [outputs[row], right, *factors]
        digits = enough_digits(lambda v: (v[0] - v[1]) * v[2:].prod(), values, delta, DIGITS)
        error = f"{written(outputs[row], digits)} − {factor(right, digits)}"
        working = (
            " × ".join([f"({error})", *(factor(v, digits) for v in factors)]) if factors else error
        )
        yield Working(visible(name) * (len(names) > 1), [Line(r"\delta_y", working, delta, DIGITS)])


def _state_lines(backward: BackwardPass, place: Place) -> list[Line]:
    """The ways to a state's gradient. One that is a bare number gets the sum that gives it."""
    lines = state_gradient_lines(backward, place)
    for terms in _ways_to_hidden(backward, place) if place.quantity == "hidden_state" else ():
        total = sum(map(math.prod, terms))
        for index, line in enumerate(lines[:-1]):
            if total and "×" not in line.working and math.isclose(total, line.value):
                working = sum_of_products([t for t in terms if all(t)], total, line.digits)[0]
                lines[index] = line._replace(working=working)
    return lines


def _ways_to_hidden(backward: BackwardPass, place: Place) -> Iterator[list[tuple[float, ...]]]:
    """Products to add up: from the loss; from all units at the next step; and from the others."""
    trace, step, unit = backward.trace, place.step, place.row
    network, layer = trace.model.network, trace.layers[place.layer]
    if place.layer == network.top_layer and (target := known_target(trace, step)):
        if head := network.head:
            yield list(zip(head.weight[:, unit], backward.d_logits[step, :, 0], strict=True))
        else:
            error = layer["hidden_state"][step, unit] - target.value[unit, 0]
            yield [(1 if target.half else 2 / len(target.value), error)]
    if (later := layer.position(step) + 1) < len(trace) and layer.cell.has_hidden_weights:
        cell, next_step = layer.cell, step + (-1 if layer.cell.reverse else 1)
        deltas = backward.flow.layers[place.layer].preactivations[later].at(0)[:, 0]
        terms: list[tuple[float, ...]] = list(
            zip(cell.hidden_weights[:, unit], deltas, strict=True)
        )
        for term in cell.terms:
            if term.source == "recurrent" and term.gate:
                rows, gate = cell.rows(*term.blocks), layer.vector(term.gate, next_step)
                terms[rows] = [(*pair, r) for pair, r in zip(terms[rows], gate, strict=True)]
        yield terms
        yield terms[:unit] + terms[unit + 1 :]


def _delta_line(backward: BackwardPass, place: Place) -> Line:
    """A gate reaches a state by that state's formula, or by scaling terms of another block."""
    layer, block = backward.trace.layers[place.layer], place.quantity
    cell, reading = layer.cell, layer.reading(place.step, place.row)
    flow = backward.flow.layers[place.layer].preactivations[layer.position(place.step)]
    delta = float(flow.at(0)[cell.rows(block)][place.row, 0])
    slope = float(cell.activation_of(block).slope(np.array([reading[f"{block}_preactivation"]]))[0])
    symbol = r"\delta" + weight_symbol(cell, block, "bias").removeprefix("b")

    def state_with(state: str, value: float) -> float:
        changed = {**reading, block: value}
        return evaluate(cell, formula_of(cell, state).numbers, changed | cell.workings(changed))

    for state in cell.states:
        d_state = float(state_gradient(backward, place.layer, state, place.step)[place.row])
        factors = [d_state, slope]
        if state != block:  # a state is linear in each gate, so a difference is its derivative
            factors.insert(1, state_with(state, 1) - state_with(state, 0))
        if delta and math.isclose(math.prod(factors), delta, rel_tol=1e-6):
            return _sum_line(symbol, [factors], delta)
    for scaled in cell.blocks:
        if any(term.gate == block and scaled in term.blocks for term in cell.terms):
            products = products_at(backward.trace, place._replace(quantity=scaled))
            total = sum(each.part(place.row) for each in products if each.gate)
            d_scaled = float(flow.at(0)[cell.rows(scaled)][place.row, 0])
            if delta and math.isclose(d_scaled * total * slope, delta, rel_tol=1e-6):
                return _sum_line(symbol, [(d_scaled, total, slope)], delta)
    return Line(symbol, "", delta, DIGITS)


def _sum_line(
    symbol: str, products: Sequence[Sequence[float]], total: float, digits: int = DIGITS
) -> Line:
    working = sum_of_products(products, total, digits)[0] if products else ""
    return Line(symbol, working, total, digits)
