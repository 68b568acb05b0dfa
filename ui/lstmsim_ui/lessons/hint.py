"""The offer of the short lesson, in the top bar's free space until it is taken or dismissed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lstmsim.support.language import tr
from lstmsim_ui.lessons.shelf import dismiss_hint, wants_hint
from lstmsim_ui.widgets.controls import button, icon_button
from lstmsim_ui.widgets.layout import row


class Hint(QWidget):
    def __init__(self, start: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("lesson_hint")
        offer = button(tr("The LSTM in 5 min"), start, "offer")
        offer.setToolTip(tr("New here? A few scenes show how an LSTM remembers."))
        dismiss = icon_button("close", tr("Dismiss"), self._dismiss, "quiet")
        self.setLayout(row(offer, dismiss, gap=0))

    def follow(self) -> None:
        in_figure = self.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        if in_figure or not wants_hint():
            self.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()

    def _dismiss(self) -> None:
        dismiss_hint()
        self.hide()
