"""lstmsim's model file: PyTorch's tensors in safetensors, with a description as metadata."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
import safetensors.numpy
from msgspec.structs import replace

from lstmsim.cells import CELLS, CellName, described
from lstmsim.formats import stored_operations
from lstmsim.formats.files import write_whole
from lstmsim.formats.stored_operations import OperationKind
from lstmsim.model.about import About
from lstmsim.model.by_hand import check_targets
from lstmsim.model.model import Model
from lstmsim.model.readers import AnyText, Numbers, Reader
from lstmsim.model.start_state import with_start
from lstmsim.nn.activations import ActivationName
from lstmsim.nn.cell import Layer
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates
from lstmsim.nn.stack import Network, tensor_names
from lstmsim.support import limits
from lstmsim.support.arguments import as_path, check_type
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

VERSION = 3
METADATA_KEY = "lstmsim"
MAX_WEIGHTS = 128_000_000
OWN_DATA_TASKS = ("own-text", "own-lines", "labelled", "series")

_LEVELS = ((False,), (True,), (False, True))


LayerKind = dict[str, Any]
"""The cell's name under "cell", and its options."""


class Description(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All of a model but its weights."""

    version: int
    levels: tuple[tuple[LayerKind, ...], ...]
    output: ActivationName | Literal["softmax"] | None
    reader: Reader
    about: About
    before_output: tuple[OperationKind, ...] = ()
    after_output: tuple[OperationKind, ...] = ()
    between: dict[int, tuple[OperationKind, ...]] = {}
    reads_final_states: bool = False
    """Version 1's only operation before the output layer."""


class _Versioned(msgspec.Struct):
    version: int


def save(model: Model, path: str | Path) -> None:
    check_type("model", model, Model, "what lstmsim.load() or lstmsim.train() returns")
    path = as_path("path", path)
    tensors = {name: np.ascontiguousarray(w) for name, w in model.network.parameters().items()}
    metadata = {METADATA_KEY: msgspec.json.encode(describe(model)).decode()}
    write_whole(path, safetensors.numpy.save(tensors, metadata))


def read(path: Path) -> Model | None:
    """The model in one of lstmsim's files, or None for safetensors from another program."""
    try:
        with safetensors.safe_open(path, "numpy") as file:
            described = (file.metadata() or {}).get(METADATA_KEY)
            if described is None:
                return None
            check_version(msgspec.json.decode(described, type=_Versioned).version, VERSION)
            description = msgspec.json.decode(described, type=Description)
            shapes = (file.get_slice(name).get_shape() for name in file.offset_keys())
            check_weights(sum(map(math.prod, shapes)), path.name)
            tensors = {name: file.get_tensor(name) for name in file.offset_keys()}
    except (safetensors.SafetensorError, msgspec.DecodeError, TypeError) as error:
        raise damaged(error) from error
    return assemble(description, tensors)


def damaged(why: Exception | str) -> InputError:
    reason = str(why).strip().partition("\n")[0][:120] or repr(why)
    return InputError(
        tr("The file is damaged or cut off ({why}). Download or save it again.", why=reason)
    )


def check_weights(count: int, name: str) -> None:
    if count > MAX_WEIGHTS:
        raise InputError(
            tr(
                "With {name} the model passes the limit of {limit:,} weights.",
                name=name,
                limit=MAX_WEIGHTS,
            )
        )


def check_version(found: int, known: int) -> None:
    if found > known:
        raise InputError(
            tr(
                "A newer lstmsim wrote this file (format {found}; this one reads up to {known}). "
                "Update lstmsim to open it.",
                found=found,
                known=known,
            )
        )


def describe(model: Model) -> Description:
    network = model.network
    levels = tuple(tuple(_kind(layer) for layer in level) for level in network.levels)
    output = network.head.activation if network.head else None
    about = without_data(model)
    if about.summary:
        about = replace(about, summary=replace(about.summary, settled=True))
    head, stored = network.head, stored_operations.describe
    return Description(
        VERSION,
        levels,
        output,
        model.reader,
        about,
        before_output=stored(head.before if head else ()),
        after_output=stored(head.after if head else ()),
        between={depth: stored(chain) for depth, chain in network.between.items()},
    )


def without_data(model: Model) -> About:
    """What is stored about a model. The example in an older file may quote the data."""
    about = model.about
    if about.task not in OWN_DATA_TASKS:
        return about
    facts = {name: fact for name, fact in about.facts.items() if name != "data"}  # its file's name
    return replace(about, example=model.reader.stock_example(model.about.mask_value), facts=facts)


def same_model(one: Model, other: Model) -> bool:
    """Whether two would be saved alike, but for records such as how long their training took."""
    kinds = [replace(describe(m), about=replace(m.about, facts={})) for m in (one, other)]
    ours, theirs = one.network.parameters(), other.network.parameters()
    return kinds[0] == kinds[1] and all(np.array_equal(ours[name], theirs[name]) for name in ours)


def assemble(description: Description, tensors: Mapping[str, Array]) -> Model:
    """The model that a description and its tensors make, if they fit together."""
    try:
        levels = tuple(
            tuple(_layer(kind, depth, tensors) for kind in level)
            for depth, level in enumerate(description.levels)
        )
        head = _head(description, levels, tensors)
        between = {
            depth: stored_operations.assemble(kinds, tensors, f"below_l{depth}")
            for depth, kinds in description.between.items()
        }
    except KeyError as error:
        raise InputError(tr("The tensor {name} is missing.", name=error)) from error
    except msgspec.ValidationError as error:
        raise damaged(error) from error
    network = Network(levels, tensors.get("embedding.weight"), head, between)
    return checked(Model(network, description.reader, description.about))


def checked(model: Model) -> Model:
    """The model itself, once its shapes, values and reader are known to fit."""
    network = model.network
    tensors = network.parameters()
    for name, tensor in tensors.items():
        if tensor.ndim not in _ranks(name, network) or tensor.dtype.kind != "f":
            raise InputError(tr("The tensor {name} has the wrong shape or type.", name=name))
        if not np.isfinite(tensor).all():
            raise InputError(tr("The tensor {name} holds NaN or infinity.", name=name))
    if not network.levels or any(_directions(level) not in _LEVELS for level in network.levels):
        raise InputError(tr("The model has no recurrent layer."))
    for depth, chain in network.between.items():
        if not 0 <= depth < len(network.levels) or any(each.over_time for each in chain):
            raise damaged(f"between[{depth}]")
    limits.check_size(max(layer.units for layer in network.layers), len(network.levels))
    for name, shape in _expected_shapes(model).items():
        if name not in tensors:
            raise InputError(tr("The tensor {name} is missing.", name=name))
        if tensors[name].shape != shape:
            raise InputError(
                tr(
                    "The tensor {name} has shape {found}, where {shape} would fit.",
                    name=name,
                    found=tensors[name].shape,
                    shape=shape,
                )
            )
    if network.head and (model.about.horizon > 1 or model.about.first_forecast):
        forecast = model.forecast_inputs
        if len(forecast) != network.head.outputs or max(forecast) >= model.reader.numbers_per_step:
            raise damaged("horizon")
    with_start(network, [layer.start for layer in network.layers])  # it checks them
    return check_targets(model)


def _head(
    description: Description, levels: tuple[tuple[Layer, ...], ...], tensors: Mapping[str, Array]
) -> Head | None:
    if not description.output:
        return None
    before = stored_operations.assemble(description.before_output, tensors, "head")
    after = stored_operations.assemble(description.after_output, tensors, "head", len(before) + 1)
    if description.reads_final_states and levels:
        before = (FinalStates.of(levels[-1]),)
    return Head(tensors["head.weight"], tensors["head.bias"], description.output, before, after)


def _ranks(name: str, network: Network) -> tuple[int, ...]:
    """The weight of a normalisation is a vector."""
    vectors = (t.name for layer in network.layers for t in layer.tensors.values() if not t.columns)
    if any(part in name for part in ("bias", *vectors)):
        return (1,)
    return (1, 2) if name.startswith(("head_", "below_")) else (2,)


def _directions(level: tuple[Layer, ...]) -> tuple[bool, ...]:
    return tuple(layer.reverse for layer in level)


def _expected_shapes(model: Model) -> dict[str, tuple[int, ...]]:
    network, shapes = model.network, dict[str, tuple[int, ...]]()
    reader, width, size = model.reader, network.layers[0].inputs, model.reader.size
    if isinstance(reader, AnyText | Numbers):
        width = reader.width
    elif network.embedding is None and reader.tokens:  # they enter as one-hot vectors
        width = size
    if reader.unit == "ids" or network.embedding is not None:
        shapes["embedding.weight"] = (size, width)
    for depth, level in enumerate(network.levels):
        units = level[0].units
        width = stored_operations.add_shapes(network.chains[depth], width, shapes)
        for layer in level:
            for field, shape in layer.shapes(width, units).items():
                shapes[tensor_names(layer, depth, layer.reverse)[field]] = shape
        width = units * len(level)
    if network.head:
        width = stored_operations.add_shapes(network.head.chain, width, shapes)
        outputs = size if model.predicts_tokens else width
        shapes["head.weight"] = (outputs, shapes["head.weight"][1])
    return shapes


def _kind(layer: Layer) -> LayerKind:
    options = described(layer).options()
    return {"cell": layer.name} | {name: getattr(layer, name) for name in options}


def _layer(kind: LayerKind, depth: int, tensors: Mapping[str, Array]) -> Layer:
    cell = CELLS[msgspec.convert(kind.get("cell"), CellName)]
    # Version 1 stored each cell's options with every layer.
    if unknown := set(kind).difference(["cell"], *(each.options() for each in CELLS.values())):
        raise damaged(min(unknown))
    given = {name: type_ for name, type_ in cell.options().items() if name in kind}
    fields = {name: msgspec.convert(kind[name], type_) for name, type_ in given.items()}
    names = tensor_names(cell, depth, fields.get("reverse", False))
    fields |= {field: tensors[name] for field, name in names.items()}
    return cell(**fields)
