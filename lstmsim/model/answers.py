"""A model's answers by name: its tokens, its classes, or the numbers that it gives."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from lstmsim.model.model import Model
from lstmsim.model.readers.tokens import plain, visible
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, quoted, tr

_without_prediction = WeakKeyDictionary[Model, Model]()


def gives_probabilities(model: Model) -> bool:
    return bool(model.labels or class_count(model))


def answer_names(model: Model) -> tuple[str, ...]:
    """As `output_names`, but one sigmoid output is two classes, and a forecast has its column.

    One of several steps ahead is named like "Close +3".
    """
    names, reader = model.output_names, model.reader
    if class_count(model) > len(names):
        return model.about.classes or ("0", "1")
    columns = [reader.columns[index] for index in model.forecast_inputs if reader.columns]
    if model.forecast_inputs and model.about.horizon > 1:
        ahead = [f"+{model.steps_ahead(output)}" for output in range(len(names))]
        return tuple(map("{} {}".format, columns, ahead)) or tuple(ahead)
    return tuple(columns) or names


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
    if model.about.horizon > 1 and (of_first := f"{names[0].removesuffix('+1')}{name}") in names:
        return names.index(of_first)  # "+3" is that step of the first column
    if not gives_probabilities(model) and name in model.output_names:
        return model.output_names.index(name)
    alike = [index for index, own in enumerate(names) if _spelling(own) == _spelling(name)]
    if len(alike) == 1:
        return alike[0]
    if model.predicts_tokens and model.reader.tokens:
        raise InputError(tr("{name} is not one of this model's tokens.", name=quoted(name)))
    raise InputError(tr("{name} is not one of: {names}.", name=quoted(name), names=listed(names)))


def _spelling(name: str) -> str:
    return plain(visible(name)).strip().casefold()


def class_count(model: Model) -> int:
    """How many classes the model tells apart, or 0 if it is no classifier."""
    head = model.network.head
    if head is None or model.about.goal or model.about.output_scaling:
        return 0
    return max(head.outputs, 2) if head.activation in ("softmax", "sigmoid") else 0


def check_classes(model: Model, names: Sequence[str]) -> None:
    if not (count := class_count(model)):
        raise InputError(tr("This model's output is not a class, so there is nothing to name."))
    if len(names) != count:
        raise InputError(
            tr(
                "This model has {count:,} classes, not {given:,}. Name each, in the order of "
                "its outputs.",
                count=count,
                given=len(names),
            )
        )
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise InputError(tr("Two classes are called {name}.", name=quoted(name)))


def with_classes(model: Model, names: Sequence[str]) -> Model:
    """The model with its classes named, or with their numbers if `names` is empty."""
    if names:
        check_classes(model, names)
    return model.with_about(classes=tuple(names))


def without_prediction(model: Model) -> Model:
    """It is the same model at every call, so that a run of it can be continued."""
    if model not in _without_prediction:
        headless = replace(model, network=replace(model.network, head=None))
        _without_prediction[model] = headless.with_about(goal=None, classes=(), output_scaling=None)
    return _without_prediction[model]


def in_the_window(model: Model) -> Model:
    """The window shows no prediction that rests on an open question."""
    return without_prediction(model) if model.about.open_questions else model
