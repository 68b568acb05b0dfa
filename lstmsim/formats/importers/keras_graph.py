"""A Keras model's configuration, which says what each layer is and what it reads."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from lstmsim.cells import GRU, Layer
from lstmsim.cells.activations import ActivationName
from lstmsim.formats.importers import keras_layers
from lstmsim.formats.importers.findings import (
    Findings,
    Stored,
    cannot_run,
    check_parts,
    no_recurrent_layer,
)
from lstmsim.formats.importers.keras_layers import Address, Step
from lstmsim.network.head import Head
from lstmsim.network.network import Network
from lstmsim.network.operations import FinalStates
from lstmsim.support import limits
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

Config = dict[str, Any]

_RECURRENT = {"LSTM", "GRU", "SimpleRNN", "CuDNNLSTM", "CuDNNGRU", "RNN", "Bidirectional"}
_CELLS = {"LSTMCell", "GRUCell", "SimpleRNNCell"}
_MODELS = {"Sequential", "Functional", "Model"}
_NO_LAYERS = {"InputLayer", "NotEqual", "Any"}  # Keras 3 lists the making of a mask
# These change nothing outside training.
_IDLE = re.compile(r"(Spatial|Gaussian|Alpha)?Dropout(1D)?|GaussianNoise|Identity|ActivityReg\w+")


@dataclass(frozen=True, eq=False)
class Node:
    """One use of a layer."""

    kind: str
    config: Config
    address: Address
    inputs: tuple["Node | None", ...]
    """None stands for a further output of a layer, such as its final cell state."""

    @property
    def name(self) -> str:
        return "/".join(step.name for step in self.address)

    @property
    def source(self) -> "Node | None":
        return self.inputs[0] if self.inputs else None

    @property
    def settings(self) -> Config:
        """Those of the forward layer, where this one wraps two."""
        settings: Config = self.config.get("layer", {"config": self.config})["config"]
        return settings


def read(
    config: Config, weights_of: Callable[[Address], list[Stored]], version: str, findings: Findings
) -> Network:
    if version[:2] in ("0.", "1."):
        raise InputError(tr("Keras 1 wrote this file. Load it in Keras 2 and save it again."))
    nodes: list[Node] = []
    _add_model(config, (), None, nodes)
    stack = _choose_stack(nodes, findings)
    levels = tuple(_level(node, weights_of(node.address), version, findings) for node in stack)
    findings.layers = [node.name for node in stack]
    used = list(stack)

    embedding, front = None, stack[0].source
    if front and front.kind == "Masking":
        findings.padding = float(front.config.get("mask_value", 0))
        used.append(front)
        front = front.source
    elif front and front.kind == "Normalization":
        findings.scaling = keras_layers.scaling(front.config, weights_of(front.address), findings)
        if findings.scaling:
            used.append(front)
            front = front.source
    elif front and front.kind == "Embedding" and len(weights := weights_of(front.address)) == 1:
        embedding, findings.embedding = findings.read(weights[0]), front.name
        findings.padding = 0 if front.config.get("mask_zero") else None
        used.append(front)
        front = front.source
    if embedding is None and not (front and front.kind == "InputLayer"):
        findings.note("fed-from-left-out", stack[0].name)

    head, after = _head(stack[-1], nodes, weights_of, version, findings)
    if head and levels[-1][-1].reverse and not stack[-1].settings.get("return_sequences"):
        head = replace(head, before=(FinalStates.of(levels[-1]),))
    findings.left_out += [
        f"{node.name} ({node.kind})"
        for node in nodes
        if node not in (*used, *after) and node.kind not in _NO_LAYERS
    ]
    return Network(levels, embedding, head)


def _add_model(model: Config, outer: Address, given: Node | None, nodes: list[Node]) -> Node | None:
    """Add a model's layers to `nodes`, and return the one that gives its output."""
    config = model["config"]
    layers = config if isinstance(config, list) else config["layers"]
    last = given or Node("InputLayer", {}, (), ())
    by_name: dict[str, Node | None] = {}
    shared = {layer["name"] for layer in layers if len(layer.get("inbound_nodes", ())) > 1}
    seen = Counter[str]()
    for layer in layers:
        check_parts(len(nodes) + len(by_name))
        kind, name = layer["class_name"], layer["config"].get("name") or layer["name"]
        slot = _snake_case(kind.rpartition(">")[2])
        address = (*outer, Step(name, f"{slot}_{seen[slot]}" if seen[slot] else slot))
        seen[slot] += 1
        inputs: tuple[Node | None, ...] = (last,)
        if model["class_name"] != "Sequential":
            # Only the first use of a layer is followed, and only its first output.
            inputs = tuple(
                None if output or (use and source in shared) else by_name.get(source)
                for source, use, output in _histories(layer["inbound_nodes"][:1])
            )
        by_name[name] = last = _add_layer(layer, address, inputs, given, nodes)
    if model["class_name"] == "Sequential":
        return last
    outputs = list(_histories(config["output_layers"]))
    return by_name[outputs[0][0]] if len(outputs) == 1 and not outputs[0][2] else None


def _add_layer(
    layer: Config,
    address: Address,
    inputs: tuple[Node | None, ...],
    given: Node | None,
    nodes: list[Node],
) -> Node:
    kind, config = layer["class_name"], layer["config"]
    if kind == "TimeDistributed" and config["layer"]["class_name"] not in _RECURRENT | _MODELS:
        layer = config["layer"]
        kind, config = layer["class_name"], layer["config"]
    if not str(layer.get("module") or "keras").startswith(("keras", "tf_keras")):
        kind = f"{layer['module']}.{kind}"  # someone's own class, whatever it is called
    only = inputs[0] if len(inputs) == 1 else None
    if kind == "InputLayer" and given:
        return given
    if only and _IDLE.fullmatch(kind):
        return only
    if only and kind in _MODELS and (output := _add_model(layer, address, only, nodes)):
        return output
    nodes.append(Node(kind, config, address, inputs))
    return nodes[-1]


def _histories(value: Any) -> Iterator[tuple[str, int, int]]:
    """Each [layer, use, output] in a description of inputs, as either Keras 2 or 3 nests them."""
    match value:
        case [str(name), int(use), int(output), *keywords]:
            yield name, use, output
            yield from _histories(keywords)
        case list():
            for item in value:
                yield from _histories(item)
        case dict():  # a mask only says which steps to leave out
            yield from _histories([item for key, item in value.items() if key != "mask"])


def _snake_case(kind: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])", "_", kind).lower()


def _choose_stack(nodes: list[Node], findings: Findings) -> list[Node]:
    stacks: list[list[Node]] = []
    for node in nodes:
        if node.kind in _RECURRENT:
            below = next((stack for stack in stacks if stack[-1] is node.source), None)
            if below and _passes_on_its_states(below[-1]):
                below.append(node)
            else:
                stacks.append([node])
    if not stacks:
        raise no_recurrent_layer([f"{node.name} ({node.kind})" for node in nodes])
    named = {"+".join(node.name for node in stack): stack for stack in stacks}
    stack = named[findings.assume("layers", list(named))]
    limits.check_size(1, len(stack))
    return stack


def _passes_on_its_states(node: Node) -> bool:
    """Whether its output is its hidden states as the engine lays them out."""
    turned = node.settings.get("go_backwards") and node.settings.get("return_sequences")
    return not turned and node.config.get("merge_mode", "concat") == "concat"


def _level(
    node: Node, weights: list[Stored], version: str, findings: Findings
) -> tuple[Layer, ...]:
    for other in node.inputs[1:]:
        if other and other.kind == "InputLayer":
            findings.note("zero-start", node.name)
        else:
            raise cannot_run(node.name, "initial_state")
    if node.settings.get("stateful"):
        findings.note("zero-start", node.name)
    if node.kind != "Bidirectional":
        return (_layer(node.name, node.kind, node.config, weights, version, findings),)
    forward = node.config["layer"]
    backward = node.config.get("backward_layer") or forward
    if forward["config"].get("go_backwards"):
        raise cannot_run(node.name, "go_backwards")
    halves = weights[: len(weights) // 2], weights[len(weights) // 2 :]
    first, second = (
        _layer(node.name, layer["class_name"], layer["config"], half, version, findings)
        for layer, half in zip((forward, backward), halves, strict=True)
    )
    if first.units != second.units:
        raise cannot_run(node.name, "backward_layer")
    return first, replace(second, reverse=True)


def _layer(
    name: str, kind: str, config: Config, weights: list[Stored], version: str, findings: Findings
) -> Layer:
    reverse = bool(config.get("go_backwards"))
    if kind == "RNN":
        kind, config = config["cell"]["class_name"], config["cell"]["config"]
    if kind not in _RECURRENT | _CELLS:
        raise cannot_run(name, kind)
    layer = keras_layers.recurrent(name, weights, findings)
    activations = []
    for key, default in (("activation", "tanh"), ("recurrent_activation", "sigmoid")):
        activation = _activation(config.get(key, default), version)
        # A gate is a share of something, so it must lie between 0 and 1.
        if activation is None or (default == "sigmoid" and "sigmoid" not in activation):
            raise cannot_run(name, f"{key}={str(config[key])[:60]}")
        activations.append(activation)
    if isinstance(layer, GRU):
        layer = replace(layer, reset_after=config.get("reset_after", kind == "CuDNNGRU"))
    return replace(
        layer, activation=activations[0], gate_activation=activations[1], reverse=reverse
    )


def _activation(name: object, version: str) -> ActivationName | None:
    hard: ActivationName = "hard_sigmoid" if version.startswith("2.") else "hard_sigmoid_6"
    known: dict[str, ActivationName] = {
        "None": "linear",
        "linear": "linear",
        "tanh": "tanh",
        "relu": "relu",
        "sigmoid": "sigmoid",
        "hard_sigmoid": hard,
    }
    return known.get(str(name))


def _head(
    top: Node,
    nodes: list[Node],
    weights_of: Callable[[Address], list[Stored]],
    version: str,
    findings: Findings,
) -> tuple[Head | None, list[Node]]:
    """The output layer and its nodes, if one Dense layer is all that follows the stack."""
    readers = [node for node in nodes if node.kind == "Dense" and node.inputs == (top,)]
    if len(readers) != 1 or not _passes_on_its_states(top):
        return None, []
    dense, after = readers[0], [node for node in nodes if readers[0] in node.inputs]
    name = dense.config.get("activation")
    if len(after) == 1 and name in ("linear", None):
        if after[0].kind == "Activation":
            name, readers = after[0].config["activation"], [dense, *after]
        elif after[0].kind == "Softmax" and after[0].config.get("axis", -1) in (-1, [-1]):
            name, readers = "softmax", [dense, *after]
    # The exponential of a log-softmax is the same probabilities.
    activation = "softmax" if name in ("softmax", "log_softmax") else _activation(name, version)
    weights = weights_of(dense.address)
    goes_on = any(readers[-1] in node.inputs for node in nodes)
    if goes_on or activation is None or len(weights) != 1 + dense.config.get("use_bias", True):
        return None, []
    findings.head = dense.name
    return replace(keras_layers.dense(weights, findings), activation=activation), readers
