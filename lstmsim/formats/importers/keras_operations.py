"""Keras's dense, activation, normalisation and pooling layers as the engine's operations."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from lstmsim.formats.importers.findings import Findings, Stored
from lstmsim.formats.importers.keras_nodes import Config, Node
from lstmsim.nn.activations import FunctionName
from lstmsim.nn.operations import Activate, Dense, LayerNorm, Operation, Rescale

SOFTMAX = ("softmax", "log_softmax")
"""The exponential of a log-softmax is the same probabilities."""

_ALIASES = {"None": "linear", "swish": "silu", **dict.fromkeys(SOFTMAX, "linear")}
_ALPHAS = {"leaky_relu": 0.2, "elu": 1.0}


def activation(name: object, version: str) -> Activate | None:
    """The function that Keras calls `name`. A softmax is left to the caller."""
    name = _ALIASES.get(str(name), str(name))
    if name == "hard_sigmoid" and not version.startswith("2."):
        name = "hard_sigmoid_6"
    return next(
        (Activate(each, _ALPHAS.get(each, 0.0)) for each in get_args(FunctionName) if each == name),
        None,
    )


def ends_in_softmax(node: Node) -> bool:
    return node.kind == "Softmax" or node.config.get("activation") in SOFTMAX


def of_layer(
    node: Node, weights: Sequence[Stored], rank: int, width: int, version: str, findings: Findings
) -> list[Operation] | None:
    """What a layer does to each step's `width` features on the last of `rank` axes, if known."""
    kind, config = node.kind, node.config
    on_features = config.get("axis", -1) in (-1, [-1], rank - 1, [rank - 1])
    match kind:
        case "Dense" | "Activation":
            function = activation(config.get("activation"), version)
            count = (kind == "Dense") * (1 + config.get("use_bias", True))
            if function is None or len(weights) != count:
                return None
            dense = [_dense(weights, findings)] if weights else []
            return [*dense, function] if function.function != "linear" else dense
        case "Softmax" if on_features:
            return []
        case "ReLU" if config.get("max_value") is None and not config.get("threshold"):
            slope = float(config.get("negative_slope") or 0)
            return [Activate("leaky_relu", slope) if slope else Activate("relu")]
        case "LeakyReLU":
            key = "negative_slope" if "negative_slope" in config else "alpha"  # Keras 3, or 2
            return [Activate("leaky_relu", float(config[key]))]
        case "ELU":
            return [Activate("elu", float(config["alpha"]))]
        case "BatchNormalization" | "LayerNormalization" if on_features:
            return _normalisation(kind, config, weights, width, findings)
        case "Rescaling":
            scale, offset = (config.get(key) for key in ("scale", "offset"))
            if isinstance(scale, int | float) and isinstance(offset, int | float):
                weight, bias = np.full(width, scale, float), np.full(width, offset, float)
                return [Rescale(weight, bias, frozen=True)]
        case "Normalization" if on_features or not config["axis"]:
            return _standardisation(config, weights, width, findings)
    return None


def _dense(weights: Sequence[Stored], findings: Findings) -> Operation:
    kernel, *bias = (findings.read(tensor) for tensor in weights)
    return Dense(kernel.T, bias[0] if bias else np.zeros_like(kernel[0]))


def _normalisation(
    kind: str, config: Config, weights: Sequence[Stored], width: int, findings: Findings
) -> list[Operation] | None:
    scales, centres = config.get("scale", True), config.get("center", True)
    count = scales + centres + 2 * (kind == "BatchNormalization")
    if config.get("rms_scaling") or [tensor.shape for tensor in weights] != [(width,)] * count:
        return None
    values = map(findings.read, weights)
    weight = next(values) if scales else np.ones(width)
    bias = next(values) if centres else np.zeros(width)
    if kind == "LayerNormalization":
        return [LayerNorm(weight, bias, config["epsilon"])]
    mean, variance = values
    return [Rescale(weight, bias).after_standardising(mean, variance, config["epsilon"])]


def _standardisation(
    config: Config, weights: Sequence[Stored], width: int, findings: Findings
) -> list[Operation] | None:
    """A Normalization layer: the data's own mean and variance, which training leaves alone."""
    given = [config.get("mean"), config.get("variance")]
    found = [findings.read(tensor) for tensor in weights[:2]] if weights else given
    if not all(isinstance(each, np.ndarray | list | float | int) for each in found):
        return None
    mean, variance = (
        np.broadcast_to(np.array(each, float).ravel(), width).copy() for each in found
    )
    deviation = np.maximum(np.sqrt(variance), 1e-7)
    if config.get("invert"):
        return [Rescale(deviation, mean, frozen=True)]
    return [Rescale(1 / deviation, -mean / deviation, frozen=True)]
