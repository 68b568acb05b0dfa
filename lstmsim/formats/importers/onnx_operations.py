"""ONNX's nodes as the engine's operations.

This goes by the nodes' kinds and constants alone, and ignores their axes and what is moved
between them. `onnx_chains` then checks the result against the graph's own numbers.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from onnx import NodeProto

from lstmsim.formats.importers.findings import Findings
from lstmsim.formats.importers.onnx_graph import Graph, attributes
from lstmsim.nn.activations import FunctionName
from lstmsim.nn.operations import (
    Activate,
    Dense,
    LayerNorm,
    MaxOverTime,
    MeanOverTime,
    Operation,
    Rescale,
)
from lstmsim.support.arrays import Array

# What older operator sets spell out in several nodes.
_LAYER_NORM = ("ReduceMean", "Sub", "Pow", "ReduceMean", "Add", "Sqrt", "Div")
_SPELLED_OUT: dict[tuple[str, ...], FunctionName] = {
    ("Div", "Erf", "Add", "Mul", "Mul"): "gelu",
    ("Softplus", "Tanh", "Mul"): "mish",
    ("Sigmoid", "Mul"): "silu",
}
_PLAIN: dict[str, FunctionName] = {
    "Relu": "relu",
    "Tanh": "tanh",
    "Sigmoid": "sigmoid",
    "Selu": "selu",
    "Mish": "mish",
    "Swish": "silu",
    "Softplus": "softplus",
    "Softsign": "softsign",
}


def operations_of(
    nodes: Sequence[NodeProto], width: int, graph: Graph, findings: Findings
) -> list[Operation] | None:
    """What nodes that compute do to `width` features, or None if one of them is unknown."""
    chain: list[Operation] = []
    while nodes:
        count, operation = _next_operation(nodes, width, graph, findings)
        if operation is None:
            return None
        if isinstance(operation, Rescale) and chain and (merged := _merged(chain[-1], operation)):
            chain[-1] = merged
        else:
            chain.append(replace(operation, label=module_name(nodes[0])))
        nodes, width = nodes[count:], operation.width(width)
    return chain


def module_name(node: NodeProto) -> str:
    """`/head/head.0/Gemm` is a node of the module `head.0`."""
    return node.name.rpartition("/")[0].rpartition("/")[2] or node.name


def _next_operation(
    nodes: Sequence[NodeProto], width: int, graph: Graph, findings: Findings
) -> tuple[int, Operation | None]:
    """The operation that the first nodes make, and how many they are."""
    kinds = tuple(node.op_type for node in nodes[: len(_LAYER_NORM)])
    if kinds == _LAYER_NORM and (epsilon := graph[nodes[4].input[1]].numbers) is not None:
        return len(kinds), LayerNorm(np.ones(width), np.zeros(width), float(epsilon.flat[0]))
    for spelling, function in _SPELLED_OUT.items():
        start = nodes[: len(spelling)]
        joins = any(len(_variables(node, graph)) == 2 for node in start)
        if kinds[: len(spelling)] == spelling and joins:
            return len(spelling), Activate(function)
    if len(_variables(nodes[0], graph)) != 1:
        return 1, None
    return 1, _operation(nodes[0], width, graph, findings)


def _operation(node: NodeProto, width: int, graph: Graph, findings: Findings) -> Operation | None:
    settings, ones, zeros = attributes(node), np.ones(width), np.zeros(width)
    constants = [name for name in node.input if name and graph[name].numbers is not None]

    def vectors(size: int) -> list[Array] | None:
        """The constants that are not a product's matrix, if each has one value or `size`."""
        names = constants[node.op_type == "Gemm" :]
        sizes = (np.prod(graph[name].shape or ()) for name in names)
        if any(each not in (1, size) for each in sizes) or not all(map(graph.is_float, names)):
            return None
        return [np.resize(findings.read(graph.stored(name)), size) for name in names]

    match node.op_type:
        case "MatMul" | "Gemm" if node.input[1] in constants:
            if (matrix := findings.read(graph.stored(node.input[1]))).ndim != 2:
                return None
            weight = settings.get("alpha", 1) * (matrix if settings.get("transB") else matrix.T)
            biases = vectors(len(weight)) if node.op_type == "Gemm" else []
            if biases is None or weight.shape[1] != width:
                return None
            return Dense(weight, sum(biases, np.zeros_like(weight[:, 0])) * settings.get("beta", 1))
        case "Add" | "Sub" | "Mul" | "Div" if found := vectors(width):
            (value,) = found
            if node.op_type in ("Add", "Sub"):
                return Rescale(ones, value if node.op_type == "Add" else -value)
            return Rescale(value if node.op_type == "Mul" else 1 / value, zeros)
        case "BatchNormalization" if found := vectors(width):
            weight, bias, mean, variance = found
            epsilon = settings.get("epsilon", 1e-5)
            return Rescale(weight, bias).after_standardising(mean, variance, epsilon)
        case "LayerNormalization" if found := vectors(width):
            return LayerNorm(found[0], [*found, zeros][1], settings.get("epsilon", 1e-5))
        case "ReduceMean" | "GlobalAveragePool" | "AveragePool":
            return MeanOverTime()
        case "ReduceMax" | "GlobalMaxPool" | "MaxPool":
            return MaxOverTime()
        case "LeakyRelu":
            return Activate("leaky_relu", settings.get("alpha", 0.01))
        case "Elu":
            return Activate("elu", settings.get("alpha", 1.0))
        case "Gelu":
            return Activate("gelu_tanh" if settings.get("approximate") == b"tanh" else "gelu")
        case "HardSigmoid":
            return Activate(
                "hard_sigmoid" if settings.get("alpha", 0.2) > 0.18 else "hard_sigmoid_6"
            )
    return Activate(_PLAIN[node.op_type]) if node.op_type in _PLAIN else None


def _merged(last: Operation, then: Rescale) -> Operation | None:
    """A bias after a product, or a weight and a bias after a normalisation, are part of it."""
    if isinstance(last, LayerNorm | Rescale):
        bias = last.bias * then.weight + then.bias
        return replace(last, weight=last.weight * then.weight, bias=bias)
    if isinstance(last, Dense) and (then.weight == 1).all():
        return replace(last, bias=last.bias + then.bias)
    return None


def _variables(node: NodeProto, graph: Graph) -> list[str]:
    return [name for name in node.input if name and graph[name].numbers is None]
