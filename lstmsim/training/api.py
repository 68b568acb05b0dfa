"""`lstmsim.train`: the `train` command as a function."""

import os
from dataclasses import replace
from pathlib import Path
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
from lstmsim.training.request import request


def train(source: Any, /, *, from_: Any = None, **options: Any) -> Model:
    """Train a model on a task, a file, or a series of (steps,) or (steps, columns).

    The options are the command's, with `_` for `-`. `from_` is a model to train further, or what
    `load` takes. The figures that the command prints are in the result's `about.facts["report"]`.
    """
    given = {name: _plain(value) for name, value in options.items() if value is not None}
    if "column" in given:
        given["columns"] = given.pop("column")
    for name in given.keys() & {"columns", "where"}:
        given[name] = [given[name]] if isinstance(given[name], str) else given[name]
    origin = from_ if from_ is None or isinstance(from_, Model) else catalogue.load(from_)
    asked = request(_source(source), given, origin)
    while not asked.race.finished:
        asked.race.advance()
    check_not_diverged(result := report(asked))
    model = asked.kept()
    facts = model.about.facts | {"report": result}
    return replace(model, about=msgspec.structs.replace(model.about, facts=facts))


def _plain(value: object) -> object:
    return value.item() if isinstance(value, np.generic) else value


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
        raise InputError(tr("Give a task's name, a file or an array of numbers.")) from None
