"""`lstmsim.train`: the `train` command as a function."""

import os
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import numpy as np

from lstmsim.formats import catalogue
from lstmsim.formats.tables.frames import AS_WRITTEN, as_csv
from lstmsim.model.model import Model
from lstmsim.model.readers.arrays import is_frame
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim.tasks import TASKS
from lstmsim.training.report import check_not_diverged, report
from lstmsim.training.request import Options, Request, request


def train(source: Any, /, *, from_: Any = None, **options: Any) -> Model:
    """Train a model on a task, a file, a data frame, or a series of (steps,) or (steps, columns).

    The options are the command's, with `_` for `-`. `from_` is a model to train further, or what
    `load` takes. The figures that the command prints are in the result's `about.facts["report"]`.
    """
    plain = {name: v.item() if isinstance(v, np.generic) else v for name, v in options.items()}
    given = {name: value for name, value in plain.items() if value is not None}
    if "column" in given:
        given["columns"] = given.pop("column")
    for name in given.keys() & {"columns", "where"}:
        given[name] = [given[name]] if isinstance(given[name], str) else given[name]
    origin = from_ if from_ is None or isinstance(from_, Model) else catalogue.load(from_)
    if is_frame(source):
        asked = _request_for_frame(source, given, origin)
    else:
        asked = request(_source(source), given, origin)
    while not asked.race.finished:
        asked.race.advance()
    check_not_diverged(result := report(asked))
    model = asked.kept()
    facts = model.about.facts | {"report": result}
    return replace(model, about=msgspec.structs.replace(model.about, facts=facts))


def _request_for_frame(frame: Any, options: Options, origin: Model | None) -> Request:
    text, names = as_csv(frame)
    given = AS_WRITTEN | ({"columns": names} if len(names) == 1 else {}) | dict(options)
    with TemporaryDirectory() as folder:
        (path := Path(folder, "data frame.csv")).write_text(text, "utf-8")
        return request(path, given, origin)


def _source(source: Any) -> str | Path | Array:
    if isinstance(source, str) and source in TASKS:
        return source
    if isinstance(source, str) and not os.path.exists(source):  # noqa: PTH110 (any text will do)
        problem = tr("{name} is neither a file nor one of the tasks: {names}.")
        raise InputError(problem.format(name=quoted(source, 60), names=", ".join(TASKS)))
    if isinstance(source, str | os.PathLike):
        return Path(source)
    # tolist() works for a tensor on any device, and turns masked values into None.
    is_special = hasattr(source, "tolist") and type(source) is not np.ndarray
    try:
        values = np.asarray(source.tolist() if is_special else source)
        return values.astype(float, casting="same_kind")
    except (TypeError, ValueError):
        raise InputError(
            tr("Give a task's name, a file, a data frame or an array of numbers.")
        ) from None
