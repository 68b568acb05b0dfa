"""Which units follow a property of the text: all of them, ranked by Pearson's correlation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from lstmsim.inspection.properties import OF_TOKENS, Property, quoted_spans
from lstmsim.support.arrays import Array

FEWEST_TOKENS = 30
FEWEST_CHANGES = 3
"""A property that goes up once and down once is matched by chance by one of many units."""
ROUNDING = 1e-12

_UNSPACED = regex.compile(r"\p{Han}|\p{Hiragana}|\p{Katakana}")


@dataclass(frozen=True, eq=False)
class UnitSearch:
    followed: Array
    """The property, as (steps,)."""
    values: Array
    """A gate or state, as (steps, units)."""
    correlations: Array

    @cached_property
    def ranking(self) -> list[int]:
        """Units from 0, the closest first, whether they rise or fall with the property."""
        order: list[int] = np.argsort(-abs(self.correlations), kind="stable").tolist()
        return order

    def usual_value(self, unit: int, high: bool) -> float:
        """A unit's median where the property is at its highest, or at its lowest."""
        extreme = self.followed.max() if high else self.followed.min()
        return float(np.median(self.values[self.followed == extreme, unit]))


def search_units(followed: Array, values: Array) -> UnitSearch:
    """Where the property or a unit never changes, the correlation is 0."""
    centred, steps = followed - followed.mean(), len(followed)
    with np.errstate(all="ignore"):
        products, sums = np.stack([centred, np.ones(steps)]) @ values
        squares = np.einsum("tu,tu->u", values, values)
        spread = squares - sums**2 / steps
        varies = (spread > ROUNDING * squares) & centred.any()
        correlations = products / np.sqrt(spread * (centred @ centred))
    return UnitSearch(followed, values, np.where(varies, correlations, 0))


def is_too_short(followed: Array, name: Property) -> bool:
    """Whether the text is too short to tell a unit that follows the property from a lucky one."""
    turns = int(np.diff(followed > followed.min()).sum())
    return len(followed) < FEWEST_TOKENS or (name != "span" and turns < FEWEST_CHANGES)


def offered_properties(tokens: Sequence[str]) -> list[Property]:
    """Place in the word needs single letters, of a script that puts spaces between its words."""
    distinct = set(tokens)
    has_letters = max(map(len, distinct)) == 1 and not _UNSPACED.search("".join(distinct))
    return ["quotes", "word" if has_letters else "clause", "line", "brackets", "pattern", "span"]


def usual_property(tokens: Sequence[str]) -> Property:
    """The one to look for until the user picks another."""
    if quoted_spans(tokens):
        return "quotes"
    return "brackets" if OF_TOKENS["brackets"](tokens).any() else offered_properties(tokens)[1]


def best_match(tokens: Sequence[str], values: Array) -> int:
    """The unit that best follows the text's usual property."""
    return search_units(OF_TOKENS[usual_property(tokens)](tokens), values).ranking[0]
