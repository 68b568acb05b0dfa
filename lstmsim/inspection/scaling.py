"""The scaling in front of a model that reads numbers. Files do not hold their scaler."""

from typing import Literal

import numpy as np

from lstmsim.inspection import health
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.model.readers.numbers import parse_rows
from lstmsim.model.trace import Trace
from lstmsim.support.errors import InputError
from lstmsim.support.language import number, percent, phrase, tr

Method = Literal["min-max", "symmetric", "standard"]
METHODS: dict[Method, str] = {
    "min-max": phrase("to the range 0 to 1"),
    "symmetric": phrase("to the range −1 to 1"),
    "standard": phrase("to mean 0 and deviation 1"),
}

# Scaled data seldom passes 5, and a healthy layer saturates some of its gates.
_LARGE_INPUT, _MANY_SATURATED = 5, 0.25


def fit(model: Model, text: str, method: Method) -> tuple[list[float], list[float]]:
    """The offset and scale of each input that bring this sequence into range."""
    rows = np.array(parse_rows(text, _numbers(model).width))
    low, high = rows.min(axis=0), rows.max(axis=0)
    offset, scale = {
        "min-max": (low, high - low),
        "symmetric": ((high + low) / 2, (high - low) / 2),
        "standard": (rows.mean(axis=0), rows.std(axis=0)),
    }[method]
    return offset.tolist(), np.where(high > low, scale, 1).tolist()


def parse_scaling(offset: str, scale: str) -> Numbers | None:
    """As typed, or None if neither is. In a model's name, slashes separate the numbers."""
    if not (offset + scale).strip():
        return None
    offsets, scales = (
        tuple(value for (value,) in parse_rows(text.replace("/", " "), 1))
        for text in (offset.strip() or "0", scale.strip() or "1")
    )
    return Numbers(max(len(offsets), len(scales)), offsets, scales)


def warning(trace: Trace) -> str | None:
    """A warning if large inputs saturate the first layer's gates."""
    peak = float(np.abs(trace.sequence.inputs).max())
    if not trace.model.reader.is_series or peak < _LARGE_INPUT:
        return None
    shut, opened = health.saturated(trace.layers[0])
    share = sum(float((shut[gate] + opened[gate]).mean()) for gate in shut) / max(1, len(shut))
    if share < _MANY_SATURATED:
        return None
    return tr(
        "Inputs as large as {peak} saturate {share} of the first layer's gate values. "
        "If the model was trained on scaled numbers, scale these too.",
        peak=number(peak, 0),
        share=percent(share),
    )


def _numbers(model: Model) -> Numbers:
    if not isinstance(model.reader, Numbers):
        raise InputError(tr("This model reads tokens, so there is nothing to scale."))
    return model.reader
