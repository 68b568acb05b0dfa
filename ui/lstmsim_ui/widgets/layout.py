"""Rows, columns and the frames that hold them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFormLayout,
    QFrame,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.labels import label

Part = QWidget | QLayout | None
"""Something to lay out. None is a stretch of empty space."""
Margins = int | tuple[int, int, int, int]
"""All round, or left, top, right and bottom."""


def row(*parts: Part, gap: int = 8, grow: Part = None, margins: Margins = 0) -> QBoxLayout:
    """`grow` takes the spare room."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setContentsMargins(
        *map(theme.px, [margins] * 4 if isinstance(margins, int) else margins)
    )
    layout.setSpacing(theme.px(gap))
    add(layout, *parts, grow=grow)
    return layout


def add(layout: QBoxLayout, *parts: Part, grow: Part = None) -> None:
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))


def column(*parts: Part, gap: int = 8, grow: Part = None, margins: Margins = 0) -> QBoxLayout:
    layout = row(*parts, gap=gap, grow=grow, margins=margins)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


def form(*controls: QWidget) -> QFormLayout:
    """A row for each control, labelled with its accessible name."""
    layout = QFormLayout(horizontalSpacing=theme.px(14), verticalSpacing=theme.px(7))
    for control in controls:
        if isinstance(control, QCheckBox):
            layout.addRow(control)
        else:
            layout.addRow(label(control.accessibleName()), control)
    return layout


def scroll_area() -> QScrollArea:
    """It scrolls only up and down, and leaves the arrow keys to the player."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


class Card(QFrame):
    """A rounded frame, as high as its contents."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setProperty("kind", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
