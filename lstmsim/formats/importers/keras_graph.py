"""A Keras model with its configuration, which says what each layer is and what it reads."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lstmsim.cells import GRU
from lstmsim.formats.importers import keras_input, keras_layers, keras_operations
from lstmsim.formats.importers.findings import Findings, Stored, cannot_run, no_recurrent_layer
from lstmsim.formats.importers.keras_chains import ChainReader, ahead_of
from lstmsim.formats.importers.keras_layers import Address
from lstmsim.formats.importers.keras_nodes import RECURRENT, Config, Node, nodes_of
from lstmsim.nn.activations import ACTIVATIONS, ActivationName
from lstmsim.nn.cell import Layer
from lstmsim.nn.stack import Network
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

_CELLS = {"LSTMCell", "GRUCell", "SimpleRNNCell"}
_SLICES = {"GetItem", "SlicingOpLambda", "Lambda"}
_NO_LAYERS = {"InputLayer", "NotEqual", "Any"}  # Keras 3 lists the making of a mask


def read(
    config: Config,
    weights_of: Callable[[Address], list[Stored]],
    version: str,
    findings: Findings,
    words_of: Callable[[Address], list[str]] = lambda address: [],
) -> Network:
    if version[:2] in ("0.", "1."):
        raise InputError(tr("Keras 1 wrote this file. Load it in Keras 2 and save it again."))
    (nodes, outputs), chains = nodes_of(config), ChainReader(weights_of, version)
    stack = findings.choose_layers(
        _stacks(nodes, chains), lambda node, trial: _level(node, chains, trial)
    )
    levels = tuple(_level(node, chains, findings) for node in stack)
    findings.layers = [node.name for node in stack]

    between, used, front = {}, list(stack), stack[0].source
    for depth, node in enumerate(stack):
        ahead = ahead_of(node)
        if chain := chains.between(ahead, levels[depth][0].inputs, findings):
            between[depth] = tuple(chain)
        if ahead and chain is not None:
            used += ahead
            front = front if depth else ahead[0].source
    embedding, front = _front(front, chains, used, findings)
    keras_input.read_length(front, used, findings)
    vectorizes = embedding is not None and front and front.kind == "TextVectorization"
    if front and vectorizes and keras_input.read_vectorizer(front, words_of, findings):
        used.append(front)
    if not (vectorizes or (front and front.kind == "InputLayer")):
        findings.note("fed-from-left-out", findings.embedding or stack[0].name)

    head, after = chains.head(stack[-1], levels[-1], outputs, findings)
    # A head that takes the last step by a slice has the same chain as one for every step.
    has_steps = stack[-1].settings.get("return_sequences") and not (head and head.pools)
    findings.answers_each_step = bool(has_steps) and not any(n.kind in _SLICES for n in after)
    findings.left_out += dict.fromkeys(
        f"{node.name} ({node.kind})"
        for node in nodes
        if node not in (*used, *after) and node.kind not in _NO_LAYERS
    )
    return Network(levels, embedding, head, between)


def _front(
    node: Node | None, chains: ChainReader, used: list[Node], findings: Findings
) -> tuple[Array | None, Node | None]:
    """Take in a Masking and an Embedding. Return the table, and the node in front of them."""
    table = mask_value = None
    if node and node.kind == "Masking":
        findings.padding = mask_value = float(node.config.get("mask_value", 0))
        used.append(node)
        node = node.source
    if node and node.kind == "Embedding" and len(weights := chains.weights_of(node.address)) == 1:
        table, findings.embedding = findings.read(weights[0]), node.name
        masked = [0] if node.config.get("mask_zero") else []
        if mask_value is not None:  # Masking looks at the vectors, and drops any earlier mask
            masked = np.flatnonzero((table == mask_value).all(axis=1)).tolist()
        findings.padding, findings.also_skipped = min(masked, default=None), masked[1:]
        used.append(node)
        node = node.source
    return table, node


def _stacks(nodes: list[Node], chains: ChainReader) -> dict[str, list[Node]]:
    stacks: list[list[Node]] = []
    for node in nodes:
        if node.kind in RECURRENT:
            source = (*ahead_of(node), node)[0].source
            below = next((stack for stack in stacks if stack[-1] is source), None)
            if below and below[-1].passes_on_its_states and _can_cross(node, chains):
                below.append(node)
            else:
                stacks.append([node])
    if not stacks:
        raise no_recurrent_layer([f"{node.name} ({node.kind})" for node in nodes])
    return {"+".join(node.name for node in stack): stack for stack in stacks}


def _can_cross(node: Node, chains: ChainReader) -> bool:
    """Whether the engine can run all that stands between this layer and the one below."""
    kernels = chains.weights_of(node.address)
    width = kernels[0].shape[0] if kernels and kernels[0].shape else 0
    return chains.between(ahead_of(node), width, Findings({})) is not None


def _level(node: Node, chains: ChainReader, findings: Findings) -> tuple[Layer, ...]:
    weights, version = chains.weights_of(node.address), chains.version
    start_states = node.inputs[1:]
    if not all(state and state.kind == "InputLayer" for state in start_states):
        raise cannot_run(node.name, "initial_state")
    if start_states or node.settings.get("stateful"):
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
    if kind not in RECURRENT | _CELLS:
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
    found = None if name in keras_operations.SOFTMAX else keras_operations.activation(name, version)
    return next((known for known in ACTIVATIONS if found and known == found.function), None)
