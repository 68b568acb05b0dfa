"""The strip above the cards while a lesson plays: the scene's title, caption and buttons."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from lstmsim.lessons.captions import FilledCaption
from lstmsim.lessons.script import Beat, ScenePosition, in_language
from lstmsim.support.language import tr
from lstmsim_ui.core.host import Host
from lstmsim_ui.lessons.answer_row import AnswerRow
from lstmsim_ui.lessons.caption_text import CaptionText
from lstmsim_ui.lessons.lecture import Lecture
from lstmsim_ui.lessons.marks import mark
from lstmsim_ui.lessons.narrator import Narrator
from lstmsim_ui.lessons.slide import Slide
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button, icon_button
from lstmsim_ui.widgets.labels import LiveLabel, ProblemLabel, as_tip, label
from lstmsim_ui.widgets.layout import Card, column, row
from lstmsim_ui.widgets.menus import add_option, as_menu_text, filled_menu


class Banner(Card):
    def __init__(self, window: Host, language: str) -> None:
        workspace, page, actions = window.workspace, window.content, window.named_actions
        super().__init__("lesson_banner")
        self._workspace, self._lecture = workspace, workspace.service(Lecture)
        self._page, self._actions, self._language = page, actions, language
        self._window, self.scene_title, self.slide = window, "", Slide()
        self.slide.setParent(page)
        self.slide.hide()
        self.question = CaptionText("question", 0.85, fewest_lines=1)
        self.answers, self.verdict = AnswerRow(self._lecture), label(wrap=True)
        self.verdict.setObjectName("verdict")
        self.choices = label(kind="title", wrap=True)
        self.choices.setObjectName("choices")
        self.counter, self.title = label(kind="hint"), label(kind="heading")
        self.title.setMinimumWidth(1)
        self._lesson = LiveLabel(right=True)
        self.caption_text, self.mistake = CaptionText(), ProblemLabel()
        self.for_author = label(kind="hint", wrap=True)
        self._presenting = theme.look().presenting
        kind = "quiet" if self._presenting else ""
        self._back = icon_button(
            "chevron-left", tr("Previous scene"), actions["retreat"].trigger, kind
        )
        self._scenes = icon_button("format-list-numbered", tr("Scenes"), kind=kind)
        self._scenes.setMenu(filled_menu(self._scenes, self._fill_scenes))
        if self._presenting:
            self._lay_out_small()
        else:
            self._lay_out()
        window.banner_slot.addWidget(self)
        self.narrator = Narrator(self, workspace, language)
        self.narrator.changed.connect(self._follow)
        # Once more when the view has made its cards, which is still before they are painted.
        workspace.changed.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        self._follow()

    def _lay_out(self) -> None:
        actions = self._actions
        self._return = button(tr("Back to the script"), actions["to_script"].trigger, "pill")
        self._return.setToolTip("Backspace")
        self._next = button("", actions["advance"].trigger, "primary")
        self._next.setToolTip("Page Down")
        self._next.setMinimumWidth(theme.px(86))
        self._edit = icon_button(
            "pencil-outline", tr("Edit the scene"), actions["edit_scene"].trigger
        )
        leave = icon_button("close", tr("Leave the lesson"), actions["leave_lesson"].trigger)
        buttons = self._return, self._edit, self._back, self._next, self._scenes, leave
        header = row(self.counter, self.title, self._lesson, *buttons, grow=self._lesson)
        words = self.question, self.verdict, self.caption_text, self.choices, self.answers
        parts = header, *words, self.for_author, self.mistake
        self.setLayout(column(*parts, gap=2, margins=(16, 8, 12, 8)))

    def _lay_out_small(self) -> None:
        """For a hall: the title runs into the caption, and the clicker does most of the work."""
        forward = icon_button(
            "chevron-right", tr("Next"), self._actions["advance"].trigger, "quiet"
        )
        corner = column(
            row(None, self.counter), row(self._scenes, self._back, forward, gap=0), gap=0
        )
        corner.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.answers.setParent(self)
        parts = self.question, self.verdict, self.caption_text, self.choices, self.mistake
        words = column(*parts, gap=0)
        self.setProperty("kind", "")
        self.setLayout(row(words, corner, grow=words, margins=(8, 0, 0, 0)))

    def _follow(self) -> None:
        lecture, caption = self._lecture, self.narrator.caption
        lesson, beat = lecture.lesson, lecture.beat
        self.setVisible(bool(lesson))
        mark(self._page, beat if beat and beat.state.view == self._workspace.state.view else None)
        has_slide = beat and (beat.image or beat.text_alone) and lecture.on_script
        self._window.show_instead(self.slide if has_slide else None)
        if not (lesson and beat):
            return
        self._follow_quiz(beat, caption)
        number = lecture.place.scene + 1
        title = in_language(lesson.scenes[lecture.place.scene].title, self._language)
        self.counter.setText(f"{number} / {len(lesson.scenes)}")
        if not caption.holds:  # the title, too, may be false of the numbers on screen
            title = tr("Off the script")
        self.scene_title = title
        self.slide.show_scene(beat.image, caption if has_slide else FilledCaption(()))
        in_banner = FilledCaption(("",)) if has_slide and beat.text_alone else caption
        self.caption_text.show_caption(in_banner, title if self._presenting else "")
        self.caption_text.setVisible(self._presenting or in_banner is caption)
        self.mistake.show_problem(lecture.mistake)
        claim = "" if beat.asks else caption.for_author
        self.caption_text.setToolTip(as_tip(claim))
        if not self._presenting:
            self.title.setText(title)
            self._lesson.setText(in_language(lesson.title, self._language))
            self.for_author.setText(claim)
            self.for_author.setVisible(bool(claim and lecture.own_file))
            self._return.setVisible(not lecture.on_script)
            self._edit.setVisible(bool(lecture.own_file))
            self._next.setText(tr("Reveal") if beat.asks else tr("Next"))

    def _follow_quiz(self, beat: Beat, caption: FilledCaption) -> None:
        """A class answers aloud, so a projector or a slide lists the choices without controls."""
        quiz = beat.quiz if beat.asks else None
        words = beat.choices(self._language) if quiz else []
        self.choices.setText("\N{EM SPACE}".join(map("({}) {}".format, ascii_uppercase, words)))
        is_projected = self._presenting or not self._lecture.is_watched
        self.choices.setVisible(is_projected and bool(words))
        tokens = self._workspace.simulation.trace.tokens
        self.answers.show_quiz(None if self._presenting else quiz, words, tokens)
        self.question.setVisible(self.narrator.question is not None)
        self.question.show_caption(self.narrator.question or FilledCaption(()))
        self.verdict.setVisible(caption.mark is not None)
        if caption.mark:
            sign, role = ("✓", "input_gate") if caption.mark.is_right else ("✗", "error")
            self.verdict.setText(f"{sign} {caption.mark.reason}")
            self.verdict.setStyleSheet(f"color: {theme.colour(role).name()}")

    def _fill_scenes(self, menu: QMenu) -> None:
        lecture = self._lecture
        for index, scene in enumerate(lecture.lesson.scenes if lecture.lesson else ()):
            title = as_menu_text(f"{index + 1}  {in_language(scene.title, self._language)}")
            add_option(
                menu, title, partial(lecture.go, ScenePosition(index)), index == lecture.place.scene
            )
        menu.addSeparator()
        own = (
            ("scene_earlier", "scene_later", "remove_scene")
            if lecture.own_file
            else ("copy_lesson",)
        )
        names = (
            "to_script",
            "add_scene",
            *own,
            "notes",
            "export_lesson",
            "leave_lesson",
            "keep_view",
        )
        menu.addActions([self._actions[name] for name in names])
