"""Models that always read the same number of steps: short input is padded, and long input cut."""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
import numpy as np

from lstmsim.model.readers import Tokens
from lstmsim.nn.holds import Held, Holds
from lstmsim.nn.stack import Network
from lstmsim.support import limits
from lstmsim.support.arrays import Array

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


def _padded(values: Array, around: tuple[int, int], value: int) -> Array:
    return np.pad(values, [around] + [(0, 0)] * (values.ndim - 1), constant_values=value)
