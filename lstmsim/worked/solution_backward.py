"""The second half of a worked solution: the gradients from the last step back, and one update."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from lstmsim.cells import DescribedCell
from lstmsim.cells.glossary import function_latex
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.losses import Target, known_target
from lstmsim.model.readers.tokens import visible
from lstmsim.nn.activations import ACTIVATIONS, Activation
from lstmsim.support.language import tr
from lstmsim.support.notation import by, for_direction
from lstmsim.what_if.weights import NAMES, OUTPUT, START
from lstmsim.worked.backward import (
    WeightGradient,
    gradient_lines,
    state_gradient,
    state_gradient_lines,
)
from lstmsim.worked.forward import tidy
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
from lstmsim.worked.lines import Line, factor, sum_of_products, written
from lstmsim.worked.products import Place, products_at, vector_at, weight_symbol

Spelled = tuple[str, str]
"""In LaTeX, and with one unit's numbers."""


def loss_working(backward: BackwardPass) -> Working:
    return Working(
        "", [_sum_line("L", [(loss,) for loss in backward.losses.values()], backward.loss)]
    )


def backward_items(backward: BackwardPass) -> Iterator[Item]:
    trace = backward.trace
    yield Title(tr("The backward pass"), 1)
    yield Remark(
        tr(
            "δ is the gradient of L by a sum, before its activation. The gradient by a state is "
            "the sum of the ways by which it arrives, which are listed before it."
        )
    )
    rules = (
        _delta(backward, Place(block, index, 0, 0))[0]
        for index, layer in enumerate(trace.layers)
        for block in _blocks(layer.cell)
    )
    if trace.model.network.head:
        yield _output_delta(backward, min(backward.losses), 0)[0]
    yield from dict.fromkeys(rules)
    if trace.model.network.head:
        yield Title(tr(NAMES[OUTPUT]), 2)
        names = list(map(visible, trace.model.output_names))
        for step in backward.losses:
            yield Title(tr("step {step}", step=step + 1), 3)
            for row, name in enumerate(names):
                yield Working(name * (len(names) > 1), [_output_delta(backward, step, row)[1]])
    for index, layer in reversed(list(enumerate(trace.layers))):
        for step in sorted(range(len(trace)), key=layer.position, reverse=True):
            if not any(state_gradient(backward, index, s, step).any() for s in layer.cell.states):
                continue
            yield Title(in_layer(tr("Back through step {step}", step=step + 1), trace, index), 2)
            labels = [unit_label(unit, layer.cell.units) for unit in range(layer.cell.units)]
            for (unit, label), state in product(enumerate(labels), layer.cell.states):
                yield Working(label, _state_lines(backward, Place(state, index, step, unit)))
            for block, (unit, label) in product(_blocks(layer.cell), enumerate(labels)):
                yield Working(label, [_delta(backward, Place(block, index, step, unit))[1]])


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
    return [_sum_line(total.symbol, terms, total.value), update]


def _output_delta(backward: BackwardPass, step: int, row: int) -> tuple[Rule, Line]:
    trace, head = backward.trace, backward.trace.model.network.head
    target, logits = known_target(trace, step), trace.logits(slice(step, step + 1))[0]
    assert head and target
    output = r"\hat{y}_t", float(head.activate(logits)[row, 0])
    latex, working = _error(target, row, output)
    if head.activation not in ("softmax", "linear"):
        slope = _slope(ACTIVATIONS[head.activation], output, logits[row, 0])
        latex, working = rf"{latex} \odot {slope[0]}", f"{working} × {slope[1]}"
    delta = float(backward.d_logits[step, row, 0])
    return Rule(rf"\delta_y = {latex}"), Line(r"\delta_y", working, delta)


def _error(target: Target, row: int, answer: tuple[str, float]) -> Spelled:
    """The loss's gradient by one answer, or for a softmax by its logit."""
    is_class = target.label is not None
    right = float(row == target.value if is_class else target.value[row, 0])
    latex, working = f"({answer[0]} - y_t)", f"({written(answer[1])} − {factor(right)})"
    if is_class or target.half or (count := len(target.value)) == 2:
        return latex, working
    share = ("2", "2") if count == 1 else (rf"\frac{{2}}{{{count}}}", f"(2 / {count})")
    return rf"{share[0]} \, {latex}", f"{share[1]} × {working}"


def _slope(activation: Activation, result: tuple[str, float], total: float) -> Spelled:
    """From the activation's result where that is usual, or else from the sum that it was given."""
    symbol, value = result[0], factor(result[1])
    if activation.name == "sigmoid":
        latex = r"(1 - z_t) \odot z_t" if " " in symbol else rf"{symbol} \odot (1 - {symbol})"
        return latex, f"{value} × (1 − {value})"
    if activation.name == "tanh":
        return f"(1 - ({symbol})^2)", f"(1 − {value}²)"
    slope = float(activation.slope(np.array([total]))[0])
    return function_latex(activation.name) + r"'(\text{sum})", factor(slope)


def _state_lines(backward: BackwardPass, place: Place) -> list[Line]:
    """The ways to a state's gradient. A bare number among them gets its arithmetic."""
    lines, layer = state_gradient_lines(backward, place), backward.trace.layers[place.layer]
    ways = list(_ways_to_hidden(backward, place)) if place.quantity == "hidden_state" else []
    if place.quantity == "cell_state":
        squashed = float(np.tanh(state := layer["cell_state"][place.step, place.row]))
        spelled = f"tanh({written(state)})"
    else:
        later = min(max(place.step + (-1 if layer.cell.reverse else 1), 0), len(backward.trace) - 1)
        spelled = factor(squashed := layer["hidden_state"][later, place.row])
    for index, line in enumerate(lines[:-1]):
        line = line._replace(
            working=line.working.replace(f"× {factor(1 - squashed**2)} ×", f"× (1 − {spelled}²) ×")
        )
        for symbol, working, total in ways:
            if total and " × " not in line.working and math.isclose(total, line.value):
                line = line._replace(symbol=symbol, working=working)
        lines[index] = line
    return lines


def _ways_to_hidden(backward: BackwardPass, place: Place) -> Iterator[tuple[str, str, float]]:
    """Formula, working and value: from the loss; from all units a step on; and from the others."""
    trace, step, unit = backward.trace, place.step, place.row
    network, layer = trace.model.network, trace.layers[place.layer]

    def way(latex: str, terms: Sequence[Sequence[float]]) -> tuple[str, str, float]:
        total = sum(map(math.prod, terms))
        return latex, _sum_line("", [each for each in terms if all(each)], total).working, total

    if place.layer == network.top_layer and (target := known_target(trace, step)):
        if head := network.head:
            pairs = zip(head.weight[:, unit], backward.d_logits[step, :, 0], strict=True)
            yield way(r"W_y^T \delta_y", list(pairs))
        else:
            answer = "h_t", layer["hidden_state"][step, unit]
            yield *_error(target, unit, answer), backward.d_logits[step, unit, 0]
    if (later := layer.position(step) + 1) < len(trace) and layer.cell.has_hidden_weights:
        cell, next_step = layer.cell, step + (-1 if layer.cell.reverse else 1)
        deltas = backward.flow.layers[place.layer].preactivations[later].at(0)[:, 0]
        terms: list[tuple[float, ...]] = list(
            zip(cell.hidden_weights[:, unit], deltas, strict=True)
        )
        parts = {
            b: f"{weight_symbol(cell, b, 'recurrent')}^T {_symbol(cell, b)}" for b in cell.blocks
        }
        for term in cell.terms:
            if term.source == "recurrent" and term.gate:
                rows, gate = cell.rows(*term.blocks), layer.vector(term.gate, next_step)
                terms[rows] = [(*pair, r) for pair, r in zip(terms[rows], gate, strict=True)]
                parts[term.blocks[0]] = parts[term.blocks[0]].replace(" ", r" (r \odot ") + ")"
        then = for_direction("{t-1}", not cell.reverse)
        yield way(f"({' + '.join(parts.values())})_{then}", terms)
        yield way(
            rf"\sum_{{j \ne u}} W_{{ju}} \delta_{{j,{then}}}", terms[:unit] + terms[unit + 1 :]
        )


def _blocks(cell: DescribedCell) -> list[str]:
    """The last one first, since a δ may need that of a later block."""
    return [each.name for each in reversed(cell.quantities) if each.name in cell.blocks]


def _symbol(cell: DescribedCell, block: str) -> str:
    return r"\delta" + weight_symbol(cell, block, "bias").removeprefix("b")


def _delta(backward: BackwardPass, place: Place) -> tuple[Rule, Line]:
    """A block's δ: its entry in the cell's `deltas`, times the slope of its activation."""
    trace, (block, index, step, unit) = backward.trace, place
    cell, reading = trace.layers[index].cell, trace.layers[index].reading(step, unit)
    deltas = (
        backward.flow.layers[index].preactivations[trace.layers[index].position(step)].at(0)[:, 0]
    )

    def spelled(field: str) -> Spelled:
        kind, _, name = field.partition("_")
        match kind:
            case "d":  # the gradient by a state
                gradient = state_gradient(backward, index, name, step)[unit]
                return by(cell.quantity(name).symbol), factor(gradient)
            case "delta":
                return _symbol(cell, name), factor(deltas[cell.rows(name)][unit])
            case "slope":
                activation = cell.activation_of(name) if name in cell.blocks else cell.tanh
                total = reading.get(f"{name}_preactivation", reading[name])
                return _slope(activation, (cell.quantity(name).symbol, reading[name]), total)
            case "gated":  # the terms of a block that a gate scales
                gated = [p for p in products_at(trace, place._replace(quantity=name)) if p.gate]
                latex = " + ".join(
                    f"{p.symbol} {p.operand.symbol if p.operand else ''}" for p in gated
                )
                return f"({latex})", f"({' + '.join(factor(p.part(unit)) for p in gated)})"
            case "back":  # a block's δ, back through its recurrent weights
                pairs = zip(
                    cell.hidden_weights[cell.rows(name), unit], deltas[cell.rows(name)], strict=True
                )
                latex = f"({weight_symbol(cell, name, 'recurrent')}^T {_symbol(cell, name)})"
                return latex, f"({_sum_line('', list(pairs), 0).working})"
        vector = vector_at(trace, place, field)
        return vector.symbol, factor(vector.values[unit])

    is_linear = cell.activation_of(block).name == "linear"
    formula = cell.deltas[block] + f" × {{slope_{block}}}" * (not is_linear)
    latex = formula.replace("×", r"\odot").replace("−", "-").replace("tanh", r"\tanh")
    fields = {field: spelled(field) for field in re.findall(r"{(\w+)}", formula)}
    latex = latex.format_map({field: each[0] for field, each in fields.items()})
    working = formula.format_map({field: each[1] for field, each in fields.items()})
    symbol, delta = _symbol(cell, block), float(deltas[cell.rows(block)][unit])
    return Rule(f"{symbol} = {latex}"), Line(symbol, tidy(working), delta)


def _sum_line(symbol: str, products: Sequence[Sequence[float]], total: float) -> Line:
    return Line(symbol, sum_of_products(products, total)[0] if products else "", total)
