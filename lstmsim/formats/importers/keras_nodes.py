"""A Keras model's configuration as a graph: each use of a layer, and what it reads."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lstmsim.formats.importers.findings import check_parts
from lstmsim.formats.importers.keras_layers import Address, AddressPart

Config = dict[str, Any]

RECURRENT = {"LSTM", "GRU", "SimpleRNN", "CuDNNLSTM", "CuDNNGRU", "RNN", "Bidirectional"}
_MODELS = {"Sequential", "Functional", "Model"}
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
    call: Any = None
    """The arguments that it was called with, as the file has them."""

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

    @property
    def passes_on_its_states(self) -> bool:
        """Whether a recurrent layer's output is its hidden states as the engine lays them out."""
        turned = self.settings.get("go_backwards") and self.settings.get("return_sequences")
        return not turned and self.config.get("merge_mode", "concat") == "concat"


def nodes_of(model: Config) -> tuple[list[Node], list[Node]]:
    """Every node, each after those that it reads, and those that give the model's outputs."""
    nodes: list[Node] = []
    outputs = _add_model(model, (), None, nodes)
    return nodes, [node for node in outputs if node]


def _add_model(
    model: Config, outer: Address, given: Node | None, nodes: list[Node]
) -> list[Node | None]:
    """Add a model's layers to `nodes`, and return those that give its outputs."""
    config = model["config"]
    layers = config if isinstance(config, list) else config["layers"]
    check_parts(len(layers))
    addresses = _addresses(layers, outer)
    if model["class_name"] == "Sequential":
        last = given or Node("InputLayer", {}, (), ())
        for layer in layers:
            last = _add_layer(layer, addresses[_name(layer)], (last,), None, given, nodes)
        return [last]

    # A nested model may count its own definition as its first use, and a layer may have uses
    # in other models, so the number of a use counts only among several.
    uses = {_name(layer): layer["inbound_nodes"] or [[]] for layer in layers}
    nested = {_name(layer) for layer in layers if layer["class_name"] in _MODELS}
    made: dict[tuple[str, int], Node] = {}

    def key(name: str, use: int) -> tuple[str, int]:
        return name, use if len(uses.get(name, ())) > 1 else 0

    def found(name: str, use: int, output: int) -> Node | None:
        unclear = name in nested and len(uses[name]) > 1
        return None if output or unclear else made.get(key(name, use))

    pending = [(layer, use) for layer in layers for use in range(len(uses[_name(layer)]))]
    check_parts(len(pending))
    sources = {(_name(ly), use): list(_histories(uses[_name(ly)][use])) for ly, use in pending}
    while pending:
        ready = (
            (layer, use)
            for layer, use in pending
            if all(key(*source[:2]) in made for source in sources[_name(layer), use])
        )
        layer, use = next(ready, pending[0])
        pending.remove((layer, use))
        name = _name(layer)
        inputs = tuple(found(*source) for source in sources[name, use])
        made[name, use] = _add_layer(layer, addresses[name], inputs, uses[name][use], given, nodes)
    return [found(*output) for output in _histories(config["output_layers"])]


def _name(layer: Config) -> str:
    return str(layer["config"].get("name") or layer["name"])


def _addresses(layers: list[Config], outer: Address) -> dict[str, Address]:
    """By name, since a layer that is used twice has its weights once."""
    seen, addresses = Counter[str](), {}
    for name, layer in {_name(layer): layer for layer in layers}.items():
        slot = _snake_case(layer["class_name"].rpartition(">")[2])
        numbered = f"{slot}_{seen[slot]}" if seen[slot] else slot
        addresses[name] = (*outer, AddressPart(name, numbered))
        seen[slot] += 1
    return addresses


def _add_layer(
    layer: Config,
    address: Address,
    inputs: tuple[Node | None, ...],
    call: Any,
    given: Node | None,
    nodes: list[Node],
) -> Node:
    check_parts(len(nodes))
    kind, config = layer["class_name"], layer["config"]
    if kind == "TimeDistributed" and config["layer"]["class_name"] not in RECURRENT | _MODELS:
        layer = config["layer"]
        kind, config = layer["class_name"], layer["config"]
        if config.get("axis") in (1, [1]):  # it sees no time axis
            config = config | {"axis": -1}
        if "Global" in kind or kind in ("Flatten", "Lambda"):
            kind = f"TimeDistributed({kind})"
    if not str(layer.get("module") or "keras").startswith(("keras", "tf_keras")):
        kind = f"{layer['module']}.{kind}"  # someone's own class, whatever it is called
    only = inputs[0] if len(inputs) == 1 else None
    if kind == "InputLayer" and given:
        return given
    if only and _IDLE.fullmatch(kind):
        return only
    if only and kind in _MODELS:
        outputs = _add_model(layer, address, only, nodes)
        if len(outputs) == 1 and outputs[0]:
            return outputs[0]
    nodes.append(Node(kind, config, address, inputs, call))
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
