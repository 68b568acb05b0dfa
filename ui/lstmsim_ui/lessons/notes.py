"""The lecturer's own window: the scene's notes, what comes next, and a clock."""

import time

from PySide6.QtCore import Qt, QTime, QTimer
from PySide6.QtWidgets import QWidget

from lstmsim.lessons.captions import outline
from lstmsim.lessons.script import in_language
from lstmsim.support.language import tr
from lstmsim_ui.core.host import Host
from lstmsim_ui.lessons.caption_text import CaptionText
from lstmsim_ui.lessons.lecture import Lecture
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import column, row


class Notes(QWidget):
    def __init__(self, window: Host, lecture: Lecture, language: str) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.setObjectName("page")
        self.setWindowTitle(tr("Notes"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.addActions(window.actions())  # the clicker works in either window
        self._lecture, self._language, self._began = lecture, language, time.monotonic()
        self.title, self.clock = label(kind="heading", wrap=True), label(kind="heading")
        self.notes, self.next = label(kind="heading", wrap=True), CaptionText("next_scene")
        self.notes.setStyleSheet("font-weight: 400")
        top = row(self.title, self.clock, grow=self.title)
        parts = top, self.notes, None, label(tr("Next"), "hint"), self.next
        self.setLayout(column(*parts, gap=14, margins=24))
        self.resize(900, 560)
        timer = QTimer(self, interval=1000)
        timer.timeout.connect(self._tick)
        timer.start()
        lecture.moved.connect(self._follow)
        self._follow()
        self._tick()

    def _tick(self) -> None:
        now, minutes = QTime.currentTime().toString("HH:mm"), (time.monotonic() - self._began) // 60
        self.clock.setText(tr("{now} · {minutes:.0f} min", now=now, minutes=minutes))

    def _follow(self) -> None:
        if not (lesson := self._lecture.lesson):
            self.close()
            return
        place, language = self._lecture.place, self._language
        scene = lesson.scenes[place.scene]
        self.title.setText(in_language(scene.title, language))
        self.notes.setText(in_language(scene.notes, language))
        following = lesson.places[lesson.places.index(place) + 1 :]
        self.next.setVisible(bool(following))
        for each in following[:1]:
            title = in_language(lesson.scenes[each.scene].title, language)
            self.next.show_caption(outline(lesson.beat(each), language), title)
