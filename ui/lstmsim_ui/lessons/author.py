"""Writing a lesson: which file the user's scenes go to, and adding them."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from lstmsim.formats.files import write_whole
from lstmsim.lessons.arranging import move_scene
from lstmsim.lessons.reading import SUFFIX
from lstmsim.lessons.writing import add_scene, question_about_data
from lstmsim.state import State
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_assets import FOLDER
from lstmsim_ui.core.file_dialogs import ask_to_save
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.files.commands import Files
from lstmsim_ui.lessons.lecture import Lecture
from lstmsim_ui.lessons.shelf import remember_lesson
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets.dialogs import ask


class Author(QObject):
    """A service of the workspace."""

    refused = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._job = workspace, Job(self)
        self._chosen: Path | None = None

    @property
    def path(self) -> Path | None:
        """The user's own lesson that is playing, or else the one that they chose to write."""
        return self._workspace.service(Lecture).own_file or self._chosen

    def choose(self, path: Path) -> None:
        self._chosen = path.resolve()
        self._workspace.update(view="step", panels=())
        self._workspace.noticed.emit(
            tr("Set up a view, then press Ctrl+Shift+A to add it to {name}.", name=path.name)
        )

    def ask_for_file(self, parent: QWidget, then_add: bool = False) -> None:
        title = tr("Add scenes to a new or an existing lesson")
        take = partial(self._take, parent, then_add)
        ask_to_save(parent, title, f"my-lesson{SUFFIX}", take, appends=True)

    def add(self, parent: QWidget) -> None:
        if self._workspace.state.view == "lessons":
            self._workspace.noticed.emit(tr("Open the view that the scene should show first."))
        elif self.path:
            self._add(parent, self.path)
        else:
            self.ask_for_file(parent, then_add=True)

    def edit(self, path: Path) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            self.refused.emit(
                tr("No program could open the file. Open {path} in a text editor.", path=path)
            )

    def copy(self, window: Host) -> None:
        """A built-in lesson, as a file of the user's own."""

        def save(path: Path) -> None:
            write = partial(write_whole, path, source.read_bytes())
            window.feature(Files).writer.write(path, write, lambda _: lecture.open(path.resolve()))

        lecture = self._workspace.service(Lecture)
        assert lecture.lesson
        source = lecture.lesson.path
        ask_to_save(window, tr("Copy this lesson"), source.name, save)

    def move_scene(self, window: Host, by: int | None) -> None:
        """With None, out of the lesson. Ctrl+Z cannot undo that, so it asks."""
        lecture = self._workspace.service(Lecture)
        assert lecture.lesson
        work = partial(move_scene, lecture.lesson, lecture.place.scene, by)
        move = partial(self._job.start, work, lambda _: lecture.reload(), window.complain)
        if by is not None:
            move()
        elif lecture.lesson.scenes[1:]:
            question = tr("Remove this scene? Its text stays in the lesson's file, as a comment.")
            ask(window, question, {tr("Remove"): move})
        else:
            window.complain(tr("A lesson needs at least one scene."))

    def export(self, window: Host, language: str) -> None:
        """In a process of its own, since every scene must be computed and drawn."""

        def write(path: Path) -> list[str]:
            command: list[str | Path] = [sys.executable, "-P", "-m", "lstmsim_ui", "export", source]
            command += [
                "-o",
                path,
                "--language",
                language,
                "--notation",
                window.preferences.notation,
            ]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
            if done.returncode:
                raise InputError(done.stderr.strip().rpartition("lstmsim: ")[2])
            return [line for line in done.stderr.splitlines() if line.startswith(source.name)]

        def warn(lines: list[str]) -> None:
            if lines:
                window.complain("\n".join(lines))

        def save(path: Path) -> None:
            self._workspace.noticed.emit(tr("Playing every scene for {name}…", name=path.name))
            window.feature(Files).writer.write(path, partial(write, path), warn)

        lesson = self._workspace.service(Lecture).lesson
        assert lesson
        source = lesson.path
        ask_to_save(window, tr("Export the lesson"), f"{source.stem}.html", save, (".pdf",))

    def _take(self, parent: QWidget, then_add: bool, path: Path) -> None:
        path = path.resolve()
        if path.is_relative_to(FOLDER.resolve()):
            self.refused.emit(tr("That folder holds the built-in lessons. Choose another."))
        elif then_add:
            self._add(parent, path)
        else:
            self.choose(path)

    def _add(self, parent: QWidget, path: Path) -> None:
        def write(include_data: bool) -> None:
            self._job.start(partial(add_scene, path, *scene, include_data), added, failed)

        def confirm(question: str) -> None:
            answers = {tr("Add without the data"): False, tr("Include the data"): True}
            if question:
                ask(parent, question, {text: partial(write, a) for text, a in answers.items()})
            else:
                write(include_data=False)

        def added(number: int) -> None:
            self._chosen = path
            remember_lesson(path)
            text = tr("Added scene {number} to {name}.", number=number, name=path.name)
            workspace.noticed.emit(text)

        def failed(error: InputError) -> None:
            self.refused.emit(tr("The scene was not added. {why}", why=error))

        workspace = self._workspace
        excerpts = workspace.document.excerpts | workspace.own_document.excerpts
        scene = self._state_on_show(), workspace.library, excerpts
        if workspace.problem:
            failed(InputError(workspace.problem))
        elif self._job.busy:
            workspace.noticed.emit(tr("The last scene is still being saved. Try again."))
        else:
            self._job.start(partial(question_about_data, *scene), confirm, failed)

    def _state_on_show(self) -> State:
        """Its race names the file as the race read it, wherever that was found."""
        state, document = self._workspace.state, self._workspace.document
        saved, task = document.race(document.race_on_show), self._workspace.service(Trainer).task
        file = (task and task.file) or (saved and saved.missing_file)
        if not (state.race.data and file):
            return state
        data = replace(state.race.data, path=file.path, sha256=file.sha256)
        return replace(state, race=replace(state.race, data=data))
