"""What some units of the built-in models have been measured to hold. No other unit gets a name."""

from typing import NamedTuple

from lstmsim.session.focus import Focus
from lstmsim.support.language import phrase, tr

CLEAR = 0.15
"""A memory that is nearer to zero than this holds neither meaning."""


class Meaning(NamedTuple):
    unit: int
    """From 0."""
    positive: str
    negative: str

    def of(self, memory: float) -> str:
        """What a value of the unit's memory stands for, if anything."""
        return "" if abs(memory) < CLEAR else tr(self.positive if memory > 0 else self.negative)


SINGULAR, PLURAL = phrase("singular"), phrase("plural")
QUOTED, UNQUOTED = phrase("inside a quote"), phrase("outside a quote")
MEANINGS = {
    "verb-lstm": Meaning(0, SINGULAR, PLURAL),
    "agreement-lstm": Meaning(6, SINGULAR, PLURAL),
    "textbook-lstm": Meaning(0, PLURAL, SINGULAR),
    "english-lstm": Meaning(62, QUOTED, UNQUOTED),
}


def meaning_of(focus: Focus) -> Meaning | None:
    """That of the followed unit's memory. It was measured on the weights as they are stored."""
    run, meaning = focus.run, MEANINGS.get(focus.run.name)
    is_edited = run.original and run.original.model.network is not run.trace.model.network
    return meaning if meaning and meaning.unit == focus.unit and not is_edited else None
