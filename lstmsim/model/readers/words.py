"""Readers of words and characters."""

import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import groupby, islice

import msgspec
import numpy as np

from lstmsim.model.readers.tokens import Tokens, Unit, plain, split
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, quoted, tr

UNKNOWN = "<" + phrase("unknown") + ">"


def is_stand_in(token: str) -> bool:
    """Whether a token stands for unknown ones: `UNKNOWN`, or a task's "<unknown …>"."""
    return token.startswith(UNKNOWN[:-1])


def commonest(counts: Mapping[str, int], most: int) -> list[str]:
    """Equally common tokens are sorted. In the order in which they came, they spell the text."""
    return sorted(counts, key=lambda token: (-counts[token], token))[:most]


class Vocabulary(
    msgspec.Struct, frozen=True, dict=True, tag="vocabulary", forbid_unknown_fields=True
):
    """A fixed list of tokens: one for each row of the embedding."""

    tokens: tuple[str, ...]
    unit: Unit = "words"
    unknown: str = UNKNOWN
    """Stands in for any other token, if it is in the list itself."""

    @cached_property
    def ids(self) -> dict[str, int]:
        return {token: index for index, token in enumerate(self.tokens)}

    @cached_property
    def _full_width_marks(self) -> dict[str, str]:
        """A character model of Chinese reads a typed "," as its own "，"."""
        marks = (mark for mark in "，。？！；：" if self.unit == "characters" and mark in self.ids)
        return {plain(mark): mark for mark in marks}

    def read(self, text: str) -> Tokens:
        return self.read_tokens(self.cut(text))

    def read_tokens(self, shown: list[str]) -> Tokens:
        limits.check_tokens(len(shown))
        if self.ids.keys() >= set(shown):
            ids = np.fromiter(map(self.ids.__getitem__, shown), int, len(shown))
            return Tokens(tuple(shown), tuple(shown), ids[:, None])
        known = {token: self._spelling(token) for token in dict.fromkeys(shown)}
        forms = {token: found or self._stand_in(token) for token, found in known.items()}
        read_as = tuple(map(forms.__getitem__, shown))
        ids = np.fromiter(map(self.ids.__getitem__, read_as), int)[:, None]
        strangers = {token for token, found in known.items() if found is None}
        unknown = (
            [step for step, token in enumerate(shown) if token in strangers] if strangers else []
        )
        return Tokens(tuple(shown), read_as, ids, frozenset(unknown))

    @property
    def separator(self) -> str:
        """What stands between two tokens."""
        return " " if self.unit == "words" else ""

    @cached_property
    def writable(self) -> Array:
        """Which tokens a model may write: those that are read back as themselves."""
        barred = {self.unknown, "\r"}  # a carriage return would merge with a line feed
        return np.array(
            [t not in barred and not is_stand_in(t) and self.cut(t) == [t] for t in self.tokens]
        )

    def cut(self, text: str) -> list[str]:
        """The tokens of a text, known or not."""
        if self.unit == "words":
            return list(islice(self._words(text), limits.MAX_TOKENS + 1))
        # A character model may know a curly quote or a line break as itself.
        characters = text.replace("\r\n", "\n")[: limits.MAX_TOKENS + 1]
        if self.ids.keys() >= set(characters):
            return list(characters)
        return [form for c in characters for form in (c if c in self.ids else plain(c))]

    def _words(self, text: str) -> Iterator[str]:
        """Tokens such as <eos> and u.s. stay whole where the vocabulary has them."""
        for whole, group in groupby(text.split(), self._is_irregular_token):
            pieces = list(group)
            yield from pieces if whole else split(" ".join(pieces), "words", limits.MAX_TOKENS + 1)

    def _is_irregular_token(self, piece: str) -> bool:
        if piece.isascii() and piece.isalnum():
            return False
        return self._spelling(piece) is not None and split(piece, "words") != [piece]

    def _spelling(self, token: str) -> str | None:
        lookalike = " " if token.isspace() else self._full_width_marks.get(token, token)
        forms = (token, token.lower(), lookalike, unicodedata.normalize("NFD", token.lower()))
        return next((form for form in forms if form in self.ids), None)

    def _stand_in(self, token: str) -> str:
        if self.unknown in self.ids:
            return self.unknown
        raise InputError(
            tr(
                "This model does not know {token}. It reads: {known}",
                token=quoted(token),
                known=" ".join(self.tokens[:20]) + (" …" if len(self.tokens) > 20 else ""),
            )
        )


class AnyText(msgspec.Struct, frozen=True, tag="any-text", forbid_unknown_fields=True):
    """An untrained embedding for any token: a random vector, seeded by the token's spelling."""

    unit: Unit = "words"
    width: int = 16
    seed: int = 0

    def read(self, text: str) -> Tokens:
        return self.read_tokens(split(text, self.unit, limits.MAX_TOKENS + 1))

    def read_tokens(self, shown: list[str]) -> Tokens:
        limits.check_tokens(len(shown))
        read_as = tuple(token.lower() for token in shown)
        vectors = {
            token: np.random.default_rng(
                [self.seed, zlib.crc32(token.encode(errors="replace"))]
            ).standard_normal((self.width, 1))
            for token in set(read_as)
        }
        return Tokens(tuple(shown), read_as, np.array([vectors[token] for token in read_as]))
