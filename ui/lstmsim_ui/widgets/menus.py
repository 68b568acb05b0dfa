"""Menus, and what else opens under a button."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import draw_chevron
from lstmsim_ui.widgets.definitions import answer_pointer
from lstmsim_ui.widgets.drawing import draw_text, text_width


def as_menu_text(text: str) -> str:
    """Plain text for a menu or button, where & would mark a shortcut."""
    return text.replace("&", "&&")


def filled_menu(parent: QWidget, fill: Callable[[QMenu], None]) -> QMenu:
    """A menu whose entries are made each time that it opens."""
    menu = QMenu(parent)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    return menu


def add_option(menu: QMenu, text: str, chosen: Callable[[], object], checked: bool) -> None:
    """A menu entry with a check mark."""
    action = menu.addAction(text, chosen)
    action.setCheckable(True)
    action.setChecked(checked)


class MenuButton(QPushButton):
    """A button that opens a menu, and shortens its text where room is short."""

    def __init__(self, text: str, fill: Callable[[QMenu], None]) -> None:
        super().__init__(as_menu_text(text))
        self.setMenu(filled_menu(self, fill))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        width = min(round(text_width(self.text(), 15)), theme.px(360)) + theme.px(42)
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(theme.px(112), self.maximumHeight()))

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        with (painter := QStylePainter(self)):
            painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            text, room = self.text().replace("&&", "&"), self.width() - theme.px(38)
            draw_text(painter, text, theme.px(12), self.height() / 2, size=15, most=room)
            draw_chevron(self, painter)


class Popup(QFrame):
    """Controls that open under a button, and go when the user clicks elsewhere."""

    def __init__(self, anchor: QWidget, layout: QLayout) -> None:
        super().__init__(anchor, Qt.WindowType.Popup)
        self.setProperty("kind", "popup")
        layout.setContentsMargins(*[theme.px(14)] * 4)
        self.setLayout(layout)
        self._anchor = anchor

    def event(self, event: QEvent) -> bool:
        return answer_pointer(self, event) or super().event(event)

    def open(self) -> None:
        self.adjustSize()
        window, anchor = self._anchor.window().geometry(), self._anchor
        corner = anchor.mapToGlobal(QPoint(0, anchor.height() + 2))
        if corner.y() + self.height() > window.bottom():
            corner.setY(corner.y() - self.height() - anchor.height() - 4)
        self.move(min(corner.x(), window.right() - self.width()), max(corner.y(), window.top()))
        self.show()
