"""A model's tint of the text, and the heading that says what it means."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from lstmsim.support.arrays import Array
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_text

SHADES = 24
STRONGEST = 0.55
"""How near to its full colour a tint comes. The text on it must stay readable."""


@dataclass(frozen=True, eq=False)
class Band:
    name: str
    role: str
    """The model's colour."""
    note: str
    values: Array | None = None
    """One for each token, or NaN."""
    scale: tuple[float, float] = (-1, 1)
    colour: str = "positive"
    """That of values above zero."""
    ends: tuple[str, str] | None = None
    """What the colour bar says at its two ends."""

    def shades(self, steps: range, known: range) -> list[int]:
        """For each step, from −SHADES to SHADES. Outside `known` it is 0."""
        if self.values is None:
            return [0] * len(steps)
        shares = np.nan_to_num(self.values[steps.start : steps.stop] / self.scale[1]).clip(-1, 1)
        shades = np.rint(shares * SHADES).astype(int).tolist()
        return [shade * (step in known) for step, shade in zip(steps, shades, strict=True)]

    def fill(self, shade: float) -> QColor:
        return theme.tint(self.colour if shade > 0 else "negative", abs(shade) / SHADES * STRONGEST)

    def paint_heading(self, painter: QPainter, y: float, right: float) -> None:
        gap = theme.px(6)
        if self.ends and self.values is not None:
            right = draw_text(painter, self.ends[1], right, y, "muted", 14, align="right").left()
            lowest, width = SHADES * self.scale[0] / self.scale[1], theme.px(9)
            for index, shade in enumerate(np.linspace(SHADES, lowest, 9), 1):
                box = QRectF(math.floor(right - gap) - index * width, y - gap, width, 2 * gap)
                painter.fillRect(box, self.fill(shade))
            right = box.left() - gap
            right = draw_text(painter, self.ends[0], right, y, "muted", 14, align="right").left()
        left = draw_text(painter, self.name, 0, y, self.role, 17, bold=True).right() + 2 * gap
        draw_text(painter, self.note, left, y, "muted", 15, most=right - left - 2 * gap)
