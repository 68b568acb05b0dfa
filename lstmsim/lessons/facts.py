"""The closed list of what a caption can name: `[source.]fact[@step]`.

A name is only ever looked up in the tables below, so a lesson's file cannot run anything.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NamedTuple

from lstmsim.cells.glossary import QUANTITY_NAMES
from lstmsim.inspection.unit_search import UnitSearch
from lstmsim.lab.curves import factor_text, share_text
from lstmsim.lab.settings import MAX_CURVES
from lstmsim.lab.surface import surface_shares
from lstmsim.lab.three_steps import ThreeSteps, three_steps
from lstmsim.lessons import values
from lstmsim.lessons.sources import Gradient, Racer, SceneResults, UnitAtStep, Version
from lstmsim.lessons.values import Missing, Value
from lstmsim.state import ViewName
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, quoted, tr
from lstmsim.training.race import History
from lstmsim.training.race_settings import MAX_RACERS

Table = Mapping[str, Callable[[Any], Value]]

WORDS = frozenset(
    {"token", "subject", "answer", "guess", "favourite", "cell", "solved", "winner", "curriculum"}
)
READINGS = (
    *QUANTITY_NAMES,
    *("previous_cell_state", "previous_hidden_state"),
    *("kept", "added", "squashed", "replaced"),
)


def _reading(name: str) -> Callable[[UnitAtStep], Value]:
    return lambda at: values.number(at.focus.reading.get(name))


def _factor(log10: float | None) -> Value:
    return values.size(log10)._replace(shown=factor_text(log10 or 0).removeprefix("×"))


def _small_share(log10: float) -> Value:
    return values.size(log10)._replace(shown=share_text(log10))


def _yes_or_no(truth: object) -> Value:
    return values.name(phrase("yes") if truth else phrase("no"))


def _winner(history: History) -> Value:
    racers = (Racer(history, index) for index in range(len(history.lanes)))
    solvers = sorted((racer.lane.solved_at, racer.cell) for racer in racers if racer.lane.solved_at)
    if not solvers:
        raise Missing
    first = (values.name(cell) for update, cell in solvers if update == solvers[0][0])
    exact, shown = zip(*first, strict=True)
    return Value(" = ".join(map(str, exact)), " = ".join(shown))


OF_THE_WHOLE_RUN: dict[str, Callable[[UnitAtStep], Value]] = {
    "cell": lambda at: values.name(at.focus.cell.title),
    "units": lambda at: values.count(at.focus.cell.units),
    "weights": lambda at: values.count(at.weights),
    "inputs": lambda at: values.count(at.focus.cell.inputs),
    "length": lambda at: values.count(len(at.focus.run.trace)),
    "unit": lambda at: values.count(at.focus.unit + 1),
    "vocabulary": lambda at: values.count(len(at.labels)),
    "words": lambda at: values.count(len(at.words)),
    "different_words": lambda at: values.count(len(set(at.words))),
    "total_loss": lambda at: values.number(sum(at.losses.values())),
    "mean_loss": lambda at: values.number(at.mean_loss),
    "bits": lambda at: values.number(at.bits),
    "perplexity": lambda at: values.size(at.bits * math.log10(2)),
    "digits": lambda at: values.count(at.digits),
    "length_accuracy": lambda at: values.share(at.length_accuracy),
    "scan_rounds": lambda at: values.count(len(at.scan) - 1),
    "scan_difference": lambda at: values.size(at.scan_difference),
}
RUN: dict[str, Callable[[UnitAtStep], Value]] = {
    "step": lambda at: values.count(at.focus.step + 1),
    "token": lambda at: values.word(at.token(at.focus.step)),
    "subject": lambda at: values.word(at.token(at.cue)),
    "gap": lambda at: values.count(at.focus.step - at.cue),
    "answer": lambda at: values.word(at.answer),
    "answer_chance": lambda at: values.share(at.probabilities.get(at.answer)),
    "guess": lambda at: values.word(at.guess),
    "guess_chance": lambda at: values.share(at.probabilities[at.guess]),
    "favourite": lambda at: values.word(at.favourite),
    "favourite_chance": lambda at: values.share(at.probabilities[at.favourite]),
    "loss": lambda at: values.number(at.losses.get(at.focus.step)),
    **{name: _reading(name) for name in READINGS},
    "difference": lambda at: values.number(at.differences[at.focus.unit]),
    "largest_difference": lambda at: values.number(at.differences.max()),
    "gate_product": lambda at: values.number(at.gate_product, 3),
    "attended_step": lambda at: values.count(int(at.attention.argmax()) + 1),
    "attention": lambda at: values.share(at.attention.max()),
    **OF_THE_WHOLE_RUN,
}
GRADIENT: dict[str, Callable[[Gradient], Value]] = {
    "cell": lambda found: values.name(found.cell),
    "left": lambda found: values.size(found.left(found.curve)),
    "direct": lambda found: values.size(found.left(found.direct)),
    "steps": lambda found: values.count(abs(found.curve.loss_step - found.cue)),
    "factor": lambda found: _factor(found.curve.mean_factor(found.cue)),
    "reach": lambda found: values.count(found.curve.reach),
    "far_share": lambda found: _small_share(found.terms.far_share),
    "norm": lambda found: values.size(found.terms.total),
    "answer_chance": lambda found: values.share(found.answer_chance),
    "gain": lambda found: values.setting(found.design.gain),
    "forget_bias": lambda found: values.setting(found.design.forget_bias),
}
SEARCH: dict[str, Callable[[UnitSearch], Value]] = {
    "best_unit": lambda search: values.count(search.ranking[0] + 1),
    "correlation": lambda search: values.number(search.correlations[search.ranking[0]]),
    "strength": lambda search: values.number(abs(search.correlations).max()),
}
DRAW: dict[str, Callable[[SceneResults], Value]] = {
    "temperature": lambda results: values.setting(results.state.predict.temperature),
    "favourite_chance": lambda results: values.share(results.draw_chances().max()),
}
SHARES: Table = {
    "near_zero": lambda shares: values.share(shares.near_zero),
    "between": lambda shares: values.share(shares.between),
    "near_one": lambda shares: values.share(shares.near_one),
}
SUM: dict[str, Callable[[ThreeSteps], Value]] = {
    "first_term": lambda found: values.number(found.terms[-1].value, 3),
    "last_term": lambda found: values.number(found.terms[0].value, 3),
    "total": lambda found: values.number(found.total, 3),
    "without_factors": lambda found: values.number(found.total_if_factors_were_one, 3),
}
RACE: dict[str, Callable[[History], Value]] = {
    "gap": lambda history: values.count(history.settings.recipe.gap),
    "updates": lambda history: values.count(history.updates),
    "chance": lambda history: values.share(history.chance),
    "curriculum": lambda history: _yes_or_no(history.settings.recipe.curriculum),
    "winner": _winner,
}
RACER: dict[str, Callable[[Racer], Value]] = {
    "cell": lambda racer: values.name(racer.cell),
    "forget_bias": lambda racer: values.setting(racer.design.forget_bias),
    "accuracy": lambda racer: values.share(racer.lane.points[-1].accuracy),
    "loss": lambda racer: values.number(racer.lane.points[-1].loss),
    "solved": lambda racer: _yes_or_no(racer.lane.solved_at),
    "solved_at": lambda racer: values.count(racer.lane.solved_at),
}


class Source(NamedTuple):
    facts: Table
    find: Callable[[SceneResults, "Fact"], object]
    view: ViewName | None
    """The view that computes it, if it takes a particular one."""
    numbered: int = 0
    """How many there can be, if they go by number."""


def _run(which: int, version: Version) -> Source:
    return Source(RUN, lambda results, fact: results.unit_at_step(which, version, fact.at), None)


def _curves(untrained: bool) -> Source:
    return Source(
        GRADIENT, lambda r, fact: Gradient(r.study, fact.index, untrained), "gradients", MAX_CURVES
    )


SOURCES = {
    "": _run(0, "trace"),
    "contrast": _run(0, "contrast"),
    "before": _run(0, "original"),
    "compared": _run(1, "trace"),
    "compared_contrast": _run(1, "contrast"),
    "found": Source(SEARCH, lambda results, fact: results.search(fact.index), "predict", 2),
    "draw": Source(DRAW, lambda results, _: results, "predict"),
    "gradient": _curves(untrained=False),
    "untrained": _curves(untrained=True),
    "surface": Source(SHARES, lambda _, __: surface_shares(), None),
    "points": Source(SHARES, lambda results, _: results.study.points[1].shares, "gradients"),
    "rnn_sum": Source(SUM, lambda _, __: three_steps("rnn"), None),
    "lstm_sum": Source(SUM, lambda _, __: three_steps("lstm"), None),
    "simplified_sum": Source(SUM, lambda _, __: three_steps("simplified"), None),
    "race": Source(RACE, lambda results, _: results.finished_race, "train"),
    "racer": Source(
        RACER, lambda results, fact: Racer(results.finished_race, fact.index), "train", MAX_RACERS
    ),
}
_NAME = re.compile(r"(?:([a-z_]+)([1-9]?)\.)?([a-z_]+)(?:@(subject|question|[1-9][0-9]{0,5}))?")


@dataclass(frozen=True)
class Fact:
    text: str
    source: str
    index: int
    """Which of a numbered source, from 0."""
    name: str
    at: str
    """A step, "subject" (the cue), "question" (where the answer is due) or "" (the cursor)."""

    @staticmethod
    def parse(text: str) -> "Fact":
        text = text.strip()
        if (match := _NAME.fullmatch(text)) and (source := SOURCES.get(match[1] or "")):
            prefix, digit, name, at = match.groups("")
            counted = int(digit) <= source.numbered if digit else not source.numbered
            if counted and name in source.facts and (source.facts is RUN or not at):
                return Fact(text, prefix, int(digit or 1) - 1, name, at)
        problem = tr("There is no fact called {name}.", name=quoted(text, 60))
        raise InputError(with_suggestion(problem, text[:60], fact_names()))

    @property
    def is_word(self) -> bool:
        return self.name in WORDS

    @property
    def follows_cursor(self) -> bool:
        return SOURCES[self.source].facts is RUN and not (self.at or self.name in OF_THE_WHOLE_RUN)

    @property
    def view(self) -> ViewName | None:
        return SOURCES[self.source].view

    def value(self, results: SceneResults) -> Value:
        """Raises `Missing` where the screen has no such thing, like the forget gate of an RNN."""
        source = SOURCES[self.source]
        try:
            return source.facts[self.name](source.find(results, self))
        except InputError as error:
            raise Missing(str(error)) from error


def fact_names() -> list[str]:
    """Each fact once, of the first where there are several."""
    return [
        f"{prefix}{'1' if source.numbered else ''}.{name}".lstrip(".")
        for prefix, source in SOURCES.items()
        for name in source.facts
    ]


def facts_on_screen(results: SceneResults) -> dict[Fact, Value]:
    """Those that a caption of the present view can name, with their values at the cursor."""
    found, view = {}, results.state.view
    for prefix, source in SOURCES.items():
        if view == (source.view or (view if source.facts is RUN else "gradients")):
            for number in range(1, source.numbered + 1) or [""]:
                for name in source.facts:
                    fact = Fact.parse(f"{prefix}{number}.{name}".lstrip("."))
                    with suppress(Missing):
                        found[fact] = fact.value(results)
    return found


def with_suggestion(problem: str, wrong: str, known: Iterable[str]) -> str:
    close = get_close_matches(wrong.lower(), list(known), 1)
    if not close:
        return problem
    return tr("{problem} Did you mean {name}?", problem=problem, name=quoted(close[0], 60))
