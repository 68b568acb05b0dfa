"""A race: several models learn one task from the same batches."""

import math
from dataclasses import dataclass
from typing import Literal

import msgspec
from msgspec.structs import asdict, replace

from lstmsim.cells import CELLS, CellName
from lstmsim.design import Design
from lstmsim.model.model import Model
from lstmsim.support import limits
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim.tasks import TASKS, Task
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.learner_snapshot import LearnerSnapshot, Progress
from lstmsim.training.loop import Learner, batch_at

MAX_RACERS = 6
MOST_POINTS = 300
MOST_CHECKPOINTS = 40
CHECKPOINT_BYTES = 2**27
FORGET_BIAS = 3.0
UNITS_FOR_TEXT = 48
LONG_SPAN, SHORT_SPAN = 300, 30
"""Of the chrono start: for the characters of a paragraph, and for its words or for one line."""
HOTTEST = 5
STEERABLE = ("learning_rate", "clip", "updates")

Page = Literal["accuracy", "sweep", "result"]


def usual_design(cell: CellName, data: OwnData | None = None) -> Design:
    """A start that suits each cell. The built-in tasks call for a long memory from the first
    update on, series hang mostly on the last few steps, and texts need memories of all lengths."""
    text = data if data and not data.is_table else None
    units = UNITS_FOR_TEXT if text else Design().units
    if not CELLS[cell].memory_gate:
        return Design(cell, units, initialisation="orthogonal")
    if text:
        paragraphs = text.unit == "characters" and not text.lines
        return Design(cell, units, forget_bias=0, chrono=LONG_SPAN if paragraphs else SHORT_SPAN)
    return Design(cell, units, forget_bias=0.0 if data else FORGET_BIAS)


def _moved(design: Design, old: OwnData | None, new: OwnData | None) -> Design:
    """Each field that had its usual value for the old data takes the usual one for the new."""
    ours, usual = asdict(design), asdict(usual_design(design.cell, old))
    chosen = {field: value for field, value in ours.items() if value != usual[field]}
    if "forget_bias" in chosen:  # a chrono start would override it
        chosen["chrono"] = design.chrono
    return replace(usual_design(design.cell, new), **chosen)


class RaceSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    task: str = "agreement-gap"
    data: OwnData | None = None
    """The user's own file, which takes the place of `task`."""
    racers: tuple[Design, ...] = (usual_design("rnn"), usual_design("lstm"), usual_design("gru"))
    recipe: Recipe = TASKS["agreement-gap"].recipe
    stop_when_solved: bool = False
    example: str = ""
    """What the racers are shown reading. Empty stands for the task's own example."""
    page: Page = "accuracy"
    """What the Train view's largest card shows."""
    temperature: float = 0.7
    """At which models of the user's own text write."""

    def __post_init__(self) -> None:
        if self.task not in TASKS:
            raise InputError(
                tr(
                    "There is no task called {name}. Choose from: {names}.",
                    name=quoted(self.task),
                    names=", ".join(TASKS),
                )
            )
        if not 1 <= len(self.racers) <= MAX_RACERS:
            raise InputError(tr("A race has 1 to {most} models.", most=MAX_RACERS))
        limits.check_range(tr("The temperature"), self.temperature, 0, HOTTEST)
        for design in self.racers:
            limits.check_memory(self.recipe.gap * self.recipe.batch, design.width * design.layers)
            if self.data is None:
                TASKS[self.task].check_direction(design.bidirectional, self.recipe)

    @property
    def has_gap(self) -> bool:
        return self.data is None and TASKS[self.task].has_gap

    def continues(self, other: "RaceSettings") -> bool:
        """Whether a race that began with `other` can go on with these settings."""
        steered = {name: getattr(self.recipe, name) for name in STEERABLE}
        theirs = other.task, other.data, other.racers, replace(other.recipe, **steered)
        return theirs == (self.task, self.data, self.racers, self.recipe)

    def on(self, task: Task, data: OwnData | None = None) -> "RaceSettings":
        """The race on another task, with its recipe. Choices that the user made stay."""
        racers = tuple(_moved(design, self.data, data) for design in self.racers)
        if not task.may_read_ahead:
            racers = tuple(replace(design, bidirectional=False) for design in racers)
        name = self.task if data else task.name
        page = "result" if data else "accuracy" if self.data else self.page
        return RaceSettings(name, data, racers, task.recipe, self.stop_when_solved, page=page)

    def load_task(self) -> Task:
        return self.data.task() if self.data else TASKS[self.task]


class Point(msgspec.Struct, frozen=True, array_like=True):
    update: int
    loss: float
    accuracy: float
    """Like the loss, on fresh data at the full gap."""
    gradient_norm: float
    """The largest since the previous point, before clipping. 0 before the first update."""
    clip: float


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
    """With the user's data as it was read. Experiments of format 1 lack it, and the learners."""
    learners: tuple[LearnerSnapshot, ...] = ()
    """Each racer with its optimizer, at the newest checkpoint."""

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
        self._points: list[list[Point]] = [[] for _ in self.learners]
        self._peaks = [0.0 for _ in self.learners]
        self._solved_at: list[int | None] = [None for _ in self.learners]
        self._checkpoints: dict[int, tuple[Model, ...]] = {}
        weight_bytes = 4 * sum(learner.network.parameter_count() for learner in self.learners)
        self._most_checkpoints = min(MOST_CHECKPOINTS, max(2, CHECKPOINT_BYTES // weight_bytes))
        self._measured_learners: tuple[LearnerSnapshot, ...] = ()
        if resumed:
            self._restore(resumed)
        else:
            self.measure()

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

    def advance(self) -> bool:
        """One update for each racer. Returns whether they were measured after it."""
        batch = batch_at(self.task, self.settings.recipe, self.updates)
        for index in self._running():
            learner = self.learners[index]
            learner.learn(batch)
            self._peaks[index] = max(self._peaks[index], learner.gradient_norm)
        self.updates += 1
        due = self.updates % self._stride() == 0 or self.finished
        if due:
            self.measure()
            self._find_solved()
        return due

    def measure(self) -> None:
        """Add a point to each curve, and a checkpoint. Doing so does not change the run."""
        for index, (learner, points) in enumerate(zip(self.learners, self._points, strict=True)):
            if points and points[-1].update == learner.updates:
                continue
            score = learner.score(self._validation)
            while points and points[-1].update >= learner.updates:  # it diverged and went back
                points.pop()
            points.append(Point(learner.updates, *score, self._peaks[index], learner.recipe.clip))
            self._peaks[index] = 0.0
            if len(points) > MOST_POINTS:
                _merge_closest(points)
        self._checkpoints[self.updates] = tuple(
            learner.model(loss=points[-1].loss, accuracy=points[-1].accuracy)
            for learner, points in zip(self.learners, self._points, strict=True)
        )
        self._measured_learners = tuple(learner.snapshot() for learner in self.learners)
        if len(self._checkpoints) > self._most_checkpoints:
            kept = list(self._checkpoints)
            del self._checkpoints[kept[_most_crowded(kept)]]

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
        history = History(self.settings, lanes, tuple(self._checkpoints), self._chance, seconds)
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

    def _running(self) -> list[int]:
        return [
            index
            for index, learner in enumerate(self.learners)
            if _in_the_running(learner, self._solved_at[index], self.updates, self.settings)
        ]

    def _find_solved(self) -> None:
        for index, points in enumerate(self._points):
            if self._solved_at[index] is None and points[-1].accuracy >= self.task.solved:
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


def _most_crowded(updates: list[int]) -> int:
    """The entry, neither first nor last, whose removal leaves the smallest hole.

    Holes are measured on a square-root scale, since most happens early in a run.
    """
    roots = [math.sqrt(update) for update in updates]
    return min(range(1, len(roots) - 1), key=lambda at: roots[at + 1] - roots[at - 1])


def _merge_closest(points: list[Point]) -> None:
    index = _most_crowded([point.update for point in points])
    peak = max(points.pop(index).gradient_norm, points[index].gradient_norm)
    points[index] = replace(points[index], gradient_norm=peak)
