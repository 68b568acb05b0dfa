"""Controls in the app's style. Labels made here show any text as it is."""

import html
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QToolButton,
    QWidget,
)

from lstmsim_ui.widgets import icons, theme
from lstmsim_ui.widgets.drawing import draw_text, text_width
from lstmsim_ui.widgets.icons import draw_icon, icon

Key = TypeVar("Key")
Part = QWidget | QLayout | None
"""Something to lay out. None is a stretch of empty space."""
Margins = int | tuple[int, int, int, int]
"""All round, or left, top, right and bottom."""
TOOLBAR = "toolbar"


def row(*parts: Part, gap: int = 8, grow: Part = None, margins: Margins = 0) -> QBoxLayout:
    """`grow` takes the spare room."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setContentsMargins(
        *map(theme.px, [margins] * 4 if isinstance(margins, int) else margins)
    )
    layout.setSpacing(theme.px(gap))
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout


def column(*parts: Part, gap: int = 8, grow: Part = None, margins: Margins = 0) -> QBoxLayout:
    layout = row(*parts, gap=gap, grow=grow, margins=margins)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    """`kind` is "heading", "title", "hint" or "error"."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("kind", kind)
    made.setFont(theme.font(bold=kind in ("brand", "heading", "title")))
    return made


def as_tip(text: str) -> str:
    """Plain text for a tooltip, which would otherwise guess that it is HTML."""
    return f"<p style='white-space:pre'>{html.escape(text)}</p>" if text else ""


def as_menu_text(text: str) -> str:
    """Plain text for a menu or button, where & would mark a shortcut."""
    return text.replace("&", "&&")


def button(text: str, clicked: Callable[[], object] | None = None, kind: str = "") -> QPushButton:
    """`kind` is "primary" or "pill". A click leaves the focus, and so the arrow keys, alone."""
    made = QPushButton(text)
    made.setFont(theme.font(bold=kind == "primary"))
    made.setProperty("kind", kind)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def icon_button(
    name: str, tip: str, clicked: Callable[[], object] | None = None, kind: str = ""
) -> QToolButton:
    """`kind` "quiet" has no border."""
    made = QToolButton()
    made.setIcon(icon(name, "muted" if kind == "quiet" else "text"))
    made.setIconSize(QSize(theme.px(icons.SIZE), theme.px(icons.SIZE)))
    made.setToolTip(tip)
    made.setAccessibleName(tip)
    made.setProperty("kind", kind)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def as_toolbar(widget: QWidget, is_one: bool = True) -> None:
    """It is there only for its controls, so figures leave it out."""
    widget.setProperty(TOOLBAR, is_one)


def set_flag(widget: QWidget, name: str, value: bool) -> None:
    """Set a property that the style sheet looks at."""
    if bool(widget.property(name)) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
        widget.update()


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


def scroll_area() -> QScrollArea:
    """It scrolls only up and down, and leaves the arrow keys to the player."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def _draw_chevron(widget: QWidget, painter: QPainter) -> None:
    centre = QPointF(widget.width() - theme.px(13), widget.height() / 2)
    draw_icon(painter, "menu-down", centre, "muted")


class ProblemLabel(QLabel):
    """A message in red, which takes no room while there is none."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("kind", "error")
        self.hide()

    def show_problem(self, problem: str | None) -> None:
        self.setText(problem or "")
        self.setVisible(bool(problem))


class Card(QFrame):
    """A rounded frame, as high as its contents."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setProperty("kind", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)


class Line(QWidget):
    """One line of text that may change at every step: it never resizes its neighbours."""

    def __init__(self, role: str = "muted", size: float = theme.SMALL, right: bool = False) -> None:
        super().__init__()
        self._text, self._role, self._size, self._right = "", role, size, right
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(theme.px(size * 1.4))

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.setToolTip(as_tip(text))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_text(
                painter,
                self._text,
                self.width() if self._right else 0,
                QRectF(self.rect()).center().y(),
                self._role,
                self._size,
                align="right" if self._right else "left",
                most=self.width(),
            )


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
        return QSize(theme.px(90), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        with (painter := QStylePainter(self)):
            painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            text, room = self.text().replace("&&", "&"), self.width() - theme.px(38)
            draw_text(painter, text, theme.px(12), self.height() / 2, size=15, most=room)
            _draw_chevron(self, painter)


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
            _draw_chevron(self, painter)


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


class Popup(QFrame):
    """Controls that open under a button, and go when the user clicks elsewhere."""

    def __init__(self, anchor: QWidget, layout: QLayout) -> None:
        super().__init__(anchor, Qt.WindowType.Popup)
        self.setProperty("kind", "popup")
        layout.setContentsMargins(*[theme.px(14)] * 4)
        self.setLayout(layout)
        self._anchor = anchor

    def open(self) -> None:
        self.adjustSize()
        window, anchor = self._anchor.window().geometry(), self._anchor
        corner = anchor.mapToGlobal(QPoint(0, anchor.height() + 2))
        if corner.y() + self.height() > window.bottom():
            corner.setY(corner.y() - self.height() - anchor.height() - 4)
        self.move(min(corner.x(), window.right() - self.width()), max(corner.y(), window.top()))
        self.show()
