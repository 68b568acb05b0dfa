"""What a model in training makes of one example: its answer, its gradient and what it writes."""

from dataclasses import dataclass

import numpy as np

from lstmsim.model.gradients import gradients_of
from lstmsim.model.losses import right_numbers
from lstmsim.model.model import Model
from lstmsim.model.readers import Tokens
from lstmsim.support.arrays import Array


@dataclass(frozen=True, eq=False)
class Probe:
    tokens: tuple[str, ...]
    """Up to the loss step."""
    cue: int
    """The step on which the answer depends."""
    decay: Array
    """log10 of the gradient that reaches the top layer's memory, relative to the loss step."""
    target: str | float | None
    """The token or the number that is due. None if the example ends before one is."""
    said: float
    """The model's probability for that token, or its number."""
    cut: int
    """How many of the first steps truncated backpropagation does not reach."""


def judged_step(model: Model, tokens: Tokens) -> int:
    """Where the task asks its question. In running data, the answer must follow that step."""
    about = model.about
    running = about.goal in ("next-token", "next-value") and not about.asks
    last = len(tokens) - 1 - running * about.horizon
    return max(0, min(model.task.asked_step(tokens, about.asks), last))


def probe(model: Model, example: str, truncate: int = 0) -> Probe:
    trace = model.run(example)
    found = gradients_of(trace, judged_step(model, trace.sequence))
    top = found.flow.layers[model.network.top_layer]
    sizes = top.log10(top.run.layer.memory)[:, 0]
    decay = sizes - sizes[-1] if np.isfinite(sizes[-1]) else sizes
    cut = max(found.step + 1 - truncate, 0) if truncate else 0
    decay[:cut] = -np.inf
    tokens, prediction = trace.tokens[: found.step + 1], trace.prediction(found.step)
    cue = trace.cue(found.step)
    if not isinstance(prediction, list):
        return Probe(tokens, cue, decay, found.target.label, found.probability or 0.0, cut)
    due = right_numbers(trace, found.step)
    return Probe(tokens, cue, decay, due[0] if due else None, prediction[0], cut)


def sample(model: Model, start: str, length: int, temperature: float, seed: int) -> str:
    """`start`, and up to `length` more tokens: as many as the model can go on reading."""
    if (padding := model.about.padding) and padding.cut == "back":
        length = min(length, padding.length + 1 - len(model.reader.read(start)))
    return f"{start}{model.generate(start, length, temperature, seed)}" if length > 0 else start
