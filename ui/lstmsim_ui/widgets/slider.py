"""The one slider."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSlider, QStyle, QStyleOptionSlider


class Slider(QSlider):
    """A click anywhere takes the handle there. A drag leaves the arrow keys to the player."""

    def __init__(self, name: str, notches: int = 0) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setMaximum(notches)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_notch(self, notch: int, last: int | None = None) -> None:
        """Move the handle without telling those who listen for the user."""
        with QSignalBlocker(self):
            if last is not None:
                self.setMaximum(last)
            self.setValue(notch)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        option, x = QStyleOptionSlider(), round(event.position().x())
        self.initStyleOption(option)
        handle = self.style().subControlRect(
            QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, self
        )
        if event.button() == Qt.MouseButton.LeftButton and not handle.left() <= x <= handle.right():
            travel, along = self.width() - handle.width(), x - handle.width() // 2
            self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), along, travel))
        super().mousePressEvent(event)
