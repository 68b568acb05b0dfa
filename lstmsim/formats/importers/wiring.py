"""Files that hold only weights do not say how their parts connect.

Parts are joined only where names and shapes leave one way to do it, and each joint is listed
as an assumption. Whatever else would fit is offered, but not chosen.
"""

from collections.abc import Callable, Sequence
from itertools import chain, islice, product

from lstmsim.formats.importers.findings import Findings, check_parts, no_recurrent_layer
from lstmsim.formats.importers.head_wiring import build_head, fitting_orders, likely_order
from lstmsim.formats.importers.parts import (
    Hints,
    Levels,
    Part,
    Recurrent,
    in_order,
    joined,
    nearness,
    numbering,
)
from lstmsim.model.summary import NONE
from lstmsim.nn.operations import Operation
from lstmsim.nn.stack import Network

Run = list[Recurrent]
Stack = list[Recurrent | Part]
"""Recurrent modules from the bottom up, with any normalisations between them."""

_MOST_PLACINGS = 8
_MOST_OFFERS = 12


def wire(
    recurrent: Sequence[Recurrent], parts: Sequence[Part], hints: Hints, findings: Findings
) -> Network:
    if not recurrent:
        raise no_recurrent_layer([part.name for part in parts])
    check_parts(len(recurrent) + len(parts))
    stack = _choose_stack(recurrent, parts, hints, findings)
    levels, between = _build(stack, findings)
    run = [module for module in stack if isinstance(module, Recurrent)]
    parts = [part for part in parts if part not in stack]

    rivals = [module for module in recurrent if module not in run]
    near = [part for part in parts if nearness(part, run) >= nearness(part, rivals)]
    own = [part for part in near if nearness(part, run) > nearness(part, rivals)]
    orders = [] if hints.rules_out_head else fitting_orders(run, near)
    likely = () if hints.unknown_layers else likely_order(orders, run, near, own)
    embedding = _choose_embedding(run, parts, [p for p in near if p not in likely], own, findings)
    offers = {joined(order): order for order in orders if embedding not in order}
    first = [joined(likely)] if joined(likely) in offers else []
    order = offers.get(findings.assume("head", [*first, NONE, *offers][:_MOST_OFFERS]), ())

    unused = [part for part in parts if part is not embedding and part not in order]
    findings.left_out += [module.name for module in rivals]
    findings.left_out += [*(part.name for part in unused), *hints.unknown_layers]
    if rivals or any(run[0].outputs in part.sizes for part in unused):
        findings.note("zero-start", run[0].name)
    feeders = [each for each in rivals if each.outputs == run[0].inputs]
    if embedding is None and (feeders or any(run[0].inputs in part.sizes for part in unused)):
        findings.note("fed-from-left-out", run[0].name)
    if parts or len(run) > 1:
        findings.note("own-code")
    findings.embedding = embedding.name if embedding else ""
    table = findings.read(embedding.matrix) if embedding and embedding.matrix else None
    head = build_head(order, levels[-1], hints, findings) if order else None
    return Network(tuple(levels), table, head, between)


def _build(stack: Stack, findings: Findings) -> tuple[Levels, dict[int, tuple[Operation, ...]]]:
    levels: Levels = []
    between: dict[int, tuple[Operation, ...]] = {}
    for module in stack:
        if isinstance(module, Part):
            between[len(levels)] = (module.operation(findings),)
        else:
            built = module.build(findings)
            levels += built
            findings.layers += [module.name] * len(built)
    return levels, between


def _choose_stack(
    recurrent: Sequence[Recurrent], parts: Sequence[Part], hints: Hints, findings: Findings
) -> Stack:
    ordered = sorted(recurrent, key=lambda module: numbering(module.name))
    numbered = _runs(ordered, lambda run, module: _is_next(run, module, hints))
    # An encoder reads the user's input, while a decoder starts from the encoder's state.
    numbered.sort(key=lambda run: ("dec" in run[0].name.lower(), recurrent.index(run[0])))
    sure = [stack for run in numbered for stack in _sure_stacks(run, parts)]
    fitting = [
        stack
        for order in (ordered, recurrent)
        for run in _runs(order, lambda run, module: run[-1].outputs == module.inputs)
        for stack in _placings(run, parts)
    ]
    alone: list[Stack] = [[module] for module in ordered]
    stacks = {joined(stack): stack for stack in (*sure, *fitting, *alone)}
    return findings.choose_layers(stacks, lambda module, trial: _build([module], trial))


def _runs(modules: Sequence[Recurrent], follows: Callable[[Run, Recurrent], bool]) -> list[Run]:
    runs: list[Run] = []
    for module in modules:
        if runs and follows(runs[-1], module):
            runs[-1].append(module)
        else:
            runs.append([module])
    return runs


def _is_next(run: Run, module: Recurrent, hints: Hints) -> bool:
    below = run[-1]
    (series, number), (next_series, next_number) = numbering(below.name), numbering(module.name)
    could_be_beside = module.inputs == run[0].inputs
    stacked = not could_be_beside if hints.stacked is None else hints.stacked
    return (
        stacked
        and series == next_series
        and number < next_number
        and below.outputs == module.inputs
    )


def _sure_stacks(run: Run, parts: Sequence[Part]) -> list[Stack]:
    """The run, cut wherever it is unclear what stands between two of its modules."""
    stacks: list[Stack] = [[run[0]]]
    for index, module in enumerate(run[1:]):
        squares = in_order([part for part in parts if part.sizes == {module.inputs}])
        places = [i for i, each in enumerate(run) if each.outputs == module.inputs]
        made_elsewhere = run[0].inputs == module.inputs or any(
            part.matrix and part.outputs == module.inputs for part in parts
        )
        if not squares:
            stacks[-1].append(module)
        elif len(squares) == len(places) and all(p.norm for p in squares) and not made_elsewhere:
            stacks[-1] += [squares[places.index(index)], module]
        else:
            stacks.append([module])
    return stacks


def _placings(run: Run, parts: Sequence[Part]) -> list[Stack]:
    """The run alone, and with normalisations in the places that they fit."""
    norms = in_order([part for part in parts if part.norm])
    choices = ([None, *(norm for norm in norms if norm.inputs == each.inputs)] for each in run[1:])
    stacks: list[Stack] = []
    for chosen in islice(product(*choices), _MOST_PLACINGS**2):
        placed = [norm for norm in chosen if norm]
        if placed == [norm for norm in norms if norm in placed]:
            above = chain.from_iterable(zip(chosen, run[1:], strict=True))
            stacks.append([run[0], *(each for each in above if isinstance(each, Part | Recurrent))])
    return stacks[:_MOST_PLACINGS]


def _choose_embedding(
    run: Run, parts: Sequence[Part], near: Sequence[Part], own: Sequence[Part], findings: Findings
) -> Part | None:
    width = run[0].inputs
    tables = [part for part in parts if part.matrix and not part.bias and part.inputs == width]
    fitting = [part for part in tables if part.is_embedding is not False]
    named = [part for part in fitting if part in own and part.looks_like_embedding]
    # Any other part of this width may act between the embedding and the first layer,
    # except for the output layer of a model that is equally wide at both ends.
    between = [
        part
        for part in near
        if width in part.sizes
        and part not in named
        and not (part.inputs == run[-1].outputs and part.sizes != {width})
    ]
    first = [named[0].name] if len(named) == 1 and not between else []
    answer = findings.assume("embedding", [*first, NONE, *(part.name for part in fitting)])
    return next((part for part in fitting if part.name == answer), None)
