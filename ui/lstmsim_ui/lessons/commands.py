"""Playing and writing lessons. The player and the writer are imported on first use."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from lstmsim.lessons.course import SHORT_PATH, built_in_lessons
from lstmsim.support.language import tr
from lstmsim.tasks.own_data import OwnData
from lstmsim_ui.core.commands import Command, Feature
from lstmsim_ui.core.translation import resolve
from lstmsim_ui.lessons.hint import Hint
from lstmsim_ui.lessons.shelf import wants_hint

if TYPE_CHECKING:
    from lstmsim_ui.lessons.author import Author
    from lstmsim_ui.lessons.banner import Banner
    from lstmsim_ui.lessons.lecture import Lecture
    from lstmsim_ui.lessons.notes import Notes


class Lessons(Feature):
    playing = False
    banner: "Banner | None" = None
    notes: "Notes | None" = None
    _hint: Hint | None = None

    @cached_property
    def lecture(self) -> "Lecture":
        from lstmsim_ui.lessons.lecture import Lecture

        lecture = self.workspace.service(Lecture)
        lecture.card_names = self.window.card_names
        lecture.is_watched = not self.window.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        lecture.moved.connect(self._follow)
        lecture.refused.connect(self.window.complain)
        lecture.doubted.connect(self._ask_about_table)
        return lecture

    @cached_property
    def author(self) -> "Author":
        from lstmsim_ui.lessons.author import Author

        author = self.workspace.service(Author)
        author.refused.connect(self.window.complain)
        return author

    @property
    def language(self) -> str:
        return resolve(self.window.preferences.language)

    def commands(self) -> list[Command]:
        def playing() -> bool:
            return self.playing

        def is_own() -> bool:
            return self.playing and bool(self.lecture.own_file)

        return [
            Command(
                "export_lesson", tr("Export the lesson…"), "file", self._export, enabled=playing
            ),
            Command(
                "copy_lesson", tr("Copy this lesson to edit it…"), "", self._copy, enabled=playing
            ),
            Command("notes", tr("Show the notes"), "", self._show_notes, enabled=playing),
            *(
                Command(name, text, "", partial(self._move_scene, by), enabled=is_own)
                for name, text, by in (
                    ("scene_earlier", tr("Move this scene earlier"), -1),
                    ("scene_later", tr("Move this scene later"), 1),
                    ("remove_scene", tr("Remove this scene…"), None),
                )
            ),
            Command(
                "add_scene",
                tr("Add this view as a scene"),
                "file",
                lambda: self.author.add(self.window),
                ["Ctrl+Shift+A"],
            ),
            Command(
                "edit_scene",
                tr("Edit the scene"),
                "file",
                self._edit_scene,
                ["F2"],
                enabled=is_own,
            ),
            Command(
                "to_script",
                tr("Back to the script"),
                "go",
                lambda: self.lecture.return_to_script(),
                ["Backspace"],
                enabled=playing,
            ),
            Command(
                "leave_lesson",
                tr("Leave the lesson"),
                "go",
                lambda: self.lecture.leave(),
                ["Ctrl+W"],
                enabled=playing,
            ),
            Command(
                "keep_view",
                tr("Leave the lesson, but keep this view"),
                "",
                lambda: self.lecture.leave(keep_view=True),
                enabled=playing,
            ),
        ]

    def advance(self, by: int) -> bool:
        if by > 0 and self.banner and self.banner.answers.number.text().strip():
            self.banner.answers.check()
        elif self.playing:
            self.lecture.advance(by)
        elif self.workspace.state.view == "lessons" and by > 0:
            self.lecture.open(built_in_lessons()[0], start=0)
        else:
            return False
        return True

    def open_file(self, path: Path) -> bool:
        if is_lesson := path.suffix.lower() == ".toml":
            self.lecture.open(path.resolve())
        return is_lesson

    def rebuilt(self) -> None:
        self.banner = self._hint = None
        if self.notes:
            self.notes.deleteLater()
            self.notes = None
        if wants_hint():
            self._hint = Hint(lambda: self.lecture.open(SHORT_PATH))
            self.window.top_bar_slot.addWidget(self._hint)
        if self.playing:
            self._follow()

    def _edit_scene(self) -> None:
        from lstmsim_ui.lessons.scene_dialog import SceneDialog

        assert self.banner
        SceneDialog(self.window, self.lecture, self.banner.narrator.results, self.language).open()

    def _export(self) -> None:
        self.author.export(self.window, self.language)

    def _copy(self) -> None:
        self.author.copy(self.window)

    def _move_scene(self, by: int | None) -> None:
        self.author.move_scene(self.window, by)

    def _show_notes(self) -> None:
        """On the screen that the class does not see, if there is one."""
        from lstmsim_ui.lessons.notes import Notes

        self.notes = self.notes or Notes(self.window, self.lecture, self.language)
        for screen in [each for each in QApplication.screens() if each != self.window.screen()][:1]:
            self.notes.move(screen.availableGeometry().center() - self.notes.rect().center())
        self.notes.show()

    def _ask_about_table(self, data: OwnData) -> None:
        from lstmsim_ui.train.own_data_dialog import SeriesDialog

        origin, use = self.workspace.state.race.origin, self.lecture.read_table_as
        model = self.workspace.library[origin] if origin else None
        SeriesDialog(self.window, data, lambda chosen, _: use(chosen), model, None).open()

    def _follow(self) -> None:
        from lstmsim_ui.lessons.banner import Banner

        window, self.playing = self.window, self.lecture.lesson is not None
        if self._hint:
            self._hint.follow()
        if self.banner is None:
            self.banner = Banner(window, self.language)
        if self.playing and window.presenting and not self.notes and QApplication.screens()[1:]:
            self._show_notes()
        if not self.banner.isAncestorOf(window.focusWidget() or window):
            window.focus_player()
