"""A race: several models learn one task from the same batches."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import msgspec
from msgspec.structs import replace

from lstmsim.formats.files import DataFile
from lstmsim.model.model import Model
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.tasks import Task
from lstmsim.training.cores import Cores, Result, Work
from lstmsim.training.learner_snapshot import LearnerSnapshot, Progress
from lstmsim.training.loop import Evaluation, Learner, Score, evaluate
from lstmsim.training.race_settings import RaceSettings

MOST_POINTS = 300
MOST_CHECKPOINTS = 40
CHECKPOINT_BYTES = 2**27


class Point(msgspec.Struct, frozen=True, array_like=True):
    update: int
    loss: float
    accuracy: float | None
    """Like the loss, on held-out data at the full gap. A forecast of a series has none."""
    gradient_norm: float
    """The largest since the previous point, before clipping. 0 before the first update."""
    clip: float
    training_loss: float | None = None
    """The mean over the batches since the previous measurement."""
    longer_accuracy: float | None = None
    """On the task's longer sequences, if it has any."""


class Lane(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One racer's history."""

    points: tuple[Point, ...]
    solved_at: int | None = None
    diverged: bool = False


class History(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All of a race but its weights."""

    settings: RaceSettings
    lanes: tuple[Lane, ...]
    checkpoints: tuple[int, ...]
    """The updates after which the racers were kept. The last is the newest."""
    chance: float
    seconds: float = 0.0
    pauses: tuple[int, ...] = ()
    """The checkpoints that a race which never stopped would lack."""

    @property
    def updates(self) -> int:
        return self.checkpoints[-1]


@dataclass(frozen=True, eq=False)
class RaceSnapshot:
    """A race at one moment. It never changes, so it can cross threads and be saved."""

    history: History
    models: tuple[tuple[Model, ...], ...]
    """For each checkpoint, each racer."""
    task: Task | None = None
    """With the user's data as it was read. An experiment may lack it, and format 1 the learners."""
    learners: tuple[LearnerSnapshot, ...] = ()
    """Each racer with its optimizer, at the newest checkpoint."""
    missing_file: DataFile | None = None
    """The file that it needs for a task, if that has been moved or changed."""

    @property
    def origin(self) -> Model | None:
        return self.models[0][0] if self.history.settings.origin else None

    @property
    def bests(self) -> tuple[Model, ...]:
        """Each racer at its `best` checkpoint."""
        return tuple(self.models[self.best(each)][each] for each in range(len(self.history.lanes)))

    def best(self, racer: int) -> int:
        """The index of the checkpoint at which a racer's held-out loss was lowest.

        That of a pause counts only until the race goes on, so pauses never change how it ends.
        """
        return self.best_but(racer, set(self.history.pauses) - {self.history.updates})

    def best_but(self, racer: int, skipped: Collection[int]) -> int:
        """Random weights are never the best. A model that is trained further may be, as it was."""
        history = self.history
        first, last = 0 if history.settings.origin else 1, history.lanes[racer].points[-1].update

        def rank(index: int) -> tuple[bool, float]:
            facts = self.models[index][racer].about.facts
            counts = first <= facts["updates"] <= last and history.checkpoints[index] not in skipped
            return not counts, facts["loss"] if math.isfinite(facts["loss"]) else math.inf

        return min(range(len(self.models)), key=rank)

    def can_go_on(self, settings: RaceSettings) -> bool:
        updates, lanes = self.history.updates, self.history.lanes
        running = (
            _in_the_running(learner.progress, lane.solved_at, updates, settings)
            for learner, lane in zip(self.learners, lanes, strict=False)
        )
        return updates < settings.recipe.updates and any(running)


class Race:
    """Its history and its checkpoints are thinned as they grow, so that memory stays flat."""

    def __init__(
        self, task: Task, settings: RaceSettings, resumed: RaceSnapshot | None = None
    ) -> None:
        """A `resumed` race goes on exactly as if it had never stopped."""
        self.task, self.settings = task, settings
        self.learners = [Learner(task, design, settings.recipe) for design in settings.racers]
        self.updates = 0
        self._validation = task.validation(settings.recipe.gap)
        self._chance = task.baseline(self._validation)
        self._longer = task.longer(settings.recipe.gap)
        self._points: list[list[Point]] = [[] for _ in self.learners]
        self._losses: list[list[float]] = [[] for _ in self.learners]
        self._peaks = [0.0 for _ in self.learners]
        self._solved_at: list[int | None] = [None for _ in self.learners]
        self._checkpoints: dict[int, tuple[Model, ...]] = {}
        self._pauses: set[int] = set()
        weight_bytes = 4 * sum(learner.network.parameter_count() for learner in self.learners)
        self._most_checkpoints = min(MOST_CHECKPOINTS, max(2, CHECKPOINT_BYTES // weight_bytes))
        self._measured_learners: tuple[LearnerSnapshot, ...] = ()
        if resumed:
            self._restore(resumed)
        else:
            self._measure(judge=True)

    @property
    def finished(self) -> bool:
        return not (self.updates_left and self._running())

    @property
    def updates_left(self) -> int:
        return max(0, self.settings.recipe.updates - self.updates)

    @property
    def measured(self) -> int:
        """The update after which the racers were last measured."""
        return next(reversed(self._checkpoints))

    def steer(self, settings: RaceSettings) -> None:
        """Go on with other settings, which must continue the present ones."""
        assert settings.continues(self.settings)
        self.settings = settings
        for learner in self.learners:
            learner.recipe = settings.recipe

    def advance(self, cores: Cores | None = None) -> bool:
        """One update for each racer. Returns whether they were measured after it."""
        batch, running = self.task.batch_at(self.settings.recipe, self.updates), self._running()
        jobs = [self.learners[index].backpropagation(batch) for index in running]
        for index, result in zip(running, self._results(jobs, cores), strict=True):
            learner = self.learners[index]
            learner.apply(*result)
            self._peaks[index] = max(self._peaks[index], learner.gradient_norm)
            if not learner.diverged:
                self._losses[index].append(learner.loss)
        self.updates += 1
        due = self.updates % self._stride() == 0 or self.finished
        if due:
            self._measure(judge=True, cores=cores)
            self._find_solved()
        return due

    def measure(self) -> None:
        """Add a point to each curve, and a checkpoint. Doing so does not change the run."""
        if self.measured != self.updates:
            self._pauses.add(self.updates)
            self._measure(judge=False)

    def _measure(self, judge: bool, cores: Cores | None = None) -> None:
        """Only a scheduled measurement may `judge` a racer diverged, so pauses change nothing."""
        moved = {
            index: learner
            for index, learner in enumerate(self.learners)
            if not self._points[index] or self._points[index][-1].update != learner.updates
        }
        jobs = [Evaluation(learner.network, self._validation) for learner in moved.values()]
        for index, score in zip(moved, self._results(jobs, cores), strict=True):
            self._add_point(index, moved[index].score(self._validation, score) if judge else score)
        self._checkpoints[self.updates] = tuple(
            learner.model(**self._facts(points[-1]))
            for learner, points in zip(self.learners, self._points, strict=True)
        )
        self._measured_learners = tuple(learner.snapshot() for learner in self.learners)
        self._thin()

    def _thin(self) -> None:
        """Each racer's best checkpoint stays, and so does its point."""
        outcome, updates = self.outcome(), list(self._checkpoints)
        best = [outcome.best_but(racer, self._pauses) for racer in range(len(self.learners))]
        if len(updates) > self._most_checkpoints and (spare := _most_crowded(updates, best)):
            del self._checkpoints[updates[spare]]
            self._pauses.discard(updates[spare])
        for racer, points in enumerate(self._points):
            if len(points) > MOST_POINTS:
                _merge_closest(points, outcome.models[best[racer]][racer].about.facts["updates"])

    def _results(self, jobs: Sequence[Work[Result]], cores: Cores | None) -> list[Result]:
        return cores.run(jobs) if cores else [job.run(self.task) for job in jobs]

    def _add_point(self, index: int, score: Score) -> None:
        learner, points, losses = self.learners[index], self._points[index], self._losses[index]
        while points and points[-1].update >= learner.updates:  # it diverged and went back
            points.pop()
        longer = (
            evaluate(learner.network, self.task, self._longer).accuracy if self._longer else None
        )
        peak, training_loss = self._peaks[index], fmean(losses) if losses else None
        accuracy, clip = score.accuracy if self.task.measure else None, learner.recipe.clip
        points.append(
            Point(learner.updates, score.loss, accuracy, peak, clip, training_loss, longer)
        )
        self._peaks[index], self._losses[index] = 0.0, []

    def _facts(self, point: Point) -> dict[str, object]:
        data = self.settings.data
        facts: dict[str, object] = {"loss": point.loss}
        if point.accuracy is not None:
            facts["accuracy"] = point.accuracy
        if point.longer_accuracy is not None:
            facts["longer_accuracy"] = point.longer_accuracy
        return facts | {"data": Path(data.path).name if data else self.task.name}

    def outcome(self) -> RaceSnapshot:
        """The race as it was last measured."""
        learners = self._measured_learners
        lanes = tuple(
            Lane(tuple(points), solved_at, learner.progress.diverged)
            for points, solved_at, learner in zip(
                self._points, self._solved_at, learners, strict=True
            )
        )
        seconds = sum(learner.progress.seconds for learner in learners)
        checkpoints, pauses = tuple(self._checkpoints), tuple(sorted(self._pauses))
        history = History(self.settings, lanes, checkpoints, self._chance, seconds, pauses)
        return RaceSnapshot(history, tuple(self._checkpoints.values()), self.task, learners)

    def _restore(self, snapshot: RaceSnapshot) -> None:
        history = snapshot.history
        if snapshot.models[-1][0].reader != self.task.reader:
            raise InputError(tr("This race cannot resume: its data is now read in another way."))
        for learner, saved in zip(self.learners, snapshot.learners, strict=True):
            learner.restore(saved)
        self.updates, self._measured_learners = history.updates, snapshot.learners
        self._points = [list(lane.points) for lane in history.lanes]
        self._solved_at = [lane.solved_at for lane in history.lanes]
        self._checkpoints = dict(zip(history.checkpoints, snapshot.models, strict=True))
        self._pauses = set(history.pauses)

    def _running(self) -> list[int]:
        return [
            index
            for index, learner in enumerate(self.learners)
            if _in_the_running(learner, self._solved_at[index], self.updates, self.settings)
        ]

    def _find_solved(self) -> None:
        for index, points in enumerate(self._points):
            if self._solved_at[index] is None and (points[-1].accuracy or 0) >= self.task.solved:
                self._solved_at[index] = points[-1].update

    def _stride(self) -> int:
        """Updates between measurements: ten at first, and more as the run grows long."""
        return 10 << (self.updates // 500).bit_length()


def _in_the_running(
    racer: Learner | Progress, solved_at: int | None, updates: int, settings: RaceSettings
) -> bool:
    """A racer that stopped once stays stopped, since it has missed batches."""
    stopped = racer.diverged or (settings.stop_when_solved and solved_at)
    return racer.updates == updates and not stopped


def _most_crowded(updates: list[int], kept: Collection[int]) -> int | None:
    """The entry, neither first nor last nor in `kept`, whose removal leaves the smallest hole.

    Holes are measured on a square-root scale, since most happens early in a run.
    """
    roots = [math.sqrt(update) for update in updates]
    spare = (at for at in range(1, len(roots) - 1) if at not in kept)
    return min(spare, key=lambda at: roots[at + 1] - roots[at - 1], default=None)


def _merge_closest(points: list[Point], kept_update: int) -> None:
    kept = [index for index, point in enumerate(points) if point.update == kept_update]
    if index := _most_crowded([point.update for point in points], kept):
        peak = max(points.pop(index).gradient_norm, points[index].gradient_norm)
        points[index] = replace(points[index], gradient_norm=peak)
