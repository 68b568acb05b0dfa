"""A model's number of parameters, worked out part by part."""

from collections.abc import Mapping
from typing import NamedTuple

from lstmsim.cells import described
from lstmsim.model.model import Model
from lstmsim.nn import operations
from lstmsim.nn.cell import Layer
from lstmsim.nn.operations import Operation
from lstmsim.support.language import tr


class ParameterCount(NamedTuple):
    part: str
    working: str
    total: int

    def __str__(self) -> str:
        return f"{self.working} = {self.total:,}" if self.working else f"{self.total:,}"


def parameter_counts(model: Model) -> list[ParameterCount]:
    """They add up to the network's count."""
    network, counts = model.network, []
    if network.embedding is not None:
        tokens, width = network.embedding.shape
        counts.append(ParameterCount(tr("Embedding"), f"{tokens:,} × {width}", tokens * width))
    for depth, level in enumerate(network.levels):
        counts += _other(tr("Before layer {depth}", depth=depth + 1), network.chains[depth])
        counts += [_of_layer(layer, depth + 1) for layer in level]
    if head := network.head:
        outputs, inputs = head.weight.shape
        part = tr("Attention") if head.attention else tr("Other layers of the head")
        counts += _other(part, head.chain, but=outputs * (inputs + 1))
        working = f"{outputs:,} × ({inputs:,} + 1)"
        counts.append(ParameterCount(tr("Output layer"), working, outputs * (inputs + 1)))
    return counts


def counting_note(model: Model) -> str:
    """How to read a layer's line, and why a textbook counts fewer."""
    layers = model.network.layers
    if not (second := sum(layer.hidden_bias.size for layer in layers)):
        return tr("A layer has (gates + candidate) × units × (inputs + 1 bias) parameters.")
    return tr(
        "A layer has (gates + candidate) × units × (inputs + units + 2 biases) parameters, as in "
        "PyTorch. PyTorch gives the input and the state a bias each, where a textbook has one. So "
        "a textbook counts {fewer:,} fewer: {count:,}.",
        fewer=second,
        count=model.network.parameter_count() - second,
    )


def _of_layer(layer: Layer, depth: int) -> ParameterCount:
    count = sum(getattr(layer, name).size for name in layer.tensors)
    blocks, units, inputs = len(layer.blocks), layer.units, layer.inputs
    columns = (inputs, units, 2) if layer.has_hidden_weights else (inputs, 1)
    working = f"{blocks} × {units} × ({' + '.join(f'{each:,}' for each in columns)})"
    if rest := count - blocks * units * sum(columns):
        working += f" + {rest:,}"
    part = tr("Layer {depth}, backward" if layer.reverse else "Layer {depth}", depth=depth)
    return ParameterCount(f"{part}: {tr(described(layer).title)}", working, count)


def _other(part: str, chain: Mapping[str, Operation], but: int = 0) -> list[ParameterCount]:
    count = sum(tensor.size for tensor in operations.parameters(chain).values()) - but
    return [ParameterCount(part, "", count)] if count else []
