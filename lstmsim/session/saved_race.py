"""A race as an experiment stores it, with all that it needs to resume."""

import json
from collections.abc import Mapping

import msgspec
import numpy as np

from lstmsim.formats.tables.timeline import TimeIndex
from lstmsim.model.model import Model
from lstmsim.support.arrays import Array
from lstmsim.tasks import Task
from lstmsim.tasks.labelled import Labelled
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.own_text import OwnLines, OwnText
from lstmsim.tasks.series import Series
from lstmsim.training.learner_snapshot import Progress
from lstmsim.training.race import History


class SavedRace(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    history: History
    checkpoints: list[list[int]]
    """For each checkpoint, each racer's number among the file's models."""
    learners: list[Progress] = []
    data: int | None = None
    """The number of the user's text or series among the file's data."""

    def __post_init__(self) -> None:
        history = self.history
        rows = (history.settings.racers, history.lanes, *self.checkpoints)
        racers = {*map(len, rows), len(self.learners or history.lanes)}
        if len(racers) > 1 or not 0 < len(self.checkpoints) == len(history.checkpoints):
            raise ValueError("a race's checkpoints do not fit its history")
        if self.learners and history.settings.data and self.data is None:
            raise ValueError("a race lacks its data")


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


def task_of(data: OwnData, arrays: Mapping[str, Array], origin: Model | None = None) -> Task:
    if "values" in arrays:
        columns = json.loads(_decoded(arrays["columns"]))
        return Series(arrays["values"], columns, _timeline(arrays), origin, arrays.get("filled"))
    if "labelled" in arrays:
        texts, labels = json.loads(_decoded(arrays["labelled"]))
        return Labelled(texts, labels, data.unit, origin)
    return data.text_task(_decoded(arrays["text"]), origin)


def _timeline(arrays: Mapping[str, Array]) -> TimeIndex | None:
    if "time_labels" not in arrays:
        return None
    labels = np.array(_decoded(arrays["time_labels"]).split("\0"), "T")
    return TimeIndex(labels, arrays["times"].astype("M8[ms]") if "times" in arrays else None)


def _encoded(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)


def _decoded(array: Array) -> str:
    return array.tobytes().decode()
