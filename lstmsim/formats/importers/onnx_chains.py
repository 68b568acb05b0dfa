"""What an ONNX graph computes between and after its recurrent nodes.

A chain of operations is guessed from the nodes, and accepted only if it gives the same numbers
as those nodes do on made-up states.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from onnx import NodeProto

from lstmsim.formats.importers.chains import head_of
from lstmsim.formats.importers.findings import Findings
from lstmsim.formats.importers.onnx_graph import MOVES, Graph, attributes
from lstmsim.formats.importers.onnx_operations import operations_of
from lstmsim.model.summary import NONE
from lstmsim.nn import operations
from lstmsim.nn.cell import Layer
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates, Operation
from lstmsim.support.arrays import Array

_SOFTMAX = ("Softmax", "LogSoftmax")
_MOST_NODES = 400
_MOST_VALUES = 2**28
# Large states tell readings apart behind a ReLU, and small ones behind a saturated sigmoid.
_SIZES_TRIED = (1.0, 0.1)


class Chained(NamedTuple):
    operations: list[Operation]
    nodes: list[NodeProto]


def between(graph: Graph, states: Array, read: str, findings: Findings) -> Chained | None:
    """The operations from a level's labelled `states` to the (steps, batch, features) `read`."""
    nodes = _nodes_up_to(read, graph)
    chain = nodes and operations_of(_computing(nodes), states.shape[-1], graph, findings)
    if not chain or any(operation.over_time for operation in chain):
        return None
    for size in _SIZES_TRIED:
        ours = operations.forward(operations.numbered("", chain), _made_up(states, size).mT)
        if not _agree(ours.mT, _evaluate(nodes, read, size, graph)):
            return None
    return Chained(chain, nodes)


def head(
    graph: Graph, states: Array | None, top: Sequence[Layer], every_step: str, findings: Findings
) -> tuple[Head | None, list[NodeProto]]:
    """The head and its nodes, if one of the graph's outputs is a chain on the top `states`.

    `every_step` names the top node's output for all steps, as against that for its final states.
    """
    if states is None:
        return None, []
    found = {name: _heads(graph, states, top, name, Findings({})) for name in graph.outputs}
    output = findings.assume("head", [name for name in found if found[name]] or [NONE])
    if not found.get(output):
        return None, []
    heads, nodes = _heads(graph, states, top, output, findings), _nodes_up_to(output, graph)
    ways = list(heads)
    if len(ways) > 1:
        sources = (graph.origins(name) for node in nodes for name in node.input)
        ways = ways[::-1] if any(every_step in each for each in sources) else ways[:1]
    chosen, findings.head = heads[findings.assume("head-reads", ways)]
    steps, batch, _ = states.shape
    if steps > 1:
        size = math.prod(graph[output].shape or ())
        findings.answers_each_step = size == steps * batch * chosen.outputs
    return chosen, nodes


def _heads(
    graph: Graph, states: Array, top: Sequence[Layer], output: str, findings: Findings
) -> dict[str, tuple[Head, str]]:
    """Each reading of the states that gives this output. Only one step may leave several."""
    nodes = _nodes_up_to(output, graph)
    if not (computing := _computing(nodes)):
        return {}
    last = computing[-1]
    softmax = last.op_type in _SOFTMAX
    last_axes = -1, len(graph[last.input[0]].shape or ()) - 1
    # Before set 13, a softmax takes all axes from the given one on.
    if softmax and graph.opset < 13 and attributes(last).get("axis", 1) not in last_axes:
        return {}
    chain = operations_of(computing[: -1 if softmax else None], states.shape[-1], graph, findings)
    if not chain:
        return {}
    readings = {"each-step": chain}
    if top[-1].reverse and not any(operation.over_time for operation in chain):
        readings = {"final-states": [FinalStates.of(top), *chain]} | readings
    theirs = {size: _evaluate(nodes, output, size, graph) for size in _SIZES_TRIED}
    if last.op_type == "LogSoftmax":  # the same probabilities, as their logarithms
        theirs = {size: np.exp(values) for size, values in theirs.items()}
    return {
        name: found
        for name, reading in readings.items()
        if (found := head_of(reading, softmax))
        if all(_gives(found[0], _made_up(states, size), theirs[size]) for size in theirs)
    }


def _gives(head: Head, states: Array, theirs: Array) -> bool:
    """Whether they are its outputs at the last step, or at every step in any usual layout."""
    ours = head(states.mT).mT
    layouts = [ours[-1]]
    if not head.pools:
        layouts += [ours, ours.swapaxes(0, 1), ours.transpose(1, 2, 0)]
    return any(_agree(layout, theirs) for layout in layouts)


def _agree(ours: Array, theirs: Array) -> bool:
    return ours.size == theirs.size and np.allclose(ours.ravel(), theirs.ravel(), 1e-5, 1e-6)


def _made_up(labels: Array, size: float) -> Array:
    """Irregular values that depend on the labels alone, so that they agree wherever these do."""
    values: Array = size * np.sin(np.square(labels % 100_003 + 1.0))
    return values


def _nodes_up_to(name: str, graph: Graph) -> list[NodeProto]:
    """The nodes that make a value from labelled ones and constants. Empty if that cannot be."""
    found: set[str] = set()
    pending, values = [name], 0
    while pending:
        value = graph[name := pending.pop()]
        if not name or value.labels is not None or value.numbers is not None:
            continue
        if (node := graph.makers.get(name)) is None or value.shape is None:
            return []
        if node.name not in found:
            found.add(node.name)
            pending += node.input
            values += math.prod(value.shape)
        if len(found) > _MOST_NODES or values > _MOST_VALUES:
            return []
    return [node for node in graph.nodes if node.name in found]


def _computing(nodes: Sequence[NodeProto]) -> list[NodeProto]:
    return [node for node in nodes if node.op_type not in MOVES]


@np.errstate(all="ignore")
def _evaluate(nodes: Sequence[NodeProto], target: str, size: float, graph: Graph) -> Array:
    """The nodes' own result on made-up values, in double precision."""
    values: dict[str, Array] = {}

    def value(name: str) -> Array:
        labels, numbers = graph[name].labels, graph[name].numbers
        if labels is not None:
            return _made_up(labels, size)
        if numbers is None:
            return values[name]
        return numbers if numbers.dtype.kind in "iub" else numbers.astype(np.float64)

    for node in nodes:
        given = [value(name) for name in node.input if name]
        idle = node.op_type in ("Dropout", "Identity") or (
            node.op_type == "Cast" and graph.is_float(node.output[0])
        )
        values |= zip(node.output, given if idle else graph.evaluate(node, given), strict=False)
    return values[target]
