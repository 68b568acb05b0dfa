"""A caption with the screen's numbers filled in, or a calm line where it no longer holds."""

from contextlib import suppress
from dataclasses import dataclass, replace

from lstmsim.lessons.fact_labels import label_of, source_label
from lstmsim.lessons.facts import OF_THE_WHOLE_RUN, RUN, SOURCES, Fact
from lstmsim.lessons.markup import Maths
from lstmsim.lessons.quiz import Mark
from lstmsim.lessons.script import Beat, in_language
from lstmsim.lessons.sources import SceneResults
from lstmsim.lessons.values import Missing, Value
from lstmsim.state import State
from lstmsim.support.language import phrase, tr

FilledPiece = str | Maths | Value

ASKED = ("token@question", "guess@question", "guess_chance@question")
AT_THE_CURSOR = ("token", "favourite", "favourite_chance")
EXPECTS = phrase("After “{token}”, the model expects “{guess}” ({chance}).")
PREFERS = phrase("Of {answers}, the model prefers “{guess}” after “{token}” ({chance}).")


@dataclass(frozen=True)
class FilledCaption:
    pieces: tuple[FilledPiece, ...]
    holds: bool = True
    """If not, the pieces say what is so instead, and none of the script's words is among them."""
    for_author: str = ""
    """The claim that failed or the fact that is missing, as the file writes it."""
    mark: Mark | None = None
    """Of the student's answer."""

    def __str__(self) -> str:
        return "".join(map(_plain, self.pieces))

    @staticmethod
    def instead(*sentences: str, for_author: str = "") -> "FilledCaption":
        return FilledCaption((" ".join(filter(None, sentences)),), False, for_author)


def fill_caption(
    beat: Beat, results: SceneResults, language: str, given: str = ""
) -> FilledCaption:
    """`given` is the student's answer to the scene's question, if there is one."""

    def instead(reason: str, readings: str = "", for_author: str = "") -> FilledCaption:
        told = [tr("What will the model do now?")] if beat.asks else [_answer(results), readings]
        return FilledCaption.instead(reason, *told, for_author=for_author)

    if _models_of(results.state) != _models_of(beat.state):
        return instead(tr("The model is not as this scene set it."))
    found: dict[Fact, Value] = {}
    for fact in sorted(beat.facts, key=lambda fact: fact.text):
        try:
            found[fact] = fact.value(results)
        except Missing as why:
            missing = tr("The caption needs {fact}, and there is none here.", fact=fact.text)
            return instead(str(why) or tr("This scene is about another example."), "", missing)
    mark = None
    if given and beat.quiz and not beat.asks:
        mark = beat.quiz.mark(given, found, beat.choices(language))
    for claim in beat.claims:
        if not claim.holds(found):
            facts = {term: found[term] for term in claim.terms if isinstance(term, Fact)}
            now = ", ".join(f"{fact.text} = {value.shown}" for fact, value in facts.items())
            readings = " ".join(_reading(fact, value, results) for fact, value in facts.items())
            failed = tr("The caption claims {claim}, but here {now}.", claim=claim.text, now=now)
            told = instead(tr("This time it turns out differently."), readings.strip(), failed)
            return replace(told, mark=mark)
    words = in_language(beat.words, language)
    return FilledCaption(tuple(found[w] if isinstance(w, Fact) else w for w in words), mark=mark)


def outline(beat: Beat, language: str) -> FilledCaption:
    """The words of a scene that has not been computed yet."""
    words = in_language(beat.words, language)
    return FilledCaption(tuple("…" if isinstance(each, Fact) else each for each in words))


def _answer(results: SceneResults) -> str:
    """What the model says where its task offers a choice, or else at the cursor."""
    if results.state.view == "train":
        return ""
    asks = results.simulation.trace.model.about.asks
    for names in (ASKED, AT_THE_CURSOR) if len(asks) > 1 else (AT_THE_CURSOR,):
        with suppress(Missing):
            token, guess, chance = (Fact.parse(name).value(results).shown for name in names)
            sentence = PREFERS if names is ASKED else EXPECTS
            return tr(sentence, token=token, guess=guess, chance=chance, answers=" / ".join(asks))
    return ""


def _reading(fact: Fact, value: Value, results: SceneResults) -> str:
    """One fact as a sentence, unless `_answer` tells it."""
    if fact.name == "token" or fact.text in ASKED:
        return ""
    where = [source_label(fact)] if fact.source else []
    if SOURCES[fact.source].facts is RUN and fact.name not in OF_THE_WHOLE_RUN:
        token = replace(fact, name="token").value(results).shown
        where.append(tr("at “{token}”", token=token))
    what, places = label_of(fact), ", ".join(part[:1].lower() + part[1:] for part in where)
    what = tr("{what} ({where})", what=what, where=places) if where else what
    return tr("{what}: {value}.", what=what[:1].upper() + what[1:], value=value.shown)


def _models_of(state: State) -> tuple[object, ...]:
    """The models and changes that a caption was written for. It needs no claim for these."""
    if state.view == "train":
        race, data = state.race, state.race.data
        source = (data.path, data.columns, data.label, data.where) if data else race.task
        return source, [design.cell for design in race.racers]
    untrained = [design.cell for design in state.lab.curves if state.view == "gradients"]
    return state.model, state.compare, state.changes, untrained


def _plain(piece: FilledPiece) -> str:
    if isinstance(piece, Maths):
        return piece.latex
    return piece.shown if isinstance(piece, Value) else piece
