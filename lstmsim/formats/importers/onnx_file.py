"""ONNX graphs: their LSTM, GRU and RNN nodes, and how those are stacked."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import onnx

from lstmsim.cells import Layer
from lstmsim.formats.importers import onnx_ends, onnx_layers
from lstmsim.formats.importers.findings import Findings, cannot_run, check_parts, no_recurrent_layer
from lstmsim.formats.importers.onnx_graph import ANY_LENGTH, MOVES, Graph, attributes
from lstmsim.formats.importers.onnx_layers import OPERATORS, directions, named_inputs
from lstmsim.network.network import Network
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

_MOST_NODES = 20_000


@dataclass(frozen=True, eq=False)
class Level:
    """A recurrent node, with labels as (steps, batch, features) in the order of the text."""

    node: onnx.NodeProto
    turned: bool
    """Whether the graph reverses the sequence on its way in."""
    inputs: Array | None
    states: Array | None

    def reads(self, below: "Level") -> bool:
        if self.inputs is None or below.states is None:
            return False
        return np.array_equal(self.inputs, below.states)


def read(path: Path, findings: Findings) -> Network:
    model = onnx.load(path, "protobuf", load_external_data=False)
    findings.format = "ONNX"
    _check_nodes(list(model.graph.node))
    graph = Graph(model, path.parent)
    stack = _choose_stack(_follow(graph), findings)
    levels = tuple(_layers(level, graph, findings) for level in stack)
    findings.layers = [level.node.name for level in stack]

    bottom, top = stack[0], stack[-1]
    embedding, before = onnx_ends.embedding(graph, bottom.inputs, findings)
    if embedding is None and not onnx_ends.is_whole_input(graph, bottom.inputs):
        findings.note("fed-from-left-out", bottom.node.name)
    head, after = onnx_ends.head(graph, top.states, levels[-1], findings)
    used = {node.name for node in (*before, *after)} | set(findings.layers)
    findings.left_out += [
        f"{node.name} ({node.op_type})"
        for node in graph.nodes
        if node.name not in used
        and node.op_type not in (*MOVES, "Shape", "ConstantOfShape")
        and graph[node.output[0]].numbers is None
    ]
    return Network(levels, embedding, head)


def _check_nodes(nodes: list[onnx.NodeProto]) -> None:
    """Also gives each node a name of its own."""
    if len(nodes) > _MOST_NODES:
        raise InputError(tr("The graph has more than {limit:,} nodes.", limit=_MOST_NODES))
    names = {""}
    for index, node in enumerate(nodes, 1):
        node.name = f"{node.op_type}_{index}" if node.name in names else node.name
        names.add(node.name)
    check_parts(recurrent := sum(node.op_type in OPERATORS for node in nodes))
    if recurrent:
        return
    for node in nodes:
        if node.op_type in ("Loop", "Scan", "If"):
            raise InputError(
                tr(
                    "Its recurrence is hidden in the {operator} node {name}, which lstmsim cannot "
                    "run. Open the PyTorch or Keras file that it was exported from.",
                    operator=node.op_type,
                    name=quoted(node.name, 80),
                )
            )
    raise no_recurrent_layer(list(dict.fromkeys(node.op_type for node in nodes)))


def _follow(graph: Graph) -> list[Level]:
    levels = []
    for node in graph.nodes:
        pause()
        if node.op_type in OPERATORS:
            levels.append(_label_level(node, graph))
        else:
            graph.follow(node)
            onnx_ends.label_output(node, graph)
    return levels


def _label_level(node: onnx.NodeProto, graph: Graph) -> Level:
    given, backward = graph[node.input[0]], directions(node)
    batch_first = attributes(node).get("layout")
    inputs, (steps, batch) = given.labels, (given.shape or (ANY_LENGTH, 1))[:2]
    if batch_first:
        inputs, steps, batch = None if inputs is None else inputs.swapaxes(0, 1), batch, steps
    # Labels rise with time, so falling ones have been reversed.
    turned = inputs is not None and bool(inputs[0, 0, 0] > inputs[-1, 0, 0])
    order = slice(None, None, -1 if turned else 1)
    units = (graph[node.input[2]].shape or (0,))[-1]
    states = graph.new_labels((steps, batch, len(backward) * units))
    if states is not None:
        each = states[order].reshape(steps, batch, len(backward), units)
        final = np.stack([each[0 if back else -1, :, way] for way, back in enumerate(backward)])
        outputs = (each.swapaxes(1, 2), final)
        if batch_first:
            outputs = (each.swapaxes(0, 1), final.swapaxes(0, 1))
        for name, labels in zip(node.output, outputs, strict=False):
            graph.set_labels(name, labels, graph[node.input[1]].element_type)
    return Level(node, turned, None if inputs is None else inputs[order], states)


def _choose_stack(levels: list[Level], findings: Findings) -> list[Level]:
    stacks: list[list[Level]] = []
    for level in levels:
        if below := next((stack for stack in stacks if level.reads(stack[-1])), None):
            below.append(level)
        else:
            stacks.append([level])
    named = {"+".join(level.node.name for level in stack): stack for stack in stacks}
    stack = named[findings.assume("layers", list(named))]
    limits.check_size(1, len(stack))
    return stack


def _layers(level: Level, graph: Graph, findings: Findings) -> tuple[Layer, ...]:
    node = level.node
    for role, name in named_inputs(node).items():
        if role.startswith("initial_"):
            origins = graph.origins(name)
            if not all(origin in graph.inputs or graph.is_zero(origin) for origin in origins):
                raise cannot_run(
                    node.name, tr("a starting state other than zero ({name})", name=role)
                )
            if origins & graph.inputs:
                findings.note("zero-start", node.name)
    layers = onnx_layers.level(node, graph, findings)
    if level.turned and len(layers) == 2:
        raise cannot_run(node.name, tr("two directions on a reversed sequence"))
    return tuple(replace(layer, reverse=layer.reverse != level.turned) for layer in layers)
