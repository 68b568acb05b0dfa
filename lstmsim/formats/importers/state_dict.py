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

from lstmsim.cells import GRU, LSTM, RNN, Layer
from lstmsim.formats.importers.findings import (
    Findings,
    Stored,
    cannot_run,
    check_units,
    misshapen,
)
from lstmsim.formats.importers.unpickle import DEEPEST, is_training_state, to_numpy
from lstmsim.formats.importers.wiring import Levels, Part, Recurrent, wire
from lstmsim.network.network import Network
from lstmsim.support import limits
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

Module = dict[str, Stored]

# DataParallel, torch.compile and weight-dropping wrappers put these in the names.
_WRAPPERS = re.compile(r"(?<![^.])(module|_orig_mod)\.")
_RECURRENT = re.compile(r"(weight|bias)_(ih|hh)(_l(?P<depth>\d{1,4})(?P<reverse>_reverse)?)?")
_CELLS: dict[float, type[Layer]] = {4: LSTM, 3: GRU, 1: RNN}


def read_safetensors(path: Path, findings: Findings) -> Network:
    import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16.

    findings.format = "safetensors"
    with safetensors.safe_open(path, "numpy") as file:
        findings.extras.append(file.metadata() or {})
        tensors = [
            Stored(name, tuple(file.get_slice(name).get_shape()), partial(file.get_tensor, name))
            for name in file.offset_keys()
        ]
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
                if depth < DEEPEST and not is_training_state(key, value):
                    pending.append((f"{path}{key}.", value, depth + 1))
            elif hasattr(value, "shape"):
                tensors.append(Stored(str(key), tuple(value.shape), partial(_values, value)))
            elif "_packed_params" in str(key) or "_all_weight_values" in str(key):
                raise cannot_run(str(key), tr("quantised weights"))
        if tensors:
            yield path, tensors


def _values(tensor: Any) -> Any:
    return to_numpy(tensor) if hasattr(tensor, "detach") else tensor


def _network(tensors: list[Stored], findings: Findings) -> Network:
    modules: dict[str, Module] = defaultdict(dict)
    for tensor in tensors:
        owner, _, field = _WRAPPERS.sub("", tensor.name).rpartition(".")
        if not owner and not field.startswith(("weight_", "bias_")):
            owner = field
        if field in modules[owner]:
            raise InputError(tr("The tensor {name} is there twice.", name=tensor.name))
        modules[owner][field] = tensor
    recurrent, parts = [], []
    for name, module in modules.items():
        if any(field.startswith(("weight_ih", "weight_hh")) for field in module):
            inner = [other for other in modules if name and other.startswith(f"{name}.")]
            recurrent.append(_recurrent(name or "rnn", module, inner, findings))
        else:
            parts.append(_part(name, module))
    return wire(recurrent, parts, findings)


def _part(name: str, module: Module) -> Part:
    sizes = frozenset(size for tensor in module.values() for size in tensor.shape)
    matrix, bias = module.get("weight"), module.get("bias")
    if matrix and len(matrix.shape) == 2 and 0 not in sizes and set(module) <= {"weight", "bias"}:
        return Part(name, sizes, matrix, bias)
    return Part(name, sizes)


def _recurrent(name: str, module: Module, inner: list[str], findings: Findings) -> Recurrent:
    matches = [match for field in module if (match := _RECURRENT.fullmatch(field))]
    depths = 1 + max((int(match["depth"] or 0) for match in matches), default=0)
    directions = ("", "_reverse")[: 1 + any(match["reverse"] for match in matches)]
    is_cell = "weight_ih" in module
    suffixes = [[""]] if is_cell else [[f"_l{d}{way}" for way in directions] for d in range(depths)]

    def build() -> Levels:
        # Projections, peepholes and normalisations show as further tensors.
        if extra := [field for field in module if not _RECURRENT.fullmatch(field)] + inner:
            projects = extra[0].startswith("weight_hr")
            raise cannot_run(name, f"proj_size ({extra[0]})" if projects else extra[0])
        limits.check_size(1, depths)
        return [tuple(_layer(name, module, end, findings) for end in level) for level in suffixes]

    def columns(field: str) -> int:
        return module[field].shape[-1] if field in module and module[field].shape else 0

    outputs = columns(f"weight_hh{suffixes[-1][0]}") * len(directions)
    return Recurrent(name, columns(f"weight_ih{suffixes[0][0]}"), outputs, build)


def _layer(name: str, module: Module, suffix: str, findings: Findings) -> Layer:
    weights = [module.get(f"weight_{side}{suffix}") for side in ("ih", "hh")]
    biases = [module.get(f"bias_{side}{suffix}") for side in ("ih", "hh")]
    by_input, by_hidden = weights
    if not (by_input and by_hidden) or biases.count(None) == 1:
        raise misshapen(name)
    if any(len(tensor.shape) != 2 or 0 in tensor.shape for tensor in (by_input, by_hidden)):
        raise misshapen(name)
    rows, units = by_hidden.shape
    check_units(name, units)
    if rows / units not in _CELLS:
        raise misshapen(name)
    cell = _CELLS[rows / units]
    matrices = findings.read(by_input), findings.read(by_hidden)
    zeros = np.zeros(rows, matrices[0].dtype)
    input_bias, hidden_bias = (findings.read(bias) if bias else zeros for bias in biases)
    layer = cell(*matrices, input_bias, hidden_bias, reverse=suffix.endswith("_reverse"))
    if cell is RNN:
        return replace(layer, activation=findings.assume("activation", ("tanh", "relu")))
    return layer
