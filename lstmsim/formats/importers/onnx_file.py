"""ONNX graphs: their LSTM, GRU and RNN nodes, and how those are stacked."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx

from lstmsim.formats.importers import onnx_chains, onnx_embedding, onnx_layers
from lstmsim.formats.importers.findings import Findings, cannot_run, check_parts, no_recurrent_layer
from lstmsim.formats.importers.onnx_chains import Chained
from lstmsim.formats.importers.onnx_graph import ANY_LENGTH, MOVES, Graph, GraphValue, attributes
from lstmsim.formats.importers.onnx_layers import OPERATORS, directions, named_inputs
from lstmsim.formats.importers.start_states import with_start
from lstmsim.nn.cell import Layer
from lstmsim.nn.stack import Network
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, quoted, tr

_MOST_NODES = 20_000
_MOST_AXES_TRIED = 9


@dataclass(frozen=True, eq=False)
class Level:
    """A recurrent node, with labels as (steps, batch, features) in the order of the text."""

    node: onnx.NodeProto
    turned: bool
    """Whether the graph reverses the sequence on its way in."""
    inputs: Array | None
    states: Array | None

    def link(self, below: "Level", graph: Graph, findings: Findings) -> Chained | None:
        """What stands between the two, if this one reads the other."""
        if below.states is None:
            return None
        if self.inputs is not None:
            return Chained([], []) if np.array_equal(self.inputs, below.states) else None
        if attributes(self.node).get("layout"):
            return None
        return onnx_chains.between(graph, below.states, self.node.input[0], findings)


def read(path: Path, findings: Findings) -> Network:
    model = onnx.load(path, "protobuf", load_external_data=False)
    findings.format = "ONNX"
    _check_nodes(list(model.graph.node))
    graph, found = _follow_over_several_steps(model, path.parent)
    stack = findings.choose_layers(
        _stacks(found, graph), lambda level, trial: _layers(level, graph, trial)
    )
    levels = tuple(_layers(level, graph, findings) for level in stack)
    findings.layers = [level.node.name for level in stack]

    bottom, between = stack[0], {}
    embedding, used = onnx_embedding.embedding(graph, bottom.inputs, findings)
    if embedding is None and not onnx_embedding.is_whole_input(graph, bottom.inputs):
        if front := _front(bottom, graph, findings):
            between[0], used = tuple(front.operations), front.nodes
        else:
            findings.note("fed-from-left-out", bottom.node.name)
    findings.length = _fixed_length(model, graph, bottom)
    for depth, (below, level) in enumerate(pairwise(stack), 1):
        if (link := level.link(below, graph, findings)) and link.operations:
            between[depth] = tuple(link.operations)
            used += link.nodes
    top = stack[-1]
    head, after = onnx_chains.head(graph, top.states, levels[-1], top.node.output[0], findings)
    findings.left_out += _left_out(graph, [*used, *after, *(level.node for level in stack)])
    return Network(levels, embedding, head, between)


def _front(bottom: Level, graph: Graph, findings: Findings) -> Chained | None:
    """What stands between one of the graph's inputs and the first layer, such as a scaling."""
    if bottom.turned or attributes(bottom.node).get("layout"):
        return None
    read = bottom.node.input[0]
    for name in sorted(graph.inputs):
        if (labels := graph[name].labels) is not None and labels.ndim == 3:
            for given in (labels, labels.swapaxes(0, 1)):
                fits = given.shape == graph[read].shape
                if found := fits and onnx_chains.between(graph, given, read, findings):
                    return found
    return None


def _fixed_length(model: onnx.ModelProto, graph: Graph, bottom: Level) -> int | None:
    """The number of steps, unless the graph leaves it open."""
    lengths = named_inputs(bottom.node).get("sequence_lens")
    if lengths and graph[lengths].numbers is None:
        return None  # it stops at each sequence's own end, so padding would not count
    steps = 0 if bottom.states is None else len(bottom.states)
    given = (each for each in model.graph.input if each.name in graph.inputs)
    shapes = [[size.dim_value for size in each.type.tensor_type.shape.dim] for each in given]
    steps = 1 if graph.opened else steps
    fixed = any(steps in shape[:2] for shape in shapes)
    return steps if fixed and 0 < steps <= limits.MAX_TOKENS else None


def _left_out(graph: Graph, used: list[onnx.NodeProto]) -> list[str]:
    """One entry for each module, without the nodes that only move values or work out shapes."""
    names = {node.name for node in used}
    kinds: dict[str, dict[str, None]] = defaultdict(dict)
    for node in graph.nodes:
        idle = node.op_type in (*MOVES, "Shape", "ConstantOfShape") or node.name in names
        if not idle and graph[node.output[0]].numbers is None and graph.is_float(node.output[0]):
            scope = node.name if node.op_type in OPERATORS else node.name.rpartition("/")[0]
            kinds[scope][node.op_type] = None
    return [
        f"{scope} ({listed(list(own), 4)})" if scope else listed(list(own))
        for scope, own in kinds.items()
    ]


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
        if "Quant" in node.op_type and node.op_type.endswith(tuple(OPERATORS)):
            raise cannot_run(node.name, tr("quantised weights"))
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
    if sum(node.op_type == "Tanh" for node in nodes) > 1:
        raise InputError(
            tr(
                "It has no LSTM, GRU or RNN node, so its steps may be unrolled. Export it from "
                "PyTorch with dynamo=False, or open the weights that it was made from."
            )
        )
    raise no_recurrent_layer(list(dict.fromkeys(node.op_type for node in nodes)))


def _follow_over_several_steps(model: onnx.ModelProto, folder: Path) -> tuple[Graph, list[Level]]:
    """In an example of one step, the last step, the first and their mean are all the same.

    So the axis of time is looked for among those of length 1, and lengthened if the graph allows.
    """
    levels = _follow(graph := Graph(model, folder))
    if (states := levels[0].states) is None or len(states) > 1:
        return graph, levels
    shapes = {name: graph[name].shape or () for name in sorted(graph.inputs)}
    axes = [(name, axis) for name in shapes for axis, size in enumerate(shapes[name]) if size == 1]
    for opened in axes[:_MOST_AXES_TRIED]:
        with suppress(ValueError, IndexError, RuntimeError):  # a reshape to the example's size
            found = _follow(longer := Graph(model, folder, opened))
            lost = any(graph[name].shape and not longer[name].shape for name in graph.outputs)
            if not lost and all(each.states is not None and len(each.states) > 1 for each in found):
                return longer, found
    return graph, levels


def _follow(graph: Graph) -> list[Level]:
    levels = []
    for node in graph.nodes:
        pause()
        if node.op_type in OPERATORS:
            levels.append(_label_level(node, graph))
        else:
            graph.follow(node)
            if onnx_embedding.is_lookup(node, graph):
                graph.label(node.output[0])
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
            graph[name] = GraphValue(labels.shape, graph[node.input[1]].element_type, labels=labels)
    return Level(node, turned, None if inputs is None else inputs[order], states)


def _stacks(levels: list[Level], graph: Graph) -> dict[str, list[Level]]:
    stacks: list[list[Level]] = []
    for level in levels:
        read = (stack for stack in stacks if level.link(stack[-1], graph, Findings({})))
        if below := next(read, None):
            below.append(level)
        else:
            stacks.append([level])
    return {"+".join(level.node.name for level in stack): stack for stack in stacks}


def _start(node: onnx.NodeProto, graph: Graph, findings: Findings) -> dict[str, Array]:
    """The stored starting states, each as (directions, units)."""
    start = {}
    for role, state in (("initial_h", "hidden_state"), ("initial_c", "cell_state")):
        if not (name := named_inputs(node).get(role)):
            continue
        origins = graph.origins(name)
        if all(origin in graph.inputs or graph.is_zero(origin) for origin in origins):
            if origins & graph.inputs:
                findings.note("zero-start", node.name)
            continue
        if graph[name].numbers is not None:
            rows = findings.read(graph.stored(name))
            rows = rows if attributes(node).get("layout") else rows.swapaxes(0, 1)
            if (rows == rows[0]).all():
                start[state] = rows[0]
                continue
        raise cannot_run(node.name, tr("a computed starting state ({name})", name=role))
    return start


def _layers(level: Level, graph: Graph, findings: Findings) -> tuple[Layer, ...]:
    node = level.node
    layers = with_start(onnx_layers.level(node, graph, findings), _start(node, graph, findings))
    if level.turned and len(layers) == 2:
        raise cannot_run(node.name, tr("two directions on a reversed sequence"))
    return tuple(replace(layer, reverse=layer.reverse != level.turned) for layer in layers)
