"""A model that is trained further: whether it fits the data, and the data as it reads them."""

from typing import Any

import numpy as np
from msgspec.structs import replace

from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers, Reader, Vocabulary
from lstmsim.model.readers.keras_text import KerasVocabulary
from lstmsim.nn.head import Head
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, percent, tr
from lstmsim.tasks.recipe import SHORTEST_GAP, Recipe

RATE = 0.002
"""Gentler than for a new model, so that the first updates do not undo what it knows."""
MOST_UNKNOWN = 0.5


def adapted(recipe: Recipe, model: Model | None, **fitted: Any) -> Recipe:
    """A recipe with the `fitted` fields. A model makes its rate gentler, and may fix its length."""
    if model:
        fitted |= {"optimizer": "adam", "learning_rate": RATE}
    if model and model.about.padding:
        fitted["gap"] = max(SHORTEST_GAP, model.about.padding.length)
    return replace(recipe, **fitted)


def head_of(model: Model) -> Head:
    if model.network.head is None:
        raise InputError(tr("This model has no output layer, so it has no answer to improve."))
    return model.network.head


def answers_only_at_end(model: Model | None) -> bool:
    """Whether only its last answer can be trained: the others see the future, or are not used."""
    if model is None:
        return False
    return model.needs_whole_text or (head_of(model).pools and not model.attends)


def vocabulary_of(model: Model) -> Vocabulary:
    """For a model that is to learn a text."""
    head_of(model)
    if not model.predicts_tokens:
        raise InputError(
            tr("This model does not predict the next token, so it cannot learn a text.")
        )
    if not isinstance(model.reader, Vocabulary):
        raise InputError(tr("This model has no vocabulary. Open it with its tokenizer first."))
    return model.reader


def scaling_of(model: Model, columns: tuple[str, ...]) -> Numbers:
    """For a model that is to forecast these columns."""
    head_of(model)
    reader = model.reader
    if not isinstance(reader, Numbers):
        raise InputError(tr("This model reads tokens, so it cannot learn a series of numbers."))
    if model.about.goal != "next-value":
        raise InputError(
            tr(
                "This model is not known to forecast its own input. If it does, open it with "
                ":output=next-value after its name."
            )
        )
    if model.about.first_forecast:
        raise InputError(tr("This needs a model that forecasts the first of its input columns."))
    is_shuffled = reader.columns != columns and set(reader.columns) & set(columns)
    if reader.width != len(columns) or is_shuffled:
        raise InputError(
            tr(
                "This model reads {count} column(s): {own}. The data has: {given}.",
                count=reader.width,
                own=listed(reader.columns or ["?"] * reader.width),
                given=listed(columns),
            )
        )
    return reader


def drops_all(reader: Reader | None, text: str) -> bool:
    """Whether a Keras tokenizer, which may drop what it does not know, leaves nothing of a text."""
    if not isinstance(reader, KerasVocabulary):
        return False
    pieces = reader.cut(text)
    return not pieces or (reader.unknown not in reader.ids and reader.ids.keys().isdisjoint(pieces))


def check_known(unknown: int, total: int) -> None:
    if unknown > MOST_UNKNOWN * total:
        raise InputError(
            tr(
                "This model does not know {share} of the tokens in the data. Train a new model.",
                share=percent(unknown / total),
            )
        )


def in_float32(model: Model) -> Model:
    network = model.network.map(lambda weights: np.ascontiguousarray(weights, np.float32))
    return Model(network, model.reader, model.about)
