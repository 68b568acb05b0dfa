"""Names for a classifier's outputs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from lstmsim.model.model import Model
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr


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
    return replace(model, about=msgspec.structs.replace(model.about, classes=tuple(names)))
