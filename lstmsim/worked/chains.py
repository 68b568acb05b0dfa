"""The operations outside the recurrent layers, written out as arithmetic."""

from collections.abc import Sequence

import numpy as np

from lstmsim.inspection.outline import title
from lstmsim.model.trace import Trace
from lstmsim.nn.attention import Attention
from lstmsim.nn.operations import Activate, Dense, LayerNorm, MaxOverTime, MeanOverTime, Rescale
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.worked.lines import (
    Line,
    dot_line,
    enough_digits,
    factor,
    largest,
    sum_of_products,
    written,
)
from lstmsim.worked.products import Place, chain_operations, through_chain


def operation_lines(trace: Trace, place: Place) -> list[Line]:
    """How one of an operation's results was computed."""
    operation, row = chain_operations(trace.run.network)[place.quantity], place.row
    passage = through_chain(trace, place.quantity, place.step)
    x = passage.given.values
    result = Line(passage.result.symbol, "", float(passage.result.values[row]))
    match operation:
        case Dense(weight=weight, bias=bias):
            _, digits = sum_of_products([(weight[row] @ x,), (bias[row],)], result.value)
            product = dot_line(f"W {passage.given.symbol}", "input", weight[row], x, digits)
            return [product, _as_sum(result, (product.value,), (bias[row],))]
        case Rescale(weight=weight, bias=bias):
            return [_as_sum(result, (weight[row], x[row]), (bias[row],))]
        case LayerNorm():
            return _layer_norm_lines(operation, x, row, result)
        case Activate():
            digits = enough_digits(lambda v: operation.forward(v)[0], [x[row]], result.value)
            return [result._replace(working=f"{title(operation)}({written(x[row], digits)})")]
        case MeanOverTime():
            so_far, count = passage.history[:, row], len(passage.history)
            digits = enough_digits(lambda v: v[0] / count, [so_far.sum()], result.value)
            note = tr("the sum over {count:,} steps", count=count)
            return [
                result._replace(working=f"{written(so_far.sum(), digits)} / {count}", note=note)
            ]
        case Attention() if row >= len(x):
            return [weighted_sum(trace, place.step, row - len(x))._replace(symbol=result.symbol)]
        case Attention():
            return [result._replace(note=tr("the present state, unchanged"))]
        case MaxOverTime():
            step = int(passage.history[:, row].argmax()) - trace.first
            note = tr("the largest so far, from step {step}", step=step + 1)
            return [result._replace(note=note if 0 <= step < len(trace) else title(operation))]
    return [result._replace(note=title(operation))]


def weighted_sum(trace: Trace, step: int, unit: int) -> Line:
    """One unit of attention's context vector. The largest terms are written out."""
    assert trace.attention is not None
    weights, states = trace.attention[step, : step + 1], trace.run.top[: step + 1, unit, 0]
    shown, rest = largest(weights)
    terms: list[Sequence[float]] = [(weights[each], states[each]) for each in shown]
    terms += [(float(weights[rest] @ states[rest]),)] * bool(len(rest))
    steps, total = ", ".join(str(each + 1) for each in shown), float(weights @ states)
    note = tr("steps {steps}, then the others as one term", steps=steps) if len(rest) else ""
    working = sum_of_products(terms, total)[0]
    return Line(r"\sum_s a_{ts} h_s", working, total, role="hidden_state", note=note)


def _as_sum(result: Line, *products: tuple[float, ...]) -> Line:
    return result._replace(working=sum_of_products(products, result.value)[0])


def _layer_norm_lines(norm: LayerNorm, x: Array, row: int, result: Line) -> list[Line]:
    mean, deviation = float(x.mean()), float(np.sqrt(x.var() + norm.epsilon))
    values = [norm.weight[row], x[row], mean, deviation, norm.bias[row]]
    digits = enough_digits(lambda v: v[0] * (v[1] - v[2]) / v[3] + v[4], values, result.value)
    working = "{} × ({} − {}) / {} + {}".format(*(factor(value, digits) for value in values))
    return [
        Line(r"\mu", "", mean, digits, note=tr("the mean of all {count:,}", count=len(x))),
        Line("s", "", deviation, digits, note="√(" + tr("variance") + " + ε)"),
        result._replace(working=working),
    ]
