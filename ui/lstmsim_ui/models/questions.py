"""The dialog that asks what a model's file does not say, with the result of each choice."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from lstmsim.formats.importers import SUFFIXES
from lstmsim.model.summary import Assumption, Topic
from lstmsim.session.opened import Opened
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim_ui.core import worker
from lstmsim_ui.core.file_dialogs import ask_to_open
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.check_dialog import CheckDialog
from lstmsim_ui.models.opener import Change, Opener, text_for
from lstmsim_ui.models.question_list import QuestionList, Results
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.dialogs import Dialog
from lstmsim_ui.widgets.labels import ProblemLabel, label
from lstmsim_ui.widgets.layout import column, row, scroll_area


class _Draft(NamedTuple):
    opened: Opened
    text: str
    topics: frozenset[Topic]
    """A question stays in the list once it has been asked."""
    results: Results

    @property
    def questions(self) -> list[Assumption]:
        return [each for each in self.opened.summary.assumptions if each.topic in self.topics]


class QuestionsDialog(Dialog):
    """It works on a draft. The window's model changes only when the answers are accepted."""

    def __init__(self, parent: QWidget, workspace: Workspace, name: str, every: bool) -> None:
        """With `every`, it also lists what is answered, and what leaves the prediction alone."""
        super().__init__(parent, tr("Questions about {name}", name=workspace.library.label(name)))
        self._opener, self._name, self._every = workspace.service(Opener), name, every
        self._workspace, opened = workspace, self._opener.opened(name)
        self._model = opened.model
        workspace.changed.connect(self._leave_with_its_model)
        self._draft = _Draft(opened, workspace.simulation.text, frozenset(), {})
        self._job, self._pending, self._accepting = worker.Job(self), list[Change](), False
        self._list: QuestionList | None = None

        self._intro, self._area, self.problem = label(wrap=True), scroll_area(), ProblemLabel()
        self._find = button(tr("Find the original file…"), self._ask_for_original)
        self._use = button(tr("Use these answers"), self.accept, "primary")
        self._use.setDefault(True)
        later = button(
            tr("Not now") if opened.model.about.open_questions else tr("Cancel"), self.reject
        )
        check = button(tr("Check against my model…"), self._check)
        buttons = row(check, self._find, None, later, self._use)
        parts = self._intro, self._area, self.problem, buttons
        self.setLayout(column(*parts, gap=10, grow=self._area, margins=18))
        self.resize(min(theme.px(820), parent.width()), parent.height() * 9 // 10)
        self._use.setFocus()
        saved_in = workspace.document.file.path if workspace.document.file else opened.path
        self.revise(partial(_with_original, folder=saved_in.parent if saved_in else Path()))

    def revise(self, change: Change) -> None:
        """Changes that come faster than the file can be read are applied one after the other."""
        self._pending.append(change)
        self.problem.show_problem(None)
        work = partial(_drafts, self._draft, tuple(self._pending), self._every)
        self._job.stream(work, self._show, self._refuse)

    def accept(self) -> None:
        self._use.setFocus()  # a number that is still being typed counts
        self._accepting = bool(self._pending)
        if not self._accepting:
            super().accept()
            self._opener.put(self._name, self._draft.opened.confirmed())

    def done(self, result: int) -> None:
        self._job.cancel()
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a box shows what the number gives, and leaves the dialog open."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and isinstance(self.focusWidget(), QLineEdit)):
            super().keyPressEvent(event)

    def _leave_with_its_model(self) -> None:
        state, library = self._workspace.state, self._workspace.library
        is_shown = self._name in (state.model, *state.compare)
        if self.isVisible() and not (is_shown and library[self._name] is self._model):
            self.reject()

    def _show(self, draft: _Draft) -> None:
        has_more = not draft.topics <= self._draft.topics
        if self._pending or self._list is None:
            self._pending.clear()
            self._lay_out(draft)
        self._draft = draft
        assert self._list
        self._list.show_results(draft.results)
        if self._accepting and not has_more:
            self.accept()
        self._accepting = False

    def _refuse(self, error: InputError) -> None:
        self._pending.clear()
        self._accepting = False
        self.revise(lambda opened: opened)  # the controls go back to the last good answers
        self.problem.show_problem(str(error))

    def _lay_out(self, draft: _Draft) -> None:
        intro = tr(
            "The file does not say all that your model's code does. Choose what the code does. "
            "Beside each choice is its prediction for {sequence}.",
            sequence=quoted(" ".join(draft.text[:200].split()), 36),
        )
        intro += " " + tr("If the code does none of these, lstmsim cannot give its prediction.")
        if not draft.opened.can_assume:
            intro += " " + tr("Other answers need the model's original file.")
        self._intro.setText(intro)
        self._find.setVisible(bool(draft.opened.original_name) and not draft.opened.can_assume)
        focused, bar = self.focusWidget(), self._area.verticalScrollBar()
        name, place = focused.objectName() if focused else "", bar.value()
        if old := self._area.takeWidget():
            old.deleteLater()  # one of its controls may still be handling a click
        self._list = QuestionList(draft.opened, draft.text, draft.questions, self.revise)
        self._area.setWidget(self._list)
        bar.setValue(place)
        ((name and self._list.findChild(QWidget, name)) or self._use).setFocus()

    def _check(self) -> None:
        CheckDialog(self, self._draft.opened, self._draft.text, self.revise).open()

    def _ask_for_original(self) -> None:
        title = tr("Find {name}", name=self._draft.opened.original_name)
        ask_to_open(
            self, title, SUFFIXES, lambda path: self.revise(lambda o: o.from_original(path))
        )


def _drafts(before: _Draft, changes: Sequence[Change], every: bool) -> Iterator[_Draft]:
    """The draft after the changes, again and again with one more result."""
    opened = reduce(lambda opened, change: change(opened), changes, before.opened)
    asked = opened.summary.assumptions if every else opened.summary.open
    text = text_for(before.opened.model, opened.model, before.text)
    yield (draft := _Draft(opened, text, before.topics | {each.topic for each in asked}, {}))
    for topic, option, result in opened.results(text, draft.questions):
        yield (draft := draft._replace(results={**draft.results, (topic, option): result}))


def _with_original(opened: Opened, folder: Path) -> Opened:
    """A saved model from its original file, if that is in the same folder."""
    if opened.original_name and not opened.can_assume:
        with suppress(InputError):
            return opened.from_original(folder.absolute() / opened.original_name)
    return opened
