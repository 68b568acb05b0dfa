"""Arithmetic as lines of text, with digits enough that working one out gives its result."""

import math
import re
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import NamedTuple

import numpy as np

from lstmsim.support.arrays import Array
from lstmsim.support.language import (
    MOST_DIGITS,
    bracketed,
    fewest_digits,
    number,
    read_number,
    significant,
    tr,
)

MOST_PRODUCTS = 3
"""Of a longer sum, the largest few are written out, and the rest is one term."""
IN_FULL = ContextVar("IN_FULL", default=False)
"""While it is set, lines leave out no digit and no product. A handout rounds them afterwards."""


class Line(NamedTuple):
    """symbol = working ≈ result"""

    symbol: str
    """LaTeX."""
    working: str
    value: float
    digits: int = 2
    role: str = "text"
    """Its colour."""
    note: str = ""
    is_rounded: bool = False
    """Whether the working gives only about the value."""

    @property
    def result(self) -> str:
        return written(self.value, self.digits)

    @property
    def sign(self) -> str:
        """What stands before the result: "≈", unless that is written in full."""
        is_exact = math.isclose(_as_written(self.value, self.digits), self.value, rel_tol=1e-7)
        saturates = re.search(r"\w\(", self.working)  # as σ(40) does, to 1
        return "=" if is_exact and not (saturates or self.is_rounded) else "≈"


def written(value: float, digits: int = 2) -> str:
    """With that many decimals, or that many significant digits if it is below 0.1."""
    if IN_FULL.get():
        return in_full(value)
    text = number(value, digits) if abs(value) >= 0.1 else significant(value, digits)
    is_exact = math.isclose(read_number(text), value, rel_tol=1e-7)  # a typed 0.5 stays 0.5
    return significant(read_number(text), MOST_DIGITS) if is_exact else text


def in_full(value: float) -> str:
    """Two ways to compute one number agree in so many digits."""
    return significant(value, 11)


def factor(value: float, digits: int = 2) -> str:
    """A number among others, in brackets if it is negative."""
    return bracketed(written(value, digits))


def enough_digits(
    compute: Callable[[Array], float],
    values: Sequence[float],
    result: float,
    digits: int = 2,
    digits_of: Callable[[float, int], int] = lambda _, digits: digits,
) -> int:
    """The fewest digits with which `compute(values)` gives `result` as it is written."""
    if IN_FULL.get():
        return digits

    @np.errstate(all="ignore")
    def worked(more: int) -> str:
        rounded = np.array([_as_written(value, digits_of(value, more)) for value in values])
        return repr(_as_written(compute(rounded), digits))

    return fewest_digits(worked, repr(_as_written(result, digits)), digits)


def digits_of_term(value: float, decimals: int) -> int:
    """The digits that give a term so many decimals. A small one needs no more than a large one."""
    zeros = -math.floor(math.log10(abs(value))) - 1 if 0 < abs(value) < 0.1 else 0
    return max(decimals - zeros, 1)


def digits_to_tell_apart(one: float, other: float) -> int:
    return next((n for n in range(2, 7) if _as_written(one, n) != _as_written(other, n)), 2)


def _as_written(value: float, digits: int) -> float:
    return read_number(written(value, digits))


def sum_of_products(
    products: Sequence[Sequence[float]], total: float, digits: int = 2
) -> tuple[str, int]:
    """a × b + c × d + e, and the digits that its numbers have."""
    ends = np.cumsum([len(each) for each in products])[:-1]

    def compute(values: Array) -> float:
        return float(sum(each.prod() for each in np.split(values, ends)))

    more = enough_digits(compute, [value for each in products for value in each], total, digits)
    return " + ".join(" × ".join(factor(v, more) for v in each) for each in products), more


def largest(values: Array, most: int = MOST_PRODUCTS) -> tuple[Array, Array]:
    """The places of the terms to write out, in their order, and of the rest. Zeros are left out."""
    order = np.argsort(-np.abs(values), kind="stable")[: np.count_nonzero(values)]
    count = len(order) if len(order) <= most + 1 or IN_FULL.get() else most
    return np.sort(order[:count]), order[count:]


def dot_line(symbol: str, role: str, row: Array, vector: Array, digits: int) -> Line:
    """One row of a matrix times a vector."""
    products = row * vector
    shown, rest = largest(products)
    if not len(shown):
        shown = np.arange(min(len(row), MOST_PRODUCTS + 1))
    terms: list[Sequence[float]] = [(row[k], vector[k]) for k in shown]
    note = ""
    if len(rest):
        terms.append((products[rest].sum(),))
        note = tr(
            "columns {columns}, then the other {count:,} as one term",
            columns=", ".join(str(k + 1) for k in shown),
            count=len(row) - len(shown),
        )
    elif len(shown) < len(row):
        note = tr("the other products are 0")
    total = float(products.sum())
    return Line(symbol, sum_of_products(terms, total, digits)[0], total, digits, role, note)
