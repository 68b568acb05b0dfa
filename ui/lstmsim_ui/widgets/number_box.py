"""The one box for typing a number."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QLocale, QPointF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox

from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.icons import draw_icon


class NumberBox(QDoubleSpinBox):
    """Calls `chosen` when the user has entered a number: with an int if `decimals` is 0."""

    finished = Signal()
    """The user pressed Enter or clicked an arrow, so the focus may move on."""

    def __init__(
        self,
        name: str,
        low: float,
        high: float,
        chosen: Callable[[Any], object] = lambda _: None,
        decimals: int = 0,
    ) -> None:
        super().__init__(decimals=decimals, minimum=low, maximum=high)
        self.setAccessibleName(name)
        self.setKeyboardTracking(False)
        locale = QLocale.c()
        locale.setNumberOptions(QLocale.NumberOption.RejectGroupSeparator)
        self.setLocale(locale)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._chosen = chosen
        self.valueChanged.connect(self._changed)

    def show_value(self, value: float, high: float | None = None) -> None:
        with QSignalBlocker(self):
            if high is not None and high != self.maximum():
                self.setMaximum(high)
            if round(value, self.decimals()) != self.value():  # or typing would be wiped
                self.setValue(value)

    def _changed(self, value: float) -> None:
        self._chosen(value if self.decimals() else round(value))

    def textFromValue(self, value: float) -> str:
        text = f"{value:z.{self.decimals()}f}"
        return text.rstrip("0").removesuffix(".") if "." in text else text

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        """Qt would skip a decimal comma, and so read 0,5 as 5."""
        if self.decimals():
            text = text.replace(",", ".").replace("，", ".").replace("。", ".")
        return super().validate(text, position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finished.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.finished.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel that only passes over the box must not change a setting."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A style sheet that gives the box a frame takes its arrows away."""
        super().paintEvent(event)
        x, y = self.width() - theme.px(10), self.height() / 2
        role = "muted" if self.isEnabled() else "faint"
        with QPainter(self) as painter:
            for name, offset in (("menu-up", -5), ("menu-down", 5)):
                draw_icon(painter, name, QPointF(x, y + theme.px(offset)), role)
