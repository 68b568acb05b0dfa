"""Vocabularies as training scripts save them: in JSON, in a text file, or inside a checkpoint."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from lstmsim.formats.files import naming
from lstmsim.formats.text import read_text
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

_KEY = re.compile(
    r"vocab|^(itos|stoi|chars|characters|words|tokens|alphabet)$|(word|char|token)s?_ind"
    r"|(char|ch|word|token|tok|c|w)s?(2|_to_)i|(i|ix|id|idx|int|index)(2|_to_)(c|w|tok)",
    re.IGNORECASE,
)
_PIECE_OF_WORD = re.compile(r"(##|Ġ|▁)\w|\w+(@@|</w>)$")
_COLUMNS = (
    re.compile(r"(?P<token>.{1,200}?)[\t ,;:] *(?P<number>\d{1,9})"),
    re.compile(r"(?P<number>\d{1,9})[\t ,;:](?P<token>.+)"),
)


@dataclass(frozen=True)
class Listing:
    """Tokens by their row of the embedding."""

    by_id: dict[int, str]
    numbered: bool
    """Whether the ids were stated. Only then can rows go unnamed without shifting the others."""
    may_be_longer: bool = False
    """Keras's Tokenizer lists every word that it saw, of which a model takes the commonest."""

    @property
    def size(self) -> int:
        return max(self.by_id) + 1

    def tokens(self, rows: int) -> list[str | None]:
        """The token of each row, if this can be the vocabulary of an embedding of that size."""
        fits = self.size <= rows or self.may_be_longer
        if not fits or (len(self.by_id) <= rows // 2 if self.numbered else self.size != rows):
            raise InputError(
                tr(
                    "The vocabulary has {count:,} tokens, but the embedding has {rows:,} rows. "
                    "List one token for each row, padding too, or give each its id in JSON.",
                    count=self.size,
                    rows=rows,
                )
            )
        token, times = Counter(self.by_id.values()).most_common(1)[0]
        if times > 1:
            raise InputError(tr("The vocabulary lists {token} twice.", token=quoted(token)))
        if sum(bool(_PIECE_OF_WORD.match(token)) for token in self.by_id.values()) > rows // 20:
            raise InputError(
                tr(
                    "The vocabulary holds pieces of words, which only its own tokenizer can cut. "
                    "Open the model without it, and type token ids."
                )
            )
        return [self.by_id.get(row) for row in range(rows)]


def read(source: str | Path | Sequence[str] | Mapping[str, int]) -> Listing:
    """The vocabulary in a file, a list of tokens, or a mapping between tokens and ids."""
    if not isinstance(source, str | Path):
        return _from_data(source)
    path = Path(source)
    text = read_text(path)
    with naming(path):
        # A list of lines may well start with [PAD], and one of characters with a brace.
        if path.suffix.lower() == ".json" or re.match(r'\s*[\[{]\s*".*[,:]', text[:999], re.DOTALL):
            try:
                return _from_data(msgspec.json.decode(text))
            except (msgspec.DecodeError, RecursionError) as error:
                raise InputError(tr("It is not valid JSON ({why}).", why=error)) from error
        return _from_lines(text)


def within(data: object, depth: int = 3) -> Iterator[Listing]:
    """The vocabularies under keys such as `vocab` and `stoi`, however the data is nested."""
    if not isinstance(data, Mapping) or depth == 0:
        return
    for key, value in data.items():
        if not _KEY.search(str(key)):
            yield from within(value, depth - 1)
        elif listing := _listing(_unpacked(value)):
            yield Listing(listing.by_id, listing.numbered, may_be_longer=key == "word_index")
        else:
            yield from within(value, depth - 1)


def one_of(listings: Sequence[Listing]) -> Listing:
    """The vocabulary on which all these agree, such as `stoi` and `itos`."""
    if any(listing.by_id != listings[0].by_id for listing in listings):
        raise InputError(tr("It holds several different vocabularies. Give the input's alone."))
    return listings[0]


def _from_data(data: object) -> Listing:
    if listing := _listing(data):
        return listing
    if listings := list(within(data)):
        return one_of(listings)
    raise InputError(
        tr('It holds no vocabulary. Write a list of tokens, or ids by token: {"the": 0, "cat": 1}.')
    )


def _unpacked(value: object) -> object:
    """Keras's Tokenizer and the metadata of safetensors keep JSON inside a string."""
    try:
        return msgspec.json.decode(value, type=list | dict) if isinstance(value, str) else value
    except msgspec.DecodeError:
        return value


def _listing(data: object) -> Listing | None:
    if isinstance(data, str) and len(set(data)) < len(data):
        return None  # such as the path of a vocabulary file, and not its characters
    if isinstance(data, Sequence) and data and all(isinstance(token, str) for token in data):
        return Listing(dict(enumerate(data)), numbered=False)
    if not isinstance(data, Mapping) or not data:
        return None
    if all(isinstance(token, str) and type(row) is int for token, row in data.items()):
        return _numbered([(row, token) for token, row in data.items()])
    if all(str(row).isdecimal() and isinstance(token, str) for row, token in data.items()):
        return _numbered([(int(row), token) for row, token in data.items()])
    return None


def _numbered(pairs: list[tuple[int, str]]) -> Listing | None:
    """None where the numbers cannot be ids, as with a count for each word."""
    by_id = dict(pairs)
    return Listing(by_id, numbered=True) if len(by_id) == len(pairs) and min(by_id) >= 0 else None


def _from_lines(text: str) -> Listing:
    lines = [line.strip(" \t") for line in text.split("\n") if line.strip(" \t")]
    if len(lines) == 1:
        words = lines[0].split()
        one_by_one = len(words) <= 2 and len(set(lines[0])) == len(lines[0])
        return Listing(dict(enumerate(text.strip("\n") if one_by_one else words)), False)
    if sum(len(line) == 1 for line in lines) > 0.9 * len(lines):
        if "\n\n" in text.rstrip("\n"):
            raise InputError(tr("A line break cannot be a token in a list of lines. Use JSON."))
        # Among characters, a line with only a space on it is a token too.
        lines = [line.strip(" \t") or line[0] for line in text.split("\n") if line]
    return _from_columns(lines) or Listing(dict(enumerate(lines)), numbered=False)


def _from_columns(lines: list[str]) -> Listing | None:
    """Lines of a token and its id or its count, perhaps under a header."""
    for pattern in _COLUMNS:
        matches = [pattern.fullmatch(line) for line in lines]
        if all(matches[1:]):
            pairs = [(int(m["number"]), _unquoted(m["token"])) for m in matches if m]
            listing = _numbered(pairs)
            if listing and listing.size - min(listing.by_id) == len(pairs):
                return listing
            return Listing(dict(enumerate(token for _, token in pairs)), numbered=False)
    return None


def _unquoted(token: str) -> str:
    in_quotes = len(token) > 2 and token[0] == token[-1] == '"'
    return token[1:-1].replace('""', '"') if in_quotes else token
