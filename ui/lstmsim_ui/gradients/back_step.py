"""One unit's backward step at the cursor, in numbers."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lstmsim.cells.declaration import Route
from lstmsim.lab.arithmetic import BackStep, back_step
from lstmsim.lab.comparison import ModelGradients
from lstmsim.lab.curves import signed_text
from lstmsim.support.language import bracketed, tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.base import StudyPanel
from lstmsim_ui.gradients.chain import MOST_MODELS
from lstmsim_ui.gradients.controls import Count
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import (
    Canvas,
    Piece,
    draw_box,
    draw_paragraph,
    draw_pieces,
    draw_text,
)
from lstmsim_ui.widgets.equations import equation
from lstmsim_ui.widgets.labels import label


class BackStepPanel(StudyPanel):
    name = "back-step"

    def __init__(self, workspace: Workspace) -> None:
        hint = tr("how the gradient reaches one unit's memory at the cursor, in absolute values")
        super().__init__(workspace, tr("The arithmetic"), hint)
        self.sheet = _WorkedBackStep(self.title.text())
        self._unit = Count(tr("Unit"), 1, 1, lambda unit: workspace.update(unit=unit))
        self.controls.addWidget(label(tr("Unit")))
        self.controls.addWidget(self._unit)
        self.body.addWidget(self.sheet)

    def follow(self) -> None:
        focus = self.workspace.focus()
        self._unit.show_value(focus.unit + 1, focus.cell.units)
        if study := self.study:
            step, entries = self.cursor_in(study) or 0, study.comparison.entries[:MOST_MODELS]
            picked = self.workspace.state.unit
            units = [focus.unit, *(focus.unit if picked else u for u in study.deciding_units[1:])]
            self.sheet.show_columns(
                [_column(entry, step, unit) for entry, unit in zip(entries, units, strict=False)]
            )


Column = tuple[str, str, BackStep | None]
"""A title, its colour's role, and the step, unless it lies past the loss."""


def _column(entry: ModelGradients, step: int, unit: int) -> Column:
    flow = entry.gradients.flow.layers[entry.layer]
    unit = min(unit, flow.run.layer.units - 1)
    title = tr("{name}, unit {unit}", name=entry.name, unit=unit + 1)
    return title, entry.key.role, back_step(flow, step, unit) if step < len(flow.run) else None


class _WorkedBackStep(Canvas):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.columns: list[Column] = []

    def show_columns(self, columns: list[Column]) -> None:
        self.columns = columns
        self.update()

    def paint(self, painter: QPainter) -> None:
        for index, (title, role, back) in enumerate(self.columns):
            width = self.width() / len(self.columns)
            box = QRectF(index * width, 0, width - theme.px(10), self.height())
            draw_box(painter, box, theme.colour(role, 0.06))
            box.adjust(theme.px(12), theme.px(4), -theme.px(12), -theme.px(4))
            if back:
                self._paint_step(painter, title, role, back, box)
            else:
                draw_paragraph(painter, tr("This token comes after the loss: no gradient."), box)

    def _paint_step(
        self, painter: QPainter, title: str, role: str, back: BackStep, box: QRectF
    ) -> None:
        pitch = min(box.height() / (max(len(back.routes), 2) + 3.4), theme.px(52))
        size, y = min(pitch / theme.look().scale / 1.8, 24), box.top() + pitch * 0.45
        draw_text(painter, title, box.left(), y, role, size, True, most=box.width())
        typeset = equation(back.latex)
        fitting = size * 1.35 * min(box.width() / typeset.box(size * 1.35).width(), 1)
        typeset.draw(painter, box.left(), y + pitch * 1.15, fitting)
        y += pitch * 1.4
        for index, route in enumerate(back.routes):
            y += pitch
            pieces = [Piece("+ " if index else "= "), *_pieces(route, back.scale, back.digits)]
            x = draw_pieces(painter, pieces, box.left(), y, size, box.width())[-1].right()
            room = box.right() - x - theme.px(10)
            if room > theme.px(60):
                draw_text(
                    painter, tr(route.label), box.right(), y, "muted", 13, False, "right", room
                )
        total = f"= {signed_text(back.total, back.scale)}"
        draw_text(painter, total, box.left(), y + pitch, role, size, True)


def _pieces(route: Route, scale: float, digits: int) -> list[Piece]:
    pieces = []
    for index, factor in enumerate(route.factors):
        role = route.gate if route.gate and not index else "text"
        pieces += [Piece(bracketed(signed_text(factor, 0, digits)), role), Piece(" × ")]
    return [*pieces, Piece(bracketed(signed_text(route.gradient, scale, digits)))]
