"""Wording a scene of the user's own lesson, with facts picked from a list."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QMenu, QPlainTextEdit, QWidget

from lstmsim.lessons.captions import FilledCaption, fill_caption
from lstmsim.lessons.fact_labels import label_of, source_label
from lstmsim.lessons.facts import Fact, facts_on_screen
from lstmsim.lessons.markup import keeping_breaks, one_line, parse_words, unwrapped
from lstmsim.lessons.rewording import reword, wording
from lstmsim.lessons.sources import SceneResults
from lstmsim.lessons.values import Value
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.core.worker import Job
from lstmsim_ui.lessons.caption_text import CaptionText
from lstmsim_ui.lessons.lecture import Lecture
from lstmsim_ui.lessons.screen import screen
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.dialogs import FormDialog, ask
from lstmsim_ui.widgets.labels import ProblemLabel, label
from lstmsim_ui.widgets.layout import row
from lstmsim_ui.widgets.menus import MenuButton, as_menu_text


class SceneDialog(FormDialog):
    def __init__(
        self, parent: QWidget, lecture: Lecture, results: SceneResults, language: str
    ) -> None:
        super().__init__(parent, tr("Edit the scene"))
        assert lecture.lesson and lecture.beat
        self._lecture, self._results, self._language = lecture, results, language
        self._lesson, self._index, self._beat = lecture.lesson, lecture.place.scene, lecture.beat
        self._field = "question" if self._beat.asks else "caption"
        written = partial(wording, self._lesson, self._index, language=language)
        self.title = QLineEdit(one_line(written("title")))
        self.title.setObjectName("scene_title")
        self.words = QPlainTextEdit(tabChangesFocus=True)
        self.words.setObjectName("scene_words")
        self.words.setPlainText(unwrapped(written(self._field)))
        self.words.setMinimumSize(min(theme.px(760), parent.width() * 3 // 4), theme.px(120))
        self.question = QLineEdit(placeholderText=tr("Asked before the caption is shown"))
        self.question.setObjectName("scene_question")
        self._as_opened = self._fields()
        self.facts = MenuButton(tr("Insert a fact"), self._fill_facts)
        self.facts.setEnabled(False)
        self.preview, self.problem = CaptionText("scene_preview"), ProblemLabel()
        advice = label(tr("$c_t$ is an equation. Start a line with “- ” for a list."), "hint")
        self.form.addRow(tr("Title"), self.title)
        if not written("question"):
            self.form.addRow(tr("Add a question"), self.question)
        self.form.addRow(tr("Question") if self._beat.asks else tr("Caption"), self.words)
        self.form.addRow("", row(self.facts, advice, None))
        self.form.addRow(tr("The class reads"), self.preview)
        self.form.addRow(self.problem)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setText(tr("Save"))
        self._values: dict[Fact, Value] = {}
        self._listing, self._filling, self._saving = Job(self), Job(self), Job(self)
        self._listing.start(partial(facts_on_screen, results), self._list_facts, self._fail)
        self.words.textChanged.connect(self._preview)
        self.words.moveCursor(QTextCursor.MoveOperation.End)
        self.words.setFocus()
        self._preview()

    def accept(self) -> None:
        def saved(_: None) -> None:
            self._lecture.reload()
            super(SceneDialog, self).accept()

        known = screen(self._lecture.card_names())
        work = partial(reword, self._lesson, self._index, self._changed(), self._language, known)
        if not self._changed():
            super().accept()
        elif not self._saving.busy:
            self._filling.cancel()  # its result would wipe out a refusal
            self._saving.start(work, saved, self._fail)

    def reject(self) -> None:
        if self._changed():
            answers = {tr("Save"): self.accept, tr("Don’t save"): super().reject}
            ask(self, tr("Save your words to the lesson?"), answers)
        else:
            super().reject()

    def _fields(self) -> dict[str, str]:
        words = keeping_breaks(self.words.toPlainText())
        return {"title": self.title.text(), "question": self.question.text(), self._field: words}

    def _changed(self) -> dict[str, str]:
        return {name: now for name, now in self._fields().items() if now != self._as_opened[name]}

    def _list_facts(self, values: dict[Fact, Value]) -> None:
        self._values = values
        self.facts.setEnabled(True)

    def _fill_facts(self, menu: QMenu) -> None:
        groups: dict[str, QMenu] = {}
        for fact, value in self._values.items():
            if (source := source_label(fact)) not in groups:
                groups[source] = QMenu(source, menu)
                menu.addMenu(groups[source])
            text = as_menu_text(f"{label_of(fact)}\t{value.shown}")
            groups[source].addAction(text, partial(self._insert, fact))

    def _insert(self, fact: Fact) -> None:
        self.words.insertPlainText(f"{{{fact.text}}}")
        self.words.setFocus()

    def _preview(self) -> None:
        def fill() -> FilledCaption:
            beat = replace(self._beat, words={self._language: parse_words(text)})
            return fill_caption(beat, self._results, self._language)

        text = self._fields()[self._field]
        self._filling.start(fill, self._show, self._fail)

    def _show(self, caption: FilledCaption) -> None:
        self.preview.show_caption(caption)
        self.problem.show_problem(caption.for_author)

    def _fail(self, error: InputError) -> None:
        self.problem.show_problem(str(error))
