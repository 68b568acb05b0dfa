"""What a language model is asked about: the quote that it must close, or the end of a verse."""

from lstmsim.inspection.properties import is_punctuation, quoted_spans
from lstmsim.inspection.unit_search import best_match
from lstmsim.model.readers import Tokens
from lstmsim.model.task_info import TaskInfo
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase

STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class RunningText(TaskInfo):
    @classmethod
    def telling_unit(cls, tokens: Tokens, memory: Array) -> int | None:
        return best_match(tokens.shown, memory)


class Quotes(RunningText):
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


class Clauses(RunningText):
    """To end a verse in the right place, a model must count from the mark before it."""

    cue_label = phrase("the last mark, or else the first")

    @classmethod
    def asked_step(cls, tokens: Tokens, asks: tuple[str, ...]) -> int:
        """Before the mark that ends the text, if one does."""
        return max(0, len(tokens) - 1 - is_punctuation(tokens.read_as[-1]))

    @classmethod
    def cue(cls, tokens: Tokens, step: int) -> int:
        return next((t for t in reversed(range(step)) if is_punctuation(tokens.read_as[t])), 0)
