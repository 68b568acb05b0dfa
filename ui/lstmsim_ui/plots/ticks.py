"""Round values to label an axis with."""

import math

from lstmsim.support.arrays import Array
from lstmsim.support.language import number, superscript


def round_step(span: float, count: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that cuts `span` into `count` or fewer."""
    rough = span / max(count, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)


def multiples(step: float, low: float, high: float) -> list[float]:
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


def padded_range(values: Array) -> tuple[float, float]:
    """A range that holds the values, and has a height even if they are all the same."""
    low, high = float(values.min()), float(values.max())
    room = max((high - low) * 0.05, abs(high) * 1e-3, 1e-3)
    room = room if high > low else max(room, 1)
    return low - room, high + room


def linear_ticks(low: float, high: float, count: float) -> list[tuple[float, str]]:
    """At least two, since one alone gives no scale."""
    while len(multiples(step := round_step(high - low, count), low, high)) < 2 and count < 12:
        count += 1
    decimals = max(0, -math.floor(math.log10(step)))
    return [(value, number(value, decimals)) for value in multiples(step, low, high)]


def power_ticks(low: float, high: float, count: float) -> list[tuple[float, str]]:
    """For an axis that holds log10 values."""
    powers = map(round, multiples(max(round_step(high - low, count), 1), low, high))
    return [(power, f"10{superscript(power)}" if power else "1") for power in powers]
