"""The embedding in front of an ONNX graph's recurrent nodes."""

import numpy as np
from onnx import NodeProto

from lstmsim.formats.importers.findings import Findings
from lstmsim.formats.importers.onnx_graph import Graph, attributes
from lstmsim.formats.importers.onnx_operations import module_name
from lstmsim.support.arrays import Array


def is_lookup(node: NodeProto, graph: Graph) -> bool:
    """Whether it takes rows of a stored matrix, by indices that are not stored."""
    if node.op_type != "Gather" or attributes(node).get("axis"):
        return False
    table, indices = (graph[name].numbers for name in node.input[:2])
    return table is not None and table.ndim == 2 and indices is None


def is_whole_input(graph: Graph, read: Array | None) -> bool:
    given = (graph[name].labels for name in graph.inputs)
    return any(_holds_all(read, labels) for labels in given)


def embedding(
    graph: Graph, read: Array | None, findings: Findings
) -> tuple[Array | None, list[NodeProto]]:
    """The table whose rows have the labels `read`, and its node."""
    for node in graph.nodes:
        rows = graph[node.output[0]].labels if is_lookup(node, graph) else None
        if rows is not None and read is not None and _holds_all(read, rows):
            features = (read - rows.flat[0]) % rows.shape[-1]
            if read.shape[-1] == rows.shape[-1] and (features == np.arange(rows.shape[-1])).all():
                findings.embedding = module_name(node)
                if not is_whole_input(graph, graph[node.input[1]].labels):
                    findings.note("fed-from-left-out", findings.embedding)
                return findings.read(graph.stored(node.input[0])), [node]
    return None, []


def _holds_all(found: Array | None, labels: Array | None) -> bool:
    if found is None or labels is None or found.size != labels.size:
        return False
    return np.array_equal(np.sort(found, axis=None), labels.ravel())
