"""Text as Keras cuts it. A model gives its own answer only on its own tokens."""

import re
import string
from dataclasses import replace
from typing import Annotated

import msgspec

from lstmsim.model.readers.tokens import Tokens
from lstmsim.model.readers.words import Vocabulary
from lstmsim.support import limits
from lstmsim.support.errors import InputError
from lstmsim.support.language import listed, tr

FILTERS = '!"#$%&()*+,-./:;<=>?@[\\]^_`{|}~\t\n'

_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


class Tokenizer(msgspec.Struct, frozen=True, tag="tokenizer", forbid_unknown_fields=True):
    """Keras's `Tokenizer`: each character of `filters` parts two words."""

    lower: bool = True
    filters: str = FILTERS
    split: Annotated[str, msgspec.Meta(min_length=1, max_length=20)] = " "
    char_level: bool = False

    def lowered(self, text: str) -> str:
        return text.lower() if self.lower else text

    def pieces(self, text: str) -> list[str]:
        if self.char_level:
            return list(text)
        parted = text.translate(str.maketrans(dict.fromkeys(self.filters, self.split)))
        return [piece for piece in parted.split(self.split) if piece]


class TextVectorization(msgspec.Struct, frozen=True, tag="vectorize", forbid_unknown_fields=True):
    """Keras's layer: punctuation is deleted. Only ASCII has a case, or counts as a space."""

    lower: bool = True
    strip_punctuation: bool = True
    char_level: bool = False

    def lowered(self, text: str) -> str:
        return text.translate(_ASCII_LOWER) if self.lower else text

    def pieces(self, text: str) -> list[str]:
        text = text.translate(_NO_PUNCTUATION) if self.strip_punctuation else text
        return list(text) if self.char_level else re.findall(r"\S+", text, re.ASCII)


Cutter = Tokenizer | TextVectorization


class KerasVocabulary(Vocabulary, frozen=True, tag="keras-vocabulary"):
    """Without a token that stands for unknown words, they are dropped."""

    cutter: Cutter = Tokenizer()

    def cut(self, text: str) -> list[str]:
        return self.cutter.pieces(self.cutter.lowered(text))

    @property
    def separator(self) -> str:
        if self.cutter.char_level:
            return ""
        return self.cutter.split if isinstance(self.cutter, Tokenizer) else " "

    def read(self, text: str) -> Tokens:
        return self._looked_up(self.cut(text), self.cutter.pieces(text))

    def read_tokens(self, shown: list[str]) -> Tokens:
        words = [token if token in self.ids else self.cutter.lowered(token) for token in shown]
        return self._looked_up(words, shown)

    def _looked_up(self, words: list[str], typed: list[str]) -> Tokens:
        limits.check_tokens(len(words))
        # Lowering can change the count: İ becomes two characters.
        pairs = list(zip(typed if len(typed) == len(words) else words, words, strict=True))
        dropped: tuple[str, ...] = ()
        if self.unknown not in self.ids:
            dropped = tuple(shown for shown, word in pairs if word not in self.ids)
            pairs = [(shown, word) for shown, word in pairs if word in self.ids]
        if not pairs:
            raise InputError(tr("This model knows none of: {words}", words=listed(dropped)))
        known = [word if word in self.ids else None for _, word in pairs]
        return replace(self._as_tokens([shown for shown, _ in pairs], known), dropped=dropped)
