"""Controls that hear only the user, never the program that sets them."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QSlider, QSpinBox

from lstmsim_ui import theme
from lstmsim_ui.panels.token_strip import TokenStrip
from lstmsim_ui.widgets import Line, label


class Count(QSpinBox):
    def __init__(self, name: str, low: int, high: int, chosen: Callable[[int], object]) -> None:
        super().__init__(minimum=low, maximum=high)
        self.setKeyboardTracking(False)
        self.setAccessibleName(name)
        self.valueChanged.connect(chosen)

    def show_value(self, value: int, high: int | None = None) -> None:
        with QSignalBlocker(self):
            if high is not None and high != self.maximum():
                self.setMaximum(high)
            if value != self.value():  # setting it again would wipe what is being typed
                self.setValue(value)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._give_keys_back()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._give_keys_back()

    def _give_keys_back(self) -> None:
        """To the player. A popup has none, and keeps them."""
        if strip := self.window().findChild(TokenStrip):
            strip.setFocus()


def switch(text: str, chosen: Callable[[bool], object]) -> QCheckBox:
    made = QCheckBox(text)
    made.clicked.connect(lambda: chosen(made.isChecked()))
    return made


class Dial(QSlider):
    """A slider over a list of values, with a name and a reading to put beside it.

    A drag sends its next value only when the last one has been drawn. Otherwise each move would
    cancel the work on the one before, and nothing would change until the hand came to rest.
    """

    def __init__(
        self,
        values: Sequence[float],
        as_text: Callable[[float], str],
        chosen: Callable[[float], object],
        busy: Callable[[], bool],
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(len(values) - 1)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a drag leaves the arrow keys to the player
        self._values, self._as_text, self._chosen, self._busy = values, as_text, chosen, busy
        self._unsent = False
        self.title, self.reading = label(), Line("text", 15, right=True)
        self.reading.setFixedWidth(theme.px(100))
        self.reading.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.valueChanged.connect(self._moved)
        self.sliderReleased.connect(self._send)

    def set_title(self, title: str) -> None:
        self.title.setText(title)
        self.setAccessibleName(title)

    def show_value(self, value: float, text: str = "") -> None:
        if self._unsent:
            QTimer.singleShot(0, self, self._send)
        elif not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(bisect_left(self._values, value))
            self.reading.setText(text or self._as_text(value))

    def _moved(self) -> None:
        self._unsent = True
        self.reading.setText(self._as_text(self._values[self.value()]))
        if not (self.isSliderDown() and self._busy()):
            self._send()

    def _send(self) -> None:
        if self._unsent:
            self._unsent = False
            self._chosen(self._values[self.value()])
