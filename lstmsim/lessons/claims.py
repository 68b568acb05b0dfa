"""What a caption asserts, as comparisons such as `0.9 < forget_gate <= 1`."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from lstmsim.lessons.facts import Fact
from lstmsim.lessons.values import Value
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
}
_QUOTED = r"""'[^']*'|"[^"]*"|“[^”]*”|‘[^’]*’"""
_SIGN = re.compile(rf"(?:{_QUOTED})|({'|'.join(COMPARISONS)})")
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,5})?) ?(%?)")


@dataclass(frozen=True)
class Claim:
    text: str
    terms: tuple[Fact | Value, ...]
    signs: tuple[str, ...]
    """One between each two terms."""

    @staticmethod
    def parse(text: str) -> "Claim":
        signs = [match for match in _SIGN.finditer(text) if match[1]]
        if not signs:
            raise InputError(
                tr(
                    "{claim} compares nothing. Use one of: {signs}",
                    claim=quoted(text, 60),
                    signs=" ".join(COMPARISONS),
                )
            )
        starts = [0, *(sign.end() for sign in signs)]
        ends = [*(sign.start() for sign in signs), len(text)]
        terms = tuple(_term(text[a:b].strip()) for a, b in zip(starts, ends, strict=True))
        claim = Claim(text, terms, tuple(sign[1] for sign in signs))
        words = [term.is_word for term in terms]
        if any(words) and not (all(words) and set(claim.signs) <= {"==", "!="}):
            raise InputError(
                tr(
                    "In {claim}, a word can only be compared with a word, by == or !=.",
                    claim=quoted(text, 60),
                )
            )
        return claim

    def holds(self, values: Mapping[Fact, Value]) -> bool:
        found = [(values[term] if isinstance(term, Fact) else term).exact for term in self.terms]
        pairs = zip(found, self.signs, found[1:], strict=False)
        return all(COMPARISONS[sign](left, right) for left, sign, right in pairs)


def _term(text: str) -> Fact | Value:
    if re.fullmatch(_QUOTED, text):
        return Value(text[1:-1].lower(), text)
    return Fact.parse(text) if (number := parse_number(text)) is None else Value(number, text)


def parse_number(text: str) -> Decimal | None:
    number = _NUMBER.fullmatch(text.replace("−", "-"))
    return Decimal(number[1]) / (100 if number[2] else 1) if number else None
