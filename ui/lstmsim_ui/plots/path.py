"""Paths through a plane, with a token at each point. A distance is the same across as up."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath

from lstmsim.support.arrays import Array
from lstmsim.support.language import exact, quoted, tr
from lstmsim_ui.plots.base import Plot
from lstmsim_ui.plots.scales import linear_ticks
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_box, draw_dot, draw_text, pen, text_width

MARKS = set(",.:;'`-")
"""Alone, these would look like specks."""
SIDES = (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)


class TokenPath(NamedTuple):
    points: Array
    tokens: Sequence[str]
    role: str
    style: Qt.PenStyle


class PathPlot(Plot):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("The path of the state"))
        self.margins = QMarginsF(44, 22, 6, 40)
        self.paths: list[TokenPath] = []
        self._names, self._steps, self._first_labels = ("", ""), range(0), list[int]()

    def show_paths(self, paths: list[TokenPath], across: str, up: str) -> None:
        self.paths, self._names = paths, (across, up)
        self.invalidate()

    def show_steps(self, steps: range, first_labels: list[int]) -> None:
        """Where labels would overlap, those of `first_labels` win. The cursor's comes first."""
        self._steps, self._first_labels = steps, first_labels
        self.refresh()

    def lay_out(self) -> None:
        super().lay_out()
        points = np.vstack([path.points for path in self.paths] or [np.eye(2)])
        low, high = points.min(axis=0), points.max(axis=0)
        pixels = np.array([self.area.width(), self.area.height()])
        half = ((high - low) / pixels).max() * pixels * 0.6
        self.x_range, self.y_range = zip(
            (low + high) / 2 - half, (low + high) / 2 + half, strict=True
        )

    def paint_backdrop(self, painter: QPainter) -> None:
        self.draw_grid(painter, linear_ticks(*self.y_range, 4))
        below = self.area.bottom() + theme.px(11)
        for value, text in linear_ticks(*self.x_range, 7):
            self.draw_vertical(painter, value, pen("border"))
            draw_text(painter, text, self.x_at(value), below, "muted", 14, align="centre")
        across, up = self._names
        middle = self.area.center().x()
        draw_text(painter, across, middle, below + theme.px(19), "muted", 15, align="centre")
        draw_text(painter, up, 0, theme.px(9), "muted", 15)

    def _at(self, path: TokenPath, step: int) -> QPointF:
        return QPointF(self.x_at(path.points[step, 0]), self.y_at(path.points[step, 1]))

    def _shown(self) -> Iterator[tuple[TokenPath, int]]:
        """A point that the paths share comes once."""
        order = dict.fromkeys([*self._first_labels, *reversed(self._steps)])
        for step in (each for each in order if each in self._steps):
            there = (path for path in self.paths[::-1] if step < len(path.points))
            yield from {(*path.points[step],): (path, step) for path in there}.values()

    def paint_overlay(self, painter: QPainter) -> None:
        lines = QPainterPath()
        for path in self.paths:
            points = [self._at(path, t) for t in self._steps if t < len(path.points)]
            painter.setPen(pen(path.role, 2.5, path.style))
            for start, end in pairwise(points):  # far quicker than one line that crosses itself
                painter.drawLine(start, end)
            lines.addPolygon(points + points[::-1])  # there and back, so that it encloses nothing
        shown, dot = [*self._shown()], QRectF(0, 0, theme.px(12), theme.px(12))
        taken = [dot.translated(self._at(*each) - dot.center()) for each in shown]
        for path, step in shown:
            point, is_main = self._at(path, step), step in self._first_labels
            radius = 8 if step == self._first_labels[0] else 4
            draw_dot(painter, point, path.role, radius)
            token = path.tokens[step]
            token = quoted(token) if token in MARKS else token
            box = QRectF(0, 0, text_width(token, 18, is_main) + theme.px(4), theme.px(19))
            free = [
                place
                for place in _places(box, point, theme.px(radius + 5))
                if self.area.contains(place) and not any(map(place.intersects, taken))
            ]
            if free:
                taken.append(box := min(free, key=lines.intersects))
                draw_box(painter, box, theme.colour("card", 0.85), radius=4)
                middle = box.center()
                draw_text(painter, token, middle.x(), middle.y(), "text", 18, is_main, "centre")

    def _nearest(self, x: float, y: float) -> tuple[TokenPath, int] | None:
        def distance(each: tuple[TokenPath, int]) -> float:
            return float(np.hypot(*each[0].points[each[1]] - (x, y)))

        return min(self._shown(), key=distance, default=None)

    def describe_at(self, x: float, y: float) -> str:
        if not (near := self._nearest(x, y)):
            return ""
        path, step = near
        where = ", ".join(map(exact, path.points[step]))
        return f"{tr('Step')} {step + 1}  {path.tokens[step]}\n({where})"

    def click_at(self, x: float, y: float) -> None:
        if near := self._nearest(x, y):
            self.picked.emit(near[1])


def _places(box: QRectF, point: QPointF, gap: float) -> Iterator[QRectF]:
    """Where a label can stand around its point."""
    for across, down in SIDES:
        away = QPointF(across * (box.width() / 2 + gap), down * (box.height() / 2 + gap))
        yield box.translated(point + away - box.center())
