"""A document as one file, an experiment: a zip of `experiment.json` and safetensors files.

The zip's checksums turn a damaged weight into an error, where it would be a wrong number.
"""

import hashlib
import io
import json
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import safetensors.numpy

from lstmsim.formats import model_file
from lstmsim.formats.files import DataFile, naming, write_whole
from lstmsim.model.model import Model
from lstmsim.session import model_bundle, privacy
from lstmsim.session.document import Document, Entry, SavedFile
from lstmsim.session.library import Library
from lstmsim.session.race_data import data_of, task_of, usual_places, with_data
from lstmsim.session.saved_race import SavedRace
from lstmsim.state import State
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.tasks import Task
from lstmsim.training.learner_snapshot import LearnerSnapshot
from lstmsim.training.race import RaceSnapshot
from lstmsim.training.sweep import SweepResult
from lstmsim.what_if.interventions import Change

VERSION = 3
SUFFIX = ".lstmsim"
CONTENTS = "experiment.json"
MAX_CONTENTS_BYTES, MAX_TENSOR_BYTES = 100_000_000, limits.MAX_BYTES
# safetensors holds the GIL while it copies, so one large member would freeze the window.
MEMBER_BYTES = 2**22

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, safetensors.SafetensorError),
    *(ValueError, LookupError, TypeError, AttributeError),
)


class ChangedOnDisk(InputError):
    """The file is no longer as the document last read or wrote it."""


class _SavedEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    number: int
    name: str = ""
    race: SavedRace | None = None
    sweep: SweepResult | None = None


class _Contents(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: int
    state: State
    example_contrast: str
    """What the text's example brought as its contrast. A later version may bring another."""
    models: list[model_file.Description]
    """The tensors of the k-th are named `k/…`. The other fields refer to it as k."""
    names: dict[str, int]
    other_changes: dict[str, tuple[Change, ...]] = {}
    entries: list[_SavedEntry] = []
    race_on_show: int | None = None
    labels: dict[str, str] = {}
    excerpt: privacy.Place | None = None
    """The piece of the data that was in the text box, where the model's example stands for it."""
    quoting: dict[str, bool] = {}
    """The file's texts that quote the data, and whether the user wants each there."""


def save_experiment(
    document: Document, path: Path, overwrite: bool = False, whole: bool = False
) -> SavedFile:
    """Raises `ChangedOnDisk`, unless told to `overwrite`, if its own file has changed since.

    Only a `whole` copy, which is not for handing over, holds data that is not included.
    """
    contents, tensors = _Packer(document, whole).pack()
    # The standard encoder keeps the NaN in a diverged run's history; msgspec's would lose it.
    described = json.dumps(_in_full(contents), separators=(",", ":"))
    with naming(path):
        _check_size(len(described), MAX_CONTENTS_BYTES)
        _check_size(sum(tensor.nbytes + 200 for tensor in tensors.values()), MAX_TENSOR_BYTES)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(CONTENTS, described, zipfile.ZIP_DEFLATED)
        for number, part in enumerate(_parts(tensors), 1):
            pause()
            archive.writestr(f"weights-{number}.safetensors", safetensors.numpy.save(part))
    known = document.file
    if known and not overwrite and path.is_file() and path.resolve() == known.path:
        with naming(path), path.open("rb") as file:
            changed = _digest(file) != known.digest
        if changed:
            raise ChangedOnDisk(
                tr(
                    "{name} has changed on disk since this window opened or saved it. "
                    "Replacing it loses those changes.",
                    name=path.name,
                )
            )
    write_whole(path, packed.getvalue())
    return SavedFile(path.resolve(), _digest(packed))


def read_experiment(path: Path) -> Document:
    with naming(path), path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                found = json.loads(*_read(archive, [CONTENTS], MAX_CONTENTS_BYTES))
                model_file.check_version(found["version"], VERSION)
                for description in found["models"]:
                    model_file.check_version(description["version"], model_file.VERSION)
                contents = msgspec.convert(_migrated(found), _Contents, str_keys=True)
                parts = [name for name in archive.namelist() if name.endswith(".safetensors")]
                tensors = dict[str, Array]()
                for part in _read(archive, parts, MAX_TENSOR_BYTES):
                    tensors |= safetensors.numpy.load(part)
                document = _unpacked(contents, tensors, path.resolve().parent)
        except InputError:
            raise
        except _DAMAGE as error:
            raise model_file.damaged(error) from error
        document.mark_saved(SavedFile(path.resolve(), _digest(file)), document.work())
    return document


def _migrated(found: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had at most one race, without its optimizers, and one sweep. Before format 3, texts
    had no test part."""
    if found["version"] == 1:
        race = {"history": found.pop("history"), "checkpoints": found.pop("checkpoints")}
        results = [{"race": race}] if race["history"] else []
        results += [{"sweep": sweep}] if (sweep := found.pop("sweep")) else []
        found["entries"] = [{"number": n, **result} for n, result in enumerate(results, 1)]
        found["race_on_show"] = 1 if race["history"] else None
    if found["version"] < 3:
        races = (entry.get("race") for entry in found.get("entries", ()))
        settings = [found["state"].get("race"), *(r["history"]["settings"] for r in races if r)]
        for data in (each["data"] for each in settings if each and each.get("data")):
            data["has_test"] = False
    return found


class _Packer:
    """Gives each model and each of the user's data a number, so that each is stored once."""

    def __init__(self, document: Document, whole: bool) -> None:
        self._document, self._included = document, document.included
        self._parts = privacy.private_data(document)
        self._left_out = [part for part in self._parts if not (whole or self._included.get(part))]
        self._models: dict[Model, int] = {}
        self._tasks: dict[Task, int] = {}
        self._tensors: dict[str, Array] = {}

    def pack(self) -> tuple[_Contents, dict[str, Array]]:
        document = self._document
        place = privacy.place_of_text(document) if document.state.text in self._left_out else None
        for part in self._left_out:
            privacy.check_is_not_lost(document, part)
        if self._left_out or document.excerpts:
            document = privacy.without_texts(
                document, [p for p in self._left_out if isinstance(p, str)]
            )
        kept_texts = (p for p in self._parts if isinstance(p, str) and p not in self._left_out)
        state, library, changes = document.state, document.library, document.other_changes
        renamed = document.renamed_models()
        kept = [*document.made_models(), *renamed, *changes, *document.opened_models()]
        names = model_bundle.portable_names(state, library, kept)
        numbers = {short: self._model(library[name]) for name, short in names.items()}
        entries = [self._entry(entry) for entry in document.entries.values()]
        contents = _Contents(
            VERSION,
            model_bundle.renamed(state, names),
            library[state.model].task.contrast(state.text),
            [model_file.describe(model) for model in self._models],
            numbers,
            {names[model]: own for model, own in changes.items()},
            entries,
            document.race_on_show,
            {names[model]: library.labels[model] for model in renamed},
            place,
            {each: self._included.get(each, False) for each in kept_texts},
        )
        return contents, self._tensors

    def _entry(self, entry: Entry) -> _SavedEntry:
        race = entry.result
        if isinstance(race, SweepResult):
            return _SavedEntry(entry.number, entry.name, sweep=race)
        for index, learner in enumerate(race.learners):
            self._store(f"race{entry.number}.{index}", learner.arrays)
        task, data, file = race.task, entry.settings.data, race.missing_file
        if task and data:
            file = task.file or DataFile(data.path)
        saved = SavedRace(
            race.history,
            [[self._model(model) for model in racers] for racers in race.models],
            [learner.progress for learner in race.learners],
            self._data(task) if task and data and task not in self._left_out else None,
            file,
            bool(task and self._included.get(task)),
        )
        return _SavedEntry(entry.number, entry.name, race=saved)

    def _model(self, model: Model) -> int:
        if model not in self._models:
            self._models[model] = number = len(self._models)
            self._store(str(number), model.network.parameters())
        return self._models[model]

    def _data(self, task: Task) -> int:
        if task not in self._tasks:
            self._tasks[task] = number = len(self._tasks)
            self._store(f"data{number}", data_of(task))
        return self._tasks[task]

    def _store(self, group: str, arrays: Mapping[str, Array]) -> None:
        for name, array in arrays.items():
            self._tensors[f"{group}/{name}"] = np.ascontiguousarray(array)


def _unpacked(contents: _Contents, tensors: Mapping[str, Array], folder: Path) -> Document:
    groups = defaultdict[str, dict[str, Array]](dict)
    for key, tensor in tensors.items():
        group, _, name = key.partition("/")
        groups[group][name] = tensor
    models = []
    for number, description in enumerate(contents.models):
        pause()
        models.append(model_file.assemble(description, groups[str(number)]))
    document = _with_models(contents, {name: models[k] for name, k in contents.names.items()})
    tasks, included = dict[int, Task](), dict[Task | str, bool]()

    def race_of(saved: SavedRace, number: int) -> RaceSnapshot:
        settings = saved.history.settings
        checkpoints = tuple(tuple(models[k] for k in row) for row in saved.checkpoints)
        origin = checkpoints[0][0] if settings.origin else None
        task = None if settings.data else settings.load_task(origin)
        if settings.data and saved.data is not None:
            arrays, reader = groups[f"data{saved.data}"], checkpoints[0][0].reader
            task = tasks.get(saved.data) or task_of(settings.data, arrays, origin, reader)
            tasks[saved.data], task.file = task, saved.file
            included.update({task: True} if saved.included else {})
        learners = tuple(
            LearnerSnapshot(progress, groups[f"race{number}.{index}"])
            for index, progress in enumerate(saved.learners)
        )
        missing = None if task else saved.file
        race = RaceSnapshot(saved.history, checkpoints, task, learners, missing)
        return with_data(race, usual_places(missing, folder)) if missing else race

    for each in contents.entries:
        if result := race_of(each.race, each.number) if each.race else each.sweep:
            document.put(Entry(each.number, result, each.name))
        if each.race and each.number == contents.race_on_show:
            document.race_on_show = each.number
    places, quoting = privacy.excerpts_of(document), contents.quoting
    if contents.version < 3:
        known = {each.text for each in places.values()} | privacy.old_examples(document)
        quoting = dict.fromkeys(privacy.quoting_texts(document, known), True)
    document.included = included | {text: True for text, is_wanted in quoting.items() if is_wanted}
    document.excerpts = frozenset(quoting)
    if contents.excerpt in places:
        text, dates = places[contents.excerpt]
        document.state = msgspec.structs.replace(document.state, text=text, dates=dates)
        document.excerpts |= {text}
    return document


def _with_models(contents: _Contents, models: Mapping[str, Model]) -> Document:
    state, library = contents.state, Library()
    # A name without weights would be taken for the path of a file to read.
    if missing := {state.model, *state.compare, *contents.other_changes} - models.keys():
        raise KeyError(missing.pop())
    usual = models[state.model].task.contrast(state.text)
    if state.contrast is None and usual != contents.example_contrast:
        state = msgspec.structs.replace(state, contrast=contents.example_contrast)
    state, names = model_bundle.unpack(state, models, library)
    document = Document(state, library)
    document.embedded_models = frozenset(library.own_names())
    document.other_changes = {names[name]: own for name, own in contents.other_changes.items()}
    library.labels = {names[name]: label for name, label in contents.labels.items()}
    return document


def _digest(file: io.BufferedReader | io.BytesIO) -> str:
    file.seek(0)
    return hashlib.file_digest(file, "sha256").hexdigest()


def _parts(tensors: Mapping[str, Array]) -> Iterator[dict[str, Array]]:
    part, size = dict[str, Array](), 0
    for name, tensor in tensors.items():
        if size > MEMBER_BYTES:
            yield part
            part, size = {}, 0
        part[name] = tensor
        size += tensor.nbytes
    yield part


def _read(archive: zipfile.ZipFile, names: list[str], most: int) -> Iterator[bytes]:
    members = [archive.getinfo(name) for name in names]
    _check_size(sum(member.file_size for member in members), most)
    for member in members:
        pause()
        with archive.open(member) as file:
            yield file.read(member.file_size + 1)


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise InputError(
            tr(
                "The experiment is larger than the limit of {most:,} MB.",
                most=most // 10**6,
            )
        )


def _in_full(value: Any) -> Any:
    """Plain data with its defaults written out, since a later version may change them."""
    if isinstance(value, tuple) and value and isinstance(value[0], str):
        return value  # a vocabulary, which would take long word by word
    if isinstance(value, msgspec.Struct) and not (config := value.__struct_config__).array_like:
        tag = {config.tag_field: config.tag} if config.tag else {}
        return tag | _in_full(msgspec.structs.asdict(value))
    if isinstance(value, dict):
        return {key: _in_full(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_in_full(each) for each in value]
    return msgspec.to_builtins(value)
