"""A fact's value: exact for claims, and rounded for captions as the cards round it."""

import math
from decimal import Decimal
from typing import NamedTuple

from lstmsim.session.card_data import token_title
from lstmsim.support import language


class Missing(Exception):
    """What is on screen has no such fact. It may say why, in words for the class."""


class Value(NamedTuple):
    exact: Decimal | str
    """A Decimal, because a gradient can be smaller than any float."""
    shown: str

    @property
    def is_word(self) -> bool:
        return isinstance(self.exact, str)


def word(token: str) -> Value:
    return Value(token.lower(), language.quoted(token_title(token))[1:-1])


def name(title: str) -> Value:
    """Claims compare its English, in whichever language it is shown."""
    return Value(title.lower(), language.tr(title))


def count(value: int | None) -> Value:
    return Value(_exact(value), f"{value:,}")


def setting(value: float | None) -> Value:
    return Value(_exact(value), language.exact(value or 0))


def number(value: float | None, decimals: int = 2) -> Value:
    return Value(_exact(value), language.number(value or 0, decimals))


def share(value: float | None) -> Value:
    return Value(_exact(value), language.percent(value or 0))


def size(log10: float | None) -> Value:
    if log10 == -math.inf:
        return Value(Decimal(0), "0")
    return Value(10 ** _exact(log10), language.from_log10(log10 or 0))


def _exact(value: float | None) -> Decimal:
    if value is None or not math.isfinite(value):
        raise Missing
    return Decimal(str(value))
