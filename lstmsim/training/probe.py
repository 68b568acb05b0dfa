"""What a model in training makes of one example: its answer, and the gradient behind it."""

from dataclasses import dataclass

import numpy as np

from lstmsim.arrays import Array
from lstmsim.gradients import gradients_of
from lstmsim.model import Model
from lstmsim.readers import Numbers


@dataclass(frozen=True, eq=False)
class Probe:
    tokens: tuple[str, ...]
    """Up to the loss step."""
    decay: Array
    """log10 of the gradient that reaches the top layer's memory, relative to the loss step."""
    target: str | float | None
    """The token or the number that is due. None if the example ends before one is."""
    said: float
    """The model's probability for that token, or its number."""


def asked_step(model: Model, length: int) -> int | None:
    """Where an example of running data is judged: at its last step that has a successor."""
    running = model.about.goal != "marked-sum" and not model.about.asks
    return max(0, length - 2) if running else None


def probe(model: Model, example: str) -> Probe:
    trace = model.run(example)
    found = gradients_of(trace, asked_step(model, len(trace)))
    top = found.flow.layers[-1]
    sizes = top.log10(top.run.layer.memory)[:, 0]
    decay = sizes - sizes[-1] if np.isfinite(sizes[-1]) else sizes
    tokens, prediction = trace.tokens[: found.step + 1], trace.prediction(found.step)
    if not isinstance(prediction, list):
        return Probe(tokens, decay, found.target.label, found.probability or 0.0)
    if found.target.kind == "hidden-sum":
        return Probe(tokens, decay, None, prediction[0])
    due = float(found.target.value.flat[0])
    if model.about.goal == "next-value" and isinstance(model.reader, Numbers):
        due = due * model.reader.scale[0] + model.reader.offset[0]
    return Probe(tokens, decay, due, prediction[0])
