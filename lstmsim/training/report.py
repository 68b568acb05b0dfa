"""What a finished race reports of a model, and how a number spreads over several seeds."""

import math
import statistics
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from lstmsim.model.model import Model
from lstmsim.tasks.series import Series
from lstmsim.training.race import Race
from lstmsim.training.scores import tested


class Spread(NamedTuple):
    runs: int
    median: float
    min: float
    max: float
    mean: float
    deviation: float | None
    """The sample's standard deviation, with n − 1. One run has none."""

    @staticmethod
    def of(values: Iterable[float | None]) -> "Spread | None":
        if not (known := [value for value in values if value is not None]):
            return None
        deviation = statistics.stdev(known) if known[1:] else None
        middle, mean = statistics.median(known), statistics.fmean(known)
        return Spread(len(known), middle, min(known), max(known), mean, deviation)


def kept(race: Race, racer: int = 0) -> Model:
    outcome = race.outcome()
    return (outcome.bests if race.settings.keep == "best" else outcome.models[-1])[racer]


def report(race: Race, racer: int = 0) -> dict[str, Any]:
    """Of a racer's run and its kept checkpoint, which is scored on any test."""
    model, history = kept(race, racer), race.outcome().history
    task, lane, facts = race.task, history.lanes[racer], model.about.facts
    result = {
        "task": task.name,
        "cell": race.settings.racers[racer].cell,
        "parameters": model.network.parameter_count(),
        "updates": lane.points[-1].update,
        "kept_update": facts["updates"],
        "seconds": history.seconds,
        "loss": facts["loss"],
        "last_loss": lane.points[-1].loss,
        "last_training_loss": lane.points[-1].training_loss,
        "accuracy": facts.get("accuracy"),
        "chance": history.chance,
        "solved_at": lane.solved_at,
        "diverged": lane.diverged,
    }
    if "longer_accuracy" in facts:
        result["longer_accuracy"] = facts["longer_accuracy"]
    if isinstance(task, Series):
        del result["accuracy"], result["chance"]
    if race.settings.data:
        result |= tested(task, model, race.settings.recipe.gap).figures
    return result


def numbers_in(report: Mapping[str, Any]) -> dict[str, float]:
    """Those that can be averaged. True counts as 1."""
    numbers = {name: float(each) for name, each in report.items() if isinstance(each, int | float)}
    return {name: each for name, each in numbers.items() if math.isfinite(each)}
