"""Readers of words and characters."""

import unicodedata
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, groupby, islice, zip_longest

import numpy as np

from lstmsim.model.readers.base import EXAMPLE_STEPS, BaseReader
from lstmsim.model.readers.numbers import TokenIds
from lstmsim.model.readers.tokens import Tokens, Unit, plain, split
from lstmsim.support import limits
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, quoted, tr

UNKNOWN = "<" + phrase("unknown") + ">"
SENTENCE = "The cats, which already ate the fish, were full."
STOCK = (
    '"I have not seen the cat," she said, and went to the door. "It is not here."',
    "It was not very good, but I will not say that it was bad.",
    "the cat sat by the door, and it was still there in the morning",
    "他说：“今天我们一起回家。”",
    "春风吹白云，明月照山水。",
)
LEAST_KNOWN, COMMONEST = 0.9, 6
VOWELS = frozenset("aeiou")


def is_stand_in(token: str) -> bool:
    """Whether a token stands for unknown ones: `UNKNOWN`, or a task's "<unknown …>"."""
    return token.startswith(UNKNOWN[:-1])


def commonest(counts: Mapping[str, int], most: int) -> list[str]:
    """Equally common tokens are sorted. In the order in which they came, they spell the text."""
    return sorted(counts, key=lambda token: (-counts[token], token))[:most]


class Vocabulary(BaseReader, frozen=True, dict=True, tag="vocabulary"):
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
        if self.ids.keys() >= set(shown):  # the usual case, which typing waits for
            ids = np.fromiter(map(self.ids.__getitem__, shown), int, len(shown))
            return Tokens(tuple(shown), tuple(shown), ids[:, None])
        known = {token: self._spelling(token) for token in dict.fromkeys(shown)}
        strangers = [token for token, found in known.items() if found is None]
        if strangers and self.unknown not in self.ids:
            raise InputError(
                tr(
                    "This model does not know {token}. It reads: {known}",
                    token=quoted(strangers[0]),
                    known=" ".join(self.tokens[:20]) + (" …" if len(self.tokens) > 20 else ""),
                )
            )
        return self._as_tokens(shown, list(map(known.__getitem__, shown)))

    def _as_tokens(self, shown: Sequence[str], known: Sequence[str | None]) -> Tokens:
        """`known` has each token as the vocabulary spells it, or None."""
        unknown = frozenset(step for step, token in enumerate(known) if token is None)
        read_as = tuple(self.unknown if token is None else token for token in known)
        ids = np.fromiter(map(self.ids.__getitem__, read_as), int, len(read_as))
        return Tokens(tuple(shown), read_as, ids[:, None], unknown)

    def read_rows(self, rows: Array) -> Tokens:
        ids = TokenIds(self.size).read_rows(rows).inputs
        shown = tuple(self.tokens[each] for each in ids[:, 0])
        return Tokens(shown, shown, ids)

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

    def example(self, padding: float | None = None) -> str:
        usable = [token for row, token in enumerate(self.tokens) if row != padding]
        known = set(usable)
        if all({token, token.lower()} & known for token in split(SENTENCE, self.unit)):
            return SENTENCE
        # Letters and digits make a better sight than signs and special tokens.
        if self.unit == "characters":
            letters = sorted((t for t in usable if len(t) == 1), key=lambda t: not t.isalnum())
            return "".join(letters[:EXAMPLE_STEPS])
        words = [t for t in usable if t.isalnum()] or [t for t in usable if t.split() == [t]]
        return " ".join(words[: EXAMPLE_STEPS // 2])

    def stock_example(self, padding: float | None = None) -> str:
        """A stock sentence that the model knows, or else a few of its commonest tokens."""
        usable = [token for row, token in enumerate(self.tokens) if row != padding]
        for sentence in STOCK:
            tokens, known = self.cut(sentence), set(usable)
            kept = [t if t in known else t.lower() for t in tokens if {t, t.lower()} & known]
            if len(kept) > LEAST_KNOWN * len(tokens):
                return self.separator.join(kept)
        # They are sorted, since a vocabulary of format 2 may list its tokens as the text had them.
        common = sorted([token for token in usable if token.isalnum()][:COMMONEST])
        vowels, others = [t for t in common if t in VOWELS], [t for t in common if t not in VOWELS]
        spoken = chain.from_iterable(zip_longest(others, vowels, fillvalue=""))
        return self.separator.join(filter(None, spoken)) or self.example(padding)

    def outline(self) -> str:
        if self.unit == "words":
            return tr("Words, from a vocabulary of {count:,}", count=self.size)
        return tr("Characters, from a vocabulary of {count:,}", count=self.size)


class AnyText(BaseReader, frozen=True, tag="any-text"):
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

    def read_rows(self, rows: Array) -> Tokens:
        raise InputError("This model has no token ids. Give it text, or a list of tokens.")

    def example(self, padding: float | None = None) -> str:
        return SENTENCE

    def outline(self) -> str:
        return tr("Any text")
