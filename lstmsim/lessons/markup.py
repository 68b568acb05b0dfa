"""A caption's text: words, `$equations$` and `{facts}`. A doubled `$`, `{` or `}` is the sign."""

import re
from dataclasses import dataclass

from lstmsim.lessons.facts import Fact
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

MAX_CHARACTERS = 1000

_PIECE = re.compile(
    r"(?P<sign>\$\$|\{\{|\}\})|\$(?P<latex>[^$]+)\$|\{(?P<fact>[^{}]*)\}|(?P<text>[^${}]+)|(?P<lone>.)"
)
_WIDE = "\u3000-\u9fff\uff00-\uffef"
# A macro that calls itself twice would keep the typesetter busy for ever.
_DEFINITION = re.compile(r"\\(?:[egx]?def|let|(?:re)?new[a-z]+|provide[a-z]+|Declare)")


@dataclass(frozen=True)
class Maths:
    latex: str


Piece = str | Maths | Fact


def parse_words(text: str) -> tuple[Piece, ...]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            tr("It is longer than {most:,} characters. Make it two scenes.", most=MAX_CHARACTERS)
        )
    _refuse_lost_backslashes(text)
    return tuple(_piece(match) for match in _PIECE.finditer(one_line(text)))


def one_line(text: str) -> str:
    """Lines joined by a space, or by nothing next to Chinese, which has no spaces."""
    joined = re.sub(rf"(?<=[{_WIDE}]) *\n *(?=[{_WIDE}])|(?<=[，。：；？！、]) *\n *", "", text)
    return " ".join(joined.split())


def _piece(match: re.Match[str]) -> Piece:
    if match["lone"]:
        raise InputError(
            tr(
                "The {sign} in {text} has no partner. For the sign itself, write it twice.",
                sign=match["lone"],
                text=quoted(match.string[max(match.start() - 10, 0) :]),
            )
        )
    if latex := match["latex"]:
        if _DEFINITION.search(latex):
            raise InputError(tr("An equation cannot define commands."))
        if re.search(f"[{_WIDE}]", latex):
            raise InputError(
                tr("The equations’ font has no Chinese. Write it outside the $ signs.")
            )
        return Maths(latex)
    if match["fact"] is not None:
        return Fact.parse(match["fact"])
    return match["text"] or match["sign"][0]


def _refuse_lost_backslashes(text: str) -> None:
    r"""Between double quotes, TOML reads the start of \tanh or \frac as a control character."""
    for match in _PIECE.finditer(text):
        if re.search(r"[\t\f\b\r\x1b][a-z]|\n(?:abla|eq?\b|u\b)", match["latex"] or ""):
            raise InputError(backslash_advice())


def backslash_advice() -> str:
    return tr("Put text that has a backslash between three single quotes: '''…'''.")
