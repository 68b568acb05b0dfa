"""Training one model from options: `lstmsim.train`, and what the `train` command shares with it."""

import dataclasses
import os
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import fields, replace

from lstmsim.design import Design
from lstmsim.formats import catalogue
from lstmsim.formats.files import naming
from lstmsim.formats.tables.frames import AS_WRITTEN, as_csv
from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.selection import labelled_text_column
from lstmsim.formats.tables.table import Table, holds_table, read_table
from lstmsim.model.model import Model
from lstmsim.model.readers.arrays import is_frame
from lstmsim.model.readers.tokens import Unit
from lstmsim.support.arguments import check_type
from lstmsim.support.errors import InputError, advised, spelled
from lstmsim.support.language import quoted, tr
from lstmsim.support.options import Option, options_of, with_options
from lstmsim.tasks import TASKS, Task
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.tasks.series import MAX_COLUMNS, Series, only_column
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings, design_of, usual_design
from lstmsim.training.report import kept, report
from lstmsim.training.scores import tested_on_all

Given = Mapping[str, Any]
"""The options that were given, by the names of the fields that they set."""

OWNERS = Design, Recipe, RaceSettings, OwnData
OPTIONS = {name: option for owner in OWNERS for name, option in options_of(owner).items()}
OPTIONS |= dict.fromkeys(TableOptions.__struct_fields__, Option("", needs="a file"))
ARGUMENTS = {name: name for name in OPTIONS} | {"unit": "read", "columns": "column"}
"""What a caller calls each option."""
SCORING = ("label", "lines", "gap")
"""The options that `score` takes, besides those of a table."""
TYPES = {field.name: field.type for owner in OWNERS for field in fields(owner)}


def train(source: Any, /, *, from_: Any = None, **options: Any) -> Model:
    """Train a model on a task, a file, a data frame, or a series of (steps,) or (steps, columns).

    The options are the command's, with `_` for `-`. `from_` is a model to train further, or what
    `load` takes. The figures that the command prints are in the result's `about.facts["report"]`.
    """
    given = dict(_as_given(name, value) for name, value in options.items() if value is not None)
    origin = from_ if from_ is None or isinstance(from_, Model) else catalogue.load(from_)
    asked = request(source, given, origin)
    while not asked.race.finished:
        asked.race.advance()
    asked.check_not_diverged()
    model = kept(asked.race)
    facts = model.about.facts | {"report": report(asked.race)}
    return dataclasses.replace(model, about=replace(model.about, facts=facts))


def score(model: Model, source: Any, /, **options: Any) -> dict[str, Any]:
    """A model's scores on all of a file, a data frame or a series. It is not trained.

    The options are those of `train` that say how the data is read.
    """
    check_type("model", model, Model, "what lstmsim.load() or lstmsim.train() returns")
    given = dict(_as_given(name, value) for name, value in options.items() if value is not None)
    return scored(model, source, given)[0]


def scored(model: Model, source: Any, given: Given) -> tuple[dict[str, Any], str]:
    """The figures, and how a table was read."""
    if others := given.keys() - {*SCORING, *TableOptions.__struct_fields__}:
        raise InputError(f"Scoring takes no {_argument(min(others))}.")
    given = {name: _checked(name, value, model) for name, value in given.items()}
    data, task, account = _read(source, given, model)
    if data is None:
        raise InputError("Give a file, a data frame or a series to score the model on.")
    return tested_on_all(task, model, given.get("gap")).figures, account


def _as_given(argument: str, value: Any) -> tuple[str, Any]:
    names = {each: name for name, each in ARGUMENTS.items()} | {"columns": "columns"}
    if argument not in names:
        near = ", ".join(get_close_matches(argument, names) or sorted(ARGUMENTS.values()))
        raise InputError(f"There is no option {quoted(argument)}. Try: {near}.")
    if names[argument] in ("columns", "where") and isinstance(value, str):
        value = [value]
    return names[argument], value.item() if isinstance(value, np.generic) else value


class Request(NamedTuple):
    race: Race
    account: str
    """How a table was read, in one line."""

    def check_not_diverged(self) -> None:
        if (learner := self.race.learners[0]).diverged:
            cause = f"Training diverged after update {learner.updates}, so no model was saved."
            raise InputError(advised(cause, "Lower `learning_rate=`, or set `clip=`."))


def request(source: Any, given: Given, origin: Model | None = None) -> Request:
    """`source` is as for `train`. `origin` is a model to train further."""
    given = {name: _checked(name, value, origin) for name, value in given.items()}
    data, task, account = _read(source, given, origin)
    is_file = isinstance(source, str | os.PathLike) or is_frame(source)
    traits = [*data.traits, "a file" if is_file else "an array"] if data else []
    for name, value in given.items():
        if (needs := OPTIONS[name].needs) and needs not in traits and value is not False:
            raise InputError(f"{_argument(name)} needs {needs} to learn from.")
    settings = RaceSettings(
        task=RaceSettings().task if data else task.name,
        data=data,
        racers=(design_of(origin) if origin else _design(given, data),),
        recipe=with_options(task.recipe, given),
        origin=tr("model") if origin else "",
    )
    return Request(Race(task, with_options(settings, given)), account)


def _argument(name: str) -> str:
    return spelled(f"`{ARGUMENTS[name]}=`")


def _checked(name: str, value: object, origin: Model | None) -> object:
    if origin and (name in ("unit", "horizon") or name in options_of(Design)):
        raise InputError(f"A model that is trained further takes no {_argument(name)}.")
    try:
        value = msgspec.convert(value, str if OPTIONS[name].choices else TYPES[name])
    except msgspec.ValidationError as error:
        raise InputError(f"{_argument(name)}: {error}") from None
    OPTIONS[name].check(_argument(name), value)
    return value


def _design(given: Given, data: OwnData | None) -> Design:
    if "forget_bias" in given and given.get("chrono"):
        raise InputError(spelled("`chrono=` takes the place of `forget_bias=`. Give only one."))
    usual = usual_design(given.get("cell", Design().cell), data.genre if data else None)
    return with_options(replace(usual, chrono=0) if "forget_bias" in given else usual, given)


def _read(source: Any, given: Given, origin: Model | None) -> tuple[OwnData | None, Task, str]:
    """The user's data if it is theirs, the task, and how a table was read."""
    if isinstance(source, str) and source in TASKS:
        return None, RaceSettings(source).load_task(origin), ""
    if isinstance(source, str) and not os.path.exists(source):  # noqa: PTH110 (any text will do)
        names = ", ".join(TASKS)
        raise InputError(f"{quoted(source, 60)} is neither a file nor one of the tasks: {names}.")
    if isinstance(source, str | os.PathLike):
        return _from_file(Path(source), given, origin)
    if not is_frame(source):
        horizon = given.get("horizon", 1)
        series = _from_array(source, origin, horizon)
        return OwnData(tr("series"), columns=series.columns, horizon=horizon), series, ""
    text, columns = as_csv(source)
    implied = AS_WRITTEN | ({"columns": tuple(columns)} if len(columns) == 1 else {})
    with TemporaryDirectory() as folder:
        (path := Path(folder, "data frame.csv")).write_text(text, "utf-8")
        return _from_file(path, implied | dict(given), origin)


def _from_file(path: Path, given: Given, origin: Model | None) -> tuple[OwnData, Task, str]:
    data = with_options(OwnData(str(path)), given)
    is_table = data.is_table or data.label or with_options(TableOptions(), given) != TableOptions()
    if not is_table and ("unit" in given or data.lines or not holds_table(path)):
        return data, data.task(origin), ""
    try:
        table = read_table(path, data)
        with naming(path):
            data = _with_columns(data, table, given.get("unit"), origin)
    except InputError as error:
        if is_table:
            raise
        advice = 'To learn the file as plain text, give `read="characters"`.'
        raise InputError(advised(str(error), advice)) from error
    with naming(path):
        task, selection = data.task_in(table, origin)
    return data, task, selection.account


def _with_columns(data: OwnData, table: Table, unit: Unit | None, origin: Model | None) -> OwnData:
    if data.label or (data.columns and table.find(data.columns[0]) in table.text_columns):
        return data.as_texts(table, unit, origin)
    if data.columns:
        return data
    if name := labelled_text_column(table):
        cause = f"This looks like a table of texts ({quoted(name)}) and their labels."
        advice = "To learn the labels, give `label=COLUMN`. To learn to write, give `column=NAME`."
        raise InputError(advised(cause, advice))
    own = getattr(origin.reader, "columns", ()) if origin else ()
    has_own = own and set(own) <= set(table.names)
    return replace(data, columns=own if has_own else (only_column(table),))


def _from_array(source: Any, origin: Model | None, horizon: int) -> Series:
    # tolist() works for a tensor on any device, and turns masked values into None.
    is_special = hasattr(source, "tolist") and type(source) is not np.ndarray
    try:
        values = np.asarray(source.tolist() if is_special else source)
        values = values.astype(float, casting="same_kind")
    except (TypeError, ValueError):
        wanted = "Give a task's name, a file, a data frame or an array of numbers."
        raise InputError(wanted) from None
    values = values[:, None] if values.ndim == 1 else values
    if values.ndim != 2 or not 1 <= values.shape[1] <= MAX_COLUMNS:
        shapes = f"(steps,) or (steps, up to {MAX_COLUMNS} columns)"
        raise InputError(f"A series is {shapes}, not {values.shape}.")
    if (gaps := np.flatnonzero(~np.isfinite(values).all(axis=1))).size:
        raise InputError(f"Step {gaps[0] + 1} of the series is not a finite number.")
    numbered = [str(number + 1) for number in range(values.shape[1])]
    own = getattr(origin.reader, "columns", ()) if origin else ()
    columns = own if len(own) == len(numbered) else numbered
    return Series(values, columns, origin=origin, horizon=horizon)
