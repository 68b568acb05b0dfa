"""The race behind the Train view: which one is on show, and whether it runs.

It goes on while other views show. A race that gives way to another stays in the document.
"""

import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.tasks import TASKS, Task
from lstmsim.tasks.base import Excerpt
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import MOST_UPDATES
from lstmsim.training.race import RaceSnapshot
from lstmsim.training.race_settings import RaceSettings
from lstmsim_ui.core.undo import Undoable
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.train.checkpoints import Checkpoints
from lstmsim_ui.train.race_runner import RaceProgress, RaceRunner


class Trainer(QObject):
    changed = Signal()
    needs_data = Signal(object)
    """The race on show must be given its file. What to do then comes with it."""
    doubted = Signal()
    """Reading the race's table has stopped at a question."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._runner: RaceRunner | None = None
        self._background: list[RaceRunner] = []
        """Races that are stopping, or that go on behind a lesson."""
        self._previous: RaceProgress | None = None
        """Stays on show while the next race is prepared, so that the cards do not blink."""
        self._refusal = ""
        self.shown = Checkpoints(lambda: self.outcome, lambda: self.changed.emit())
        workspace.changed.connect(self._follow)
        self._follow()

    @property
    def settings(self) -> RaceSettings:
        return self._workspace.state.race

    @property
    def task(self) -> Task | None:
        """None while the user's file is unread."""
        return self._runner.task if self._runner else None

    @property
    def problem(self) -> str:
        return self._refusal or (self._runner.problem if self._runner else "")

    @property
    def progress(self) -> RaceProgress | None:
        own = self._runner.progress if self._runner else None
        return own or (self._previous if self.preparing else None)

    @property
    def outcome(self) -> RaceSnapshot | None:
        return self.progress.outcome if self.progress else None

    @property
    def number(self) -> int | None:
        """The race's number in the document's list, once it has made an update."""
        return self._workspace.document.race_on_show

    @property
    def trained(self) -> bool:
        return self.number is not None

    @property
    def preparing(self) -> bool:
        return bool(self._runner and self._runner.preparing)

    @property
    def running(self) -> bool:
        return bool(self._runner and self._runner.until == math.inf)

    @property
    def can_go_on(self) -> bool:
        return bool(self._runner and self._runner.can_go_on)

    @property
    def can_be_longer(self) -> bool:
        """Whether it is on the user's own data, and only its number of updates has ended it."""
        return bool(self.settings.data and self.outcome and self.outcome.can_go_on(self._longer()))

    @property
    def example(self) -> str:
        return self.excerpt(0).text

    def excerpt(self, index: int) -> Excerpt:
        """The typed example, or else a piece of the user's data, or else the task's example."""
        if self._runner and self._runner.excerpts and not self.settings.example:
            return self._runner.excerpts[index]
        return Excerpt(
            self.settings.example or "".join(m.about.example for m in self.shown.models[:1])
        )

    @property
    def unrecorded(self) -> bool:
        """Whether a race is ahead of its entry in the document."""
        return any(runner.unrecorded for runner in self._runners())

    def when_recorded(self, action: Callable[[], object]) -> None:
        for runner in self._runners():
            action = partial(runner.when_recorded, action)
        action()

    def change(self, make: Callable[[RaceSettings], RaceSettings]) -> None:
        """Change the settings undoably, or say why they cannot be so."""
        try:
            settings = make(self.settings)
        except InputError as error:
            self._refusal = str(error)
        else:
            self._refusal = ""
            if settings.continues(self.settings):
                self._workspace.edit(tr("Change the race"), race=settings)
            else:
                self._begin_another(tr("Change the race"), settings)
        self.changed.emit()

    def race_on(self, data: OwnData | None, task: Task, origin: str = "") -> None:
        """Begin a race on a file as it has just been read. Raises an `InputError` if too large."""
        self._begin_another(tr("Change the race"), self.settings.on(task, data, origin), task)

    def reset(self) -> None:
        if self.trained:
            self._begin_another(tr("Reset the race"), self.settings)
        else:
            self.show(None, self.settings)

    def switch(
        self, title: str, number: int | None, settings: RaceSettings, task: Task | None = None
    ) -> None:
        """`show`, undoably."""
        other = number, settings, task

        def swap() -> None:
            nonlocal other
            wanted, other = other, (self.number, self.settings, self.task)
            self.show(*wanted)

        self._workspace.undo_stack.push(Undoable(title, swap))

    def show(self, number: int | None, settings: RaceSettings, task: Task | None = None) -> None:
        """Show a race from the document's list or, without a number, a new one."""
        workspace, document, old = self._workspace, self._workspace.document, self._runner
        same_document = old is not None and old.document is document
        self._previous = self.progress if same_document else None
        self.shown.rewound_to, self._refusal = None, ""
        if old and same_document and _made_from(old.settings) == _made_from(settings):
            task = task or old.task
        task = task if settings.data or settings.origin else TASKS[settings.task]
        number = number if document.race(number) else None
        busy = [runner for runner in self._runners() if runner.busy]
        found = (r for r in busy if number and (r.document, r.number) == (document, number))
        self._runner = runner = next(found, None) or RaceRunner(
            self, self._runner_changed, document, settings, task, number
        )
        runner.settings, document.race_on_show = settings, number
        self._background = [each for each in busy if each is not runner]
        for each in self._background:
            if each.document is document or each.document is not workspace.own_document:
                each.stop()
        workspace.update(race=settings)
        # A path can come from someone else's experiment or lesson, so it is read only on request.
        if number is None and task:
            runner.prepare()
        self.changed.emit()

    def read_file(self) -> None:
        if self._runner and self._runner.lacks_data:
            self.needs_data.emit(self.read_file)
        elif self._runner:
            self._runner.prepare()

    def set(self, name: str, value: object) -> None:
        """Change a setting that only says how the race is shown."""
        self._workspace.update(race=replace(self.settings, **{name: value}))

    def start(self) -> None:
        """Start or resume. A race that is over goes on as long again, or else starts anew."""
        is_over = self.trained and not self.can_go_on
        if is_over and self.can_be_longer:
            self.change(lambda _: self._longer())
        elif is_over or self._runner is None:
            self.reset()
        self._run(math.inf)

    def pause(self) -> None:
        if self._runner:
            self._runner.until = 0
        self.changed.emit()

    def toggle(self) -> None:
        if self.running:
            self.pause()
        else:
            self.start()

    def one_update(self) -> None:
        if self.running:
            self.pause()
        elif self._runner and self.progress and self.can_go_on:
            self._run(max(self.progress.updates, self._runner.until) + 1)

    def move(self, by: int) -> None:
        """Go to a neighbouring checkpoint or, from the newest, make one more update."""
        if by > 0 and not self.shown.rewound:
            self.one_update()
        else:
            self.shown.move(by)

    def _begin_another(self, title: str, settings: RaceSettings, task: Task | None = None) -> None:
        if entry := self._workspace.document.entries.get(self.number or 0):
            self._workspace.noticed.emit(tr("{name} is kept under Races.", name=entry.title))
        self.switch(title, None, settings, task)

    def _longer(self) -> RaceSettings:
        recipe = self.settings.recipe
        updates = min(2 * recipe.updates, MOST_UPDATES)
        return replace(self.settings, recipe=replace(recipe, updates=updates))

    def _runners(self) -> list[RaceRunner]:
        return [runner for runner in (*self._background, self._runner) if runner]

    def _run(self, until: float) -> None:
        assert self._runner
        if self._runner.lacks_data:
            self.needs_data.emit(partial(self._run, until))
            return
        for each in self._background:
            each.stop()
        self.shown.rewound_to, self._refusal = None, ""
        self._runner.run(until)

    def _runner_changed(self) -> None:
        if runner := self._runner:
            runner.document.race_on_show = runner.number
            if runner.progress:
                self._previous = None
        self._background = [each for each in self._background if each.busy]
        self.changed.emit()
        if runner and runner.doubted:
            runner.doubted = False
            self.doubted.emit()

    def _follow(self) -> None:
        runner, document, settings = self._runner, self._workspace.document, self.settings
        if runner and runner.document is document and settings.continues(runner.settings):
            runner.settings = settings
        elif runner or document.state.view == "train":
            saved = document.race(document.race_on_show)
            fits = saved and settings.continues(saved.history.settings)
            self.show(document.race_on_show if fits else None, settings)


def _made_from(settings: RaceSettings) -> object:
    """What a race's task is made from."""
    return settings.source, settings.origin
