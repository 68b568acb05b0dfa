"""Controls that choose one of a few options."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QPushButton,
    QWidget,
)

from lstmsim_ui.widgets.controls import button, draw_chevron
from lstmsim_ui.widgets.layout import row

Key = TypeVar("Key")


class Choice(QComboBox, Generic[Key]):
    """A drop-down list of keys. `chosen` is called only by the user's picks."""

    def __init__(
        self, name: str, options: Mapping[Key, str], chosen: Callable[[Key], object], kind: str = ""
    ) -> None:
        super().__init__()
        self.setProperty("kind", kind)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToContents)
        self._keys: list[Key] = []
        self.set_options(options)
        self.activated.connect(lambda index: chosen(self._keys[index]))

    def set_options(self, options: Mapping[Key, str]) -> None:
        self._keys = list(options)
        if [self.itemText(index) for index in range(self.count())] != list(options.values()):
            self.clear()
            self.addItems(list(options.values()))

    def key(self) -> Key:
        return self._keys[self.currentIndex()]

    def show_key(self, key: Key) -> None:
        self.setCurrentIndex(self._keys.index(key) if key in self._keys else -1)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            draw_chevron(self, painter)


class Pills(QWidget, Generic[Key]):
    """A few options side by side, of which one is on. Only a click calls `chosen`."""

    def __init__(
        self, options: Mapping[Key, str], chosen: Callable[[Key], object], kind: str = "pill"
    ) -> None:
        super().__init__()
        self.buttons: dict[Key, QPushButton] = {}
        self._group, self._chosen, self._kind = QButtonGroup(self), chosen, kind
        self._row = row(gap=4)
        self.setLayout(self._row)
        self._group.idClicked.connect(self._clicked)
        self.set_options(options)

    def set_options(self, options: Mapping[Key, str]) -> None:
        if list(self.buttons) == list(options):
            for key, pill in self.buttons.items():
                pill.setText(options[key])
            return
        for pill in self.buttons.values():
            self._group.removeButton(pill)
            pill.hide()
            pill.deleteLater()
        self.buttons = {key: button(text, kind=self._kind) for key, text in options.items()}
        for index, pill in enumerate(self.buttons.values()):
            pill.setCheckable(True)
            self._group.addButton(pill, index)
            self._row.addWidget(pill)
            pill.show()

    def show_key(self, key: Key) -> None:
        """Turn one on, or none for a key that is not among them."""
        self._group.setExclusive(False)
        for own, pill in self.buttons.items():
            pill.setChecked(own == key)
        self._group.setExclusive(True)

    def _clicked(self, index: int) -> None:
        self._chosen(list(self.buttons)[index])
