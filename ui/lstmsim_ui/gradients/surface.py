"""The simplified cell's per-step factor Z, and how often it is near 0 or 1."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from lstmsim.lab.surface import NEAR_ONE, NEAR_ZERO, Points, Shares, surface_shares
from lstmsim.support.language import percent, tr
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.base import StudyPanel
from lstmsim_ui.plots.planes import Surface
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, draw_box, draw_paragraph, draw_text


class SurfacePanel(StudyPanel):
    name = "surface"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Z = tanh′(x)·σ(y)")
        self.plot = Surface()
        self.body.addWidget(self.plot)

    def redraw(self) -> None:
        if study := self.study:
            whose, points = study.points
            self.hint.setText(tr("dots: each unit at each step ({cell})", cell=whose))
            self.plot.show_points(points)

    def follow(self) -> None:
        if study := self.study:
            self.plot.show_cursor(self.cursor_in(study, untrained=True))

    def table(self) -> Table:
        yield ["step", "unit", "x", "y", "z"]
        if study := self.study:
            points = study.points[1]
            for at in np.ndindex(points.z.shape):
                values = (float(each[at]) for each in (points.x, points.y, points.z))
                yield [at[0] + 1, at[1] + 1, *values]


class SharesPanel(StudyPanel):
    name = "shares"

    def __init__(self, workspace: Workspace) -> None:
        hint = tr("Z is what a step back multiplies the simplified cell's gradient by")
        super().__init__(workspace, tr("Is Z always 0 or 1?"), hint)
        self.bars = _ShareBars(self.title.text())
        self.body.addWidget(self.bars)

    def redraw(self) -> None:
        if study := self.study:
            self.bars.show_points(study.points[1])


class _ShareBars(Canvas):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._rows: list[tuple[str, Shares]] = []

    def show_points(self, points: Points) -> None:
        self._rows = [(tr("The whole surface"), surface_shares()), (tr("This run"), points.shares)]
        self.setAccessibleDescription(
            tr(
                "A popular argument treats Z as 1. That nearly holds for {near_one} of this run. "
                "In the other {rest}, a step loses a tenth or more.",
                near_one=percent(points.shares.near_one),
                rest=percent(1 - points.shares.near_one),
            )
        )
        self.update()

    def paint(self, painter: QPainter) -> None:
        top = self._paint_bars(painter, filled=True)
        box, words = QRectF(0, top, self.width(), self.height() - top), self.accessibleDescription()
        draw_paragraph(painter, words, box, "text", 15, Qt.AlignmentFlag.AlignLeft)

    def paint_unanswered(self, painter: QPainter) -> bool:
        self._paint_bars(painter, filled=False)
        return True

    def _paint_bars(self, painter: QPainter, filled: bool) -> float:
        """Returns the height that they take."""
        titles = (
            tr("near 0 (under {limit})", limit=NEAR_ZERO),
            tr("between"),
            tr("near 1 (over {limit})", limit=NEAR_ONE),
        )
        left, pitch = theme.px(160), min(self.height() / 5, theme.px(40))
        width = (self.width() - left) / 3
        for index, (name, shares) in enumerate(self._rows):
            y, role = pitch * (index + 1.3), "simplified" if index else "accent"
            draw_text(painter, name, 0, y, role, theme.BODY, True, most=left - theme.px(6))
            for place, share in enumerate(shares):
                x = left + place * width
                track = QRectF(x, y - pitch * 0.3, width - theme.px(80), pitch * 0.6)
                draw_box(painter, track, "page", radius=3)
                if filled:
                    end = track.right() + theme.px(8)
                    draw_text(painter, percent(share), end, y, "text", bold=True)
                    track.setWidth(track.width() * share)
                    draw_box(painter, track, role, radius=3)
                if not index:
                    draw_text(painter, titles[place], x, pitch * 0.4, "muted", theme.SMALL)
        return pitch * 3.1
