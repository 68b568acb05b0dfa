"""A caption with the screen's numbers filled in, or the reason why it no longer holds."""

from dataclasses import dataclass

from lstmsim.lessons.facts import Fact
from lstmsim.lessons.markup import Maths
from lstmsim.lessons.script import Beat, in_language
from lstmsim.lessons.sources import SceneResults
from lstmsim.lessons.values import Missing, Value
from lstmsim.state import State
from lstmsim.support.language import quoted, tr

FilledPiece = str | Maths | Value


@dataclass(frozen=True)
class FilledCaption:
    pieces: tuple[FilledPiece, ...]
    holds: bool = True
    """If not, the pieces say why, and none of the script's words is among them."""

    def __str__(self) -> str:
        return "".join(map(_plain, self.pieces))

    @staticmethod
    def invalid(reason: str) -> "FilledCaption":
        text = tr("The script’s words no longer hold. {reason}", reason=reason)
        return FilledCaption((text,), holds=False)


def fill_caption(beat: Beat, results: SceneResults, language: str) -> FilledCaption:
    if _models_of(results.state) != _models_of(beat.state):
        return FilledCaption.invalid(tr("They were written for other models or what-if changes."))
    found: dict[Fact, Value] = {}
    for fact in sorted(beat.facts, key=lambda fact: fact.text):
        try:
            found[fact] = fact.value(results)
        except Missing as why:
            reason = tr("They need {fact}, and there is none here.", fact=quoted(fact.text, 60))
            return FilledCaption.invalid(str(why) or reason)
    for claim in beat.claims:
        if not claim.holds(found):
            facts = (term for term in claim.terms if isinstance(term, Fact))
            now = ", ".join(f"{fact.text} = {found[fact].shown}" for fact in facts)
            reason = tr("They expect {claim}, but here {now}.", claim=claim.text, now=now)
            return FilledCaption.invalid(reason)
    words = in_language(beat.words, language)
    return FilledCaption(tuple(found[each] if isinstance(each, Fact) else each for each in words))


def _models_of(state: State) -> tuple[object, ...]:
    """The models and changes that a caption was written for. It needs no claim for these."""
    if state.view == "train":
        return state.race.task, state.race.data, [design.cell for design in state.race.racers]
    untrained = [design.cell for design in state.lab.curves if state.view == "gradients"]
    return state.model, state.compare, state.changes, untrained


def _plain(piece: FilledPiece) -> str:
    if isinstance(piece, Maths):
        return piece.latex
    return piece.shown if isinstance(piece, Value) else piece
