"""One race on a worker thread. What it learns goes into its document, on show or not."""

import math
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject

from lstmsim.formats.tables.options import Doubt
from lstmsim.session.document import Document
from lstmsim.support.errors import InputError
from lstmsim.tasks import Task
from lstmsim.training.cores import Cores
from lstmsim.training.race import Race, RaceSnapshot
from lstmsim.training.race_settings import RaceSettings
from lstmsim_ui.core.worker import Job

# Drawing competes with training for the interpreter, so curves grow this often at most.
SECONDS_BETWEEN_DRAWINGS = 0.1
# A crash loses what a race has learnt since it was last measured, at most this long ago.
SECONDS_BETWEEN_MEASUREMENTS = 20


class RaceProgress(NamedTuple):
    outcome: RaceSnapshot
    updates: int
    seconds_left: float = math.nan


class RaceRunner:
    """The window sets `settings` and `until`, and the worker reads them between updates."""

    def __init__(
        self,
        owner: QObject,
        changed: Callable[[], object],
        document: Document,
        settings: RaceSettings,
        task: Task | None,
        number: int | None,
    ) -> None:
        self.document, self.settings = document, settings
        self.number = number
        """In the document's list, which the race joins with its first update."""
        saved = document.race(number)
        self.progress = RaceProgress(saved, saved.history.updates) if saved else None
        self.lacks_data = bool(saved and saved.missing_file)
        """Then no other task will do, since the file at its path may have changed."""
        self._take(None if self.lacks_data else (saved and saved.task) or task)
        self.until: float = 0
        self.problem = ""
        self.doubted = False
        """Whether the problem is a question about the table that has yet to be announced."""
        self._race: Race | None = None
        self._job, self._changed = Job(owner, open_ended=True), changed
        self._wanted = 0
        """The update that the document must reach before `_waiting` is run."""
        self._waiting: list[Callable[[], object]] = []

    @property
    def busy(self) -> bool:
        return self._job.busy

    @property
    def preparing(self) -> bool:
        return self.busy and self._race is None

    @property
    def can_go_on(self) -> bool:
        return bool(self.progress and self.progress.outcome.can_go_on(self.settings))

    @property
    def unrecorded(self) -> bool:
        """Whether it has shown updates that are not yet in the document."""
        progress = self.progress
        return bool(self.busy and progress and progress.updates > progress.outcome.history.updates)

    def when_recorded(self, action: Callable[[], object]) -> None:
        """Run `action` once the updates shown so far are in the document. The race goes on."""
        if self.progress and self.unrecorded:
            self._wanted = self.progress.updates
            self._waiting.append(action)
        else:
            action()

    def prepare(self) -> None:
        """Build the racers or restore them, after reading the user's file if that is needed."""
        task, settings, library = self.task, self.settings, self.document.library
        saved = self.progress.outcome if self.progress and self.progress.outcome.learners else None

        def build() -> Race:
            origin = library[settings.origin] if settings.origin and not task else None
            return Race(task or settings.load_task(origin), settings, saved)

        self.problem = ""
        self._job.start(build, self._ready, self._failed, quick=settings.continues(RaceSettings()))
        self._changed()

    def run(self, until: float) -> None:
        """Train up to an update."""
        self.until = until
        if not self.busy:
            if self._race:
                self._job.stream(self._train, self._report, self._failed, self._stopped)
            else:
                self.prepare()
        self._changed()

    def stop(self) -> None:
        """The update under way is finished and kept."""
        self.until = 0
        if self.preparing:
            self._job.cancel()

    def _take(self, task: Task | None) -> None:
        self.task = task
        """None while the user's file is unread."""
        self.excerpts = task.excerpts(self.settings.recipe.gap)[:2] if task else []
        self.document.excerpts |= {excerpt.text for excerpt in self.excerpts}

    def _train(self) -> Iterator[RaceProgress]:
        assert self._race
        with Cores(self._race.task) as cores:
            yield from self._updates(self._race, cores)

    def _updates(self, race: Race, cores: Cores) -> Iterator[RaceProgress]:
        outcome, first = race.outcome(), race.updates
        started = drawn = measured = time.monotonic()
        while race.updates < self.until:
            race.steer(self.settings)
            if race.finished:
                break
            race.advance(cores if self.until == math.inf else None)
            if (now := time.monotonic()) - drawn > SECONDS_BETWEEN_DRAWINGS:
                if race.measured < self._wanted or now - measured > SECONDS_BETWEEN_MEASUREMENTS:
                    race.measure()
                if race.measured != outcome.history.updates:
                    outcome, measured = race.outcome(), now
                pace, drawn = (now - started) / (race.updates - first), now
                yield RaceProgress(outcome, race.updates, pace * race.updates_left)
        if race.updates > first:
            race.measure()
            yield RaceProgress(race.outcome(), race.updates)

    def _ready(self, race: Race) -> None:
        self._race = race
        self._take(race.task)
        self.progress = self.progress or RaceProgress(race.outcome(), 0)
        self._stopped()

    def _report(self, progress: RaceProgress) -> None:
        self.progress = progress
        self.number = self.document.record(progress.outcome, self.number)
        self._changed()
        if progress.outcome.history.updates >= self._wanted:
            self._release()

    def _release(self) -> None:
        waiting, self._waiting = self._waiting, []
        for action in waiting:
            action()

    def _stopped(self) -> None:
        """The user may have asked for more just as the worker was stopping."""
        if self.can_go_on and self.progress and self.progress.updates < self.until:
            self.run(self.until)
        else:
            self.until = 0
            self._changed()

    def _failed(self, error: InputError) -> None:
        self._race, self.until, self.problem = None, 0, str(error)
        self.doubted = isinstance(error.__cause__, Doubt)
        if self.progress:
            outcome = self.progress.outcome
            self.progress = RaceProgress(outcome, outcome.history.updates)
        self._changed()
        self._release()
