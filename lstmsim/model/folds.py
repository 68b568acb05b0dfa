"""Where the steps on show differ from what was typed, or from what the model reads."""

from typing import NamedTuple

from lstmsim.model.padding import Side
from lstmsim.model.trace import Trace
from lstmsim.support.language import listed, tr


class Fold(NamedTuple):
    side: Side
    steps: int
    label: str
    explanation: str
    words: tuple[str, ...] = ()

    @property
    def brief(self) -> str:
        what = listed(self.words) or tr("{count:,} step(s)", count=self.steps)
        return f"{self.label}: {what}"


def folds(trace: Trace) -> list[Fold]:
    """Padding, the tokens that were cut off, and those that were dropped or masked."""
    tokens, found = trace.sequence, []
    typed = len(tokens.uncut or tokens)
    ends: tuple[tuple[Side, int, int], ...] = (
        ("front", trace.first, tokens.first),
        ("back", len(trace.padded) - trace.first - len(trace), typed - tokens.first - len(tokens)),
    )
    for side, padding, cut in ends:
        if padding:
            why = tr(
                "The model reads {length:,} steps. Padding makes up {count:,} of them: "
                "they count in every number, and are not shown.",
                length=len(trace.padded),
                count=padding,
            )
            found.append(Fold(side, padding, tr("padding"), why))
        if cut:
            why = tr(
                "The model reads only {length:,} steps, so {count:,} more were cut off.",
                length=len(trace),
                count=cut,
            )
            found.append(Fold(side, cut, tr("cut off"), why))
    if tokens.dropped:
        why = tr(
            "Its tokenizer drops words that it does not know: {words}", words=listed(tokens.dropped)
        )
        found.append(Fold("back", len(tokens.dropped), tr("dropped"), why, tokens.dropped))
    if tokens.masked:
        why = tr("The model takes some tokens for padding, and skips them as Keras does.")
        found.append(Fold("back", tokens.masked, tr("masked"), why))
    return found
