"""A question that a student can answer. The answer is marked against the computed value."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from lstmsim.lessons.claims import Claim, parse_number
from lstmsim.lessons.facts import Fact
from lstmsim.lessons.values import Value
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

USUAL_TOLERANCE = 0.1


class QuizChoice(NamedTuple):
    words: Mapping[str, str]
    """By language."""
    right_if: Claim


class Mark(NamedTuple):
    is_right: bool
    reason: str


@dataclass(frozen=True)
class Quiz:
    """Either `choices`, or an `answer`: a word to click or a number to type."""

    choices: tuple[QuizChoice, ...] = ()
    answer: Fact | None = None
    tolerance: float = USUAL_TOLERANCE
    """A number is right within a factor of 1 + this, or within the rounding of a card."""

    @property
    def facts(self) -> list[Fact]:
        terms = [self.answer, *(term for each in self.choices for term in each.right_if.terms)]
        return [term for term in terms if isinstance(term, Fact)]

    def mark(self, given: str, values: Mapping[Fact, Value], options: list[str]) -> Mark:
        """`given` is one of the choices' `options`, a token, or a typed number."""
        if self.answer:
            value = values[self.answer]
            is_right, right = self._is_near(given, value), value.shown
        else:
            holds = [each.right_if.holds(values) for each in self.choices]
            rights = [option for option, true in zip(options, holds, strict=True) if true]
            is_right, right = given in rights, " / ".join(rights) or tr("none of the choices")
        if is_right:
            return Mark(True, tr("Right. The computed answer is {right}.", right=quoted(right, 80)))
        text = tr(
            "You answered {given}, but the computed answer is {right}.",
            given=quoted(given, 80),
            right=quoted(right, 80),
        )
        return Mark(False, text)

    def _is_near(self, given: str, value: Value) -> bool:
        if isinstance(value.exact, str):
            return given.lower() == value.exact
        typed, factor = typed_number(given), Decimal(1 + self.tolerance)
        if value.shown.endswith("%") and "%" not in given and typed > 1:
            typed /= 100
        low, high = sorted((value.exact / factor, value.exact * factor))
        return low <= typed <= high or given.replace("-", "−") == value.shown


def typed_number(text: str) -> Decimal:
    """Such as 0.5, 0,5, 50%, 4e-5, 4×10^-5 or 10⁻⁵."""
    plain = unicodedata.normalize("NFKC", re.sub("(?<=10)(?=[⁻⁰¹²³⁴-⁹])", "^", text.strip()))
    plain = plain.translate(str.maketrans("。−–", ".--"))
    plain = re.sub(r"\s*[x×*]\s*10\s*\^", "e", re.sub(r"^10\s*\^", "1e", plain))
    plain = re.sub(r"^(-?0),|^(-?\d+),(?=\d\d?(?!\d))", lambda m: f"{m[1] or m[2]}.", plain)
    if (number := parse_number(plain)) is None:
        raise InputError(tr("Type one number, such as 0.5, 50% or 4e-5."))
    return number
