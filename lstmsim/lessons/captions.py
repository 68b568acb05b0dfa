"""A beat's words with the screen's numbers in them, or why they do not fit the screen."""

from dataclasses import dataclass

from lstmsim.lessons.facts import Fact
from lstmsim.lessons.markup import Maths
from lstmsim.lessons.script import Beat, in_language
from lstmsim.lessons.sources import SceneResults
from lstmsim.lessons.values import Missing, Value
from lstmsim.state import State
from lstmsim.support.language import quoted, tr

Told = str | Maths | Value


@dataclass(frozen=True)
class Telling:
    pieces: tuple[Told, ...]
    holds: bool = True
    """If not, the pieces say why, and none of the script's words is among them."""

    def __str__(self) -> str:
        return "".join(map(_plain, self.pieces))

    @staticmethod
    def objection(reason: str) -> "Telling":
        text = tr("The script’s words no longer hold. {reason}", reason=reason)
        return Telling((text,), holds=False)


def tell(beat: Beat, results: SceneResults, language: str) -> Telling:
    if _cast(results.state) != _cast(beat.state):
        return Telling.objection(tr("They were written for other models or what-if changes."))
    found: dict[Fact, Value] = {}
    for fact in sorted(beat.facts, key=lambda fact: fact.text):
        try:
            found[fact] = fact.value(results)
        except Missing as why:
            reason = tr("They need {fact}, and there is none here.", fact=quoted(fact.text, 60))
            return Telling.objection(str(why) or reason)
    for claim in beat.claims:
        if not claim.holds(found):
            facts = (term for term in claim.terms if isinstance(term, Fact))
            now = ", ".join(f"{fact.text} = {found[fact].shown}" for fact in facts)
            reason = tr("They expect {claim}, but here {now}.", claim=claim.text, now=now)
            return Telling.objection(reason)
    words = in_language(beat.words, language)
    return Telling(tuple(found[each] if isinstance(each, Fact) else each for each in words))


def _cast(state: State) -> tuple[object, ...]:
    """What any caption takes for granted without a claim: whom it speaks of."""
    if state.view == "train":
        return state.race.task, state.race.data, [design.cell for design in state.race.racers]
    untrained = [design.cell for design in state.lab.curves if state.view == "gradients"]
    return state.model, state.compare, state.changes, untrained


def _plain(piece: Told) -> str:
    if isinstance(piece, Maths):
        return piece.latex
    return piece.shown if isinstance(piece, Value) else piece
