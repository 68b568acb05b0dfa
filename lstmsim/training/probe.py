"""What a model in training makes of one example: its answer, and the gradient behind it."""

from dataclasses import dataclass

import numpy as np

from lstmsim.model.gradients import gradients_of
from lstmsim.model.model import Model
from lstmsim.session.card_data import right_numbers
from lstmsim.support.arrays import Array
from lstmsim.tasks.agreement.subject import subject_of


@dataclass(frozen=True, eq=False)
class Probe:
    tokens: tuple[str, ...]
    """Up to the loss step."""
    cue: int
    """The step that the answer hangs on: the subject, the first marked value, or else the first."""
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
    cue = subject_of(trace.tokens, found.step)
    if model.about.goal == "marked-sum":
        cue = int(trace.sequence.inputs[: found.step + 1, 1].argmax())
    if not isinstance(prediction, list):
        return Probe(tokens, cue, decay, found.target.label, found.probability or 0.0)
    due = right_numbers(trace, found.step)
    return Probe(tokens, cue, decay, due[0] if due else None, prediction[0])
