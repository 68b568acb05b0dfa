"""One LSTM, GRU or RNN node, rearranged as the engine holds it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import onnx

from lstmsim.cells import GRU, LSTM, RNN, DescribedCell
from lstmsim.cells.coupled import Coupled
from lstmsim.cells.peephole import Peephole
from lstmsim.formats.importers.findings import Findings, cannot_run, check_units, misshapen
from lstmsim.formats.importers.onnx_graph import Graph, attributes
from lstmsim.nn.activations import ActivationName
from lstmsim.support.arrays import Array

# Each operator's cell, where the engine's blocks are among its own, and its default activations.
OPERATORS: dict[str, tuple[type[DescribedCell], tuple[int, ...], list[bytes]]] = {
    "LSTM": (LSTM, (0, 2, 3, 1), [b"Sigmoid", b"Tanh", b"Tanh"]),
    "GRU": (GRU, (1, 0, 2), [b"Sigmoid", b"Tanh"]),
    "RNN": (RNN, (0,), [b"Tanh"]),
}
DIRECTIONS = {b"forward": (False,), b"reverse": (True,), b"bidirectional": (False, True)}
_INPUTS = ("X", "W", "R", "B", "sequence_lens", "initial_h", "initial_c", "P")
_PLAIN: dict[bytes, ActivationName] = {b"sigmoid": "sigmoid", b"tanh": "tanh", b"relu": "relu"}
_WITH_PARAMETERS: dict[tuple[bytes, float, float], ActivationName] = {
    (b"hardsigmoid", 0.2, 0.5): "hard_sigmoid",
    (b"hardsigmoid", 0.166667, 0.5): "hard_sigmoid_6",
    (b"affine", 1, 0): "linear",
}


def named_inputs(node: onnx.NodeProto) -> dict[str, str]:
    return {role: name for role, name in zip(_INPUTS, node.input, strict=False) if name}


def directions(node: onnx.NodeProto) -> tuple[bool, ...]:
    """Whether each of its directions reads backward."""
    return DIRECTIONS[attributes(node).get("direction", b"forward")]


def level(node: onnx.NodeProto, graph: Graph, findings: Findings) -> list[DescribedCell]:
    name, settings, inputs = node.name, attributes(node), named_inputs(node)
    cell, order, defaults = OPERATORS[node.op_type]
    if settings.get("clip"):
        raise cannot_run(name, "clip")

    def read(role: str) -> Array:
        if graph[inputs[role]].numbers is None:
            raise misshapen(name)
        return findings.read(graph.stored(inputs[role]))

    def reordered(array: Array) -> Array:
        return np.concatenate([np.split(array, len(order))[block] for block in order])

    input_weights, hidden_weights, ways = read("W"), read("R"), directions(node)
    units = hidden_weights.shape[-1]
    check_units(name, units)
    rows = len(order) * units
    bias = read("B") if "B" in inputs else np.zeros((len(ways), 2 * rows), input_weights.dtype)
    shapes = {input_weights.shape[:-1], hidden_weights.shape[:-1], np.split(bias, 2, -1)[0].shape}
    if shapes != {(len(ways), rows)}:
        raise misshapen(name)
    peepholes = read("P") if "P" in inputs else np.zeros((len(ways), 3 * units))
    if peepholes.shape != (len(ways), 3 * units):
        raise misshapen(name)

    activations = _activations(name, settings, defaults * len(ways))
    layers = []
    for way, reverse in enumerate(ways):
        weights = (input_weights[way], hidden_weights[way], *np.split(bias[way], 2))
        named = [next(activations) for _ in defaults]
        gate, *squashes = ["sigmoid", *named] if cell is RNN else named
        if "sigmoid" not in gate or len(set(squashes)) > 1:
            raise cannot_run(name, f"activations={named}")
        options: dict[str, Any] = {"activation": squashes[0], "gate_activation": gate}
        options |= zip(cell.tensors, map(reordered, weights), strict=True)
        if cell is GRU:
            options["reset_after"] = bool(settings.get("linear_before_reset"))
        kind = cell
        if peepholes.any():
            p_i, p_o, p_f = np.split(peepholes[way], 3)
            kind, options["peephole_weights"] = Peephole, np.concatenate((p_i, p_f, p_o))
        layer = kind(reverse=reverse, **options)
        layers.append(_coupled(layer) if cell is LSTM and settings.get("input_forget") else layer)
    return layers


def _coupled(layer: DescribedCell) -> DescribedCell:
    """With `input_forget`, the forget gate is 1 − σ(a) = σ(−a), where a is the input gate's."""
    fields = {name: getattr(layer, name) for name in layer.options()}
    for name in layer.tensors:
        write, _, others = np.split(getattr(layer, name), [layer.units, 2 * layer.units])
        blocks = (write, -write, others) if isinstance(layer, Peephole) else (-write, others)
        fields[name] = np.concatenate(blocks)
    return (Peephole if isinstance(layer, Peephole) else Coupled)(**fields)


def _activations(
    layer: str, settings: dict[str, Any], defaults: list[bytes]
) -> Iterator[ActivationName]:
    """Only the activations that have parameters take the next alpha and beta."""
    alphas, betas = (iter(settings.get(f"activation_{key}", ())) for key in ("alpha", "beta"))
    for name in settings.get("activations", defaults):
        if (kind := name.lower()) in _PLAIN:
            yield _PLAIN[kind]
            continue
        alpha, beta = round(next(alphas, 0.2), 6), round(next(betas, 0.5), 6)
        if (kind, alpha, beta) not in _WITH_PARAMETERS:
            raise cannot_run(layer, f"activations={name.decode()}")
        yield _WITH_PARAMETERS[kind, alpha, beta]
