"""Buttons in the app's style, and the flags that restyle a control."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QPushButton, QToolButton, QWidget

from lstmsim_ui.widgets import icons, theme
from lstmsim_ui.widgets.icons import draw_icon, icon

TOOLBAR = "toolbar"


def button(text: str, clicked: Callable[[], object] | None = None, kind: str = "") -> QPushButton:
    """`kind` is "primary", "brand" or "pill". A click leaves the focus alone."""
    made = QPushButton(text)
    made.setFont(theme.font(bold=kind in ("primary", "brand")))
    made.setProperty("kind", kind)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if clicked:
        made.clicked.connect(lambda: _act(clicked))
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
        made.clicked.connect(lambda: _act(clicked))
    return made


def _act(clicked: Callable[[], object]) -> None:
    """A number that is still being typed counts, although its box keeps the focus."""
    if isinstance(box := QApplication.focusWidget(), QAbstractSpinBox):
        box.interpretText()
    clicked()


def as_toolbar(widget: QWidget, is_one: bool = True) -> None:
    """It is there only for its controls, so figures leave it out."""
    widget.setProperty(TOOLBAR, is_one)


def set_flag(widget: QWidget, name: str, value: bool) -> None:
    """Set a property that the style sheet looks at."""
    if bool(widget.property(name)) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
        widget.update()


def draw_chevron(widget: QWidget, painter: QPainter) -> None:
    centre = QPointF(widget.width() - theme.px(13), widget.height() / 2)
    draw_icon(painter, "menu-down", centre, "muted")
