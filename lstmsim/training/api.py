"""`lstmsim.train`: the `train` command as a function."""

import os
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import numpy as np

from lstmsim.formats import catalogue
from lstmsim.model.model import Model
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
    if hasattr(source, "to_csv"):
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
    """A pandas table or column is read as its CSV file would be, with its names, dates and gaps."""
    frame = frame.to_frame(frame.name or "value") if frame.ndim == 1 else frame
    if frame.shape[1] == 1:
        options = {"columns": [str(frame.columns[0])], **options}
    only_counts_rows = frame.index.name is None and frame.index.dtype.kind in "iu"
    as_written = {"header": 1, "decimal": "point", "quotes": "enclosing"}
    with TemporaryDirectory() as folder:
        frame.to_csv(path := Path(folder, "data frame.csv"), index=not only_counts_rows)
        return request(path, {**as_written, **options}, origin)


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
