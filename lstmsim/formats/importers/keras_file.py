"""Keras's containers: the .keras archive, the older .h5, and either's weights alone."""

import io
import json
import re
import zipfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import h5py
import ml_dtypes
import numpy as np

from lstmsim.formats.importers import keras_graph, keras_weights
from lstmsim.formats.importers.findings import Findings, Stored, outside_folder
from lstmsim.formats.importers.keras_layers import Address
from lstmsim.formats.text import decode
from lstmsim.nn.stack import Network
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

_LARGEST_CONFIG = 20 * 10**6
_STRUCTURE = {
    "layers",
    "_layer_checkpoint_dependencies",
    "_functional",
    "vars",
    "cell",
    "layer",
    "forward_layer",
    "backward_layer",
}


def read_archive(path: Path, findings: Findings) -> Network:
    with zipfile.ZipFile(path) as archive:
        config, metadata = (_json(archive, name) for name in ("config.json", "metadata.json"))
        weights = io.BytesIO(archive.read("model.weights.h5"))
    version = metadata["keras_version"]
    findings.format = f"Keras {version}"
    _read_loss(config.get("compile_config"), findings)
    with h5py.File(weights) as file:
        layers = _by_class(file, _datasets(file))
        if "layers" not in config["config"]:  # a subclass, whose structure is in its code
            return keras_weights.read(layers, version, findings)

        def weights_of(address: Address) -> list[Stored]:
            return layers.get("/".join(step.slot for step in address), [])

        return keras_graph.read(config, weights_of, version, findings, partial(_words, path))


def _words(path: Path, address: Address) -> list[str]:
    """The vocabulary that the archive keeps for a layer."""
    wanted = ["assets", *(step.slot for step in address), "vocabulary.txt"]
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            steps = [s for s in re.split(r"[/\\]", member.filename) if s not in _STRUCTURE]
            if steps == wanted and member.file_size <= _LARGEST_CONFIG:
                # Keras writes it in the system's own encoding and line ends.
                return decode(archive.read(member)).text.removesuffix("\n").split("\n")
    return []


def read_hdf5(path: Path, findings: Findings) -> Network:
    with h5py.File(path, locking=False) as file:
        datasets = _datasets(file)
        version = _text(file.attrs.get("keras_version", ""))
        findings.format = f"Keras {version}".strip()
        _read_loss(json.loads(file.attrs.get("training_config", "{}")), findings)
        group = file.get("model_weights", file)
        if not _names(group, "layer_names"):
            return keras_weights.read(_by_class(file, datasets), "3", findings)
        layers = _by_name(group, datasets)
        config = json.loads(file.attrs.get("model_config", '{"config": {}}'))
        if isinstance(config["config"], dict) and "layers" not in config["config"]:
            return keras_weights.read(layers, version, findings, in_order=True)

        def weights_of(address: Address) -> list[Stored]:
            # A nested model keeps all its weights in one group, each under its layer's name.
            outer, inner = layers.get(address[0].name, []), f"/{address[-1].name}/"
            return [w for w in outer if len(address) == 1 or inner in w.name]

        return keras_graph.read(config, weights_of, version, findings)


def _read_loss(compiled: dict[str, Any] | None, findings: Findings) -> None:
    loss = str((compiled or {}).get("loss")).lower()
    if "entropy" in loss:
        findings.loss = "classification"
    elif re.search(r"mse|mae|mean_?(squared|absolute)|huber", loss):
        findings.loss = "regression"


def _json(archive: zipfile.ZipFile, name: str) -> Any:
    if archive.getinfo(name).file_size > _LARGEST_CONFIG:
        raise InputError(tr("Its {name} is too large to be a model's.", name=name))
    return json.loads(archive.read(name))


def _datasets(file: h5py.File) -> dict[str, Stored]:
    """Every array by its path. HDF5 can point into any file on the machine, so that is refused."""
    links: list[tuple[str, object]] = []
    file.visititems_links(lambda path, link: links.append((path, link)))
    found = {}
    for path, link in links:
        if not isinstance(link, h5py.HardLink):
            raise outside_folder(path)
        if isinstance(item := file[path], h5py.Dataset):
            if item.external or item.is_virtual:
                raise outside_folder(path)
            if item.dtype.itemsize <= 8:
                found[path] = Stored(f"/{path}", item.shape or (), partial(_values, item))
    return found


def _values(dataset: h5py.Dataset) -> Any:
    if dataset.dtype == np.dtype("V2"):  # HDF5 has no bfloat16
        return dataset[()].view(ml_dtypes.bfloat16)
    return dataset[()]


def _by_name(group: h5py.Group, datasets: dict[str, Stored]) -> dict[str, list[Stored]]:
    """The older layout: a group for each layer, which lists its weights in order."""
    return {
        layer: [
            datasets[f"{group[layer].name[1:]}/{weight}"]
            for weight in _names(group[layer], "weight_names")
        ]
        for layer in _names(group, "layer_names")
    }


def _by_class(file: h5py.File, datasets: dict[str, Stored]) -> dict[str, list[Stored]]:
    """The newer layout, in which `layers/lstm_1/cell/vars/0` is of the model's second LSTM."""
    layers: dict[str, list[Stored]] = {}
    for path in sorted(datasets, key=lambda path: ("backward_layer" in path, path)):
        steps = re.split(r"[/\\]", path)  # Keras 2 on Windows wrote backslashes
        if steps[0] not in ("optimizer", "metrics") and "seed_generator" not in steps:
            owner = "/".join(step for step in steps[:-1] if step not in _STRUCTURE)
            layers.setdefault(owner, []).append(datasets[path])
    groups: list[str] = []
    file.visit(groups.append)
    for path in groups:
        *outer, last = steps = re.split(r"[/\\]", path)
        if outer[-1:] in (["layers"], ["_layer_checkpoint_dependencies"]):
            owner = "/".join(step for step in steps if step not in _STRUCTURE)
            if last not in _STRUCTURE and not any(o.startswith(f"{owner}/") for o in layers):
                layers.setdefault(owner, [])
    return layers


def _names(group: h5py.Group, attribute: str) -> Sequence[str]:
    return [_text(name) for name in group.attrs.get(attribute, ())]


def _text(value: object) -> str:
    return (value if isinstance(value, bytes) else str(value).encode()).decode()
