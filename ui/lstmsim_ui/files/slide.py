"""A widget as it goes on a slide: without its controls, and with its text large enough to read."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import (
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QToolButton,
    QWidget,
)

from lstmsim_ui.core.panel import Panel
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import TOOLBAR

BUTTONS = QPushButton, QToolButton, QCheckBox, QRadioButton
CONTROLS = (*BUTTONS, QComboBox, QAbstractSlider, QAbstractSpinBox, QLineEdit)
ONE_CARD, SEVERAL_CARDS = QSize(960, 540), QSize(1200, 675)
"""The most room that a figure is laid out in, at a scale of 1. A slide is 960 × 540 points."""
WIDEST = 30_000


@contextmanager
def on_a_slide(widget: QWidget) -> Iterator[None]:
    """Meanwhile the widget may be smaller, so that its text is larger once it is magnified.

    It is larger instead if a table would not fit.
    """
    size, limits = widget.size(), (widget.minimumSize(), widget.maximumSize())
    focused, hidden = QApplication.focusWidget(), list[QWidget]()
    cards = [card for card in widget.findChildren(Panel) if card.isVisible()]
    room = (SEVERAL_CARDS if len(cards) > 1 else ONE_CARD) * theme.look().scale
    shrunk = size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
    cards += [widget] if isinstance(widget, Panel) else []
    try:
        widget.setFixedSize(shrunk if shrunk.width() < size.width() else size)
        for _ in range(2):  # a card may show other controls at its new size
            for control in _controls(widget):
                hidden.append(control)
                control.hide()
            _lay_out()
        while any(card.is_cut_off() for card in cards) and widget.width() < WIDEST:
            widget.setFixedSize(widget.size() * 1.1)
            _lay_out()
        yield
    finally:
        for control in hidden:
            control.show()
        widget.setMinimumSize(limits[0])
        widget.setMaximumSize(limits[1])
        widget.resize(size)
        _lay_out()
        if focused:
            focused.setFocus()


def _controls(widget: QWidget) -> list[QWidget]:
    """The visible ones, with their labels, toolbars, and all that stands in a card's header."""
    children = widget.findChildren(QWidget)
    found = [each for each in children if isinstance(each, CONTROLS) or each.property(TOOLBAR)]
    found += [each for each in children if isinstance(each, QLabel) and each.buddy()]
    for card in (each for each in (widget, *children) if isinstance(each, Panel)):
        items = map(card.controls.itemAt, range(card.controls.count()))
        found += [control for item in items if item and (control := item.widget())]
    return [each for each in found if each.isVisible()]


def _lay_out() -> None:
    for _ in range(4):  # each pass tells the next layout up
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
