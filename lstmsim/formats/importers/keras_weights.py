"""Keras weights without their model: the layers are told by their shapes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lstmsim.cells import GRU, RNN, Layer
from lstmsim.cells.activations import ActivationName
from lstmsim.formats.importers.findings import Findings, Stored, cannot_run
from lstmsim.formats.importers.keras_layers import cell_of, is_cudnn, recurrent
from lstmsim.formats.importers.wiring import Levels, Part, Recurrent, wire
from lstmsim.network.network import Network


def read(layers: Mapping[str, list[Stored]], version: str, findings: Findings) -> Network:
    modules, parts = [], []
    for name, weights in layers.items():
        halves = weights[: len(weights) // 2], weights[len(weights) // 2 :]
        if cell_of(weights):
            modules.append(_module(name, [weights], version, findings))
        elif all(cell_of(half) for half in halves) and "backward" in halves[1][0].name:
            modules.append(_module(name, halves, version, findings))
        elif any("recurrent_kernel" in w.name or "/cell/" in w.name for w in weights):
            raise cannot_run(name, ", ".join(str(tensor.shape) for tensor in weights[:6]))
        elif weights:
            parts.append(_part(name, weights))
    return wire(modules, parts, findings)


def _module(
    name: str, directions: Sequence[list[Stored]], version: str, findings: Findings
) -> Recurrent:
    def build() -> Levels:
        level = [_layer(name, weights, version, findings) for weights in directions]
        if len(level) == 2 or findings.assume("direction", ("forward", "backward")) == "backward":
            level[-1] = replace(level[-1], reverse=True)
        return [tuple(level)]

    kernel, recurrent_kernel = directions[0][:2]
    return Recurrent(name, kernel.shape[0], recurrent_kernel.shape[0] * len(directions), build)


def _layer(name: str, weights: list[Stored], version: str, findings: Findings) -> Layer:
    layer = recurrent(name, weights, findings)
    if is_cudnn(weights):  # which has no settings
        return layer
    layer = replace(layer, activation=findings.assume("activation", ("tanh", "relu")))
    if not isinstance(layer, RNN):
        gates: list[ActivationName] = ["sigmoid", "hard_sigmoid", "hard_sigmoid_6"]
        if re.fullmatch(r"2\.[012]\.\d+", version):
            gates.insert(0, "hard_sigmoid")  # the default before Keras 2.3
        layer = replace(layer, gate_activation=findings.assume("gates", gates))
    if isinstance(layer, GRU) and len(weights) == 2:
        return replace(layer, reset_after=findings.assume("reset", ("after", "before")) == "after")
    return layer


def _part(name: str, weights: list[Stored]) -> Part:
    sizes = frozenset(size for tensor in weights for size in tensor.shape)
    first, *rest = weights
    if len(first.shape) != 2 or [bias.shape for bias in rest] not in ([], [first.shape[1:]]):
        return Part(name, sizes)
    if "embed" in first.name.lower() and not rest:
        return Part(name, sizes, first, is_embedding=True)
    if not rest and not any(word in first.name for word in ("kernel", "dense")):
        return Part(name, sizes)
    matrix = Stored(first.name, first.shape[::-1], lambda: np.transpose(first.load()))
    return Part(name, sizes, matrix, rest[0] if rest else None, is_embedding=False)
