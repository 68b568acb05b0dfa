"""The layers of a Keras graph that stand before, between and after its recurrent ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lstmsim.formats.importers.chains import OVER_TIME, head_of
from lstmsim.formats.importers.findings import Findings, Stored
from lstmsim.formats.importers.keras_layers import Address
from lstmsim.formats.importers.keras_nodes import Node
from lstmsim.formats.importers.keras_operations import ends_in_softmax, of_layer
from lstmsim.model.summary import NONE
from lstmsim.nn.cell import Layer
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates, Operation

_KEEP_THE_WIDTH = {
    *("Activation", "ReLU", "LeakyReLU", "ELU"),
    *("BatchNormalization", "LayerNormalization", "Normalization", "Rescaling"),
}
_POOLING = {
    **dict.fromkeys(("GlobalAveragePooling1D", "Mean", "math.reduce_mean"), "mean"),
    **dict.fromkeys(("GlobalMaxPooling1D", "Max", "Amax", "math.reduce_max"), "max"),
}
_ALL = (None, None, None)


def ahead_of(node: Node) -> list[Node]:
    """The layers just before it that treat each step alone and keep its width, first to last."""
    found = []
    while (source := node.source) and source.kind in _KEEP_THE_WIDTH and len(source.inputs) == 1:
        if ends_in_softmax(source):
            break
        found.append(node := source)
    return found[::-1]


@dataclass(frozen=True)
class ChainReader:
    weights_of: Callable[[Address], list[Stored]]
    version: str

    def between(
        self, nodes: Sequence[Node], width: int, findings: Findings
    ) -> list[Operation] | None:
        """The operations of nodes from `ahead_of`, or None if one of them is beyond the engine."""
        chain = []
        for node in nodes:
            if (found := self._operations(node, 3, width, findings)) is None:
                return None
            chain += found
        return chain

    def head(
        self, top: Node, level: Sequence[Layer], outputs: Sequence[Node], findings: Findings
    ) -> tuple[Head | None, list[Node]]:
        """The head and its nodes, if one of the model's outputs is a chain on the top layer."""
        paths = {output.name: path for output in outputs if (path := _path(top, output))}
        paths = {name: p for name, p in paths.items() if self._head(top, level, p, Findings({}))}
        # A Lambda's code is never run, so what it does is for the user to say.
        sure = [name for name in paths if all(node.kind != "Lambda" for node in paths[name])]
        answer = findings.assume("head", [*(sure or [NONE]), *paths])
        if not (found := answer in paths and self._head(top, level, paths[answer], findings)):
            return None, []
        head, findings.head = found
        return head, paths[answer]

    def _head(
        self, top: Node, level: Sequence[Layer], path: list[Node], findings: Findings
    ) -> tuple[Head, str] | None:
        has_steps = bool(top.settings.get("return_sequences"))
        rank, width = 2 + has_steps, sum(layer.units for layer in level)
        chain: list[Operation] = []
        if level[-1].reverse and not has_steps:
            chain.append(FinalStates.of(level))
        for node in path:
            if ends_in_softmax(node) and node is not path[-1]:
                return None
            found = self._operations(node, rank, width, findings)
            if found is None and has_steps and (way := _over_time(node, findings)):
                has_steps, rank = False, 2 + way[1]
                found = [replace(each, label=node.name) for each in OVER_TIME[way[0]]]
            elif node.kind == "Flatten" and not has_steps:
                found, rank = [], 2
            if found is None:
                return None
            for operation in found:
                chain.append(operation)
                width = operation.width(width)
        return head_of(chain, ends_in_softmax(path[-1]))

    def _operations(
        self, node: Node, rank: int, width: int, findings: Findings
    ) -> list[Operation] | None:
        weights = self.weights_of(node.address)
        found = of_layer(node, weights, rank, width, self.version, findings)
        return found and [replace(operation, label=node.name) for operation in found]


def _path(top: Node, output: Node) -> list[Node]:
    """The nodes after `top` up to the output, if each reads nothing but the one before."""
    path, node = [], output
    while node is not top:
        if len(node.inputs) != 1 or node.source is None:
            return []
        path.append(node)
        node = node.source
    return path[::-1] if top.passes_on_its_states else []


def _over_time(node: Node, findings: Findings) -> tuple[str, bool] | None:
    """How a node turns all steps into one, and whether it keeps an axis for that one."""
    settings = node.config | dict(_keywords(node.call))
    kind = str(settings["function"]) if node.kind == "TFOpLambda" else node.kind
    if kind == "Lambda":
        return findings.assume("head-reads", list(OVER_TIME)), False
    if kind in _POOLING:
        by_layer = kind.startswith("Global") and settings.get("data_format") != "channels_first"
        along_time = by_layer or _plain(settings.get("axis")) in (1, -2, [1], [-2])
        keeps_axis = bool(settings.get("keepdims"))
        return (_POOLING[kind], keeps_axis) if along_time and not settings.get("initial") else None
    if kind in ("GetItem", "SlicingOpLambda"):
        index = _plain(settings.get("slice_spec") or node.call["args"][1])
        for last, keeps_axis in ((-1, False), ((-1, None, None), True)):
            if index in ([_ALL, last], [_ALL, last, _ALL], [_ALL, last, ...], [..., last, _ALL]):
                return "each-step", keeps_axis
    return None


def _keywords(call: Any) -> Iterator[tuple[str, Any]]:
    """The keyword arguments of a call, as either Keras 2 or 3 writes it."""
    match call:
        case {"kwargs": dict(given)} | [str(), int(), int(), dict(given)]:
            yield from given.items()
        case [list(inner)]:
            yield from _keywords(inner)


def _plain(value: Any) -> Any:
    """A stored index with its tuples as lists, and its slices as (start, stop, step)."""
    match value:
        case {"start": start, "stop": stop, "step": step}:
            return start, stop, step
        case {"class_name": "__ellipsis__"}:
            return ...
        case {"items": inner} | {"config": inner} | {"value": inner}:
            return _plain(inner)
        case list():
            return [_plain(item) for item in value]
    return value
