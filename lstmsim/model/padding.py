"""Where what a model reads differs from what was typed.

Some imported models always read the same number of steps, so short input is padded and long input
is cut. Some mask a token, which they then skip.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

import msgspec
import numpy as np

from lstmsim.model.readers import Tokens
from lstmsim.model.trace import Trace
from lstmsim.nn.holds import Held, Holds
from lstmsim.nn.stack import Network
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, phrase, tr

if TYPE_CHECKING:
    from lstmsim.model.about import About
    from lstmsim.model.model import Model

Side = Literal["front", "back"]


class Padding(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    length: Annotated[int, msgspec.Meta(ge=1, le=limits.MAX_TOKENS)]
    side: Side | Literal["none"] = "front"
    cut: Side = "front"
    token: Annotated[int, msgspec.Meta(ge=0)] = 0
    """The id to pad with. Numbers are padded with zeros."""
    masked_levels: Annotated[int, msgspec.Meta(ge=0)] = 0
    """How many levels, from the bottom, skip the padding and hand on zeros for it."""
    answers_each_step: bool = False
    """Whether each token has its own answer. If not, the last answer comes after the padding."""

    def shortened(self, tokens: Tokens) -> Tokens:
        if len(tokens) <= self.length:
            return tokens
        first = len(tokens) - self.length if self.cut == "front" else 0
        return tokens.part(first, first + self.length)

    def around(self, steps: int) -> tuple[int, int]:
        """How many steps of padding come before and after this many tokens."""
        missing = self.length - steps
        return missing * (self.side == "front"), missing * (self.side == "back")

    def inputs(self, inputs: Array) -> Array:
        return _padded(inputs, self.around(len(inputs)), self.token)

    def holds(self, holds: Mapping[int, Holds], network: Network, steps: int) -> dict[int, Holds]:
        """Holds for the padded run. Those that were given for the tokens alone are lengthened."""
        around = self.around(steps)
        found: dict[int, Holds] = {}
        masked_layers = sum(map(len, network.levels[: self.masked_levels]))
        for index, layer in enumerate(network.layers):
            found[index] = own = {
                name: Held(*(_padded(part, around, 0) for part in held))
                if len(held.where) == steps
                else held
                for name, held in holds.get(index, {}).items()
            }
            if index < masked_layers and any(around):
                mask = _padded(np.zeros((steps, layer.units, 1), bool), around, True)
                for name in layer.states:
                    where, value = own.get(name, Held(mask, np.zeros(mask.shape)))
                    own[name] = Held(where | mask, np.where(mask, 0, value))
        return found


def fitted(tokens: Tokens, about: "About") -> Tokens:
    """The tokens that a model takes of those that were typed."""
    tokens, summary = about.padding.shortened(tokens) if about.padding else tokens, about.summary
    if summary is None or summary.padding is None:
        return tokens
    masked = np.isin(tokens.inputs, (summary.padding, *summary.also_skipped))
    masked = np.asarray(masked.reshape(len(tokens), -1).all(axis=1))
    if not masked.any():
        return tokens
    # Keras carries its states over a masked token, which is the same as leaving it out.
    if summary.masks_throughout and not tokens.uncut and not masked.all():
        return tokens.unmasked(masked)
    problem = phrase("Step {step} is padding, which this model skips. Leave it out.")
    raise InputError(tr(problem, step=masked.argmax() + 1))


def padded(
    model: "Model", tokens: Tokens, holds: Mapping[int, Holds]
) -> tuple[Array, Mapping[int, Holds], int]:
    """The network's inputs and holds, and the step at which the tokens start among them."""
    if (padding := model.about.padding) is None:
        return tokens.inputs, holds, 0
    before, after = padding.around(len(tokens))
    limits.check_memory(before + len(tokens) + after, model.bytes_per_step)  # holds are large too
    return padding.inputs(tokens.inputs), padding.holds(holds, model.network, len(tokens)), before


def _padded(values: Array, around: tuple[int, int], value: int) -> Array:
    return np.pad(values, [around] + [(0, 0)] * (values.ndim - 1), constant_values=value)


class Fold(NamedTuple):
    side: Side
    steps: int
    label: str
    explanation: str
    words: tuple[str, ...] = ()

    @property
    def brief(self) -> str:
        what = listed(self.words) or tr("{count:,} step(s)", count=self.steps)
        return f"{self.label}: {what}"


def folds(trace: Trace) -> list[Fold]:
    """Padding, the tokens that were cut off, and those that were dropped or masked."""
    tokens, found = trace.sequence, []
    typed = len(tokens.typed)
    ends: tuple[tuple[Side, int, int], ...] = (
        ("front", trace.first, tokens.first),
        ("back", len(trace.padded) - trace.first - len(trace), typed - tokens.first - len(tokens)),
    )
    for side, padding, cut in ends:
        if padding:
            why = tr(
                "The model reads {length:,} steps. Padding makes up {count:,} of them: "
                "they count in every number, and are not shown.",
                length=len(trace.padded),
                count=padding,
            )
            found.append(Fold(side, padding, tr("padding"), why))
        if cut:
            why = tr(
                "The model reads only {length:,} steps, so {count:,} more were cut off.",
                length=len(trace),
                count=cut,
            )
            found.append(Fold(side, cut, tr("cut off"), why))
    if tokens.dropped:
        why = tr(
            "Its tokenizer drops words that it does not know: {words}", words=listed(tokens.dropped)
        )
        found.append(Fold("back", len(tokens.dropped), tr("dropped"), why, tokens.dropped))
    if tokens.masked:
        why = tr("The model takes some tokens for padding, and skips them as Keras does.")
        found.append(Fold("back", tokens.masked, tr("masked"), why))
    return found
