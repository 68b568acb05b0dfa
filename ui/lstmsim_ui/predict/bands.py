"""A model's tint of the text, and the heading that says what it means."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from lstmsim.support.arrays import Array
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_text

SHADES = 24
STRONGEST = 0.55
"""How near to its full colour a tint comes. The text on it must stay readable."""


@cache
def shade_colour(role: str, shade: int, dark: bool) -> QColor:
    """`dark` is the theme's, which keeps the two themes apart in the cache."""
    return theme.tint(role if shade > 0 else "negative", abs(shade) / SHADES * STRONGEST)


@dataclass(frozen=True, eq=False)
class TintBand:
    name: str
    role: str
    """The model's colour."""
    note: str
    values: Array | None = None
    """One for each token, or NaN."""
    scale: tuple[float, float] = (-1, 1)
    """Each sign has its own end, so that a deep −3 does not wash out a steady +0.5."""
    colour: str = "positive"
    """That of values above zero."""
    ends: tuple[str, str] | None = None
    """What the colour bar says at its two ends."""

    def shades(self, steps: slice) -> Array:
        """For each step, from −SHADES to SHADES."""
        if self.values is None:
            return np.zeros(steps.stop - steps.start, np.int8)
        values, (low, high) = np.nan_to_num(self.values[steps]), self.scale
        shares = (values / np.where(values < 0, -low or high, high)).clip(-1, 1)
        shades: Array = np.rint(shares * SHADES).astype(np.int8)
        return shades

    def paint_heading(self, painter: QPainter, y: float, right: float) -> None:
        gap = theme.px(6)
        if self.ends and self.values is not None:
            right = draw_text(painter, self.ends[1], right, y, "muted", 14, align="right").left()
            lowest, width = -SHADES * (self.scale[0] < 0), theme.px(9)
            for index, shade in enumerate(np.linspace(SHADES, lowest, 9), 1):
                box = QRectF(math.floor(right - gap) - index * width, y - gap, width, 2 * gap)
                painter.fillRect(box, shade_colour(self.colour, round(shade), theme.look().dark))
            right = box.left() - gap
            right = draw_text(painter, self.ends[0], right, y, "muted", 14, align="right").left()
        left = draw_text(painter, self.name, 0, y, self.role, 17, bold=True).right() + 2 * gap
        draw_text(painter, self.note, left, y, "muted", 15, most=right - left - 2 * gap)
