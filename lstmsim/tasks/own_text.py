"""The user's own text as a task: how it is cut into tokens, and what is held out."""

from collections.abc import Sequence
from itertools import chain, groupby

import numpy as np

from lstmsim.inspection.properties import is_punctuation
from lstmsim.model.model import Model
from lstmsim.model.readers import Vocabulary
from lstmsim.model.readers.tokens import Unit, split
from lstmsim.support import limits
from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr
from lstmsim.tasks import origin as origins
from lstmsim.tasks.base import Excerpt
from lstmsim.tasks.genres import GENRES
from lstmsim.tasks.marks import STRAIGHT_QUOTES
from lstmsim.tasks.next_token import (
    HOLD_OUT_ONE_IN,
    LINE_END,
    MARK_WEIGHT_IN_VERSE,
    NextToken,
    NextTokenOfLine,
)

FEWEST_TOKENS = 50
MAX_VOCABULARY = 3_000
LONGEST_USUAL_GAP = 128
PASSAGE_TOKENS = 500


class OwnText(NextToken):
    name = "own-text"
    title = phrase("Your text")
    description = phrase("Predict what comes next. The last tenth is for validation and the test.")

    def __init__(
        self,
        text: str,
        unit: Unit = "characters",
        origin: Model | None = None,
        reader: Vocabulary | None = None,
        has_test: bool = True,
    ) -> None:
        limits.check_text(text)
        self.text, unit = text, origins.vocabulary_of(origin).unit if origin else unit
        if origin:
            tokens: Sequence[str] = list(chain(*_read_by(origin, text.splitlines(keepends=True))))
        else:
            tokens = tokens_of(text, unit)
        if len(tokens) < FEWEST_TOKENS:
            problem = tr("The text has {count} tokens, and learning needs at least {fewest}.")
            raise InputError(problem.format(count=len(tokens), fewest=FEWEST_TOKENS))
        cut = len(tokens) - round(len(tokens) / HOLD_OUT_ONE_IN)
        end = (cut + len(tokens)) // 2 if has_test else len(tokens)
        vocabulary = reader or MAX_VOCABULARY
        super().__init__(tokens[:cut], tokens[cut:end], unit, vocabulary, origin, tokens[end:])
        self._shown = tokens[: 40 if unit == "characters" else 12], _passage(tokens[cut:])
        carry = not origins.answers_only_at_end(origin)
        self.recipe = origins.adapted(GENRES[unit].recipe, origin, carry=carry)

    def excerpts(self, gap: int) -> list[Excerpt]:
        """The opening, and held-out text to look for units in."""
        return [Excerpt(self.reader.separator.join(tokens)) for tokens in self._shown]


class OwnLines(NextTokenOfLine):
    name = "own-lines"
    title = phrase("Your lines")
    description = phrase(
        "Predict what comes next. A tenth is for validation, and a tenth is the test."
    )

    def __init__(
        self,
        text: str,
        unit: Unit = "characters",
        origin: Model | None = None,
        reader: Vocabulary | None = None,
        has_test: bool = True,
    ) -> None:
        limits.check_text(text)
        self.text, unit = text, origins.vocabulary_of(origin).unit if origin else unit
        if origin and not ends_lines(origin):
            raise InputError(
                tr("This model cannot learn by lines. Give it the file as running text.")
            )
        typed = [line.strip() for line in text.splitlines()]
        read = _read_by(origin, typed) if origin else (tokens_of(line, unit) for line in typed)
        lines = [tokens for tokens in read if tokens]
        if unit == "words" and not (origin or reader) and sum(map(len, lines)) < 1.5 * len(lines):
            raise InputError(
                tr(
                    "Most lines are one word, so the vocabulary would be a copy of the list. "
                    "Read it as characters."
                )
            )
        super().__init__(lines, unit, reader or MAX_VOCABULARY, origin, has_test)
        self._first_line = lines[0][:LONGEST_USUAL_GAP]
        usual_length = int(np.percentile([len(line) for line in lines], 99))
        sample = lines[:: len(lines) // 100 + 1]
        is_verse = 2 * sum(map(_has_even_clauses, sample)) > len(sample)
        gap = min(usual_length + 2, LONGEST_USUAL_GAP)
        weight = MARK_WEIGHT_IN_VERSE if is_verse else 1
        self.recipe = origins.adapted(GENRES["lines"].recipe, origin, gap=gap, mark_weight=weight)

    def excerpts(self, gap: int) -> list[Excerpt]:
        return [Excerpt(self.reader.separator.join(self._first_line))] * 2


def tokens_of(text: str, unit: Unit) -> Sequence[str]:
    """Quotes are made straight, as people type them. A model then reads curly ones as those."""
    if unit == "characters":
        return text.replace("\r\n", "\n").translate(STRAIGHT_QUOTES)
    words: list[str] = []
    for line in text.splitlines():
        pause()
        words += split(line.lower(), "words")
    return words


def ends_lines(model: Model) -> bool:
    """Whether a model has a token for the end of a line, and answers at every step up to it."""
    reader = origins.vocabulary_of(model)
    return LINE_END[reader.unit] in reader.ids and not origins.answers_only_at_end(model)


def _read_by(model: Model, lines: Sequence[str]) -> list[list[str]]:
    """Each line as a model's own vocabulary reads it, however long."""
    reader, known, unknown = origins.vocabulary_of(model), 0, 0
    found = []
    for line in lines:
        pause()
        tokens, unknown_in_line = _read_line(reader, line)
        found.append(tokens)
        known += len(tokens) - tokens.count(reader.unknown)
        unknown += unknown_in_line
    origins.check_known(unknown, known + unknown)
    return found


def _read_line(reader: Vocabulary, line: str) -> tuple[list[str], int]:
    """Its tokens, and how many of them the reader does not know."""
    if len(line) > limits.MAX_TOKENS // 4:
        middle = line.rfind(" ", 1, len(line) // 2) + 1 or len(line) // 2
        first, second = _read_line(reader, line[:middle]), _read_line(reader, line[middle:])
        return first[0] + second[0], first[1] + second[1]
    pieces = reader.cut(line)
    if not pieces or origins.drops_all(reader, line):
        return [], len(pieces)
    tokens = reader.read(line)
    return list(tokens.read_as), len(tokens.unknown) + len(tokens.dropped)


def _passage(tokens: Sequence[str]) -> Sequence[str]:
    """From the start of a paragraph, and with speech in it if the text has any."""
    starts = [at + 1 for at, token in enumerate(tokens[:-PASSAGE_TOKENS]) if token == "\n"]
    passages = (tokens[at : at + PASSAGE_TOKENS] for at in starts)
    return next((each for each in passages if each.count('"') >= 6), tokens[:PASSAGE_TOKENS])


def _has_even_clauses(line: Sequence[str]) -> bool:
    """Whether punctuation cuts it into four or more parts of one length."""
    lengths = [len(list(run)) for is_mark, run in groupby(line, is_punctuation) if not is_mark]
    return len(lengths) >= 4 and len(set(lengths)) == 1
