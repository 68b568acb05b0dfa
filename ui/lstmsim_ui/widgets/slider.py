"""The one slider."""

from functools import cache, partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QProxyStyle, QSlider, QStyle


class _JumpingStyle(QProxyStyle):
    def styleHint(self, hint: QStyle.StyleHint, *rest: Any, **named: Any) -> int:
        if hint == QStyle.StyleHint.SH_Slider_AbsoluteSetButtons:
            return int(Qt.MouseButton.LeftButton.value)
        return super().styleHint(hint, *rest, **named)


_jumping_style = cache(partial(_JumpingStyle, "Fusion"))


class Slider(QSlider):
    """A click anywhere takes the handle there. A drag leaves the arrow keys to the player."""

    def __init__(self, name: str, notches: int = 0) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setMaximum(notches)
        self.setStyle(_jumping_style())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_notch(self, notch: int, last: int | None = None) -> None:
        """Move the handle without emitting a signal."""
        with QSignalBlocker(self):
            if last is not None:
                self.setMaximum(last)
            self.setValue(notch)
