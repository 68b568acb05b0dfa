"""A sweep: the same race at several gaps and seeds, to find where each cell gives out."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.support.options import Option
from lstmsim.tasks import Task
from lstmsim.tasks.recipe import GAPS, SHORTEST_GAP, Recipe
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings

MOST_GAPS, MOST_SEEDS = 20, 20
SWEEP_OPTIONS = {
    "longest": Option("Most steps", "The longest distance or sequence length to try.", GAPS),
    "seeds": Option("Seeds", "How many races to run at each distance.", (1, MOST_SEEDS)),
}


def gaps_up_to(longest: int) -> tuple[int, ...]:
    """2, 5, 10, 20, 40 and so on, ending with `longest`."""
    usual = (SHORTEST_GAP, *(5 * 2**power for power in range(longest.bit_length())))
    return (*(gap for gap in usual if gap < longest), longest)


class SweepSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    gaps: tuple[int, ...] = gaps_up_to(40)
    seeds: int = 3

    def __post_init__(self) -> None:
        if not (1 <= len(self.gaps) <= MOST_GAPS and 1 <= self.seeds <= MOST_SEEDS):
            raise InputError(
                tr(
                    "A sweep has 1 to {gaps} distances and 1 to {seeds} seeds.",
                    gaps=MOST_GAPS,
                    seeds=MOST_SEEDS,
                )
            )
        for gap in self.gaps:
            Recipe(gap=gap)


class Trial(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    gap: int
    seed: int
    solved_at: tuple[int | None, ...]
    """For each racer, the update at which it solved the task."""


class SweepResult(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    race: RaceSettings
    sweep: SweepSettings
    trials: tuple[Trial, ...] = ()

    @property
    def planned(self) -> int:
        return len(self.sweep.gaps) * self.sweep.seeds

    def answers(self, race: RaceSettings, plan: SweepSettings) -> bool:
        """Whether it is the sweep that these settings ask for."""
        recipe = replace(race.recipe, gap=self.race.recipe.gap)
        ours = self.race.task, self.race.data, self.race.racers, self.race.recipe, self.sweep
        return ours == (race.task, race.data, race.racers, recipe, plan)

    def solved(self, racer: int) -> dict[int, tuple[int, int]]:
        """For each gap tried so far, shortest first: the seeds that solved it, and those tried."""
        counts = {}
        for gap in sorted({trial.gap for trial in self.trials}):
            solved = [t.solved_at[racer] is not None for t in self.trials if t.gap == gap]
            counts[gap] = sum(solved), len(solved)
        return counts


def sweep(task: Task, result: SweepResult) -> Iterator[SweepResult]:
    """Run the races that `result` still lacks, and yield it after each.

    Every gap is tried once before any is tried again.
    """
    settings, plan = result.race, result.sweep
    races = [
        replace(
            settings,
            recipe=replace(settings.recipe, gap=gap, seed=(settings.recipe.seed + step) % 2**32),
            stop_when_solved=True,
        )
        for step in range(plan.seeds)
        for gap in plan.gaps
    ]
    for each in races[len(result.trials) :]:
        race = Race(task, each)
        while not race.finished:
            race.advance()
        solved_at = tuple(lane.solved_at for lane in race.outcome().history.lanes)
        trial = Trial(each.recipe.gap, each.recipe.seed, solved_at)
        result = replace(result, trials=(*result.trials, trial))
        yield result
