"""The race and the sweep behind the Train view. They go on while other views show."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand

from lstmsim.model.model import Model
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.tasks import TASKS, Task
from lstmsim.tasks.own_data import OwnData
from lstmsim.training.race import Race, RaceSettings, RaceSnapshot
from lstmsim.training.sweep import SweepResult, sweep
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace

# Drawing competes with training for the interpreter, so curves grow this often at most.
SECONDS_BETWEEN_DRAWINGS = 0.1


class Progress(NamedTuple):
    outcome: RaceSnapshot
    updates: int
    seconds_left: float = math.nan


@dataclass(eq=False)
class _Run:
    """The window sets `settings` and `until`, and the worker reads them between updates."""

    race: Race
    settings: RaceSettings
    until: float = 0

    def drive(self) -> Iterator[Progress]:
        race, started, first = self.race, time.monotonic(), self.race.updates
        outcome, drawn = race.outcome(), started
        while race.updates < self.until:
            race.steer(self.settings)
            if race.finished:
                break
            race.advance()
            if (now := time.monotonic()) - drawn > SECONDS_BETWEEN_DRAWINGS:
                if race.measured != outcome.history.updates:
                    outcome = race.outcome()
                pace, drawn = (now - started) / (race.updates - first), now
                yield Progress(outcome, race.updates, pace * race.updates_left)
        race.measure()
        yield Progress(race.outcome(), race.updates)


class _Kept(NamedTuple):
    """A race that was given up, in case the user wants it back."""

    outcome: RaceSnapshot
    run: _Run | None


class _Reset(QUndoCommand):
    def __init__(self, trainer: "Trainer") -> None:
        super().__init__(tr("Reset the race"))
        self._trainer = trainer
        self._kept: _Kept | None = None

    def redo(self) -> None:
        self._kept = self._trainer.exchange(self._kept)

    undo = redo


class Trainer(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.task: Task | None = None
        """Of `outcome`. None while the file that it comes from is unread."""
        self.progress: Progress | None = None
        self.sweep: SweepResult | None = None
        self.problem = ""
        self._rewound_to: int | None = None
        self._run: _Run | None = None
        self._prepared: RaceSettings | None = None
        self._wanted_until: float = 0
        self._set_aside: _Kept | None = None
        self._own_task: dict[OwnData | None, Task] = {}
        self._preparing, self._racing, self._sweeping = Job(self), Job(self), Job(self)
        workspace.changed.connect(self._follow)
        self._follow()

    @property
    def settings(self) -> RaceSettings:
        return self._workspace.state.race

    @property
    def outcome(self) -> RaceSnapshot | None:
        return self.progress.outcome if self.progress else None

    @property
    def trained(self) -> bool:
        return bool(self.progress and self.progress.updates)

    @property
    def preparing(self) -> bool:
        return self._preparing.busy

    @property
    def running(self) -> bool:
        return self._wanted_until == math.inf

    @property
    def sweeping(self) -> bool:
        return self._sweeping.busy

    @property
    def can_go_on(self) -> bool:
        """A race that was restored cannot, as its optimizers were not kept."""
        run = self._run
        return bool(run and (self._racing.busy or run.race.could_go_on(self.settings)))

    @property
    def checkpoint(self) -> int:
        """The index of the checkpoint on show: the newest, unless the user went back."""
        updates = self.outcome.history.checkpoints if self.outcome else (0,)
        wanted = updates[-1] if self._rewound_to is None else self._rewound_to
        return min(range(len(updates)), key=lambda index: abs(updates[index] - wanted))

    @property
    def rewound(self) -> bool:
        return self._rewound_to is not None

    @property
    def models(self) -> tuple[Model, ...]:
        return self.outcome.models[self.checkpoint] if self.outcome else ()

    @property
    def example(self) -> str:
        return self.settings.example or (self.models[0].about.example if self.models else "")

    def change(self, make: Callable[[RaceSettings], RaceSettings]) -> None:
        """Change the settings undoably, or say why they cannot be so."""
        try:
            settings = make(self.settings)
        except InputError as error:
            self._fail(error)
        else:
            self.problem = self.problem if self._run is None else ""
            if self.trained and not settings.continues(self.settings):
                self._say_put_aside()
            self._workspace.edit(tr("Change the race"), race=settings)
            self.changed.emit()

    def use_task(self, data: OwnData, task: Task) -> None:
        """Take a file's task as it has just been read, in place of any earlier reading."""
        self._own_task = {data: task}
        if data == self.settings.data:
            self._prepare()

    def display(self, **fields: Any) -> None:
        """Change settings that only say what is shown."""
        self._workspace.update(race=replace(self.settings, **fields))

    def start(self) -> None:
        """Start, resume or, once the race is over, start again."""
        if self.trained and not (self.can_go_on or self.preparing):
            self.reset()
        self._go(math.inf)

    def pause(self) -> None:
        self._wanted_until = 0
        if self._run:
            self._run.until = 0
        self.changed.emit()

    def toggle(self) -> None:
        if self.running:
            self.pause()
        else:
            self.start()

    def one_update(self) -> None:
        if self.running:
            self.pause()
        elif self.can_go_on and self.progress:
            self._go(max(self.progress.updates, self._wanted_until) + 1)

    def reset(self) -> None:
        if self.trained:
            self._workspace.undo_stack.push(_Reset(self))
            self._say_put_aside()
        else:
            self._prepare()

    def exchange(self, wanted: _Kept | None) -> _Kept | None:
        """Give up the race on show for an earlier one that fits the settings, or else a new one."""
        # A run that is cut off in mid-update cannot go on.
        run = None if self._racing.busy else self._run
        kept = _Kept(self.outcome, run) if self.outcome and self.trained else None
        if wanted and self.settings.continues(wanted.outcome.history.settings):
            self._prepare(wanted.outcome, run=wanted.run)
        else:
            self._prepare()
        return kept

    def read_file(self) -> None:
        """Read the file that the settings name, and keep what has been learnt from it."""
        self._prepare(self.outcome, may_read=True)

    def rewind_to(self, update: int) -> None:
        """Show the nearest checkpoint. At the newest, the view follows the race again."""
        if self.outcome:
            self._rewound_to = update
            if self.checkpoint == len(self.outcome.models) - 1:
                self._rewound_to = None
            self.changed.emit()

    def move(self, by: int) -> None:
        """Go to a neighbouring checkpoint or, from the newest, make one more update."""
        if by > 0 and not self.rewound:
            self.one_update()
        elif self.outcome:
            updates = self.outcome.history.checkpoints
            self.rewind_to(updates[min(max(self.checkpoint + by, 0), len(updates) - 1)])

    def restore(self, outcome: RaceSnapshot | None, result: SweepResult | None) -> None:
        """Show a saved race and sweep. Their settings must be in the state already."""
        self._sweeping.cancel()
        self.progress = None
        self._prepare(outcome)
        self.sweep, self._set_aside = result, None
        self.changed.emit()

    def start_sweep(self) -> None:
        settings, plan = self.settings, self._workspace.state.sweep
        self.sweep = SweepResult(settings, plan)
        work = partial(sweep, TASKS[settings.task], settings, plan)
        self._sweeping.stream(work, self._show_sweep, self._fail, self.changed.emit)
        self.changed.emit()

    def stop_sweep(self) -> None:
        self._sweeping.cancel()
        self.changed.emit()

    def _say_put_aside(self) -> None:
        self._workspace.noticed.emit(tr("The last race is put aside. Ctrl+Z brings it back."))

    def _follow(self) -> None:
        state = self._workspace.state
        if self.sweep and not self.sweep.answers(state.race, state.sweep):
            self._sweeping.cancel()
            self.sweep = None
        if self._prepared and state.race.continues(self._prepared):
            if self._run:
                self._run.settings = state.race
        elif self._prepared or state.view == "train":
            # The last race that was given up comes back with its settings, as after an undo.
            self._set_aside = self.exchange(self._set_aside) or self._set_aside

    def _prepare(
        self, saved: RaceSnapshot | None = None, may_read: bool = False, run: _Run | None = None
    ) -> None:
        """Set the race up anew. A path can come from someone else's experiment or lesson, so it
        is read only when the user asks."""
        settings = self.settings
        loaded = self._own_task.get(settings.data)
        self._racing.cancel()
        self._prepared, self._run, self._rewound_to = settings, None, None
        self._wanted_until, self.problem = 0, ""
        kept = Progress(saved, saved.history.updates) if saved and saved.history.updates else None

        def ready(race: Race) -> None:
            self.task, self.progress = race.task, kept or Progress(race.outcome(), 0)
            if settings.data:
                self._own_task = {settings.data: race.task}
            self._run = run if kept else _Run(race, self.settings)
            if run:
                run.settings = self.settings
            if self._run and self._wanted_until:
                self._go(self._wanted_until)
            self.changed.emit()

        def work() -> Race:
            return Race(loaded or settings.load_task(), settings)

        unread = settings.data and not loaded
        if kept or unread:
            self.task, self.progress = None, kept
        if unread and not may_read:
            self._preparing.cancel()
        else:
            self._preparing.start(work, ready, self._fail, settings.continues(RaceSettings()))
        self.changed.emit()

    def _go(self, until: float) -> None:
        if not (self.can_go_on or (self.preparing and not self.trained)):
            self._prepare(may_read=True)
        self._wanted_until, self._rewound_to = until, None
        if self._run:
            self._run.until = until
            if not self._racing.busy:
                self._racing.stream(self._run.drive, self._show, self._broke, self._stopped)
        self.changed.emit()

    def _show(self, progress: Progress) -> None:
        self.progress = progress
        self.changed.emit()

    def _stopped(self) -> None:
        """The user may have asked for more just as the worker was stopping."""
        if self.can_go_on and self.progress and self.progress.updates < self._wanted_until:
            self._go(self._wanted_until)
        else:
            self.pause()

    def _show_sweep(self, result: SweepResult) -> None:
        self.sweep = result
        self.changed.emit()

    def _broke(self, error: InputError) -> None:
        self._run = None
        self._fail(error)

    def _fail(self, error: InputError) -> None:
        self.problem = str(error)
        if self._run is None:
            self._wanted_until = 0
        self.changed.emit()
