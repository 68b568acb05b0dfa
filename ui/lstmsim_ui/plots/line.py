"""A line as a card describes it to a plot."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lstmsim.support.arrays import Array
from lstmsim_ui.plots.items import Style

STROKE = 3


@dataclass(frozen=True, eq=False)
class PlotLine:
    label: str | None
    """With None, it gets no dot and no hover text either."""
    x: Array
    y: Array
    role: str
    style: Style = "solid"
    width: float = STROKE
    value: str | None = None
    """What follows the label, in place of the value of y."""
    note: str = ""
    """Stands under the label, if there is room."""
    mark: int | None = None
    """The number of the shape that stands on the line and in its label."""
    band: tuple[Array, Array] | None = None
    """A low and a high value round each y."""
    companion: "PlotLine | None" = None
    """A second line, which is named in this one's label."""
    dots: bool = False
    """Whether each point has the mark."""
    ring: float | None = None
    """An x at which a point of the line is singled out."""

    @staticmethod
    def of_steps(label: str | None, y: Array, role: str, first: int = 0, **rest: Any) -> "PlotLine":
        """A value for each step from `first` on."""
        return PlotLine(label, first + np.arange(len(y)), y, role, **rest)

    @property
    def is_faint(self) -> bool:
        return self.role == "muted" or self.style == "ghost"

    def marked(self) -> list[int]:
        """The points with a mark: all, or a few that are staggered so that every line's show."""
        known = np.flatnonzero(np.isfinite(self.y))
        if self.mark is None or not known.size:
            return []
        shares = (np.arange(3) + (self.mark + 1) / 7) / 3
        few = np.searchsorted(self.x[known], np.interp(shares, (0, 1), self.x[known[[0, -1]]]))
        return list(known if self.dots else known[[*few, -1]])

    def index(self, x: float | None) -> int | None:
        """That of the last point up to `x`. None if the line does not reach over `x`."""
        if x is None or not len(self.x) or not self.x[0] <= x <= self.x[-1]:
            return None
        return int(np.searchsorted(self.x, x, "right")) - 1
