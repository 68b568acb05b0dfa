"""The lesson that is playing: its place, and the scratch document in which it plays."""

from collections.abc import Callable
from pathlib import Path
from typing import Unpack

from msgspec.structs import asdict, replace
from PySide6.QtCore import QObject, Signal

from lstmsim.lessons.course import LESSONS, built_in_lessons
from lstmsim.lessons.reading import read_lesson
from lstmsim.lessons.script import Beat, Lesson, ScenePosition
from lstmsim.session.document import Document
from lstmsim.session.lesson_document import LessonDocument
from lstmsim.state import State, StateFields
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.tasks.own_data import OwnData
from lstmsim_ui.core.player import Player
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.lessons.screen import screen
from lstmsim_ui.lessons.shelf import place_in, remember_finished, remember_lesson, remember_place
from lstmsim_ui.lessons.watcher import Watcher
from lstmsim_ui.train.sweeper import Sweeper
from lstmsim_ui.train.trainer import Trainer


class Lecture(QObject):
    """A service of the workspace."""

    moved = Signal()
    """The lesson, the place in it or the mistake is new."""
    refused = Signal(str)
    doubted = Signal(OwnData)
    """The scene's table raises a question that the lesson does not answer."""
    card_names: Callable[[], set[str]]
    """The window's cards, which a lesson may name."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.lesson: Lesson | None = None
        self.place = ScenePosition()
        self.mistake = ""
        """What is wrong with the file as last saved. The last good lesson plays on."""
        self.given = ""
        """The student's answer to the question that has just been asked."""
        self.is_watched = True
        """False while a hidden window plays it for an export."""
        self._scripted = State()
        self._answered: dict[OwnData | None, OwnData] = {}
        """How the user said to read a lesson's table, which its later scenes need not ask again."""
        self._reading = Job(self)
        self._watcher = Watcher(self)
        self._watcher.saved.connect(self.reload)
        workspace.leaving_lesson.connect(self._end)
        workspace.service(Trainer).doubted.connect(self._ask_about_table)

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
        return None if path and path.parent == LESSONS else path

    @property
    def _played(self) -> LessonDocument:
        assert isinstance(self._workspace.document, LessonDocument)
        return self._workspace.document

    def open(self, path: Path, start: int | None = None) -> None:
        """At its first slide (0), at its last (−1), or else at the scene where it was left."""

        def begin(lesson: Lesson) -> None:
            left_at = min(place_in(lesson.path) * self.is_watched, len(lesson.scenes) - 1)
            place = ScenePosition(left_at) if start is None else lesson.places[start]
            workspace.set_own_aside(lesson.beat(place).state)
            self.lesson, self.mistake = lesson, ""
            if self.is_watched:
                remember_lesson(lesson.path)
            self.go(place)

        def failed(error: InputError) -> None:
            self._watcher.watch(self.own_file)
            self.refused.emit(str(error))

        workspace, built_in = self._workspace, path.parent == LESSONS
        known = None if built_in else screen(self.card_names())
        self._watcher.watch(None if built_in else path)
        self._reading.start(lambda: read_lesson(path, known), begin, failed)

    def reload(self) -> None:
        if path := self.own_file:
            known = screen(self.card_names())
            self._reading.start(
                lambda: read_lesson(path, known), self._reloaded, self._reload_failed
            )

    def go(self, place: ScenePosition, given: str = "", **kept: Unpack[StateFields]) -> None:
        """The `kept` fields take the place of the script's."""
        assert self.lesson
        workspace, beat, self.place = self._workspace, self.lesson.beat(place), place
        state, trainer, self.given = beat.state, workspace.service(Trainer), given
        if self.is_watched and place != self.lesson.places[-1]:  # which Page Up reaches too
            remember_place(self.lesson.path, place.scene)
        if state.view != "train":
            state = replace(state, race=workspace.state.race, sweep=workspace.state.sweep)
        elif answered := self._answered.get(state.race.data):
            state = replace(state, race=replace(state.race, data=answered))
        workspace.service(Player).pause()
        self._scripted = state
        workspace.announce_kept(self._played.begin_scene(state))
        workspace.restore(state := replace(state, **kept))
        workspace.document.other_changes.clear()  # an earlier scene's must not come back
        if state.view == "train":
            if beat.asks or not _race_is_as_set(workspace):  # or it would give the answer away
                trainer.show(None, state.race)
            if not (beat.asks or race_is_over(workspace)):
                trainer.start()
            if state.shows_seeds and not beat.asks:
                workspace.service(Sweeper).start()
        self.moved.emit()

    def return_to_script(self) -> None:
        self.go(self.place)

    def read_table_as(self, answered: OwnData) -> None:
        if self.beat:
            self._answered[self.beat.state.race.data] = answered
            self.return_to_script()

    def _ask_about_table(self) -> None:
        data = self._workspace.state.race.data
        if self.lesson and data and data.kind == "series":
            self.doubted.emit(data)

    def answer(self, given: str) -> None:
        self.advance(1, given)

    def advance(self, by: int, given: str = "") -> None:
        """The built-in lessons follow one another, so that a clicker can play them all."""
        assert self.lesson
        places, course = self.lesson.places, built_in_lessons()
        index = places.index(self.place) + by
        lesson = course.index(self.lesson.path) + by if self.lesson.path in course else -1
        if self.is_watched and by > 0 and index >= len(places) - 1:
            remember_finished(self.lesson.path)
        if by == 1 and self.beat and self.beat.asks:
            answer = self.lesson.beat(places[index])
            self.go(places[index], given, **self.beat.carried_into(answer, self._workspace.state))
        elif 0 <= index < len(places):
            self.go(places[index])
        elif 0 <= lesson < len(course):
            self.open(course[lesson], start=min(by, 0))
        elif by > 0:
            self._workspace.noticed.emit(tr("That was the last scene."))

    def leave(self, keep_view: bool = False) -> None:
        """Return to the user's document. `keep_view` copies the scene into it, undoably."""
        self._reading.cancel()
        self._watcher.watch(None)
        workspace = self._workspace
        if keep_view and self.lesson:
            played = self._played
            state = played.take_state(workspace.own_document)
            workspace.return_to_own()
            _keep_view(workspace, played, state)
        else:
            workspace.return_to_own()

    def _end(self) -> None:
        """Opening the user's own file also ends the lesson."""
        workspace = self._workspace
        self._reading.cancel()
        self._watcher.watch(None)
        workspace.service(Player).pause()
        self.lesson, self.mistake, self._answered = None, "", {}
        self.moved.emit()

    def _reloaded(self, lesson: Lesson) -> None:
        """Stay with the scene, wherever it has been moved to."""
        assert self.lesson
        before, old = self.beat, self.lesson.scenes[self.place.scene]

        def likeness(index: int) -> tuple[bool, bool, bool, int]:
            scene = lesson.scenes[index]
            same_state = scene.beats[-1].state == old.beats[-1].state
            nearness = -abs(index - self.place.scene)
            return scene.table == old.table, scene.title == old.title, same_state, nearness

        index = max(range(len(lesson.scenes)), key=likeness)
        place = ScenePosition(index, min(self.place.beat, len(lesson.scenes[index].beats) - 1))
        self.lesson, self.place, self.mistake = lesson, place, ""
        if before and before.state == lesson.beat(place).state:
            self.moved.emit()
        else:
            self.go(place)

    def _reload_failed(self, error: InputError) -> None:
        self.mistake = str(error)
        self.moved.emit()


def _keep_view(workspace: Workspace, played: Document, state: State) -> None:
    own, title = workspace.document, tr("Leave the lesson")
    own.excerpts |= played.excerpts
    workspace.undo_stack.beginMacro(title)
    if state.view == "train":
        if sweep := played.entries.get(played.sweep_on_show or 0):
            own.adopt_entry(sweep)
        race = played.entries.get(played.race_on_show or 0)
        workspace.service(Trainer).switch(
            title, own.adopt_entry(race) if race else None, state.race
        )
    else:
        state = replace(state, race=own.state.race, sweep=own.state.sweep)
    workspace.edit(title, **asdict(state))
    workspace.undo_stack.endMacro()


def _race_is_as_set(workspace: Workspace) -> bool:
    """Whether the race on show was last run with the state's own recipe."""
    outcome = workspace.document.race(workspace.document.race_on_show)
    return bool(outcome and outcome.history.settings.recipe == workspace.state.race.recipe)


def race_is_over(workspace: Workspace) -> bool:
    trainer = workspace.service(Trainer)
    waiting = trainer.preparing or trainer.running or trainer.can_go_on
    return trainer.trained and not waiting
