"""Files that hold only weights do not say how their parts connect.

Parts are joined only where names and shapes leave one way to do it, and each joint is listed
as an assumption. Whatever else would fit is offered, but not chosen.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import starmap, takewhile
from operator import eq

import numpy as np

from lstmsim.cells import Layer
from lstmsim.formats.importers.findings import Findings, Stored, check_parts, no_recurrent_layer
from lstmsim.model.summary import NONE, Topic
from lstmsim.network.head import Head
from lstmsim.network.network import Network
from lstmsim.network.operations import FinalStates
from lstmsim.support import limits

Levels = list[tuple[Layer, ...]]

_EMBEDDING_NAME = re.compile(r"emb|wte|lookup|lut|token|^(.*\.)?encoder$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Recurrent:
    name: str
    inputs: int
    outputs: int
    build: Callable[[], Levels]


@dataclass(frozen=True, eq=False)
class Part:
    """Any other module."""

    name: str
    sizes: frozenset[int]
    """The length of every axis of its tensors."""
    matrix: Stored | None = None
    """As PyTorch holds it, if the module could be an embedding or a linear layer."""
    bias: Stored | None = None
    is_embedding: bool | None = None
    """None where the file does not tell a linear layer without a bias from an embedding."""


def wire(recurrent: Sequence[Recurrent], parts: Sequence[Part], findings: Findings) -> Network:
    if not recurrent:
        raise no_recurrent_layer([part.name for part in parts])
    check_parts(len(recurrent) + len(parts))
    stack = _choose_stack(recurrent, parts, findings)
    limits.check_size(1, len(stack))
    levels: Levels = []
    for module in stack:
        built = module.build()
        levels += built
        findings.layers += [module.name] * len(built)

    rivals = [module for module in recurrent if module not in stack]
    near = [part for part in parts if _nearness(part, stack) >= _nearness(part, rivals)]
    own = [part for part in near if _nearness(part, stack) > _nearness(part, rivals)]
    embedding = _choose_embedding(stack, parts, near, own, findings)
    parts, near = ([part for part in some if part is not embedding] for some in (parts, near))
    head = _choose_head(stack, parts, near, own, findings)

    findings.left_out += [module.name for module in rivals]
    findings.left_out += [part.name for part in parts if part is not head]
    if findings.left_out:
        findings.note("zero-start", stack[0].name)
        if embedding is None:
            findings.note("fed-from-left-out", stack[0].name)
    if parts or embedding or len(stack) > 1:
        findings.note("own-code")
    findings.embedding, findings.head = (part.name if part else "" for part in (embedding, head))
    table = findings.read(embedding.matrix) if embedding and embedding.matrix else None
    return Network(tuple(levels), table, _head(head, levels[-1], findings) if head else None)


def _choose_stack(
    recurrent: Sequence[Recurrent], parts: Sequence[Part], findings: Findings
) -> list[Recurrent]:
    ordered = sorted(recurrent, key=lambda module: _numbering(module.name))
    sure = _runs(ordered, lambda run, module: _surely_follows(run, module, parts))
    fitting = [
        run
        for order in (ordered, recurrent)
        for run in _runs(order, lambda run, module: run[-1].outputs == module.inputs)
    ]
    # An encoder reads the user's input, while a decoder starts from the encoder's state.
    sure.sort(key=lambda run: ("dec" in run[0].name.lower(), recurrent.index(run[0])))
    alone = [[module] for module in ordered]
    stacks = {"+".join(module.name for module in run): run for run in (*sure, *fitting, *alone)}
    return stacks[findings.assume("layers", list(stacks))]


def _runs(
    modules: Sequence[Recurrent], follows: Callable[[list[Recurrent], Recurrent], bool]
) -> list[list[Recurrent]]:
    runs: list[list[Recurrent]] = []
    for module in modules:
        if runs and follows(runs[-1], module):
            runs[-1].append(module)
        else:
            runs.append([module])
    return runs


def _numbering(name: str) -> tuple[str, int]:
    """`lstm`, `lstm2` and `gru_3` as the first, second and third of one series."""
    number = re.findall(r"\d{1,9}", name)
    return re.sub(r"lstm|gru|(simple_)?rnn|[\d_]", "", name.lower()), int((number or [-1])[-1])


def _surely_follows(run: list[Recurrent], module: Recurrent, parts: Sequence[Part]) -> bool:
    below = run[-1]
    (series, number), (next_series, next_number) = _numbering(below.name), _numbering(module.name)
    could_be_beside = module.inputs == run[0].inputs
    # A normalisation, or a square matrix, could stand between them.
    could_be_parted = any(part.sizes == {module.inputs} for part in parts)
    numbered = series == next_series and number < next_number
    return numbered and below.outputs == module.inputs and not (could_be_beside or could_be_parted)


def _nearness(part: Part, modules: Sequence[Recurrent]) -> int:
    """How many steps of its path, such as `decoder.out`, it shares with one of the modules."""
    paths = (zip(part.name.split("."), module.name.split("."), strict=False) for module in modules)
    return max((len(list(takewhile(bool, starmap(eq, path)))) for path in paths), default=-1)


def _choose_embedding(
    stack: list[Recurrent],
    parts: Sequence[Part],
    near: Sequence[Part],
    own: Sequence[Part],
    findings: Findings,
) -> Part | None:
    width = stack[0].inputs
    fitting = [p for p in parts if _takes(p, width) and not p.bias and p.is_embedding is not False]
    named = [part for part in fitting if part in own and _looks_like_embedding(part)]
    # Any other part of this width may act between the embedding and the first layer,
    # except for the output layer of a model that is equally wide at both ends.
    between = [
        part
        for part in near
        if width in part.sizes
        and part not in named
        and not (_takes(part, stack[-1].outputs) and part.sizes != {width})
    ]
    return _choose("embedding", fitting, named if not between else [], findings)


def _choose_head(
    stack: list[Recurrent],
    parts: Sequence[Part],
    near: Sequence[Part],
    own: Sequence[Part],
    findings: Findings,
) -> Part | None:
    width = stack[-1].outputs
    fitting = [part for part in parts if _takes(part, width) and not _looks_like_embedding(part)]
    likely = [
        head
        for head in fitting
        if head in own and not any(other.sizes & head.sizes for other in near if other is not head)
    ]
    return _choose("head", fitting, likely, findings)


def _choose(
    topic: Topic, fitting: list[Part], likely: list[Part], findings: Findings
) -> Part | None:
    first = [likely[0].name] if len(likely) == 1 else []
    answer = findings.assume(topic, [*first, NONE, *(part.name for part in fitting)])
    return next((part for part in fitting if part.name == answer), None)


def _takes(part: Part, width: int) -> bool:
    return part.matrix is not None and part.matrix.shape[1] == width


def _looks_like_embedding(part: Part) -> bool:
    if part.is_embedding is None:
        return not part.bias and bool(_EMBEDDING_NAME.search(part.name))
    return part.is_embedding


def _head(part: Part, top: tuple[Layer, ...], findings: Findings) -> Head:
    assert part.matrix
    weight = findings.read(part.matrix)
    bias = findings.read(part.bias) if part.bias else np.zeros(len(weight), weight.dtype)
    ways = ("each-step", "final-states")[: 1 + top[-1].reverse]
    judges_a_text = findings.embedding and len(weight) == 1  # such as its sentiment
    reads = findings.assume("head-reads", ways[::-1] if judges_a_text else ways)
    return Head(weight, bias, before=(FinalStates.of(top),) * (reads == "final-states"))
