"""Training one model from options: what `lstmsim train` and `lstmsim.train` share."""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec
import numpy as np
from msgspec.structs import asdict, replace

from lstmsim.design import Design
from lstmsim.formats.files import naming
from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.selection import labelled_text_column
from lstmsim.formats.tables.table import Table, holds_table, read_table
from lstmsim.model.model import Model
from lstmsim.model.readers.tokens import Unit
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim.tasks import TASKS, Task
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.tasks.series import MAX_COLUMNS, Series, only_column
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings, design_of, usual_design

Settings = TypeVar("Settings", bound=msgspec.Struct)
Options = Mapping[str, Any]
"""Those that were given, by the names of the fields that they set."""
Keep = Literal["best", "last"]


class Choices(msgspec.Struct, frozen=True):
    """The options that are no field of the table's options, the design or the recipe."""

    read: Unit | None = None
    lines: bool = False
    label: str = ""
    stop_when_solved: bool = False
    temperature: float = RaceSettings().temperature
    keep: Keep = "best"


OPTIONS = tuple(
    field for each in (Choices, TableOptions, Design, Recipe) for field in each.__struct_fields__
)


class Request(NamedTuple):
    race: Race
    keep: Keep
    account: str
    """How a table was read, in one line."""

    def kept(self) -> Model:
        outcome = self.race.outcome()
        return outcome.models[outcome.best(0) if self.keep == "best" else -1][0]


def request(source: str | Path | Array, options: Options, origin: Model | None = None) -> Request:
    """`source` is a task's name, a file or a series. `origin` is a model to train further."""
    _check_names(options, source, origin)
    choices, account = _changed(Choices(), options), ""
    if isinstance(source, str):
        data, task = None, TASKS[source].starting_from(origin) if origin else TASKS[source]
    elif isinstance(source, Path):
        data, task, account = _from_file(source, options, choices, origin)
    else:
        data, task = _from_array(source, origin)
    is_text = data is not None and data.kind == "text"
    if not is_text and (choices.lines or options.get("carry") or "mark_weight" in options):
        raise InputError(tr("--lines, --carry and --mark-weight need a text as --input."))
    if data and data.lines and options.get("carry"):
        raise InputError(tr("With --lines each line starts anew, so there is no state to carry."))
    settings = RaceSettings(
        task=RaceSettings().task if data else task.name,
        data=data,
        racers=(design_of(origin) if origin else _design(options, data),),
        recipe=_changed(task.recipe, options),
        stop_when_solved=choices.stop_when_solved,
        temperature=choices.temperature,
        origin=tr("model") if origin else "",
    )
    return Request(Race(task, settings), choices.keep, account)


def _check_names(options: Options, source: object, origin: Model | None) -> None:
    file_options = "read", "label", *TableOptions.__struct_fields__
    for name in options:
        option = "--" + name.replace("columns", "column").replace("_", "-")
        if name not in OPTIONS:
            near = ", ".join(get_close_matches(name, OPTIONS) or sorted(OPTIONS))
            raise InputError(
                tr("There is no option {name}. Try: {near}.", name=quoted(name), near=near)
            )
        if name in file_options and not isinstance(source, Path):
            raise InputError(tr("{option} needs --input.", option=option))
        if origin and name in ("read", *Design.__struct_fields__):
            raise InputError(
                tr("A model that is trained further takes no {option}.", option=option)
            )


def _design(options: Options, data: OwnData | None) -> Design:
    design = _changed(usual_design(_changed(Design(), options).cell, data), options)
    if "forget_bias" in options and options.get("chrono"):
        raise InputError(tr("A chrono start takes the place of the forget bias. Give only one."))
    return replace(design, chrono=0) if "forget_bias" in options else design


def _from_file(
    path: Path, options: Options, choices: Choices, origin: Model | None
) -> tuple[OwnData, Task, str]:
    data = OwnData(str(path), choices.read or "characters", choices.lines, label=choices.label)
    data = _changed(data, options)
    said_to_be_table = data.label or _changed(TableOptions(), options) != TableOptions()
    said_to_be_text = choices.read or choices.lines
    if not (data.is_table or said_to_be_table or (not said_to_be_text and holds_table(path))):
        return data, data.task(origin), ""
    try:
        table = read_table(path, data)
        with naming(path):
            data = _with_columns(data, table, choices.read, origin)
    except InputError as error:
        if data.is_table or said_to_be_table:
            raise
        advice = tr("To learn the file as plain text, give --read characters.")
        raise InputError(f"{error} {advice}") from error
    with naming(path):
        task, selection = data.task_in(table, origin)
    return data, task, selection.account


def _with_columns(data: OwnData, table: Table, unit: Unit | None, origin: Model | None) -> OwnData:
    if data.label or (data.columns and table.find(data.columns[0]) in table.text_columns):
        return data.as_texts(table, unit, origin)
    if data.columns:
        return data
    if name := labelled_text_column(table):
        raise InputError(
            tr(
                "This looks like a table of texts ({name}) and their labels. To learn the labels, "
                "give --label COLUMN. To learn to write the texts, give --column NAME.",
                name=quoted(name),
            )
        )
    own = getattr(origin.reader, "columns", ()) if origin else ()
    return replace(
        data, columns=own if own and set(own) <= set(table.names) else (only_column(table),)
    )


def _from_array(values: Array, origin: Model | None) -> tuple[OwnData, Task]:
    values = values[:, None] if values.ndim == 1 else values
    if values.ndim != 2 or not 1 <= values.shape[1] <= MAX_COLUMNS:
        raise InputError(
            tr(
                "A series is (steps,) or (steps, up to {most} columns), not {shape}.",
                most=MAX_COLUMNS,
                shape=values.shape,
            )
        )
    if (gaps := np.flatnonzero(~np.isfinite(values).all(axis=1))).size:
        raise InputError(tr("Step {step} of the series is not a finite number.", step=gaps[0] + 1))
    columns = tuple(str(number + 1) for number in range(values.shape[1]))
    own = getattr(origin.reader, "columns", ()) if origin else ()
    columns = own if len(own) == len(columns) else columns
    return OwnData(tr("series"), columns=columns), Series(values, columns, origin=origin)


def _changed(defaults: Settings, options: Options) -> Settings:
    """The defaults, with each field replaced by the option of its name where one was given."""
    given = {field: options[field] for field in defaults.__struct_fields__ if field in options}
    try:
        return msgspec.convert(asdict(defaults) | given, type(defaults))
    except msgspec.ValidationError as error:
        cause = error.__cause__ if isinstance(error.__cause__, InputError) else error
        raise InputError(str(cause).replace("`$.", "`")) from None
