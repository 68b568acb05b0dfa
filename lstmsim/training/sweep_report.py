"""A sweep's scores and settings in words, and as tables."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from lstmsim.design import Design
from lstmsim.model.legend import legend, shape_words
from lstmsim.support.language import exact, percent, phrase, score_text, significant, tr
from lstmsim.support.options import Option, options_of
from lstmsim.tasks import TASKS
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.report import Spread
from lstmsim.training.sweep import SweepResult


class Measure(NamedTuple):
    title: str
    is_share: bool = False
    """Then higher is better, and otherwise lower."""
    is_count: bool = False

    def written(self, value: float) -> str:
        if self.is_share:
            return percent(value)
        return significant(value, 3) if self.is_count else score_text(value)


MEASURES = {
    "error": Measure(phrase("Mean error on the test, one step ahead")),
    "linear_error": Measure(phrase("Error of the linear baseline")),
    "balanced_accuracy": Measure(phrase("Balanced accuracy on the test"), True),
    "perplexity": Measure(phrase("Perplexity on the test")),
    "accuracy": Measure(phrase("Validation accuracy"), True),
    "chance": Measure(phrase("Accuracy of the baseline"), True),
    "longer_accuracy": Measure(phrase("Accuracy on longer sequences"), True),
    "loss": Measure(phrase("Validation loss")),
    "solved": Measure(phrase("Seeds that solve it"), True),
    "solved_at": Measure(phrase("Updates to solve the task"), is_count=True),
}
"""By their names in a report. The first that a task has is the one that it leads with."""
SPREAD_TITLES = (
    phrase("Runs"),
    phrase("Median"),
    phrase("Minimum"),
    phrase("Maximum"),
    phrase("Mean"),
    phrase("Standard deviation"),
)


def measures_of(result: SweepResult) -> dict[str, Measure]:
    """Those that every trial has. Before the first has ended, those that are sure to come."""
    trials, data, measures = result.trials, result.race.data, dict(MEASURES)
    found = {name for trial in trials for scores in trial.scores for name in scores}
    if not trials:
        found = {"loss"} if data else {"accuracy", "loss"}
    if data:
        measures["accuracy"] = Measure(phrase("Accuracy on the test"), True)
        found = found - {"solved_at"} | {"loss"}
    else:
        found = {"solved", "solved_at", *(found if all(each.scores for each in trials) else ())}
        found -= {"chance"}  # the plot shows it
    if "longer_accuracy" in found:  # such a task has nothing to hold out
        measures["accuracy"] = Measure(phrase("Accuracy"), True)
        measures["loss"] = Measure(phrase("Loss"))
    return {name: each for name, each in measures.items() if name in found}


def spread_text(result: SweepResult, racer: int, name: str, gap: int, by_mean: bool = False) -> str:
    """Such as "98% (95%–100%)", "97% ± 2.1%" or "4 of 5"."""
    if not (spread := result.spread(racer, name, gap)):
        is_tried = name == "solved_at" and result.values(racer, name, gap)
        return tr("not solved") if is_tried else "–"
    if name == "solved":
        return tr("{count} of {all}", count=round(spread.mean * spread.runs), all=spread.runs)
    written, tried = MEASURES[name].written, len(result.values(racer, name, gap))
    text = written(spread.mean if by_mean else spread.median)
    low, high = written(spread.min), written(spread.max)
    if by_mean and spread.deviation is not None:
        text += f" ± {written(spread.deviation)}"
    elif low != high:
        text += f" ({low}–{high})"
    return (
        tr("{value} in {count} of {all}", value=text, count=spread.runs, all=tried)
        if spread.runs < tried
        else text
    )


def seeds_text(result: SweepResult) -> str:
    """How many seeds stand behind each number so far."""
    counts = [sum(trial.gap == gap for trial in result.trials) for gap in result.gaps]
    fewest, most = min(filter(None, counts), default=0), max(counts)
    if fewest < most:
        return tr("{fewest} to {most} seeds", fewest=fewest, most=most)
    return tr("{count} seed(s)", count=most)


def about(result: SweepResult, name: str, summary: str = "") -> str:
    """What a measure's numbers are, such as "median and range of 5 seeds, after 500 updates"."""
    race = result.race
    text = phrase("{summary} of {seeds}, after {updates:,} updates")
    if name == "solved":
        text = phrase("{seeds}; solved means {goal} accuracy within {updates:,} updates")
    elif name == "solved_at":
        text = phrase(
            "{seeds}; {summary} of the runs that reach {goal} accuracy in {updates:,} updates"
        )
    elif race.stop_when_solved and not race.data:
        text = phrase("{summary} of {seeds}, each stopped once solved or at {updates:,} updates")
    elif race.keep == "best":
        text = phrase("{summary} of {seeds}, at the best checkpoint in {updates:,} updates")
    summary = summary or tr("median and range")
    seeds, goal = seeds_text(result), percent(TASKS[race.task].solved)
    return tr(text, summary=summary, seeds=seeds, goal=goal, updates=race.recipe.updates)


def results_table(result: SweepResult, name: str, by_mean: bool) -> list[list[str]]:
    """A row for each model. The columns are the gaps for one measure, or else the measures."""
    race, gaps = result.race, result.gaps
    columns = [(tr(each.title), key, gaps[0]) for key, each in measures_of(result).items()]
    if result.sweep.gaps:
        columns = [(f"{race.gap_title} {gap}", name, gap) for gap in gaps]

    def cell(racer: int, name: str, gap: int) -> str:
        text = spread_text(result, racer, name, gap, by_mean)
        count = sum(map(bool, result.values(racer, "diverged", gap).values()))
        if count and name == columns[0][1]:
            return f"{text} · {tr('{count} diverged', count=count)}"
        return text

    return [[tr("Model"), *(title for title, _, _ in columns)]] + [
        [key.name, *(cell(racer, *column[1:]) for column in columns)]
        for racer, key in enumerate(legend(race.racers))
    ]


def settings_text(result: SweepResult) -> str:
    """What a reader needs to run it again."""
    race, models = result.race, dict[str, list[str]]()
    for design, key in zip(race.racers, legend(race.racers), strict=True):
        size = shape_words([design.units] * design.layers, design.bidirectional, design.attention)
        start = tr("trained further") if race.origin else design.describe(but=key.name)
        unsaid = [words for words in (*size, start) if words not in key.name]
        models.setdefault(", ".join(unsaid), []).append(key.name)
    parts = [f"{', '.join(models[text])}: " * (len(models) > 1) + text for text in models if text]
    if not result.sweep.gaps:
        parts.append(f"{race.gap_title} {result.gap_used(race.recipe.gap)}")
    for label, value in _shared_settings(race).items():
        if value:
            shown = exact(value) if isinstance(value, float) else value
            parts.append(label if value is True else f"{label} {shown}")
    return " · ".join([race.title, *parts, tr("first seed {seed}", seed=race.recipe.seed)])


def summary_rows(result: SweepResult) -> Iterator[list[Any]]:
    """For a CSV file: each measure of each model at each gap, with each seed's value."""
    race, seeds = result.race, list(dict.fromkeys(trial.seed for trial in result.trials))
    measures = {name: tr(each.title) for name, each in measures_of(result).items()}
    measures |= {"solved": tr("Solved (1) or not (0)")} if "solved" in measures else {}
    if any(scores.get("diverged") for trial in result.trials for scores in trial.scores):
        measures["diverged"] = tr("Diverged (1) or not (0)")
    shared = {tr("Task"): race.title} | _shared_settings(race)
    known = ("cell", "units", "layers") if race.origin else ()  # not how its weights began
    settings = [_labelled(design, options_of(Design, *known)) | shared for design in race.racers]
    header = [tr("Score"), tr("Model"), race.gap_title, *map(tr, SPREAD_TITLES)]
    yield [*header, *(tr("seed {seed}", seed=seed) for seed in seeds), *settings[0]]
    for name, title in measures.items():
        for (racer, key), gap in product(enumerate(legend(race.racers)), result.gaps):
            values = result.values(racer, name, gap)
            spread = Spread.of(values.values()) or (0, *[None] * (len(SPREAD_TITLES) - 1))
            yield [
                title,
                key.name,
                result.gap_used(gap),
                *spread,
                *map(values.get, seeds),
                *settings[racer].values(),
            ]


def _shared_settings(race: RaceSettings) -> dict[str, Any]:
    """All that apply to the task, but the gap and the seed."""
    traits = ["", *(race.data.traits if race.data else ())]
    options = {
        name: option
        for name, option in options_of(Recipe).items()
        if option.needs in traits and name not in ("gap", "seed")
    }
    data: dict[str, Any] = {}
    if race.data:
        data[tr("Columns")] = ", ".join(race.data.columns)
        names = [{"series": "horizon", "labelled": "label", "text": "lines"}[race.data.kind]]
        names += [] if race.origin or race.data.kind == "series" else ["unit"]
        data |= _labelled(race.data, options_of(OwnData, *names))
    ending = options_of(RaceSettings, "stop_when_solved", "keep")
    return data | _labelled(race.recipe, options) | _labelled(race, ending)


def _labelled(settings: object, options: Mapping[str, Option]) -> dict[str, Any]:
    """Labels and values as a form shows them."""
    values = ((option, getattr(settings, name)) for name, option in options.items())
    return {tr(o.label): tr(o.choices[value]) if o.choices else value for o, value in values}
