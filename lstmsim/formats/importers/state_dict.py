"""PyTorch's tensors by name: from a state dict, a checkpoint or a safetensors file."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import safetensors

from lstmsim.cells import RNN
from lstmsim.formats import input_settings
from lstmsim.formats.importers import start_states
from lstmsim.formats.importers.findings import (
    Findings,
    Stored,
    cannot_run,
    check_units,
    misshapen,
)
from lstmsim.formats.importers.parts import CELL_WITH_BLOCKS, Levels, Part, Recurrent
from lstmsim.formats.importers.whole_module import Attributes, WholeModule, kind
from lstmsim.formats.importers.wiring import wire
from lstmsim.nn.activations import ActivationName
from lstmsim.nn.cell import Layer
from lstmsim.nn.stack import Network
from lstmsim.support import limits
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

Module = dict[str, Stored]

# DataParallel, torch.compile and weight-dropping wrappers put these in the names.
_WRAPPERS = re.compile(r"(?<![^.])(module|_orig_mod)\.")
_RECURRENT = re.compile(r"(weight|bias)_(ih|hh)(_l(?P<depth>\d{1,4})(?P<reverse>_reverse)?)?")
_NORM_NAME = re.compile(r"(?<!group)(?<!group_)norm|(?<![a-z])ln|(^|\.)\d+$", re.IGNORECASE)
_BATCH_NORM = ("weight", "bias", "running_mean", "running_var")
_DEEPEST = 5


def read_safetensors(path: Path, findings: Findings) -> Network:
    import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16.

    findings.format = "safetensors"
    with safetensors.safe_open(path, "numpy") as file:
        findings.extras.append(file.metadata() or {})
        tensors = [
            Stored(name, tuple(file.get_slice(name).get_shape()), partial(file.get_tensor, name))
            for name in file.offset_keys()
        ]
        # `save_model` keeps one of each set of tied tensors, and notes which it is for the others.
        kept = {tensor.name: tensor for tensor in tensors}
        for name, twin in (file.metadata() or {}).items():
            if twin in kept and name not in kept:
                tensors.append(replace(kept[twin], name=name))
        return _network(tensors, findings)


def read_mapping(checkpoint: Mapping[Any, Any], findings: Findings) -> Network:
    """Read a state dict, or a checkpoint that holds some."""
    findings.format = "PyTorch"
    findings.extras.append(checkpoint)
    dicts = dict(_state_dicts(checkpoint))
    recurrent = {
        path: tensors
        for path, tensors in dicts.items()
        if any("weight_ih" in tensor.name for tensor in tensors)
    }
    if len(recurrent) == 1 and all(_is_bookkeeping(dicts[p]) for p in dicts.keys() - recurrent):
        return _network(recurrent.popitem()[1], findings)
    tensors = [replace(t, name=path + t.name) for path, some in dicts.items() for t in some]
    return _network(tensors, findings)


def _is_bookkeeping(tensors: list[Stored]) -> bool:
    """Whether these are a checkpoint's losses and the like, rather than a module's weights."""
    return not any("weight" in tensor.name for tensor in tensors)


def _state_dicts(checkpoint: Mapping[Any, Any]) -> Iterator[tuple[str, list[Stored]]]:
    """The tensors of each dictionary in a checkpoint, with the path that leads to it."""
    pending = deque([("", checkpoint, 0)])
    while pending:
        path, mapping, depth = pending.popleft()
        tensors = []
        for key, value in mapping.items():
            if isinstance(value, Mapping):
                if depth < _DEEPEST and "param_groups" not in value:  # an optimizer's
                    pending.append((f"{path}{key}.", value, depth + 1))
            elif hasattr(value, "shape"):
                tensors.append(Stored(str(key), tuple(value.shape), partial(_values, value)))
            elif "_packed_params" in str(key) or "_all_weight_values" in str(key):
                raise cannot_run(str(key), tr("quantised weights"))
        if tensors:
            yield path, tensors


def _values(tensor: Any) -> Any:
    """An array as it is, and a live PyTorch tensor as an array."""
    if not hasattr(tensor, "detach"):
        return tensor
    tensor = tensor.detach().cpu()
    if str(tensor.dtype) == "torch.bfloat16":
        import ml_dtypes

        return tensor.float().numpy().astype(ml_dtypes.bfloat16)
    return tensor.numpy()


def _network(tensors: list[Stored], findings: Findings) -> Network:
    findings.settings = input_settings.within(findings.extras, _values)
    modules = _modules([each for each in tensors if each.name not in findings.settings.names])
    whole = WholeModule({_WRAPPERS.sub("", f"{p}.")[:-1]: m for p, m in findings.modules.items()})
    findings.likely_outputs = whole.likely_outputs()
    cells = [name for name, module in modules.items() if any(map(_is_recurrent, module))]
    recurrent = []
    for name in cells:
        inner = [other for other in modules if name and other.startswith(f"{name}.")]
        parent = name.rpartition(".")[0]
        alone = sum(other.rpartition(".")[0] == parent for other in cells) == 1
        start = _take_start(modules[name], modules, (name, parent) if alone else (name,))
        recurrent.append(_recurrent(name or "rnn", modules[name], inner, start, whole.find(name)))
    parts = [
        whole.described(_part(name, module, kind(whole.find(name)) == "LayerNorm"))
        for name, module in modules.items()
        if module and name not in cells
    ]
    return wire(recurrent, parts, whole.hints(parts), findings)


def _is_recurrent(field: str) -> bool:
    return field.startswith(("weight_ih", "weight_hh"))


def _modules(tensors: list[Stored]) -> dict[str, Module]:
    modules: dict[str, Module] = defaultdict(dict)
    for tensor in tensors:
        owner, _, field = _WRAPPERS.sub("", tensor.name).rpartition(".")
        if not owner and not field.startswith(("weight_", "bias_")):
            owner = field
        if field in modules[owner]:
            raise InputError(tr("The tensor {name} is there twice.", name=tensor.name))
        modules[owner][field] = tensor
    for module in modules.values():
        # Weight dropout keeps the whole matrix as `_raw`, beside a copy with holes in it.
        for field in [field for field in module if field.endswith("_raw")]:
            module[field.removesuffix("_raw")] = module.pop(field)
    return modules


def _take_start(cell: Module, modules: dict[str, Module], owners: tuple[str, ...]) -> Module:
    """Take the tensors that are named and shaped as its starting states out of their modules."""
    matrices = [t for field, t in cell.items() if field.startswith("weight_hh") and t.shape]
    start: Module = {}
    for name, module in modules.items():
        for field, tensor in list(module.items()):
            state = start_states.state_named(field)
            near = ("" if name == field else name) in owners
            fits = matrices and start_states.fits(tensor, len(matrices), matrices[0].shape[-1])
            if state and near and fits and state not in start:
                start[state] = module.pop(field)
    return start


def _part(name: str, module: Module, is_layer_norm: bool) -> Part:
    sizes = frozenset(size for tensor in module.values() for size in tensor.shape)
    matrix, bias = module.get("weight"), module.get("bias")
    if not matrix or not matrix.shape or 0 in sizes or (bias and bias.shape != matrix.shape[:1]):
        return Part(name, sizes)
    if len(matrix.shape) == 2 and set(module) <= {"weight", "bias"}:
        return Part(name, sizes, matrix, bias)
    fields = module.keys() - {"num_batches_tracked"}
    is_norm = fields == set(_BATCH_NORM) or (
        fields == {"weight", "bias"} and (is_layer_norm or _NORM_NAME.search(name))
    )
    if is_norm and all(module[field].shape == matrix.shape[:1] for field in fields):
        return Part(name, sizes, norm=tuple(module[f] for f in _BATCH_NORM if f in fields))
    return Part(name, sizes)


def _recurrent(
    name: str, module: Module, inner: list[str], start: Module, settings: Attributes
) -> Recurrent:
    matches = [match for field in module if (match := _RECURRENT.fullmatch(field))]
    depths = 1 + max((int(match["depth"] or 0) for match in matches), default=0)
    directions = ("", "_reverse")[: 1 + any(match["reverse"] for match in matches)]
    is_cell = "weight_ih" in module
    suffixes = [[""]] if is_cell else [[f"_l{d}{way}" for way in directions] for d in range(depths)]

    def build(findings: Findings) -> Levels:
        # Projections, peepholes and normalisations show as further tensors.
        if extra := [field for field in module if not _RECURRENT.fullmatch(field)] + inner:
            projects = extra[0].startswith("weight_hr")
            raise cannot_run(name, f"proj_size ({extra[0]})" if projects else extra[0])
        limits.check_size(1, depths)
        levels = [
            tuple(_layer(name, module, end, settings, findings) for end in each)
            for each in suffixes
        ]
        widths = [levels[0][0].inputs] + [outputs] * (depths - 1)
        for level, width in zip(levels, widths, strict=True):
            if any((layer.inputs, layer.units * len(level)) != (width, outputs) for layer in level):
                raise misshapen(name)
        return start_states.started(levels, start, findings)

    def columns(field: str) -> int:
        return module[field].shape[-1] if field in module and module[field].shape else 0

    outputs = columns(f"weight_hh{suffixes[-1][0]}") * len(directions)
    return Recurrent(name, columns(f"weight_ih{suffixes[0][0]}"), outputs, build)


def _layer(
    name: str, module: Module, suffix: str, settings: Attributes, findings: Findings
) -> Layer:
    by_input, by_hidden = (module.get(f"weight_{side}{suffix}") for side in ("ih", "hh"))
    biases = [module.get(f"bias_{side}{suffix}") for side in ("ih", "hh")]
    if not (by_input and by_hidden) or biases.count(None) == 1:
        raise misshapen(name)
    if any(len(tensor.shape) != 2 or 0 in tensor.shape for tensor in (by_input, by_hidden)):
        raise misshapen(name)
    rows, units = by_hidden.shape
    check_units(name, units)
    cell = CELL_WITH_BLOCKS.get(rows / units)
    if not cell or by_input.shape[0] != rows or any(b and b.shape != (rows,) for b in biases):
        raise misshapen(name)
    matrices = findings.read(by_input), findings.read(by_hidden)
    zeros = np.zeros(rows, matrices[0].dtype)
    input_bias, hidden_bias = (findings.read(bias) if bias else zeros for bias in biases)
    layer = cell(*matrices, input_bias, hidden_bias, reverse=suffix.endswith("_reverse"))
    if cell is RNN:
        ways: tuple[ActivationName, ...] = ("tanh", "relu")
        known = next((way for way in ways if way == settings.get("nonlinearity")), None)
        return replace(layer, activation=known or findings.assume("activation", ways))
    return layer
