"""An experiment as one file: a zip of `experiment.json` and `weights.safetensors`.

The zip's checksums turn a damaged weight into an error, where it would be a wrong number.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import safetensors.numpy

from lstmsim.formats import model_file
from lstmsim.formats.files import naming, write_whole
from lstmsim.model.model import Model
from lstmsim.state import State
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.training.race import History, RaceSnapshot
from lstmsim.training.sweep import SweepResult

VERSION = 1
SUFFIX = ".lstmsim"
CONTENTS, WEIGHTS = "experiment.json", "weights.safetensors"
MAX_BYTES = {CONTENTS: 100_000_000, WEIGHTS: limits.MAX_BYTES}

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, safetensors.SafetensorError),
    *(ValueError, LookupError, TypeError),
)


@dataclass(frozen=True, eq=False)
class Experiment:
    state: State
    models: Mapping[str, Model]
    """By the names that the state knows them by."""
    race: RaceSnapshot | None = None
    sweep: SweepResult | None = None


class _Contents(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: int
    state: State
    example_contrast: str
    """What the text's example brought as its contrast. A later version may bring another."""
    models: list[model_file.Description]
    """The tensors of the k-th are named `k/…`. The fields below refer to it as k."""
    names: dict[str, int]
    history: History | None = None
    checkpoints: list[list[int]] = []
    sweep: SweepResult | None = None


def save_experiment(experiment: Experiment, path: Path) -> None:
    state, race = experiment.state, experiment.race
    checkpoints = race.models if race else ()
    models = [*experiment.models.values(), *(model for racers in checkpoints for model in racers)]
    numbers = {model: number for number, model in enumerate(dict.fromkeys(models))}
    contents = _Contents(
        VERSION,
        state,
        experiment.models[state.model].task.contrast(state.text),
        [model_file.describe(model) for model in numbers],
        {name: numbers[model] for name, model in experiment.models.items()},
        race.history if race else None,
        [[numbers[model] for model in racers] for racers in checkpoints],
        experiment.sweep,
    )
    tensors = {
        f"{number}/{name}": np.ascontiguousarray(tensor)
        for model, number in numbers.items()
        for name, tensor in model.network.parameters().items()
    }
    # The standard encoder keeps the NaN in a diverged run's history; msgspec's would lose it.
    described = json.dumps(_in_full(contents), separators=(",", ":"))
    with naming(path):
        _check_size(CONTENTS, len(described))
        _check_size(WEIGHTS, sum(tensor.nbytes + 200 for tensor in tensors.values()))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(CONTENTS, described, zipfile.ZIP_DEFLATED)
        archive.writestr(WEIGHTS, safetensors.numpy.save(tensors))
    write_whole(path, packed.getvalue())


def read_experiment(path: Path) -> Experiment:
    with naming(path), path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                found = json.loads(_member(archive, CONTENTS))
                model_file.check_version(found["version"], VERSION)
                for description in found["models"]:
                    model_file.check_version(description["version"], model_file.VERSION)
                contents = msgspec.convert(found, _Contents)
                return _assembled(contents, safetensors.numpy.load(_member(archive, WEIGHTS)))
        except InputError:
            raise
        except _DAMAGE as error:
            raise model_file.damaged(error) from error


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    size = archive.getinfo(name).file_size
    _check_size(name, size)
    with archive.open(name) as member:
        return member.read(size + 1)


def _check_size(name: str, size: int) -> None:
    if size > MAX_BYTES[name]:
        raise InputError(
            tr(
                "The experiment is larger than the limit of {most:,} MB.",
                most=MAX_BYTES[name] // 10**6,
            )
        )


def _assembled(contents: _Contents, tensors: Mapping[str, Array]) -> Experiment:
    grouped: list[dict[str, Array]] = [{} for _ in contents.models]
    for key, tensor in tensors.items():
        number, _, name = key.partition("/")
        grouped[int(number)][name] = tensor
    models = []
    for description, own in zip(contents.models, grouped, strict=True):
        pause()
        models.append(model_file.assemble(description, own))
    state, race = contents.state, None
    named = {name: models[number] for name, number in contents.names.items()}
    # A name without weights would be taken for the path of a file to read.
    if missing := {state.model, *state.compare} - named.keys():
        raise KeyError(missing.pop())
    usual = named[state.model].task.contrast(state.text)
    if state.contrast is None and usual != contents.example_contrast:
        state = msgspec.structs.replace(state, contrast=contents.example_contrast)
    if history := contents.history:
        race = RaceSnapshot(
            history, tuple(tuple(models[k] for k in row) for row in contents.checkpoints)
        )
        racers = {len(history.settings.racers), len(history.lanes), *map(len, race.models)}
        if len(racers) > 1 or not 0 < len(race.models) == len(history.checkpoints):
            raise KeyError("checkpoints")
    return Experiment(state, named, race, contents.sweep)


def _in_full(value: Any) -> Any:
    """Plain data with its defaults written out, since a later version may change them."""
    if isinstance(value, msgspec.Struct) and not (config := value.__struct_config__).array_like:
        tag = {config.tag_field: config.tag} if config.tag else {}
        return tag | _in_full(msgspec.structs.asdict(value))
    if isinstance(value, dict):
        return {key: _in_full(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_in_full(each) for each in value]
    return msgspec.to_builtins(value)
