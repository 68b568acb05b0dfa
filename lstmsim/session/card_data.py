"""What cards show of a run: the top predictions, a colour scale, a token's name."""

from typing import NamedTuple

import numpy as np

from lstmsim.cells.declaration import Quantity
from lstmsim.model.model import Model
from lstmsim.model.readers.tokens import visible
from lstmsim.model.readers.words import is_stand_in
from lstmsim.model.surprise import PIECE_VALUES
from lstmsim.model.trace import LayerTrace, Trace
from lstmsim.session.focus import Run
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase, quoted, tr

MOST_ASKED = 4
LEAST_LISTED = 0.005
TWO_ENDS = ("positive", "negative")
"""The colours of a built-in model's two classes, as on the legend of the unit that holds them."""
SPELLED_OUT = {
    " ": phrase("space"),
    "\n": phrase("new line"),
    "\t": phrase("tab"),
    '"': phrase("quote mark"),
    "'": phrase("apostrophe"),
    "-": phrase("hyphen"),
    ";": phrase("semicolon"),
    ":": phrase("colon"),
    **dict.fromkeys(",，", phrase("comma")),
    **dict.fromkeys(".。", phrase("full stop")),
}
"""Tokens that nobody could make out from the back of a hall."""


class Guess(NamedTuple):
    label: str
    value: float
    asked: bool
    """Whether it is one of the answers that the model's task asks for."""
    contrast: float | None
    original: float | None
    """Before the what-if changes."""


def guesses(run: Run, step: int, count: int) -> list[Guess]:
    """The task's answers and the likeliest other tokens, or else the first outputs."""
    model = run.trace.model

    def outputs(trace: Trace | None) -> list[float]:
        if not (trace and step < len(trace) and trace.answers_at(step)):
            return []
        found = trace.outputs(slice(step, step + 1))
        return [] if found is None else found[0].tolist()

    values, contrast, original = map(outputs, (run.trace, run.contrast, run.original))
    labels = model.output_names
    asks = model.about.asks if len(model.about.asks) <= MOST_ASKED else ()
    order = list(range(len(values)))
    if model.labels:
        order = np.argsort(values)[::-1].tolist()
        order.sort(key=lambda index: labels[index] not in asks)
    return [
        Guess(
            labels[index],
            values[index],
            labels[index] in asks,
            contrast[index] if contrast else None,
            original[index] if original else None,
        )
        for index in order[:count]
    ]


def likeliest(found: list[Guess]) -> list[Guess]:
    """Tokens or classes worth a row, now or before the changes. The favourite comes first."""
    ranked = sorted(found, key=lambda guess: -guess.value)
    least = min(LEAST_LISTED, ranked[0].value / 2) if ranked else 0
    return [guess for guess in ranked if max(guess.value, guess.original or 0) >= least]


def first_output(trace: Trace) -> Array | None:
    """The first output at every step, for a model that gives a number at every step."""
    if trace.model.labels or not trace.answers_at(0):
        return None
    size = PIECE_VALUES // len(trace.model.output_names) + 1
    pieces = (trace.outputs(slice(at, at + size)) for at in range(0, len(trace), size))
    return np.concatenate([np.asarray(piece)[:, 0].copy() for piece in pieces])


def colour_scale(
    layer: LayerTrace, quantity: Quantity, unit: int | None = None
) -> tuple[tuple[float, float], bool]:
    """Levels for a heat map, and whether any value passes them.

    A few units whose state keeps growing would leave all others white, so an unbounded
    quantity gets the round number that holds three quarters of a sample of its values,
    or of one `unit`'s.
    """
    if quantity.bounds:
        return quantity.bounds, False
    values = layer[quantity.name]
    usual = np.quantile(
        np.abs(values[:: len(values) // 200 + 1, slice(None) if unit is None else unit]), 0.75
    )
    level = float(f"{max(np.ceil(usual), 1):.1g}")
    return (-level, level), bool(max(values.max(), -values.min()) > level)


def token_title(token: str) -> str:
    """A token of the vocabulary, with the stand-ins for unknown words put into words."""
    return tr(token[1:-1]) if is_stand_in(token) else visible(token)


def row_title(token: str) -> str:
    """A token that stands alone, at the head of a row."""
    return tr(SPELLED_OUT[token]) if token in SPELLED_OUT else token_title(token)


def mention(token: str) -> str:
    """A token in the middle of a sentence."""
    if token in SPELLED_OUT:
        return tr("the {mark}", mark=row_title(token))
    return quoted(token_title(token))


def answer_role(model: Model, name: str, otherwise: str) -> str:
    """The colour of an answer."""
    return dict(zip(model.task.answers, TWO_ENDS, strict=False)).get(name, otherwise)


def class_title(model: Model, name: str) -> str:
    """A bare number beside a probability would read as part of it."""
    if name in model.task.answers:
        return tr(name)
    return tr("class {number}", number=name) + ":" if name.isdecimal() else name
