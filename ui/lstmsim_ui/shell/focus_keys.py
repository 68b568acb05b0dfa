"""The arrows and the space bar drive the player, unless the focused control needs them."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QWidget,
)

Key = Qt.Key
_VERTICAL = {Key.Key_Up, Key.Key_Down}
_ALL = {*_VERTICAL, Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End}
_NEEDS: dict[type[QWidget], set[Qt.Key]] = {
    QAbstractButton: {Key.Key_Space},
    QComboBox: {*_VERTICAL, Key.Key_Space},
    QAbstractSpinBox: _ALL,
    QAbstractSlider: _ALL,
    QAbstractItemView: {*_ALL, Key.Key_Space},
}


class FocusKeys(QObject):
    """Watches only the focused widget: a filter on the application would slow every event."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        app.focusChanged.connect(self._watch)

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and isinstance(new, tuple(_NEEDS)):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            needs = (keys for kind, keys in _NEEDS.items() if isinstance(watched, kind))
            if any(event.key() in keys for keys in needs):
                event.accept()
        return False
