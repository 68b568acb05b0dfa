"""Export for PyTorch: a state dict in safetensors, and the module that takes it."""

import re
from pathlib import Path

import msgspec
import numpy as np
import safetensors.numpy

from lstmsim.cells import described
from lstmsim.formats import model_file, pytorch_operations
from lstmsim.formats.files import write_whole
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.nn.cell import Layer
from lstmsim.nn.stack import Network
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

_SOURCE = '''\
import torch
from safetensors.torch import load_file
from torch import nn


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        {parts}

    def forward(self, x):
        """x is {takes}."""
        {steps}


model = Model().to(torch.{dtype})
model.load_state_dict(load_file({path!r}))
'''


def export_for_pytorch(model: Model, path: Path) -> str:
    """Write the weights, and return the Python that loads them. The metadata holds it too."""
    check(model)
    network = model.network
    dtype = np.result_type(np.float32, *(w.dtype for w in network.parameters().values()))
    tensors = {name: np.ascontiguousarray(w, dtype) for name, w in network.parameters().items()}
    for number, layers in enumerate(_layers_by_module(network)):
        tensors |= {name: values.astype(dtype) for name, values in _start(layers, number).items()}
    source = _source(model, dtype.name, path.name)
    metadata = {"format": "pt", "module": source}
    if model.reader.tokens:
        metadata["tokens"] = msgspec.json.encode(model.reader.tokens).decode()
    if _is_one_module(network):
        metadata[model_file.METADATA_KEY] = msgspec.json.encode(model_file.describe(model)).decode()
    else:
        tensors = {re.sub(r"rnn(\.\w+_l)(\d+)", r"rnn.\2\g<1>0", n): w for n, w in tensors.items()}
    write_whole(path, safetensors.numpy.save(tensors, metadata))
    return source


def check(model: Model) -> None:
    """Refuse, by name, what PyTorch's recurrent modules cannot compute."""
    for number, level in enumerate(model.network.levels, 1):
        if feature := _foreign_feature(level):
            raise InputError(
                tr(
                    "PyTorch cannot run layer {layer}, because of its {feature}.",
                    layer=number,
                    feature=feature,
                )
            )


def _foreign_feature(level: tuple[Layer, ...]) -> str | None:
    for layer in map(described, level):
        if not layer.pytorch_name:
            return tr("kind of cell ({cell})", cell=tr(layer.title))
        if layer.memory_gate and layer.gate_activation != "sigmoid":
            return tr("{name} gates", name=layer.gate_activation)
        if layer.activation not in layer.pytorch_activations:
            return tr("{name} activation", name=layer.activation)
        if layer.variant:
            return tr(layer.variant)
    if level[0].reverse:
        return tr("reading from right to left first")
    if len({(layer.name, layer.activation) for layer in level}) > 1:
        return tr("two directions of different kinds")
    return None


def _is_one_module(network: Network) -> bool:
    kinds = {(lv[0].name, lv[0].activation, lv[0].units, len(lv)) for lv in network.levels}
    return len(kinds) == 1 and not network.between


def _module(level: tuple[Layer, ...], depth: int = 1) -> str:
    layer = described(level[0])
    arguments = [f"{layer.inputs}, {layer.units}"]
    arguments += [f"num_layers={depth}"] * (depth > 1)
    arguments += ['nonlinearity="relu"'] * (layer.activation == "relu")
    arguments += ["bidirectional=True"] * (len(level) == 2)
    return f"nn.{layer.pytorch_name}({', '.join(arguments)})"


def _layers_by_module(network: Network) -> tuple[tuple[Layer, ...], ...]:
    return (network.layers,) if _is_one_module(network) else network.levels


def _start(layers: tuple[Layer, ...], number: int) -> dict[str, Array]:
    """A module's start states, in PyTorch's (layers, batch, units). Empty if it has none."""
    zeros = (0.0,) * layers[0].units
    return {
        f"start_{name}_{number}": np.array([[layer.start.get(name, zeros)] for layer in layers])
        for name in layers[0].states
        if any(layer.start for layer in layers)
    }


def _call(module: str, layers: tuple[Layer, ...], number: int) -> list[str]:
    states = [f"self.{name}.repeat(1, x.shape[1], 1)" for name in _start(layers, number)]
    if not states:
        return [f"x, _ = {module}(x)"]
    return [f"start = {', '.join(states)}", f"x, _ = {module}(x, start)"]


def _source(model: Model, dtype: str, path: str) -> str:
    network, reader = model.network, model.reader
    parts, steps, takes = [], [], f"(steps, batch, {network.layers[0].inputs})"
    if network.embedding is not None:
        parts += [f"self.embedding = nn.Embedding{network.embedding.shape}"]
        steps += ["x = self.embedding(x)"]
        takes = "token ids, (steps, batch)"
        if (
            (padding := model.about.padding)
            and padding.side != "none"
            and not padding.masked_levels
        ):
            takes += (
                f", padded at the {padding.side} with {padding.token} to {padding.length} steps"
            )
    elif model.one_hot:
        steps += [f"x = nn.functional.one_hot(x, {network.layers[0].inputs}).to(torch.{dtype})"]
        takes = "token ids, (steps, batch)"
    elif isinstance(reader, Numbers) and reader.is_scaled:
        steps += [
            f"offset = x.new_tensor({list(reader.offset)})",
            f"scale = x.new_tensor({list(reader.scale)})",
            "x = (x - offset) / scale",
        ]
    if _is_one_module(network):
        parts += [f"self.rnn = {_module(network.levels[0], len(network.levels))}"]
        steps += _call("self.rnn", network.layers, 0)
    else:
        parts += [f"self.rnn = nn.ModuleList([{', '.join(map(_module, network.levels))}])"]
        for depth in range(len(network.levels)):
            parts += pytorch_operations.modules(network.chains[depth])
            steps += pytorch_operations.calls(network.chains[depth])
            steps += _call(f"self.rnn[{depth}]", network.levels[depth], depth)
    for number, layers in enumerate(_layers_by_module(network)):
        for name, values in _start(layers, number).items():
            parts += [f'self.register_buffer("{name}", torch.zeros{values.shape})']
    result = "x"
    if head := network.head:
        parts += pytorch_operations.modules(head.chain)
        steps += pytorch_operations.calls(head.chain)
        result = pytorch_operations.FUNCTIONS[head.activation]
        if isinstance(reader, Numbers) and reader.is_scaled and model.forecast_inputs:
            columns = [index % len(reader.scale) for index in model.forecast_inputs]
            result += f" * scale[{columns}] + offset[{columns}]"
        elif units := model.about.output_scaling:
            result += f" * x.new_tensor({list(units.scale)}) + x.new_tensor({list(units.offset)})"
    indent = "\n" + " " * 8
    return _SOURCE.format(
        parts=indent.join(parts),
        steps=indent.join([*steps, f"return {result}"]),
        takes=takes,
        dtype=dtype,
        path=path,
    )
