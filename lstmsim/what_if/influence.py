"""Why this answer? Run the sequence again without each token in turn, and see how far it moves.

A number cannot be left out without shifting the rest, so a baseline takes its place.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from lstmsim.model.answers import answer_index, answer_names, answer_values
from lstmsim.model.model import Model
from lstmsim.model.notebook import TintedTokens
from lstmsim.model.readers import Numbers
from lstmsim.model.runs import holds_of
from lstmsim.model.trace import Trace
from lstmsim.nn.holds import Held, Holds
from lstmsim.support.arguments import as_index, as_whole, check_type
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr

REACH = 1_000
"""How many tokens are measured, counting back from the answer."""
BATCH_BYTES = 150_000_000
WIDEST_BATCH = 32
PIECE_STEPS = 100
"""A run records every step, so only a run in pieces leaves room for a wide batch."""
FAINT = 0.01
"""Of a probability, or of the scale of a series. A smaller influence never gets full colour."""


class Baseline(NamedTuple):
    values: Array
    """One number for each input, in the units of the series."""
    name: str
    """A phrase that says where they come from."""


@dataclass(frozen=True, eq=False, repr=False)
class Influence:
    tokens: tuple[str, ...]
    """Up to the one after which the answer is given."""
    target: str
    value: float
    """The target's probability, or its number in the units of the series."""
    influence: Array
    """`value` minus the value without each token: (tokens,), or (tokens, inputs) for numbers.

    It is NaN where nothing was measured.
    """
    baseline: Baseline | None = None
    """What takes a number's place."""
    faint: float = FAINT

    def __repr__(self) -> str:
        return f"<Influence of {len(self.tokens):,} steps on {self.target!r} = {self.value:.4g}>"

    def _repr_html_(self) -> str | None:
        values = self.influence.reshape(len(self.tokens), -1)
        if values.shape[1] > 1:
            return None
        caption = f"Influence on {self.target!r} = {self.value:.4g}"
        tinted = TintedTokens(self.tokens, values[:, 0], (-self.scale, self.scale), caption)
        return tinted._repr_html_()

    @property
    def peak(self) -> float:
        """The largest size."""
        return float(np.nanmax(np.abs(self.influence), initial=0))

    @property
    def scale(self) -> float:
        """The size that is drawn in full colour, or at full height."""
        return max(self.peak, self.faint)

    def strongest(self, count: int) -> list[tuple[int, ...]]:
        """Indices into `influence`, the largest size first."""
        sizes = np.abs(self.influence)
        measured = np.argwhere(np.isfinite(sizes))
        order = np.argsort(-sizes[np.isfinite(sizes)], kind="stable")
        return [tuple(index) for index in measured[order[: as_whole("count", count)]].tolist()]

    def to_json(self) -> dict[str, Any]:
        rows = [row.tolist() if np.isfinite(row).all() else None for row in self.influence]
        named = {"tokens": list(self.tokens), "target": self.target, "value": self.value}
        baseline = {"baseline": self.baseline.values.tolist()} if self.baseline else {}
        return named | {"influence": rows} | baseline


class _Variants(NamedTuple):
    """A batch of altered copies of the padded run, from step `start` of it onwards."""

    start: int
    inputs: Array
    holds: Mapping[int, Holds]
    answer_step: int


def influence(trace: Trace, step: int | None = None, target: str | None = None) -> Influence:
    """Each token's influence on the answer after token `step` (from 0; by default the last).

    `target` names a token, a class or an output. By default it is the likeliest, or the first.
    The trace's what-if changes stay in force, each on the tokens that it was on.
    """
    return deque(influences(trace, step, target), maxlen=1)[0]


def influences(trace: Trace, step: int | None, target: str | None) -> Iterator[Influence]:
    """The influence as far as it has been measured, the nearest tokens first."""
    check_type("trace", trace, Trace, "what model.run() returns")
    check_type("target", target, str | Integral | None, "the name of a token, class or output")
    model, step = trace.model, as_index("step", -1 if step is None else step, len(trace))
    outputs = trace.outputs(slice(step, step + 1))
    if outputs is None:
        raise InputError(tr("This model has no output layer, so it gives no answer to explain."))
    if not trace.answers_at(step):
        raise InputError(tr("This model answers only at the last step."))
    answers = answer_values(model, outputs)[0]
    index = answer_index(model, target, answers)
    name, value = answer_names(model)[index], float(answers[index])

    baseline = _baseline(trace)
    shape = (step + 1, len(baseline.values)) if baseline else (step + 1,)
    found, vary = np.full(shape, np.nan), partial(_replaced, baseline) if baseline else _left_out
    faint = FAINT * _output_scale(model, index)
    so_far = Influence(trace.tokens[: step + 1], name, value, found, baseline, faint)
    places = np.argwhere(np.ones(shape, bool)[-REACH:])[::-1]
    places[:, 0] += max(step + 1 - REACH, 0)
    if shape == (1,) and not trace.sequence.first:
        places = places[:0]  # without the first token, nothing has been read and nothing answered
    batch = _batch_size(trace)
    for first in range(0, len(places), batch):
        yield replace(so_far, influence=found.copy())
        some = places[first : first + batch].T
        without = _answers(trace, vary(trace, step, some))[:, index]
        found[*some] = np.where(np.isfinite(without), value - without, np.nan)
    yield so_far


def _baseline(trace: Trace) -> Baseline | None:
    """It comes from the model where it can, so that it is the same whichever rows are loaded."""
    model, reader = trace.model, trace.model.reader
    if not isinstance(reader, Numbers):
        return None
    inputs = trace.sequence.typed.inputs[..., 0]
    # A model without a design was first trained elsewhere, and kept the scaling that it had there.
    if model.about.design and (means := model.task.input_means(len(inputs))):
        scaled, name = np.broadcast_to(means, reader.width), phrase("the training mean")
    elif any(reader.offset):
        scaled, name = np.zeros(reader.width), phrase("the offset of the scaling")
    else:
        scaled, name = inputs.mean(axis=0), phrase("the mean of this sequence")
    return Baseline(reader.unscaled(scaled), name)


def _output_scale(model: Model, index: int) -> float:
    zero, one = model.unscaled(np.outer([0, 1], np.ones(index + 1)))[:, index]
    return float(abs(one - zero))


def _piece_steps(trace: Trace) -> int:
    head = trace.run.network.head
    is_whole = trace.model.needs_whole_text or (head and head.pools)
    return len(trace.padded) if is_whole else min(len(trace), PIECE_STEPS)


def _batch_size(trace: Trace) -> int:
    size = trace.model.bytes_per_step * _piece_steps(trace)
    return int(np.clip(BATCH_BYTES // size, 1, WIDEST_BATCH))


def _steps_to_run(trace: Trace, step: int, changed: Array) -> Array:
    """In most models, the steps before a change stay as they were, and later ones are idle."""
    if trace.model.needs_whole_text:
        return np.arange(len(trace.padded))
    return np.arange(max(changed.min() - 1, 0), step + 1)


def _replaced(baseline: Baseline, trace: Trace, step: int, places: Array) -> _Variants:
    """Column k has the baseline at step `places[0, k]`, in input `places[1, k]`."""
    (changed, features), reader = places, trace.model.reader
    assert isinstance(reader, Numbers)
    steps = _steps_to_run(trace, step, changed)
    scaled = reader.read_rows(baseline.values[None]).inputs[0, :, 0]
    inputs = np.repeat(trace.padded.inputs[steps], len(changed), axis=-1)
    inputs[trace.first + changed - steps[0], features, np.arange(len(changed))] = scaled[features]
    return _Variants(steps[0], inputs, _holds_at(trace, steps[:, None]), trace.answer_step(step))


def _left_out(trace: Trace, step: int, places: Array) -> _Variants:
    """Column k lacks the token at step `places[0, k]`."""
    (changed,), sequence, padding = places, trace.sequence, trace.model.about.padding
    steps = _steps_to_run(trace, step, changed)
    kept = steps[:-1, None] + (steps[:-1, None] >= trace.first + changed)
    inputs, answer_step = _gather(trace.padded.inputs, kept), trace.answer_step(step) - 1
    side = padding and (padding.cut if sequence.uncut else padding.side)
    if not padding or side == "none":
        return _Variants(steps[0], inputs, _holds_at(trace, kept), answer_step)

    # The model reads a fixed length, so padding or a token that was cut off takes the free step.
    front = side == "front"
    spare = sequence.first - 1 if front else len(sequence)
    filler = sequence.uncut.inputs[spare] if sequence.uncut else padding.token
    inputs = np.insert(inputs, 0 if front else len(kept), filler, axis=0)
    kept = np.insert(kept, 0 if front else len(kept), steps[0 if front else -1], axis=0)
    tokens = len(sequence) - (not sequence.uncut)
    holds = padding.holds(_holds_at(trace, kept), trace.run.network, tokens)
    answers_at_end = step == len(trace) - 1 and not padding.answers_each_step
    return _Variants(0, inputs, holds, answer_step + (front or answers_at_end))


def _gather(values: Array, steps: Array) -> Array:
    """One run's (steps, ..., 1) as a batch, whose column k has the steps `steps[:, k]`."""
    return np.moveaxis(values[steps, ..., 0], 1, -1)


def _holds_at(trace: Trace, steps: Array) -> Mapping[int, Holds]:
    return holds_of(trace.padded, lambda held: Held(*(_gather(part, steps) for part in held)))


def _answers(trace: Trace, variants: _Variants) -> Array:
    """One row for each variant."""
    start, network = variants.start, trace.run.network
    assert network.head
    states = [run.part(slice(0, start)).last() for run in trace.padded.layers]
    for first in range(0, len(variants.inputs), size := _piece_steps(trace)):
        piece = slice(first, first + size)
        holds = {
            layer: {name: Held(held.where[piece], held.value[piece]) for name, held in own.items()}
            for layer, own in variants.holds.items()
        }
        run = network.run(variants.inputs[piece], holds, states)
        top, states, answer_step = run.top, run.last(), variants.answer_step - start - first
    if network.head.pools:
        earlier = np.repeat(trace.padded.top[:start], top.shape[-1], axis=-1)
        top, answer_step = np.concatenate([earlier, top]), variants.answer_step
    with np.errstate(over="ignore", invalid="ignore"):
        return answer_values(trace.model, trace.model.unscaled(network.head(top, answer_step).T))
