"""A small run worked out in full, for a handout: the model, its steps and its loss."""

from collections.abc import Iterator

import numpy as np

from lstmsim.cells.glossary import function_latex
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.by_hand import MOST_SYMBOLS, MOST_UNITS
from lstmsim.model.losses import known_target, last_target_step
from lstmsim.model.readers.tokens import visible
from lstmsim.model.trace import Trace
from lstmsim.nn.operations import FinalStates
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim.support.notation import for_direction
from lstmsim.what_if.weights import NAMES, OUTPUT
from lstmsim.worked.forward import lines_at
from lstmsim.worked.handout import (
    Item,
    Matrices,
    Remark,
    Rule,
    Title,
    Working,
    in_layer,
    unit_label,
    weight_items,
)
from lstmsim.worked.lines import IN_FULL, Line, written
from lstmsim.worked.products import Place, formula_of, has_embedding, products_at
from lstmsim.worked.rounding import rounded
from lstmsim.worked.solution_backward import backward_items, loss_working, update_items

MOST_STEPS = 10
MOST_PRODUCTS = 1_600
"""Of weights × steps. That many fill about 30 pages."""


def check_small(trace: Trace) -> None:
    network = trace.model.network
    head, units = network.head, sum(layer.units for layer in network.layers)
    ends = network.layers[0].inputs, head.outputs if head else 0
    small = units <= MOST_UNITS and max(ends) <= MOST_SYMBOLS
    most_steps = (
        min(MOST_STEPS, MOST_PRODUCTS // network.parameter_count()) if small else MOST_STEPS
    )
    if not small or len(trace) > most_steps:
        raise InputError(
            tr(
                "This run is too large to write out (units: {units}, inputs: {inputs}, outputs: "
                "{outputs}, steps: {steps}). The most is {most_units} units, {most_ends} inputs "
                "or outputs, and {most_steps} steps. Try hello-rnn, or a new model by hand.",
                units=units, inputs=ends[0], outputs=ends[1], steps=len(trace),
                most_units=MOST_UNITS, most_ends=MOST_SYMBOLS, most_steps=most_steps,
            )
        )  # fmt: skip
    operations = (*head.before, *head.after) if head else ()
    has_more = any(network.between.values()) or has_embedding(trace) or trace.model.about.padding
    if has_more or not all(isinstance(each, FinalStates) for each in operations):
        raise InputError(
            tr("Only recurrent layers and one output layer can be written out. This has more.")
        )


def solution(trace: Trace, rate: float) -> list[Item]:
    """If any step has a target, the backward pass and one update at `rate` follow."""
    check_small(trace)
    before = IN_FULL.set(True)
    try:
        items = [*_task(trace, rate), *_model(trace), *_sequence(trace), *_forward(trace)]
        if last_target_step(trace) is not None:
            backward = BackwardPass(trace)
            items += [Title(tr("The loss"), 2), loss_working(backward)]
            items += [*backward_items(backward), *update_items(backward, rate)]
    finally:
        IN_FULL.reset(before)
    return list(rounded(items, trace.layers[0].cell))


def _task(trace: Trace, rate: float) -> Iterator[Item]:
    yield Title(tr("The task"), 1)
    yield Remark(
        tr(
            "From the formulas, weights, start state and inputs x below, compute every value of "
            "the forward pass."
        )
    )
    if last_target_step(trace) is not None:
        yield Remark(
            tr(
                "Then compute the loss L against the targets y, every δ from the last step back, "
                "and the gradient of L by every weight. Take one step of gradient descent at "
                "learning rate {rate:g}, and run the new weights forward to find their loss.",
                rate=rate,
            )
        )
    yield Remark(
        tr(
            "Round each result to 4 decimals, or to 4 significant digits if its size is below 0.1, "
            "and go on with the rounded number. A computer does not, so its last digits may differ."
        )
    )


def _model(trace: Trace) -> Iterator[Item]:
    yield Title(tr("The model"), 1)
    rules = (
        _rule(trace, Place(quantity.name, index, 0, 0))
        for index, layer in enumerate(trace.layers)
        for quantity in layer.cell.quantities
    )
    yield from dict.fromkeys(rules)
    if trace.model.network.head:
        yield _rule(trace, Place(OUTPUT, 0, 0, 0))
    yield from weight_items(trace, given=True)


def _rule(trace: Trace, place: Place) -> Rule:
    """A quantity's formula, with the names that its weights have on the sheet."""
    cell, head = trace.layers[place.layer].cell, trace.model.network.head
    name: str
    if place.quantity == OUTPUT and head:
        result, name = r"\hat{y}_t", head.activation
    elif place.quantity in cell.blocks:
        result = cell.quantity(place.quantity).symbol
        name = cell.activation_of(place.quantity).name
    else:
        return Rule(for_direction(formula_of(cell, place.quantity).latex, cell.reverse))
    terms = []
    for product in products_at(trace, place):
        term = product.symbol
        if operand := product.operand:
            term += r" \, " if product.weights.ndim == 2 else r" \odot "
            term += f"({operand.symbol})" if " " in operand.symbol else operand.symbol
        terms.append(rf"{product.gate.symbol} \odot {term}" if product.gate else term)
    total = " + ".join(terms)
    return Rule(
        f"{result} = " + (total if name == "linear" else f"{function_latex(name)}({total})")
    )


def _sequence(trace: Trace) -> Iterator[Item]:
    steps, layer = range(len(trace)), trace.layers[0]
    yield Matrices(
        tr("inputs"), [(f"x_{{{t + 1}}}", layer.vector("input", t)[:, None]) for t in steps]
    )
    labels, named = trace.model.labels, []
    for step in steps:
        if target := known_target(trace, step):
            values = np.eye(len(labels))[target.value, :, None] if labels else target.value
            named.append((f"y_{{{step + 1}}}", values))
    if named:
        yield Matrices(tr("targets"), named)
        if labels:
            yield Rule(r"L = \sum_t L_t, \quad L_t = -\ln(y_t \cdot \hat{y}_t)")
        else:
            answer = r"\hat{y}_t" if trace.model.network.head else "h_t"
            squares = rf"({answer} - y_t)^2"
            half = trace.model.about.half_loss
            total = rf"\frac{{1}}{{2}} \sum {squares}" if half else rf"\text{{mean}}({squares})"
            yield Rule(rf"L = \sum_t L_t, \quad L_t = {total}")


def _forward(trace: Trace) -> Iterator[Item]:
    yield Title(tr("The forward pass"), 1)
    steps, layers = range(len(trace)), range(len(trace.layers))
    if not trace.model.network.reads_ahead:
        for step in steps:
            yield _step_title(trace, step)
            for layer in layers:
                yield from _stages(trace, layer, step)
            yield from _answer(trace, step)
        return
    for layer in layers:
        for step in sorted(steps, key=trace.layers[layer].position):
            yield _step_title(trace, step)
            yield from _stages(trace, layer, step)
    for step in steps:
        if answer := list(_answer(trace, step)):
            yield from (_step_title(trace, step), *answer)


def _step_title(trace: Trace, step: int) -> Title:
    token = quoted(visible(trace.tokens[step]), 60)
    return Title(tr("Step {step}: {token}", step=step + 1, token=token), 2)


def _stages(trace: Trace, layer: int, step: int) -> Iterator[Item]:
    cell = trace.layers[layer].cell
    for quantity in cell.quantities:
        title = in_layer(tr(NAMES[quantity.name]), trace, layer)
        if cell.units > 1:
            yield Title(title, 3)
        for unit in range(cell.units):
            lines = lines_at(trace, Place(quantity.name, layer, step, unit))
            yield Working(unit_label(unit, cell.units) or title, _without_loss(lines))


def _answer(trace: Trace, step: int) -> Iterator[Item]:
    network = trace.model.network
    lines = lines_at(trace, Place("hidden_state", network.top_layer, step, 0))
    if trace.answers_at(step):
        yield Title(tr(NAMES[OUTPUT]), 3)
        names = list(map(visible, trace.model.output_names))
        rows = [lines_at(trace, Place(OUTPUT, 0, step, row)) for row in range(len(names))]
        lines, rows = rows[0], list(map(_without_loss, rows))
        if trace.model.labels:
            yield from _softmax(names, rows)
        else:
            yield from (
                Working(name * (len(names) > 1), row) for name, row in zip(names, rows, strict=True)
            )
    if known_target(trace, step):
        yield Working(tr("loss"), lines[-1:])


def _softmax(names: list[str], rows: list[list[Line]]) -> Iterator[Item]:
    """All the logits come first, since each probability needs the sum over them."""
    yield from (Working(name, row[:-1]) for name, row in zip(names, rows, strict=True))
    logits = [row[-2].value for row in rows]
    if abs(max(logits)) <= 100:
        total = float(np.exp(logits).sum())
        working = " + ".join(f"exp({written(logit)})" for logit in logits)
        yield Working("", [Line(r"\sum \exp(\text{logit})", working, total)])
    yield from (
        Working(name, [row[-1]._replace(note="")]) for name, row in zip(names, rows, strict=True)
    )


def _without_loss(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.symbol != "L_t"]
