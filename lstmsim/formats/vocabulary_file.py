"""Vocabularies as training scripts save them: in JSON, a text file, a pickle or a checkpoint."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from lstmsim.formats import pickles
from lstmsim.formats.files import naming
from lstmsim.formats.model_file import damaged
from lstmsim.formats.pickles.objects import CLASS
from lstmsim.formats.text import read_text
from lstmsim.formats.vocabulary_table import WHOLE_NUMBER, read_tokens
from lstmsim.model.readers.keras_text import FILTERS, Cutter, TextVectorization, Tokenizer
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

UNKNOWN_TOKEN = re.compile(r"(<|\[|_+|xx)?(unk|oov)(>|\]|_*)|[<\[]unknown[>\]]", re.IGNORECASE)
CLASSES_KEY = re.compile(r"class(?!if|__)|label|categor|(?<![a-z])tags?(?![a-z])", re.IGNORECASE)
_KEY = re.compile(
    r"vocab|^(itos|stoi|chars|characters|words|tokens|alphabet)$|(word|char|token)s?_ind"
    r"|(char|ch|word|token|tok|c|w)s?(2|_to_)i|(i|ix|id|idx|int|index)(2|_to_)(c|w|tok)",
    re.IGNORECASE,
)
_PIECE_OF_WORD = re.compile(r"(##|Ġ|▁)\w|\w+(@@|</w>)$")
_JSON = re.compile(r'\s*("?[\[{])\s*\\?".*[,:]', re.DOTALL)
_LONGEST_PRINTED = 1_000_000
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
    cutter: Cutter | None = None
    """How Keras cuts text for it, if it is Keras's."""
    cutter_is_known: bool = False
    """False where the cutter is only what the tokens suggest."""
    unknown: str | None = None
    """What Keras reads in place of a word that it does not know."""

    @property
    def size(self) -> int:
        return max(self.by_id) + 1

    def tokens(self, rows: int) -> list[str | None]:
        """The token of each row, if this can be the vocabulary of an embedding of that size."""
        if not self._fits(rows):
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

    def _fits(self, rows: int) -> bool:
        if self.size > rows:
            return self.may_be_longer or isinstance(self.cutter, Tokenizer)
        if self.cutter:  # `num_words` may leave room for more words than the texts had
            return True
        return len(self.by_id) > rows // 2 if self.numbered else self.size == rows


def read(source: object) -> Listing:
    """The vocabulary in a file, a list of tokens, a mapping of tokens and ids, or a tokenizer."""
    if not isinstance(source, str | Path):
        return _from_data(
            source if isinstance(source, Mapping) else getattr(source, "__dict__", source)
        )
    data = content(path := Path(source))
    with naming(path):
        is_table = isinstance(data, str) and path.suffix.lower() in (".csv", ".tsv")
        if is_table and (listing := as_listing(read_tokens(str(data)))):
            return listing
        return _from_lines(data) if isinstance(data, str) else _from_data(data)


def content(path: Path) -> object:
    """The data in a pickle or in JSON, or else the file's text."""
    with naming(path):
        if pickles.is_pickle(path):
            return _unpacked(pickles.read(path))
    text = read_text(path)
    # A list of lines may well start with [PAD], and one of characters with a brace.
    if path.suffix.lower() != ".json" and not _JSON.match(text[:999]):
        return as_printed(text) or text
    with naming(path):
        try:
            return _unpacked(msgspec.json.decode(text))
        except (msgspec.DecodeError, RecursionError) as error:
            if printed := as_printed(text):
                return printed
            raise InputError(tr("It is not valid JSON ({why}).", why=error)) from error


def as_printed(text: str) -> object:
    """A list or a dictionary as Python prints it, such as `{1: 'pos', 0: 'neg'}`, or else None."""
    if text.lstrip().startswith(("[", "{")) and len(text) <= _LONGEST_PRINTED:
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(text.strip())
    return None


def within(data: object, depth: int = 3) -> Iterator[Listing]:
    """The vocabularies under keys such as `vocab` and `stoi`, however the data is nested."""
    if not isinstance(data, Mapping) or depth == 0:
        return
    if "filters" in data and (words := as_listing(_unpacked(data.get("word_index")))):
        yield _of_tokenizer(words, data)
        return
    for key, value in data.items():
        if CLASSES_KEY.search(str(key)):
            continue
        if _KEY.search(str(key)) and (listing := as_listing(_unpacked(value))):
            yield _with_likely_cutter(replace(listing, may_be_longer=key == "word_index"))
        else:
            yield from within(value, depth - 1)


def _of_tokenizer(words: Listing, settings: Mapping[str, Any]) -> Listing:
    if settings.get("analyzer"):
        raise InputError(
            tr("The Tokenizer cuts text with a function of its own. Save its word_index alone.")
        )
    try:
        own = {name: settings[name] for name in Tokenizer.__struct_fields__ if name in settings}
        cutter = msgspec.convert(own | {"filters": "".join(own["filters"] or "")}, Tokenizer)
        count = msgspec.convert(settings.get("num_words"), int | None) or words.size
    except (msgspec.ValidationError, TypeError) as error:
        raise damaged(error) from error
    unknown = settings.get("oov_token")
    kept = {row: token for row, token in words.by_id.items() if row < max(count, 2)}
    return Listing(
        kept or words.by_id,
        numbered=True,
        cutter=cutter,
        cutter_is_known=True,
        unknown=None if unknown is None else str(unknown),
    )


def _with_likely_cutter(listing: Listing) -> Listing:
    """A bare `word_index` counts from 1 and has no punctuation. A layer's list has [UNK]."""
    by_id = listing.by_id
    if (by_id.get(0), by_id.get(1)) == ("", "[UNK]"):
        return replace(listing, cutter=TextVectorization(), unknown="[UNK]")
    words = "".join(token for row, token in by_id.items() if row != 1)
    if 0 in by_id or listing.size != len(by_id) + 1 or set(words) & set(FILTERS + " "):
        return listing
    stands_in = UNKNOWN_TOKEN.fullmatch(by_id[1]) or re.fullmatch(r"<.*>|\[.*\]", by_id[1])
    cutter = Tokenizer(lower=words == words.lower())
    return replace(listing, cutter=cutter, unknown=by_id[1] if stands_in else None)


def one_of(listings: Sequence[Listing]) -> Listing:
    """The vocabulary on which all these agree, such as `stoi` and `itos`."""
    if any(listing.by_id != listings[0].by_id for listing in listings):
        raise InputError(tr("It holds several different vocabularies. Give the input's alone."))
    return listings[0]


def _from_data(data: object) -> Listing:
    if listing := as_listing(data):
        return _with_likely_cutter(listing)
    if isinstance(data, list):  # such as (vocab, word2idx, idx2word)
        data = {f"vocab {place}": part for place, part in enumerate(data[:8])}
    if listings := list(within(data)):
        return one_of(listings)
    raise InputError(
        tr('It holds no vocabulary. Write a list of tokens, or ids by token: {"the": 0, "cat": 1}.')
    )


def _unpacked(value: object) -> object:
    """JSON inside a string, as in `Tokenizer.to_json()` and the metadata of safetensors."""
    try:
        return msgspec.json.decode(value, type=list | dict) if isinstance(value, str) else value
    except (msgspec.DecodeError, RecursionError):
        return value


def as_listing(data: object) -> Listing | None:
    if isinstance(data, str) and len(set(data)) < len(data):
        return None  # such as the path of a vocabulary file, and not its characters
    if isinstance(data, Sequence) and data and all(isinstance(token, str) for token in data):
        return Listing(dict(enumerate(data)), numbered=False)
    if not isinstance(data, Mapping) or not data:
        return None
    data = {key: value for key, value in data.items() if key != CLASS}
    if all(isinstance(token, str) and type(row) is int for token, row in data.items()):
        return _numbered([(row, token) for token, row in data.items()])
    if all(str(row).isdecimal() and isinstance(token, str) for row, token in data.items()):
        return _numbered([(int(row), token) for row, token in data.items()])
    if all(isinstance(row, str | float) for row in data.values()):  # ids such as "3" or 3.0
        ids = {token: WHOLE_NUMBER.fullmatch(str(row)) for token, row in data.items()}
        if all(ids.values()):
            return as_listing({token: int(row[1]) for token, row in ids.items() if row})
    return None


def _numbered(pairs: list[tuple[int, str]]) -> Listing | None:
    """None where the numbers cannot be ids, as with a count for each word."""
    by_id = dict(pairs)
    return (
        Listing(by_id, numbered=True) if 0 < len(by_id) == len(pairs) and min(by_id) >= 0 else None
    )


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
