"""Where a student answers a scene's question: by a choice, a click on a token, or a number."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from lstmsim.lessons.quiz import Quiz, typed_number
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim_ui.lessons.lecture import Lecture
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Pills
from lstmsim_ui.widgets.controls import as_toolbar, button
from lstmsim_ui.widgets.labels import ProblemLabel, label
from lstmsim_ui.widgets.layout import row
from lstmsim_ui.widgets.menus import as_menu_text

MOST_TOKENS = 30


class AnswerRow(QWidget):
    def __init__(self, lecture: Lecture) -> None:
        super().__init__()
        as_toolbar(self)
        self._lecture = lecture
        self._quiz: Quiz | None = None
        self.options = Pills[str]({}, lecture.answer, "offer")
        self.number, self.problem = QLineEdit(maxLength=30), ProblemLabel()
        self.number.setObjectName("answer")
        self.number.setAccessibleName(tr("Your answer"))
        self.number.setFixedWidth(theme.px(130))
        self.number.installEventFilter(self)
        self.number.returnPressed.connect(self.check)
        self._submit = button(tr("Check"), self.check, "offer")
        parts = label(tr("Your answer")), self.options, self.number, self._submit, self.problem
        self.setLayout(row(*parts, None, margins=(0, 2, 0, 2)))
        self.setMinimumWidth(1)
        lecture.moved.connect(self._clear)

    def show_quiz(self, quiz: Quiz | None, choices: list[str], tokens: tuple[str, ...]) -> None:
        is_new, self._quiz = quiz is not self._quiz, quiz
        self.setVisible(quiz is not None)
        if quiz:
            is_number = quiz.answer is not None and not quiz.answer.is_word
            options = [] if is_number else choices or list(dict.fromkeys(tokens))[:MOST_TOKENS]
            self.options.set_options({each: as_menu_text(each) for each in options})
            self.options.show_key("")
            for control in (self.number, self._submit):
                control.setVisible(is_number)
            if is_number and is_new:
                QTimer.singleShot(0, self.number, self.number.setFocus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Until a number is begun, the arrows and the other keys keep their usual jobs."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            begins = event.text().isdigit() or event.text() in ("-", ".")
            return not (
                self.number.text() or begins or event.matches(QKeySequence.StandardKey.Paste)
            )
        return False

    def check(self) -> None:
        try:
            typed_number(self.number.text())
        except InputError as error:
            self.problem.show_problem(str(error))
        else:
            self._lecture.answer(self.number.text().strip())

    def _clear(self) -> None:
        self.number.clear()
        self.problem.show_problem(None)
