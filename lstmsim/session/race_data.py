"""The user's data behind a saved race: as arrays in the experiment, or as a path and a hash."""

import dataclasses
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath

import numpy as np
from msgspec.structs import replace

from lstmsim.formats.files import DataFile
from lstmsim.formats.tables.timeline import TimeIndex
from lstmsim.model.model import Model
from lstmsim.model.readers import Reader, Vocabulary
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.tasks import Task
from lstmsim.tasks.labelled import Labelled
from lstmsim.tasks.own_data import OwnData, hashed
from lstmsim.tasks.own_text import OwnLines, OwnText
from lstmsim.tasks.series import Series
from lstmsim.training.race import RaceSnapshot


def has_file(task: Task, data: OwnData) -> bool:
    """Whether a file still gives this task's data. If so, it becomes the task's `file`."""
    file = hashed(Path(task.file.path if task.file else data.path))
    if file and file != task.file:
        with suppress(InputError):
            ours, found = data_of(task), data_of(replace(data, path=file.path).task(task.origin))
            if all(
                np.array_equal(ours.get(name, ()), found.get(name, ())) for name in ours | found
            ):
                task.file = file
    return file is not None and file == task.file


def usual_places(file: DataFile, folder: Path) -> list[Path]:
    """Where the file was, and where it would be if it had moved with an experiment in `folder`."""
    written = PureWindowsPath(file.path)  # it takes both kinds of slash
    names = written.parts[bool(written.anchor) :]
    beside = [folder.joinpath(*names[-count:]) for count in range(1, len(names) + 1)]
    # The experiment may be a stranger's, and merely looking for \\host\file contacts that host.
    return beside if file.path.replace("/", "\\").startswith("\\\\") else [Path(file.path), *beside]


def with_data(race: RaceSnapshot, places: Iterable[Path]) -> RaceSnapshot:
    """The race with its task, if its missing file is in one of the places."""
    wanted, data = race.missing_file, race.history.settings.data
    for file in map(hashed, places):
        if data and wanted and file and file.sha256 == wanted.sha256:
            with suppress(InputError):
                task = _task_in(file, data, race.origin, race.models[0][0].reader)
                return dataclasses.replace(race, task=task, missing_file=None)
    return race


@lru_cache(maxsize=2)  # the races of one experiment mostly share their data
def _task_in(file: DataFile, data: OwnData, origin: Model | None, reader: Reader) -> Task:
    task = replace(data, path=file.path).task(origin)
    task = task if task.reader == reader else task_of(data, data_of(task), origin, reader)
    task.file = file
    return task


def data_of(task: Task) -> dict[str, Array]:
    """What a task took from the user's file: the texts, or the chosen columns and no others."""
    if isinstance(task, Series):
        arrays = {"values": task.values, "columns": _encoded(json.dumps(task.columns))}
        if task.filled.any():
            arrays["filled"] = task.filled.astype(np.uint8)
        if task.timeline:
            arrays["time_labels"] = _encoded("\0".join(task.timeline.labels))
        if task.timeline and task.timeline.times is not None:
            arrays["times"] = task.timeline.times.astype(np.int64)
        return arrays
    if isinstance(task, Labelled):
        return {"labelled": _encoded(json.dumps([task.texts, task.labels], ensure_ascii=False))}
    assert isinstance(task, OwnText | OwnLines)
    return {"text": _encoded(task.text)}


def task_of(
    data: OwnData,
    arrays: Mapping[str, Array],
    origin: Model | None = None,
    reader: Reader | None = None,
) -> Task:
    """`reader` is that of the race's models, whose vocabulary keeps its order."""
    known = reader if isinstance(reader, Vocabulary) else None
    if "values" in arrays:
        columns = json.loads(_decoded(arrays["columns"]))
        timeline, filled = _timeline(arrays), arrays.get("filled")
        return Series(arrays["values"], columns, timeline, origin, filled, data.horizon)
    if "labelled" in arrays:
        texts, labels = json.loads(_decoded(arrays["labelled"]))
        return Labelled(texts, labels, data.unit, origin, known, data.has_test)
    return data.text_task(_decoded(arrays["text"]), origin, known)


def _timeline(arrays: Mapping[str, Array]) -> TimeIndex | None:
    if "time_labels" not in arrays:
        return None
    labels = np.array(_decoded(arrays["time_labels"]).split("\0"), "T")
    return TimeIndex(labels, arrays["times"].astype("M8[ms]") if "times" in arrays else None)


def _encoded(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)


def _decoded(array: Array) -> str:
    return array.tobytes().decode()
