"""A caption's text: words, `$equations$` and `{facts}`. A doubled `$`, `{` or `}` is the sign."""

import re
from dataclasses import dataclass
from itertools import pairwise

from lstmsim.lessons.facts import Fact
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

MAX_CHARACTERS = 1000
FULL_LINE = 60
"""A line of this many columns is taken to have been wrapped, and runs on into the next."""
LIST_ITEM = re.compile(r"(?:[-*•]|\d{1,2}[.)]) ")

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
    return tuple(_piece(match) for match in _PIECE.finditer(unwrapped(text)))


def unwrapped(text: str) -> str:
    """With the line breaks that were meant: after a short or a blank line, and in lists."""
    lines = [line.strip() for line in text.splitlines()]
    paragraphs = lines[:1]
    for above, line in pairwise(lines):
        if _is_full(above) and line and not LIST_ITEM.match(line):
            paragraphs[-1] += "\n" + line
        else:
            paragraphs.append(line)
    return "\n".join(filter(None, map(one_line, paragraphs)))


def keeping_breaks(text: str) -> str:
    """Text whose every line break is meant, as a file must hold it."""
    return "\n".join(line + "\n" * _is_full(line) for line in text.splitlines()).strip()


def _is_full(line: str) -> bool:
    return len(line) + len(re.findall(f"[{_WIDE}]", line)) >= FULL_LINE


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
        return Maths(one_line(latex))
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
