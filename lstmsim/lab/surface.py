"""The simplified cell's factor, Z = tanh′(x)·σ(y), which a popular argument takes for 0 or 1."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from lstmsim.nn.activations import TANH, sigmoid
from lstmsim.nn.through_time import LayerRun
from lstmsim.support.arrays import Array

EDGE = 5
"""The surface covers −5 to 5 in x and in y."""
NEAR_ZERO, NEAR_ONE = 0.1, 0.9
CONTOURS = (NEAR_ZERO, 0.5, NEAR_ONE)


class Shares(NamedTuple):
    near_zero: float
    between: float
    near_one: float

    @staticmethod
    def of(z: Array) -> "Shares":
        low, high = z < NEAR_ZERO, z > NEAR_ONE
        return Shares(float(low.mean()), float((~low & ~high).mean()), float(high.mean()))


@dataclass(frozen=True, eq=False)
class Points:
    """Where a run lies on the surface, as (steps, units)."""

    x: Array
    y: Array
    z: Array
    shares: Shares


def z_at(x: Array, y: Array) -> Array:
    with np.errstate(over="ignore"):
        z: Array = TANH.slope(x) * sigmoid(y)
    return z


@cache
def surface() -> Array:
    """Z at the middle of each square of a fine grid, indexed [y, x]."""
    edges = np.linspace(-EDGE, EDGE, 501)
    middles = (edges[1:] + edges[:-1]) / 2
    return z_at(middles[None, :], middles[:, None])


@cache
def surface_shares() -> Shares:
    return Shares.of(surface())


def contour(level: float) -> tuple[Array, Array]:
    """The x and y along which Z equals `level`, from the top edge down and up again."""
    widest = np.arccosh(np.sqrt(sigmoid(np.array(EDGE, float)) / level))
    x = widest * np.sin(np.linspace(-np.pi / 2, np.pi / 2, 101))
    gate = level / TANH.slope(x)
    return x, np.log(gate / (1 - gate))


def points_of(run: LayerRun) -> Points:
    """The points of a simplified cell's first run in a batch, in its reading order."""
    now = run.now()
    x, y = now.mixed[..., 0], now.preactivations[:, run.layer.rows("forget_gate"), 0]
    if held := run.holds.get("forget_gate"):
        gate = now.forget_gate[..., 0]
        with np.errstate(divide="ignore", invalid="ignore"):
            y = np.where(held.where[..., 0], np.log(gate) - np.log1p(-gate), y)
    z = z_at(x, y)
    return Points(x, y, z, Shares.of(z))
