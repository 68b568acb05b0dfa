"""The numbers of the Network picture and its matrices, as rows for a spreadsheet."""

import re
from collections.abc import Iterator, Sequence

from lstmsim.model.trace import Trace
from lstmsim.worked.backward import state_gradient
from lstmsim.worked.equation import Grid
from lstmsim.worked.unrolled import Unrolled, answer_at

Rows = Iterator[Sequence[str | float]]


def unrolled_table(picture: Unrolled) -> Rows:
    """A row for every step: the states, the outputs and the loss. Backward, their gradients."""
    trace, backward = picture.trace, picture.backward
    states = [(k, name) for k, layer in enumerate(trace.layers) for name in layer.cell.states]
    outputs = trace.model.output_names if trace.run.network.head else ()
    as_logits = bool(backward or picture.settings.logits)
    names = [column for state in states for column in _unit_names(trace, *state)]
    names += [f"{'logit' if as_logits else 'output'}_{name}" for name in outputs]
    yield ["step", "token", *("d_" * bool(backward) + name for name in names), "loss"]
    for step, token in enumerate(trace.tokens):
        row: list[str | float] = [step + 1, token]
        for layer, name in states:
            if backward:
                row += state_gradient(backward, layer, name, step).tolist()
            else:
                row += trace.layers[layer].vector(name, step).tolist()
        if not (answer := answer_at(trace, step, backward)):
            yield [*row, *[""] * (len(outputs) + 1)]
            continue
        if outputs and backward:
            row += backward.d_logits[trace.answer_step(step), :, 0].tolist()
        elif outputs:
            row += (answer.logits if as_logits else answer.outputs).tolist()
        yield [*row, "" if answer.loss is None else answer.loss]


def _unit_names(trace: Trace, layer: int, state: str) -> list[str]:
    prefix = f"layer_{layer + 1}_" * (len(trace.layers) > 1)
    return [f"{prefix}{state}_{unit + 1}" for unit in range(trace.layers[layer].cell.units)]


def grids_table(grids: Sequence[Grid]) -> Rows:
    """The matrices and vectors one below the other, without those that are still to be found."""
    shown = [grid for grid in grids if not grid.hidden]
    width = max(grid.values.shape[1] for grid in shown)
    yield ["name", "row", *(f"column_{k + 1}" for k in range(width))]
    for grid in shown:
        name = f"{grid.title} {_without_latex(grid.symbol)}".strip()
        for index, values in enumerate(grid.values.tolist(), 1):
            yield [name, index, *values, *[""] * (width - len(values))]


def _without_latex(symbol: str) -> str:
    symbol = symbol.replace(r"\partial ", "∂").replace(r"\odot", "⊙")
    symbol = re.sub(r"\\(tilde|hat)\{(\w)\}", r"\2_\1", symbol)
    return re.sub(r"\\text|[{}]", "", symbol)
