"""The two cards of the Lessons view."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from lstmsim.lessons.course import PARTS, SHORT_PATH, built_in_lessons
from lstmsim.lessons.reading import SUFFIX, read_listing
from lstmsim.lessons.script import in_language
from lstmsim.support.language import tr
from lstmsim_ui.core.file_dialogs import ask_to_open
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.preferences import recent_paths
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.lessons.commands import Lessons
from lstmsim_ui.lessons.shelf import is_finished, place_in
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button, icon_button
from lstmsim_ui.widgets.drawing import draw_box, draw_text, pen
from lstmsim_ui.widgets.icons import draw_icon
from lstmsim_ui.widgets.labels import LiveLabel, as_tip, label
from lstmsim_ui.widgets.layout import column, row


class _LessonsPanel(Panel):
    def __init__(self, workspace: Workspace, title: str, hint: str = "") -> None:
        super().__init__(workspace, title, hint)
        self.menu_button.hide()

    @property
    def lessons(self) -> Lessons:
        window = self.window()
        assert isinstance(window, Host)
        return window.feature(Lessons)

    def _play(self, path: Path) -> None:
        self.lessons.lecture.open(path)


class CoursePanel(_LessonsPanel):
    name = "course"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("From RNN to LSTM"), tr("click a lesson; Page Down goes on"))
        short = button(tr("The LSTM in 5 min"), partial(self._play, SHORT_PATH), "offer")
        self.controls.addWidget(short)

    def depends_on(self) -> object:
        return None

    def redraw(self) -> None:
        language = self.lessons.language
        grid = QGridLayout()
        grid.setSpacing(theme.px(4))
        grid.setColumnStretch(1, 1)
        for number, path in enumerate(built_in_lessons(), 1):
            if number in PARTS and number > 1:
                grid.setRowMinimumHeight(grid.rowCount(), theme.px(8))
            line = grid.rowCount()
            if number in PARTS:
                heading = label(tr(PARTS[number]), "title", wrap=True)
                heading.setFixedWidth(theme.px(112))
                grid.addWidget(heading, line, 0)
            entry = _Entry(number, path, language)
            entry.clicked.connect(partial(self._play, path))
            grid.addWidget(entry, line, 1)
            grid.setRowStretch(line, 1)
        self.body.addLayout(grid, 1)
        if language == "zh":
            self.body.addWidget(label("界面和课程的中文由人工智能模型撰写。", "hint"))


class _Entry(QAbstractButton):
    def __init__(self, number: int, path: Path, language: str) -> None:
        super().__init__()
        lesson = read_listing(path)
        self._number, self._count, self.path = number, lesson.scenes, path
        self._summary = in_language(lesson.summary, language)
        self.setText(in_language(lesson.title, language))
        self.setAccessibleDescription(self._summary)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def progress(self) -> str:
        if place := place_in(self.path):
            return tr("at scene {number} of {count}", number=place + 1, count=self._count)
        return tr("{count} scenes", count=self._count)

    def paintEvent(self, event: QPaintEvent) -> None:
        px, box = theme.px, QRectF(self.rect()).adjusted(1, 1, -1, -1)
        y, lit = box.center().y(), self.underMouse() or self.hasFocus()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill = theme.tint("accent", 0.1) if lit else "well"
            draw_box(painter, box, fill, pen("accent" if lit else "border", 1 + self.hasFocus()))
            draw_text(painter, str(self._number), px(34), y, "accent", 28, True, "centre")
            end = draw_text(
                painter, self.progress(), box.right() - px(44), y, "muted", 14, align="right"
            )
            if is_finished(self.path):
                draw_icon(painter, "check-circle", QPointF(box.right() - px(22), y), "input_gate")
            room = end.left() - px(80)
            if box.height() < px(42):
                draw_text(painter, self.text(), px(68), y, "text", 19, True, most=room)
            else:
                draw_text(painter, self.text(), px(68), y - px(10), "text", 18, True, most=room)
                draw_text(painter, self._summary, px(68), y + px(11), "muted", 15, most=room)


class OwnLessonsPanel(_LessonsPanel):
    name = "own-lessons"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Your own lessons"))
        write = button(tr("Write a lesson…"), self._write, "primary")
        steps = (
            tr("1. Set up any view, and press Ctrl+Shift+A to add it as a scene."),
            tr("2. Play the lesson, and press F2 to word a scene. Or edit its file as it plays."),
            tr("3. Give students the file, with the folder of models beside it if there is one."),
        )
        self._list, self._entries = column(gap=4), list[QWidget]()
        buttons = row(write, button(tr("Open a lesson…"), self._ask_to_open), None)
        texts = (label(step, wrap=True) for step in steps)
        self.body.addLayout(column(*texts, buttons, self._list, None, gap=14))

    def depends_on(self) -> object:
        return recent_paths("lessons")

    def redraw(self) -> None:
        for entry in self._entries:
            entry.hide()
            entry.deleteLater()
        self._entries = [self._entry(path) for path in recent_paths("lessons")]
        for entry in self._entries:
            self._list.addWidget(entry)

    def _entry(self, path: Path) -> QWidget:
        name, entry = LiveLabel("text", theme.BODY), QWidget()
        name.setText(path.name)
        name.setToolTip(as_tip(str(path)))
        play = button(tr("Play"), partial(self._play, path))
        edit = icon_button(
            "pencil-outline", tr("Open in a text editor"), partial(self.lessons.author.edit, path)
        )
        add = icon_button(
            "playlist-plus", tr("Add scenes to it"), partial(self.lessons.author.choose, path)
        )
        entry.setLayout(row(name, play, edit, add, gap=5, grow=name))
        return entry

    def _write(self) -> None:
        self.lessons.author.ask_for_file(self.window())

    def _ask_to_open(self) -> None:
        ask_to_open(self.window(), tr("Open a lesson"), (SUFFIX,), self.lessons.lecture.open)
