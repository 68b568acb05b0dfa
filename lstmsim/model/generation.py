"""A model that runs on its own answers: each one becomes its next input."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from lstmsim.model.readers import Tokens, Vocabulary
from lstmsim.model.readers.numbers import as_text
from lstmsim.model.trace import Trace
from lstmsim.nn.activations import log_softmax
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, tr

if TYPE_CHECKING:
    from lstmsim.model.model import Model

WRITTEN_STEPS, FORECAST_STEPS = 100, 10
HOTTEST, SEEDS = 100, 2**63
CLOSING_MARKS = tuple(".,;:!?)")

Rerun = Callable[[Tokens, Trace], Trace]
"""Runs some tokens, given the trace of all but the last."""


def plain_run(tokens: Tokens, earlier: Trace) -> Trace:
    return earlier.model.run(tokens, earlier=earlier)


def writable(model: "Model") -> Array:
    """Which tokens a model may write. Padding and the stand-ins for unknown tokens are not."""
    if not (model.predicts_tokens and model.labels):
        problem = tr("Only a model that predicts the next token or the next value can generate.")
        if (summary := model.about.summary) and model.network.head:
            problem += " " + tr("If this one does, set its output: see `lstmsim inspect`.")
        elif summary and summary.left_out:
            problem = tr("No output layer could be attached, so there is no prediction.")
            problem += " " + tr("Left out: {parts}.", parts=listed(summary.left_out))
        raise InputError(problem)
    reader, count = model.reader, len(model.labels)
    allowed = reader.writable.copy() if isinstance(reader, Vocabulary) else np.ones(count, bool)
    if model.about.mask_value is not None:
        allowed &= np.arange(count) != model.about.mask_value
    if not allowed.any():
        raise InputError(tr("This model has no token that it could generate."))
    return allowed


def chances(trace: Trace, step: int, temperature: float) -> Array:
    """Each token's chance of being drawn after `step`: softmax(logits / temperature).

    Temperature 1 is the model's own probabilities, among the tokens that it may write.
    """
    limits.check_range("temperature", temperature, 0, HOTTEST)
    allowed = writable(trace.model)
    logits = np.where(allowed, trace.logits(slice(step, step + 1))[0, :, 0], -np.inf)
    if temperature == 0:
        return np.asarray(np.arange(len(logits)) == logits.argmax(), float)
    with np.errstate(over="ignore"):
        scaled = (logits - logits.max()) / temperature
    return np.exp(log_softmax(scaled[:, None]))[:, 0]


def draw(trace: Trace, step: int, temperature: float, seed: int) -> int:
    """The id of a token to follow `step`. A seed gives each place in the text its own luck."""
    limits.check_range("seed", seed, 0, SEEDS - 1)
    found = chances(trace, step, temperature)
    return int(
        np.random.default_rng([seed, trace.sequence.first + step]).choice(len(found), p=found)
    )


def spelled(model: "Model", text: str, token: int) -> str:
    """What to add to `text` so that the model reads one more token."""
    assert model.labels
    word, reader = model.labels[token], model.reader
    if not (separator := reader.separator) or text.endswith(separator):
        return word
    last = text.rpartition(separator)[2]
    attaches = (
        word in CLOSING_MARKS
        and isinstance(reader, Vocabulary)
        and reader.cut(last + word) == [*reader.cut(last), word]
    )
    return word if attaches else separator + word


def answer_left(trace: Trace, step: int) -> int:
    """How many tokens an encoder-decoder's answer still needs after `step`. Otherwise 0."""
    neck = trace.model.task.bottleneck(trace.sequence) or 0
    return 2 * neck - step if neck <= step < 2 * neck else 0


def write(
    trace: Trace, text: str, steps: int, temperature: float, seed: int, rerun: Rerun = plain_run
) -> str:
    """The next `steps` tokens after `text`, of which `trace` is the run."""
    model, pieces = trace.model, [text]
    writable(model)
    check_room(trace, steps)
    assert model.labels
    for _ in range(steps):
        token = draw(trace, len(trace) - 1, temperature, seed)
        pieces.append(spelled(model, "".join(pieces[-3:]), token))
        word = (model.labels[token],)
        trace = rerun(trace.sequence.followed_by(Tokens(word, word, np.array([[token]]))), trace)
    return "".join(pieces[1:])


def forecast(trace: Trace, steps: int, rerun: Rerun = plain_run) -> Array:
    """(steps, columns), in the units of the series. Inputs that it does not forecast stay put."""
    model = trace.model
    answers: list[Array] = []
    assert model.network.head
    check_room(trace, steps)
    while len(answers) < steps:
        answer = model.network.head.activate(trace.logits(slice(-1, None)))[0, :, 0]
        rows = model.unscaled(answer).reshape(model.about.horizon, -1)
        if not np.isfinite(rows).all():
            raise InputError(tr("The forecast overflows at step {step}.", step=len(answers) + 1))
        answers.extend(rows)
        if len(answers) < steps:
            inputs = trace.sequence.inputs[-1:].repeat(len(rows), axis=0)
            inputs[:, model.forecast_inputs[: rows.shape[1]], 0] = answer.reshape(rows.shape)
            shown = tuple(as_text([row]) for row in rows.tolist())
            trace = rerun(trace.sequence.followed_by(Tokens(shown, shown, inputs)), trace)
    return np.array(answers[:steps])


def check_room(trace: Trace, steps: int) -> None:
    """Refuse to add tokens that the model would not get to read."""
    limits.check_range("steps", steps, 1, limits.MAX_TOKENS)
    total, padding = len(trace.sequence.typed) + steps, trace.model.about.padding
    limits.check_tokens(total)
    if padding and padding.cut == "back" and total - 1 > padding.length:
        raise InputError(
            tr("This model reads only the first {count:,} tokens.", count=padding.length)
        )
