"""The lesson that is playing: its place, and the user's own work, which waits for its end."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import asdict, replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from lstmsim.lessons.reading import built_in_lessons, read_lesson
from lstmsim.lessons.script import Beat, Lesson, Place
from lstmsim.state import State
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.training.race import RaceSnapshot
from lstmsim.training.sweep import SweepResult
from lstmsim_ui.core.player import Player
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.lessons.screen import screen
from lstmsim_ui.lessons.shelf import remember_lesson
from lstmsim_ui.lessons.watcher import Watcher
from lstmsim_ui.train.trainer import Trainer


@dataclass
class _OwnWork:
    state: State
    undo_stack: QUndoStack
    training: tuple[RaceSnapshot | None, SweepResult | None] | None = None
    """Set aside only when a scene needs the Train view. Until then a race goes on."""


class Lecture(QObject):
    """A service of the workspace."""

    moved = Signal()
    """The lesson, the place in it or the mistake is new."""
    refused = Signal(str)
    card_names: Callable[[], set[str]]
    """The window's cards, which a lesson may name."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.lesson: Lesson | None = None
        self.place = Place()
        self.mistake = ""
        """What is wrong with the file as last saved. The last good lesson plays on."""
        self._own: _OwnWork | None = None
        self._scripted = State()
        self._reading = Job(self)
        self._watcher = Watcher(self)
        self._watcher.saved.connect(self.reload)

    @property
    def beat(self) -> Beat | None:
        return self.lesson.beat(self.place) if self.lesson else None

    @property
    def on_script(self) -> bool:
        return self._workspace.state == self._scripted

    @property
    def own_file(self) -> Path | None:
        """The playing lesson's file, unless it is built in."""
        path = self.lesson.path if self.lesson else None
        return None if path in built_in_lessons() else path

    def open(self, path: Path, at_end: bool = False) -> None:
        def begin(lesson: Lesson) -> None:
            if self._own is None:
                self._own = _OwnWork(workspace.state, workspace.undo_stack)
                workspace.undo_stack = QUndoStack(workspace)
            self.lesson, self.mistake = lesson, ""
            remember_lesson(lesson.path)
            self.go(lesson.places[-at_end])

        def failed(error: InputError) -> None:
            self._watcher.watch(self.own_file)
            self.refused.emit(str(error))

        workspace, built_in = self._workspace, path in built_in_lessons()
        known = None if built_in else screen(self.card_names())
        self._watcher.watch(None if built_in else path)
        self._reading.start(lambda: read_lesson(path, known), begin, failed, quick=built_in)

    def reload(self) -> None:
        if path := self.own_file:
            known = screen(self.card_names())
            self._reading.start(lambda: read_lesson(path, known), self._reloaded, self._mistaken)

    def go(self, place: Place) -> None:
        assert self.lesson and self._own
        workspace, beat, self.place = self._workspace, self.lesson.beat(place), place
        state, trainer = beat.state, workspace.service(Trainer)
        afresh = beat.asks or self._own.training is None  # an earlier race would tell the answer
        if state.view != "train":
            state = replace(state, race=workspace.state.race, sweep=workspace.state.sweep)
        elif self._own.training is None:
            self._own.training = (trainer.outcome if trainer.trained else None), trainer.sweep
        workspace.service(Player).pause()
        self._scripted = state
        workspace.restore(state)
        if state.view == "train":
            if afresh or not _race_is_as_set(workspace):
                trainer.exchange(None)
            if not (beat.asks or race_is_over(workspace)):
                trainer.start()
        self.moved.emit()

    def return_to_script(self) -> None:
        self.go(self.place)

    def advance(self, by: int) -> None:
        """The built-in lessons follow one another, so that a clicker is all that it takes."""
        assert self.lesson
        places, course = self.lesson.places, built_in_lessons()
        index = places.index(self.place) + by
        lesson = course.index(self.lesson.path) + by if self.lesson.path in course else -1
        if 0 <= index < len(places):
            self.go(places[index])
        elif 0 <= lesson < len(course):
            self.open(course[lesson], at_end=by < 0)
        elif by > 0:
            self._workspace.noticed.emit(tr("That was the last scene."))

    def leave(self, keep_view: bool = False) -> None:
        """Give the user's work back. With `keep_view` it lies one Undo behind what is on screen."""
        self._reading.cancel()
        self._watcher.watch(None)
        if self._own is None:
            return
        workspace, own, shown = self._workspace, self._own, self._workspace.state
        self.lesson, self._own, self.mistake = None, None, ""
        workspace.service(Player).pause()
        workspace.restore(own.state)
        workspace.undo_stack.deleteLater()
        workspace.undo_stack = own.undo_stack
        if own.training:
            workspace.service(Trainer).restore(*own.training)
        if keep_view:
            workspace.edit(tr("Leave the lesson"), **asdict(shown))
        self.moved.emit()

    def _reloaded(self, lesson: Lesson) -> None:
        """Stay with the scene, wherever it has been moved to."""
        assert self.lesson
        before, old = self.beat, self.lesson.scenes[self.place.scene]

        def likeness(index: int) -> tuple[bool, bool, int]:
            scene = lesson.scenes[index]
            same_state = scene.beats[-1].state == old.beats[-1].state
            return scene.title == old.title, same_state, -abs(index - self.place.scene)

        index = max(range(len(lesson.scenes)), key=likeness)
        place = Place(index, min(self.place.beat, len(lesson.scenes[index].beats) - 1))
        self.lesson, self.place, self.mistake = lesson, place, ""
        if before and before.state == lesson.beat(place).state:
            self.moved.emit()
        else:
            self.go(place)

    def _mistaken(self, error: InputError) -> None:
        self.mistake = str(error)
        self.moved.emit()


def _race_is_as_set(workspace: Workspace) -> bool:
    """Whether the race on show was last run with the state's own recipe."""
    outcome = workspace.service(Trainer).outcome
    return bool(outcome and outcome.history.settings.recipe == workspace.state.race.recipe)


def race_is_over(workspace: Workspace) -> bool:
    trainer = workspace.service(Trainer)
    waiting = trainer.preparing or trainer.running or trainer.can_go_on
    return trainer.trained and not waiting
