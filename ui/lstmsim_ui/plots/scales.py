"""How a y axis is marked with round values, and how its values are written."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from lstmsim.support.arrays import Array
from lstmsim.support.language import (
    exact,
    from_log10,
    number,
    percent,
    significant,
    superscript,
    tr,
)

Bounds = tuple[float, float]
Ticks = list[tuple[float, str]]

FARTHEST = 1e300
"""Values past it are drawn at it, so that a range still has a height that a float can hold."""


@dataclass(frozen=True)
class Scale:
    ticks: Callable[[float, float, float], Ticks]
    """From the lowest and the highest value, and the most ticks that there is room for."""
    brief: Callable[[float], str]
    precise: Callable[[float], str] = exact
    """For hovering."""


def round_step(span: float, count: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that cuts `span` into `count` or fewer."""
    rough = span / max(count, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)


def multiples(step: float, low: float, high: float) -> list[float]:
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


def bounds_of(arrays: Iterable[Array], least: float = 0) -> Bounds:
    """A range, at least `least` high, that holds every finite value. It is never flat."""
    values = np.concatenate([np.zeros(0), *arrays])
    values = values[np.isfinite(values)].clip(-FARTHEST, FARTHEST)
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 0.0)
    least = max(least, abs(high) * 1e-6, 1e-12) if high > low else least or max(abs(high) / 100, 2)
    missing = max(0, least - (high - low)) / 2
    return low - missing, high + missing


def linear_ticks(low: float, high: float, count: float) -> Ticks:
    """At least two, since one alone gives no scale. Each has the digits that tell it apart."""
    while len(multiples(step := round_step(high - low, count), low, high)) < 2 and count < 12:
        count += 1
    power, largest = math.floor(math.log10(step)), math.floor(math.log10(max(high, -low)))
    digits = max(largest - power, 0) + 1
    return [(value, significant(value, digits)) for value in multiples(step, low, high)]


def power_ticks(low: float, high: float, count: float) -> Ticks:
    """For an axis that holds log10 values."""
    powers = map(round, multiples(max(round_step(high - low, count), 1), low, high))
    return [(power, f"10{superscript(power)}" if power else "1") for power in powers]


def _log_ticks(low: float, high: float, count: float) -> Ticks:
    if high - low > 2:
        return power_ticks(low, high, count)
    if high - low < 0.7:
        return [(math.log10(y), text) for y, text in linear_ticks(10**low, 10**high, count / 1.5)]
    values = (m * 10.0**p for p in range(math.floor(low), math.ceil(high) + 1) for m in (1, 2, 5))
    return [(y, exact(value)) for value in values if low <= (y := math.log10(value)) <= high]


def _share_ticks(low: float, high: float, count: float) -> Ticks:
    return [(share, percent(share)) for share in multiples(0.25 if count > 5 else 0.5, 0, 1)]


def _precise_log(log10: float) -> str:
    return from_log10(log10) + (f" = 10^{number(log10, 4)}" if math.isfinite(log10) else "")


STATES = Scale(linear_ticks, number)
AMOUNTS = Scale(linear_ticks, lambda value: significant(value, 4))
GATES = Scale(lambda *_: [(0, tr("shut 0")), (1, tr("open 1"))], number)
SIGNS = Scale(lambda *_: [(-0.8, "−"), (0, "0"), (0.8, "+")], number)
SHARES = Scale(_share_ticks, percent)
LOGARITHMS = Scale(_log_ticks, from_log10, _precise_log)
"""For values that are log10 already."""
