"""Material Design icons, drawn as outlines so that figures stay vectors."""

import qtawesome
from PySide6.QtGui import QIcon

from lstmsim_ui.widgets import theme

SIZE = 19
"""At a scale of 1."""


def icon(name: str, role: str = "text") -> QIcon:
    colour = theme.colour(role)
    made: QIcon = qtawesome.icon(f"mdi6.{name}", color=colour, draw="path", scale_factor=1.14)
    return made
