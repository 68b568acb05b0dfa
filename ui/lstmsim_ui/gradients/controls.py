"""Controls that report the user's changes, and not values set by the program."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from lstmsim_ui.core.host import Host
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.labels import LiveLabel, label
from lstmsim_ui.widgets.number_box import NumberBox
from lstmsim_ui.widgets.slider import Slider


class Count(NumberBox):
    """An integer box. After an edit in the main window, the focus returns to the player."""

    def __init__(self, name: str, low: int, high: int, chosen: Callable[[int], object]) -> None:
        super().__init__(name, low, high, chosen)
        self.finished.connect(self._return_focus)

    def _return_focus(self) -> None:
        if isinstance(window := self.window(), Host):
            window.focus_player()


def switch(text: str, chosen: Callable[[bool], object]) -> QCheckBox:
    made = QCheckBox(text)
    made.clicked.connect(lambda: chosen(made.isChecked()))
    return made


class LabelledSlider(Slider):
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
        super().__init__("", len(values) - 1)
        self._values, self._as_text, self._chosen, self._busy = values, as_text, chosen, busy
        self._unsent = False
        self.title, self.reading = label(), LiveLabel("text", 15, right=True)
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
            self.show_notch(bisect_left(self._values, value))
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
