"""A sweep: the same race with several seeds, at its own gap or at each of several."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
import numpy as np
from msgspec.structs import replace

from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.support.options import Option, check_options
from lstmsim.tasks import Task
from lstmsim.tasks.recipe import SHORTEST_GAP, Recipe
from lstmsim.training.cores import Cores
from lstmsim.training.race import Lane, Race
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.report import Spread, numbers_in, report

MOST_GAPS = 20


def gaps_up_to(longest: int) -> tuple[int, ...]:
    """2, 5, 10, 20, 40 and so on, ending with `longest`."""
    usual = (SHORTEST_GAP, *(5 * 2**power for power in range(longest.bit_length())))
    return (*(gap for gap in usual if gap < longest), longest)


class SweepSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    gaps: tuple[int, ...] = gaps_up_to(40)
    """With none, the race keeps its own gap."""
    seeds: Annotated[
        int, Option("Seeds", "How many runs to make, each with the next seed.", (1, 100))
    ] = 3
    measure: str = ""
    """The score on show. With none, it is the one that suits the task."""

    def __post_init__(self) -> None:
        check_options(self)
        if len(self.gaps) > MOST_GAPS:
            raise InputError(tr("A sweep has at most {gaps} distances.", gaps=MOST_GAPS))
        for gap in self.gaps:
            Recipe(gap=gap)

    @property
    def races(self) -> int:
        return max(len(self.gaps), 1) * self.seeds


class Trial(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One finished race, without its weights. Files of 2.0.0 have only `solved_at`."""

    gap: int
    seed: int
    solved_at: tuple[int | None, ...]
    """For each racer, the update at which it solved the task."""
    scores: tuple[dict[str, float], ...] = ()
    """For each racer, the numbers in its report."""
    lanes: tuple[Lane, ...] = ()
    """The curves. A sweep of several gaps does without."""

    def value(self, racer: int, name: str) -> float | None:
        if name == "solved":
            return float(self.solved_at[racer] is not None)
        if name == "solved_at":
            return self.solved_at[racer]
        return self.scores[racer].get(name) if self.scores else None


class SweepResult(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    race: RaceSettings
    sweep: SweepSettings
    trials: tuple[Trial, ...] = ()
    sha256: str = ""
    """Of the user's file, as the trials read it."""

    def __post_init__(self) -> None:
        rows = (row for each in self.trials for row in (each.solved_at, each.scores, each.lanes))
        lacks_curves = not (self.sweep.gaps or all(each.lanes for each in self.trials))
        if lacks_curves or any(len(row) != len(self.race.racers) for row in rows if row):
            raise ValueError("a sweep's trials do not fit its models")

    @property
    def gaps(self) -> list[int]:
        return sorted(set(self.sweep.gaps or [self.race.recipe.gap]))

    def answers(self, race: RaceSettings, plan: SweepSettings) -> bool:
        """Whether these settings ask for it, or for it and more seeds."""
        own, gaps = self.race, self.sweep.gaps
        recipe = replace(race.recipe, gap=own.recipe.gap) if gaps else race.recipe
        facts = "task", "data", "origin", "racers", "keep", "stop_when_solved"
        is_alike = all(getattr(own, name) == getattr(race, name) for name in facts)
        is_planned = gaps == plan.gaps and self.sweep.seeds <= plan.seeds
        return is_planned and is_alike and own.recipe == recipe

    def gap_used(self, gap: int) -> int:
        """A short series, or a model's fixed window, changes the look-back window."""
        return round(next((each.value(0, "look_back") for each in self.trials), None) or gap)

    def values(self, racer: int, name: str, gap: int) -> dict[int, float | None]:
        """By seed."""
        return {trial.seed: trial.value(racer, name) for trial in self.trials if trial.gap == gap}

    def spread(self, racer: int, name: str, gap: int) -> Spread | None:
        return Spread.of(self.values(racer, name, gap).values())

    def curve(self, racer: int, name: str) -> tuple[Array, Array, tuple[Array, Array]]:
        """The updates, and a validation score's median and range over the seeds after each.

        A run that has stopped counts with its last score. Long runs are thinned differently, so
        only the updates at which every other run has a point are used.
        """
        runs = [
            {point.update: getattr(point, name) for point in trial.lanes[racer].points}
            for trial in self.trials
        ]
        ends = [max(run) for run in runs]
        rows = {
            update: [run.get(min(update, end)) for run, end in zip(runs, ends, strict=True)]
            for update in sorted(set[int]().union(*runs))
        }
        rows = {update: row for update, row in rows.items() if None not in row}
        values = np.array([*rows.values()], float).reshape(len(rows), len(runs) or 1)
        return np.array([*rows]), np.median(values, 1), (values.min(1), values.max(1))


def sha256_of(task: Task) -> str:
    return task.file.sha256 if task.file else ""


def sweep(task: Task, result: SweepResult) -> Iterator[tuple[SweepResult, int]]:
    """Run the races that `result` lacks. Yield it, with the updates of the race under way.

    Every gap is tried once before any is tried again. On changed data it begins anew.
    """
    if result.sha256 != sha256_of(task):
        result = replace(result, trials=(), sha256=sha256_of(task))
    settings, plan = result.race, result.sweep
    races = [
        settings.with_next_seed(step).with_option("gap", gap)
        for step in range(plan.seeds)
        for gap in plan.gaps or result.gaps
    ]
    with Cores(task) as cores:
        for each in races[len(result.trials) :]:
            race = Race(task, each)
            while not race.finished:
                if race.advance(cores):
                    yield result, race.updates
            result = replace(result, trials=(*result.trials, _trial(race, not plan.gaps)))
            yield result, 0


def _trial(race: Race, with_curves: bool) -> Trial:
    lanes, recipe = race.outcome().history.lanes, race.settings.recipe
    scores = []
    for racer in range(len(lanes)):
        found = report(race, racer)
        del found["seconds"]  # so that the same seed gives the same trial
        scores.append(numbers_in(found | {"too_few": bool(found.get("too_few"))}))
    solved_at = tuple(lane.solved_at for lane in lanes)
    return Trial(recipe.gap, recipe.seed, solved_at, tuple(scores), lanes if with_curves else ())
