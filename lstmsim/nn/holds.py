"""What-if holds: a gate or a state that is given a value, in place of the one that it computes.

A held value is a constant, so no gradient passes back through it.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from lstmsim.support.arrays import Array


class Held(NamedTuple):
    """Where a quantity is held, and at what. Both are (steps, units, batch or 1)."""

    where: Array
    value: Array


Holds = Mapping[str, Held]
"""By the quantity's name."""
Hold = Callable[[str, Array], Array]
"""Takes a quantity's name and an array of one step. Without holds, it returns that array."""


def hold_at(holds: Holds, t: int, cut: bool = False) -> Hold:
    """`hold(name, value)` for step t; or `cut(name, gradient)`, which gives 0 where held."""

    def hold(name: str, values: Array) -> Array:
        if name not in holds:
            return values
        where, value = holds[name]
        return np.where(where[t], 0 if cut else value[t], values).astype(values.dtype, copy=False)

    return hold
