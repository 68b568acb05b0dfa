"""Keras weights without their model: the layers are told by their shapes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lstmsim.cells import GRU, RNN
from lstmsim.formats.importers.findings import Findings, Stored, cannot_run
from lstmsim.formats.importers.keras_layers import cell_of, is_cudnn, recurrent
from lstmsim.formats.importers.parts import USUAL_ACTIVATIONS, Hints, Levels, Part, Recurrent
from lstmsim.formats.importers.wiring import wire
from lstmsim.nn.activations import ActivationName
from lstmsim.nn.cell import Layer
from lstmsim.nn.operations import Activate
from lstmsim.nn.stack import Network

_POOLING = {"global_average_pooling1d": "mean", "global_max_pooling1d": "max"}
_ACTIVATIONS = {"re_lu": "relu", "leaky_re_lu": "leaky_relu", "elu": "elu"}
_HARMLESS = re.compile(
    r"input(_layer)?|\w+_input|\w*dropout(1d)?|gaussian_noise|identity|activity_reg\w+|flatten"
    r"|activation|softmax|masking|text_vectorization|sequential|functional"
)
# After these the head reads something else than the states, whichever way they are connected.
_RESHAPING = re.compile(r"repeat_vector|\w*attention")
_EPSILON = 1e-3


def read(
    layers: Mapping[str, list[Stored]], version: str, findings: Findings, in_order: bool = False
) -> Network:
    """`layers` includes those without weights. Only the older layout keeps them `in_order`."""
    modules, parts = [], []
    for name, weights in layers.items():
        halves = weights[: len(weights) // 2], weights[len(weights) // 2 :]
        if cell_of(weights):
            modules.append(_module(name, [weights], version))
        elif all(cell_of(half) for half in halves) and "backward" in halves[1][0].name:
            modules.append(_module(name, halves, version))
        elif any("recurrent_kernel" in w.name or "/cell/" in w.name for w in weights):
            raise cannot_run(name, ", ".join(str(tensor.shape) for tensor in weights[:6]))
        elif weights:
            parts.append(_part(name, weights))
    names, kinds = list(layers), [_kind(name) for name in layers]
    unknown = [name for name in names if not layers[name] and not _is_known(_kind(name), kinds)]
    inside = unknown = unknown + ([] if in_order else _second_uses(names))
    if in_order and modules:
        first, last = (names.index(modules[end].name) for end in (0, -1))
        unknown = [name for name in unknown if name in names[first:]]
        inside = [name for name in unknown if name in names[:last]]
    network = wire(modules, parts, _hints(kinds, tuple(unknown), bool(inside)), findings)
    if "masking" in kinds and network.embedding is None:
        findings.padding = 0
    findings.likely_text_outputs = ["next-token", "classes", "probabilities"]
    return network


def _kind(name: str) -> str:
    """A layer's class, as far as its name tells."""
    return re.sub(r"_\d+$", "", name.rpartition("/")[2])


def _is_known(kind: str, kinds: Sequence[str]) -> bool:
    if kind in _POOLING:
        return sum(other in _POOLING for other in kinds) == 1
    return kind in _ACTIVATIONS or bool(_HARMLESS.fullmatch(kind))


def _second_uses(names: Sequence[str]) -> list[str]:
    """A Sequential that uses a layer twice leaves a gap in the numbers: `dense`, `dense_2`."""
    numbered = filter(None, (re.fullmatch(r"(.+)_(\d{1,9})", name) for name in names))
    before = (f"{each[1]}_{int(each[2]) - 1}" for each in numbered if int(each[2]) > 1)
    return [name for name in before if name not in names]


def _hints(kinds: Sequence[str], unknown: tuple[str, ...], may_part_the_stack: bool) -> Hints:
    pooling = [_POOLING[kind] for kind in kinds if kind in _POOLING]
    # Without `return_sequences`, which is the usual, Bidirectional gives its final states.
    reads = ["final-states", "each-step"][:: -1 if "time_distributed" in kinds else 1]
    named = [_ACTIVATIONS[kind] for kind in kinds if kind in _ACTIVATIONS]
    activations = {name: USUAL_ACTIVATIONS[name] for name in (*named, *USUAL_ACTIVATIONS)}
    activations["leaky_relu"] = Activate("leaky_relu", 0.3)
    stand_alone = bool(named) or "activation" in kinds
    return Hints(
        reads=tuple(pooling or reads) + ("mean", "max") * bool(unknown),
        activations=activations,
        activations_in_front=("none", *named, "relu", "tanh") if stand_alone else ("none",),
        norm_orders=("activation-first", "norm-first")[:: -1 if stand_alone else 1],
        softmax="softmax" in kinds,
        stacked=not may_part_the_stack,
        unknown_layers=unknown,
        rules_out_head=any(_RESHAPING.fullmatch(kind) for kind in kinds),
    )


def _module(name: str, directions: Sequence[list[Stored]], version: str) -> Recurrent:
    def build(findings: Findings) -> Levels:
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
    count = {"layer_normalization": 2, "batch_normalization": 4}.get(_kind(name))
    if "moving_variance" in weights[-1].name:
        count = 4
    if [tensor.shape for tensor in weights] == [first.shape[:1]] * (count or 0):
        return Part(name, sizes, norm=tuple(weights), epsilon=_EPSILON)
    if len(first.shape) != 2 or [bias.shape for bias in rest] not in ([], [first.shape[1:]]):
        return Part(name, sizes)
    if "embed" in first.name.lower() and not rest:
        return Part(name, sizes, first, is_embedding=True)
    if not rest and not any(word in first.name for word in ("kernel", "dense")):
        return Part(name, sizes)
    matrix = Stored(first.name, first.shape[::-1], lambda: np.transpose(first.load()))
    return Part(name, sizes, matrix, rest[0] if rest else None, is_embedding=False)
