"""The embedding in front of an ONNX graph's recurrent nodes, and the output layer after them."""

from dataclasses import replace
from typing import Literal

import numpy as np
from onnx import NodeProto

from lstmsim.cells import Layer
from lstmsim.cells.activations import ActivationName
from lstmsim.formats.importers.findings import Findings
from lstmsim.formats.importers.onnx_graph import MOVES, Graph, attributes
from lstmsim.network.head import Head
from lstmsim.network.operations import FinalStates
from lstmsim.support.arrays import Array

_ACTIVATIONS: dict[str, ActivationName | Literal["softmax"]] = {
    "Softmax": "softmax",
    "LogSoftmax": "softmax",  # the same probabilities, as their logarithms
    "Sigmoid": "sigmoid",
    "Tanh": "tanh",
    "Relu": "relu",
}


def label_output(node: NodeProto, graph: Graph) -> None:
    """Label what a node yields, if it could be a part of either end."""
    if _is_lookup(node, graph):
        graph.label(node.output[0])
    elif node.op_type in ("MatMul", "Gemm", "Add", *_ACTIVATIONS):
        graph.label_last_axis(node.output[0])


def is_whole_input(graph: Graph, read: Array | None) -> bool:
    given = (graph[name].labels for name in graph.inputs)
    return any(_holds_all(read, labels) for labels in given)


def embedding(
    graph: Graph, read: Array | None, findings: Findings
) -> tuple[Array | None, list[NodeProto]]:
    """The table whose rows have the labels `read`, and its node."""
    for node in graph.nodes:
        rows = graph[node.output[0]].labels if _is_lookup(node, graph) else None
        if rows is not None and read is not None and _holds_all(read, rows):
            features = (read - rows.flat[0]) % rows.shape[-1]
            if read.shape[-1] == rows.shape[-1] and (features == np.arange(rows.shape[-1])).all():
                findings.embedding = node.name
                return findings.read(graph.stored(node.input[0])), [node]
    return None, []


def head(
    graph: Graph, states: Array | None, top: tuple[Layer, ...], findings: Findings
) -> tuple[Head | None, list[NodeProto]]:
    """The output layer and its nodes, if one linear layer is all that follows `states`."""
    if states is None:
        return None, []
    backward = np.repeat([layer.reverse for layer in top], top[0].units)
    final = np.where(backward, states[0], states[-1])
    readers = [
        (node, reads_final)
        for node in graph.nodes
        if node.op_type in ("MatMul", "Gemm") and not attributes(node).get("transA")
        if _is_matrix(node.input[1], graph)
        for reads_final, rows in ((False, states), (True, final[None]))
        if _are_rows_of(graph[node.input[0]].labels, rows)
    ]
    if len({node.name for node, _ in readers}) != 1:
        return None, []
    product, reads_final = readers[0]
    nodes = _to_output(product, graph)
    if nodes is None or (found := _linear_layer(nodes, graph, findings)) is None:
        return None, []
    findings.head = product.name
    return replace(found, before=(FinalStates.of(top),) * reads_final), nodes


def _is_matrix(name: str, graph: Graph) -> bool:
    numbers = graph[name].numbers
    return numbers is not None and numbers.ndim == 2


def _is_lookup(node: NodeProto, graph: Graph) -> bool:
    by_rows = node.op_type == "Gather" and not attributes(node).get("axis")
    return by_rows and _is_matrix(node.input[0], graph) and graph[node.input[1]].numbers is None


def _holds_all(found: Array | None, labels: Array | None) -> bool:
    if found is None or labels is None or found.size != labels.size:
        return False
    return np.array_equal(np.sort(found, axis=None), labels.ravel())


def _are_rows_of(found: Array | None, steps: Array) -> bool:
    """Whether `found` is every step of `steps`, or its last, with the features in order."""
    width = steps.shape[-1]
    if found is None or found.shape[-1:] != (width,):
        return False
    rows = found.reshape(-1, width)
    rows = rows[np.argsort(rows[:, 0])]
    return any(np.array_equal(rows, some.reshape(-1, width)) for some in (steps, steps[-1]))


def _to_output(node: NodeProto, graph: Graph) -> list[NodeProto] | None:
    """The nodes that compute on the one way from `node` to an output, if features stay in order."""
    nodes, name = [node], node.output[0]
    while name not in graph.outputs:
        readers = [reader for reader in graph.readers[name] if reader.op_type != "Shape"]
        if len(readers) != 1:
            return None
        if readers[0].op_type not in MOVES:
            if not _arrives_whole(nodes[-1], name, graph):
                return None
            nodes.append(readers[0])
        name = readers[0].output[0]
    return nodes if _arrives_whole(nodes[-1], name, graph) else None


def _arrives_whole(node: NodeProto, name: str, graph: Graph) -> bool:
    """Whether the value `name` has all of a node's features, in order, on its last axis."""
    made, arrived = graph[node.output[0]].labels, graph[name].labels
    if made is None or arrived is None:
        return False
    return made.shape[-1] == 1 or np.array_equal(_row(made), _row(arrived))


def _row(labels: Array) -> Array:
    return np.asarray(labels[(0,) * (labels.ndim - 1)])


def _linear_layer(nodes: list[NodeProto], graph: Graph, findings: Findings) -> Head | None:
    """The head that a product, a bias and an activation make. Anything more is no head."""
    product, *rest = nodes
    settings = attributes(product)
    biases = [(name, settings.get("beta", 1)) for name in product.input[2:] if name]
    if rest and rest[0].op_type == "Add":
        added = rest.pop(0).input
        biases.append((added[graph[added[0]].numbers is None], 1))
    activation = _ACTIVATIONS.get(rest[0].op_type) if rest else "linear"
    if activation is None or len(rest) > 1:
        return None
    if activation == "softmax":
        axis = attributes(rest[0]).get("axis", -1 if graph.opset >= 13 else 1)
        if axis not in (-1, len(graph[rest[0].input[0]].shape or ()) - 1):
            return None
    matrix = findings.read(graph.stored(product.input[1]))
    weight = settings.get("alpha", 1) * (matrix if settings.get("transB") else matrix.T)
    bias = np.zeros_like(weight[:, 0])
    for name, factor in biases:
        numbers = graph[name].numbers
        if numbers is None or numbers.size != len(bias) or _row(numbers).size != len(bias):
            return None
        bias += factor * findings.read(graph.stored(name)).ravel()
    return Head(weight, bias, activation)
