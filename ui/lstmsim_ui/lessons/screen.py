"""What a lesson's file is checked against: the cards that exist, and the typesetter."""

from ziamath.zmath import tex2mml

from lstmsim.lessons.reading import Screen
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

TOKENS = "tokens"
"""Not a card, but it can be highlighted and covered like one."""


def screen(card_names: set[str]) -> Screen:
    return Screen({TOKENS, *card_names}, _check_equation)


def _check_equation(latex: str) -> None:
    try:
        unknown = "\\" in tex2mml(latex)
    except Exception:  # the parser's errors have no common base
        unknown = True
    if unknown:
        raise InputError(tr("The equation {latex} cannot be typeset.", latex=quoted(latex, 60)))
