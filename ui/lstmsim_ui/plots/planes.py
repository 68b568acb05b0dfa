"""Two square plots: eigenvalues in the complex plane, and the surface Z with a run's points."""

from collections.abc import Iterator

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsItem

from lstmsim.lab import surface
from lstmsim.support.arrays import Array
from lstmsim.support.language import exact, number, tr
from lstmsim_ui.plots.base import Plot
from lstmsim_ui.plots.items import curve, image
from lstmsim_ui.plots.scales import linear_ticks
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_colour_bar, draw_dot, draw_text, pen, saved

MOST_POINTS = 3000


def _dots(x: Array, y: Array, colour: QColor, size: float) -> QGraphicsItem:
    made: QGraphicsItem = pg.ScatterPlotItem(
        x, y, size=theme.stroke(size), brush=colour, pen=pg.mkPen(None), useCache=False
    )
    return made


class Eigenvalues(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Eigenvalues and the unit circle"))
        self.margins = QMarginsF(40, 6, 6, 22)
        self._groups: dict[str, Array] = {}
        self._names: dict[str, str] = {}
        self._edge = 1.0

    def show_values(self, groups: dict[str, Array], radius: float, names: dict[str, str]) -> None:
        """Complex numbers and names for up to four groups, by their colour's role."""
        self._names = names
        self._groups, self._edge = groups, max(radius, 1) * 1.12
        self.invalidate()

    def lay_out(self) -> None:
        super().lay_out()
        side = min(self.area.width(), self.area.height())
        self.area = QRectF(self.area.left(), self.area.center().y() - side / 2, side, side)
        self.x_range = self.y_range = (-self._edge, self._edge)

    def make_items(self) -> Iterator[QGraphicsItem]:
        for role, values in self._groups.items():
            yield _dots(values.real, values.imag, theme.colour(role, 0.85), 8)

    def paint_backdrop(self, painter: QPainter) -> None:
        ticks = linear_ticks(*self.y_range, 5)
        self.draw_grid(painter, [(value, f"{text}i" if value else "0") for value, text in ticks])
        for value, text in ticks:
            x, bottom = self.x_at(value), self.area.bottom()
            self.draw_vertical(painter, value, pen("border"))
            draw_text(painter, text, x, bottom + theme.px(12), "muted", theme.SMALL, align="centre")
        radius = self.x_at(1) - self.x_at(0)
        with saved(painter):
            painter.setPen(pen("text", 1.5))
            painter.setBrush(theme.colour("text", 0.05))
            painter.drawEllipse(self.area.center(), radius, radius)
        for corner, (role, name) in enumerate(self._names.items()):
            x = self.area.right() if corner % 2 else self.area.left()
            y = self.area.bottom() - theme.px(4) if corner // 2 else self.area.top() + theme.px(2)
            draw_text(painter, name, x, y, role, 13, True, "right" if corner % 2 else "left")

    def describe_at(self, x: float, y: float) -> str:
        values = np.concatenate([np.zeros(0), *self._groups.values()])
        if not values.size:
            return ""
        near = complex(values[np.abs(values - complex(x, y)).argmin()])
        sign = "−" if near.imag < 0 else "+"
        return f"λ = {exact(near.real)} {sign} {exact(abs(near.imag))}i\n|λ| = {exact(abs(near))}"


class Surface(Plot):
    def __init__(self) -> None:
        super().__init__(tr("The surface Z, and this run's points on it"))
        self.margins = QMarginsF(34, 24, 64, 42)
        self.x_range = self.y_range = (-surface.EDGE, surface.EDGE)
        self._points: surface.Points | None = None
        self._step: int | None = None

    def show_points(self, points: surface.Points | None) -> None:
        self._points = points
        self.invalidate()

    def show_cursor(self, step: int | None) -> None:
        self._step = step
        self.refresh()

    def make_items(self) -> Iterator[QGraphicsItem]:
        edge = surface.EDGE
        yield image(surface.surface(), QRectF(-edge, -edge, 2 * edge, 2 * edge), (0, 1), _ramp())
        for level in surface.CONTOURS:
            yield curve(*surface.contour(level), "text", width=1.2)
        if self._points:
            # An even stride could sample the same few units at every step.
            every = self._points.x.size // MOST_POINTS | 1
            x, y = (_inside(each.ravel()[::every]) for each in (self._points.x, self._points.y))
            yield _dots(x, y, theme.colour("simplified", 0.75 if len(x) < 500 else 0.35), 5)

    def paint_backdrop(self, painter: QPainter) -> None:
        area, ticks = self.area, linear_ticks(*self.y_range, 6)
        self.draw_grid(painter, ticks)
        for value, text in ticks:
            x, y = self.x_at(value), area.bottom() + theme.px(12)
            draw_text(painter, text, x, y, "muted", theme.SMALL, align="centre")
        across, up = tr("x, the argument of tanh"), tr("y, the forget gate's preactivation")
        y = area.bottom() + theme.px(31)
        draw_text(painter, across, area.center().x(), y, "muted", theme.SMALL, align="centre")
        draw_text(painter, up, 0, theme.px(10), "muted", theme.SMALL)
        bar = QRectF(area.right() + theme.px(12), area.top(), theme.px(10), area.height())
        draw_colour_bar(painter, bar, _ramp())
        x = bar.right() + theme.px(5)
        draw_text(painter, "Z", bar.center().x(), theme.px(10), "text", 15, True, "centre")
        for level in (0, 0.5, 1):
            draw_text(
                painter, f"{level:g}", x, bar.bottom() - level * bar.height(), "muted", theme.SMALL
            )

    def paint_empty_axes(self, painter: QPainter) -> bool:
        self.paint_backdrop(painter)
        return True

    def paint_overlay(self, painter: QPainter) -> None:
        for level in surface.CONTOURS:
            x = self.x_at(surface.contour(level)[0].max())
            y = self.area.top() - theme.px(9)
            draw_text(painter, number(level, 1), x, y, "text", 13, align="centre")
        points, step = self._points, self._step
        if points and step is not None and 0 <= step < len(points.x):
            for x, y in zip(_inside(points.x[step]), _inside(points.y[step]), strict=True):
                centre = QPointF(self.x_at(x), self.y_at(y))
                draw_dot(painter, centre, "text", 4.5)
                draw_dot(painter, centre, "simplified", 3)

    def describe_at(self, x: float, y: float) -> str:
        z = float(surface.z_at(np.array([x]), np.array([y]))[0])
        return f"x = {number(x)}, y = {number(y)}\nZ = {exact(z)}"


def _inside(values: Array) -> Array:
    """Points beyond the surface stand on its edge."""
    return np.clip(values, -surface.EDGE, surface.EDGE)


def _ramp() -> list[QColor]:
    return [theme.colour("well"), theme.tint("accent", 0.62)]
