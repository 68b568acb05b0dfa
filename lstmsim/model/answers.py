"""A model's answers by name: its tokens, its classes, or the numbers that it gives."""

import numpy as np

from lstmsim.model.classes import class_count
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers, Vocabulary
from lstmsim.model.readers.tokens import plain, visible
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, quoted, tr


def gives_probabilities(model: Model) -> bool:
    return bool(model.labels or class_count(model))


def answer_names(model: Model) -> tuple[str, ...]:
    """As `output_names`, but one sigmoid output is two classes, and a forecast has its column."""
    names, reader = model.output_names, model.reader
    if class_count(model) > len(names):
        return model.about.classes or ("0", "1")
    if model.about.goal == "next-value" and isinstance(reader, Numbers):
        return reader.columns[: len(names)] or names
    return names


def answer_values(model: Model, outputs: Array) -> Array:
    """From (steps, outputs) to one column for each of `answer_names`."""
    return np.hstack([1 - outputs, outputs]) if class_count(model) > outputs.shape[1] else outputs


def answer_index(model: Model, name: str | None, values: Array) -> int:
    """The answer that a user means. With no name: the likeliest of `values`, or the first."""
    if name is None or name == "":
        return int(values.argmax()) if gives_probabilities(model) else 0
    names, name = answer_names(model), str(name)
    if name in names:
        return names.index(name)
    if not gives_probabilities(model) and name in model.output_names:
        return model.output_names.index(name)
    alike = [index for index, own in enumerate(names) if _spelling(own) == _spelling(name)]
    if len(alike) == 1:
        return alike[0]
    if isinstance(model.reader, Vocabulary) and model.predicts_tokens:
        raise InputError(tr("{name} is not one of this model's tokens.", name=quoted(name)))
    raise InputError(tr("{name} is not one of: {names}.", name=quoted(name), names=listed(names)))


def _spelling(name: str) -> str:
    return plain(visible(name)).strip().casefold()
