"""Text as people type it, cut into tokens."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

import numpy as np
import regex

from lstmsim.support.arrays import Array
from lstmsim.support.language import quoted, tr

Unit = Literal["words", "characters"]

ELLIPSIS = "…"

_LOOKALIKES = str.maketrans("‘’‚‛ʼ“”„‟«»「」『』。、‐‑–—−⋯", "'''''" + '"' * 10 + ".,-----…")
_INVISIBLE = regex.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_DOTS = regex.compile(r"\.(?: ?\.){2,}")
_LETTER = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}]]"
_WORD = regex.compile(rf"{_LETTER}+(?:['-]{_LETTER}+)*|(?!\s)\X", regex.V1)
_CHARACTER = regex.compile(r"\X")


@dataclass(frozen=True, eq=False)
class Tokens:
    """A sequence, ready for a model."""

    shown: tuple[str, ...]
    """Each token as it was typed."""
    read_as: tuple[str, ...]
    """Each token as the model knows it."""
    inputs: Array
    """Token ids (steps, 1), or numbers (steps, features, 1)."""
    unknown: frozenset[int] = frozenset()
    """The steps, from 0, whose token the model does not know."""
    dropped: tuple[str, ...] = ()
    """Unknown words that the model's own tokenizer leaves out."""
    uncut: "Tokens | None" = None
    """All that was typed, where the model takes only the part that starts at `first`."""
    first: int = 0
    masked: int = 0
    """How many tokens were left out because the model masks them."""

    def __len__(self) -> int:
        return len(self.shown)

    @property
    def typed(self) -> "Tokens":
        """With whatever the model cuts off."""
        return self.uncut or self

    def describe(self, step: int, value: str = "") -> str:
        """For a tooltip."""
        token = quoted(visible(self.shown[step]), 60)
        tip = tr("step {step}, {token}", step=step + 1, token=token) + (value and f": {value}")
        if step in self.unknown:
            tip += "\n" + tr(
                "The model does not know this token, and reads it as {stand_in}.",
                stand_in=quoted(self.read_as[step]),
            )
        return tip

    def part(self, first: int, stop: int) -> "Tokens":
        return replace(self._only(range(first, stop)), uncut=self, first=first)

    def until(self, steps: int) -> "Tokens":
        """As if nothing had been typed after the first `steps` tokens that the model reads."""
        return self.typed._only(range(self.first + steps))

    def unmasked(self, masked: Array) -> "Tokens":
        """Without the steps at which `masked` is true."""
        kept = self._only(np.flatnonzero(~masked).tolist())
        return replace(kept, masked=self.masked + len(self) - len(kept))

    def followed_by(self, more: "Tokens") -> "Tokens":
        """As if `more`, which are all known, had been typed at the end."""
        typed = self.typed
        inputs = np.concatenate([typed.inputs, more.inputs])
        shown, read_as = typed.shown + more.shown, typed.read_as + more.read_as
        return replace(typed, shown=shown, read_as=read_as, inputs=inputs)

    def _only(self, steps: Sequence[int]) -> "Tokens":
        return Tokens(
            tuple(self.shown[t] for t in steps),
            tuple(self.read_as[t] for t in steps),
            self.inputs[steps],
            frozenset(new for new, t in enumerate(steps) if t in self.unknown),
            self.dropped,
            masked=self.masked,
        )


def plain(text: str) -> str:
    """Full-width forms, curly quotes and dashes as their plain forms."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).translate(_LOOKALIKES))


def split(text: str, unit: Unit, most: int | None = None) -> list[str]:
    """The first `most` tokens. Chinese has no spaces, so each of its characters is a word."""
    tidy = _DOTS.sub(ELLIPSIS, " ".join(plain(text).split()))
    pattern = _WORD if unit == "words" else _CHARACTER
    return [match[0] for match in islice(pattern.finditer(tidy), most)]


def visible(token: str) -> str:
    """A token as it can be drawn, with a sign for white space."""
    return {" ": "␣", "\n": "↵", "\t": "⇥"}.get(token, token)


def is_spelled(tokens: Sequence[str]) -> bool:
    """Whether the tokens are characters that read as a text when they are put side by side."""
    start = tokens[:100]
    return all(len(token) == 1 for token in start) and (
        " " in start or any(unicodedata.east_asian_width(token) == "W" for token in start)
    )
