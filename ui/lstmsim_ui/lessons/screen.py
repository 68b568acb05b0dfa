"""What a lesson's file is checked against: the cards that exist, and the typesetter."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from ziamath.zmath import tex2mml

from lstmsim.lessons.reading import Screen
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.shell.page import SIDES, VIEWS

TOKENS = "tokens"
"""Not a card, but it can be highlighted and covered like one."""


@cache
def screen() -> Screen:
    for path in (*VIEWS.values(), *SIDES.values()):
        import_module(f"lstmsim_ui.{path.rpartition('.')[0]}")
    return Screen({TOKENS, *_names(Panel)}, _check_equation)


def _names(kind: type[Panel]) -> Iterator[str]:
    for each in kind.__subclasses__():
        if hasattr(each, "name"):
            yield each.name
        yield from _names(each)


def _check_equation(latex: str) -> None:
    try:
        unknown = "\\" in tex2mml(latex)
    except Exception:  # the parser's errors have no common base
        unknown = True
    if unknown:
        raise InputError(tr("The equation {latex} cannot be typeset.", latex=quoted(latex, 60)))
