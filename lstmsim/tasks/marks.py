"""What a language model is asked about: the quote that it must close, or the end of a verse."""

import unicodedata
from collections.abc import Sequence

from lstmsim.model.readers import Tokens
from lstmsim.model.task_info import TaskInfo
from lstmsim.support.language import phrase

STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Quotes(TaskInfo):
    cue_label = phrase("the opening quote, or else the first")

    @classmethod
    def asked_step(cls, tokens: Tokens, asks: tuple[str, ...]) -> int:
        """Before the last closing quote. With none, or with a quote still open, at the end."""
        spans = quoted_spans(tokens.read_as)
        return spans[-1][-1] if spans else len(tokens) - 1

    @classmethod
    def cue(cls, tokens: Tokens, step: int) -> int:
        spans = quoted_spans(tokens.read_as[: step + 1])
        return spans[-1][0] if spans else 0

    @classmethod
    def contrast(cls, text: str) -> str:
        """The text with a space in place of its last opening quote."""
        spans = quoted_spans(text.translate(STRAIGHT_QUOTES))
        return f"{text[: spans[-1][0]]} {text[spans[-1][0] + 1 :]}" if spans else ""


class Clauses(TaskInfo):
    """To end a verse in the right place, a model must count from the mark before it."""

    cue_label = phrase("the last mark, or else the first")

    @classmethod
    def asked_step(cls, tokens: Tokens, asks: tuple[str, ...]) -> int:
        """Before the mark that ends the text, if one does."""
        return max(0, len(tokens) - 1 - is_punctuation(tokens.read_as[-1]))

    @classmethod
    def cue(cls, tokens: Tokens, step: int) -> int:
        return next((t for t in reversed(range(step)) if is_punctuation(tokens.read_as[t])), 0)


def quoted_spans(tokens: Sequence[str]) -> list[range]:
    """From each opening quote up to its closing one, or up to the end of its paragraph."""
    spans, opening = [], None
    for step, token in enumerate([*tokens, "\n"]):
        if opening is not None and token in ('"', "\n"):
            spans.append(range(opening, step))
            opening = None
        elif token == '"':
            opening = step
    return spans


def is_punctuation(token: str) -> bool:
    return unicodedata.category(token[0]).startswith("P")
