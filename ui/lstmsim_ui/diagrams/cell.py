"""The inside of a cell, lit as far as the current stage."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QTransform

from lstmsim.cells.glossary import function_text
from lstmsim.model.readers.tokens import visible
from lstmsim.session.focus import Focus
from lstmsim.support.language import number, quoted, tr
from lstmsim.support.notation import for_direction
from lstmsim.worked.formulas import decimals_for
from lstmsim_ui.diagrams.layouts import LAYOUTS, RADIUS, TOKEN_AT
from lstmsim_ui.diagrams.parts import HEIGHT, WIDTH, Box, Operator, Point, Readout, Symbol, Wire
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import (
    Canvas,
    draw_arrow,
    draw_box,
    draw_text,
    fitted,
    pen,
    text_width,
)
from lstmsim_ui.widgets.equations import equation, starting

NOTHING_LIT = -1
"""A stage before the first."""


def at(point: Point) -> QPointF:
    """A point of the sheet, at the scale that the theme's fonts and pens have."""
    return QPointF(*point) * theme.look().scale


def around(centre: Point, width: float, height: float) -> QRectF:
    half = at((width / 2, height / 2))
    return QRectF(at(centre) - half, at(centre) + half)


def thickness(value: float) -> float:
    """Of a wire: it grows with what the wire carries, up to a size of 1."""
    return 1.5 + 5 * min(abs(value), 1)


class CellDiagram(Canvas):
    """It keeps its proportions, and grows to fill its card."""

    gate_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__(tr("Diagram of the cell"))
        self.focus: Focus | None = None
        self.targets: dict[str, QRectF] = {}
        """The boxes that can be clicked, as last drawn."""
        self.setMouseTracking(True)

    def show_focus(self, focus: Focus) -> None:
        if focus != self.focus:
            self.focus = focus
            self.update()

    def to_widget(self) -> QTransform:
        size = at((WIDTH, HEIGHT))
        factor = min(self.width() / size.x(), self.height() / size.y())
        corner = (QPointF(self.width(), self.height()) - size * factor) / 2
        return QTransform(factor, 0, 0, factor, corner.x(), corner.y())

    def _gate_at(self, event: QMouseEvent) -> str:
        point = self.to_widget().inverted()[0].map(event.position())
        return next((gate for gate, box in self.targets.items() if box.contains(point)), "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.show_hand(bool(self._gate_at(event)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (gate := self._gate_at(event)):
            self.gate_clicked.emit(gate)

    def paint(self, painter: QPainter) -> None:
        if self.focus:
            self.targets = {}
            self._draw(painter, self.focus)

    def paint_unanswered(self, painter: QPainter) -> bool:
        if self.focus:
            self._draw(painter, replace(self.focus, stage=NOTHING_LIT))
        return self.focus is not None

    def _draw(self, painter: QPainter, focus: Focus) -> None:
        painter.setTransform(self.to_widget(), combine=True)
        draw_box(painter, around((WIDTH / 2, 154), WIDTH - 176, 300), "well", pen("border"), 20)
        for part in LAYOUTS[focus.cell.name]:
            if isinstance(part, Box):
                self._draw_box(painter, focus, part)
                continue
            lit = focus.has(part.needs) if part.needs else focus.stage != NOTHING_LIT
            role, reading = part.role if lit else "faint", focus.reading
            match part:
                case Wire(points=points, carries=field):
                    width = thickness(reading[field]) if lit and field else 2.2
                    draw_arrow(painter, [at(point) for point in points], role, width, part.head)
                case Operator():
                    _draw_operation(painter, focus, part, role)
                case Readout() if lit:
                    text, point = readout_text(focus, part), at(part.at)
                    draw_text(painter, text, point.x(), point.y(), role, 18, True, part.align)
                case Symbol() if not starting.is_set():
                    symbol = equation(for_direction(part.latex, focus.cell.reverse), role)
                    symbol.draw(painter, at(part.at).x(), at(part.at).y(), 27, part.align)
        point = at(TOKEN_AT)
        token = (
            quoted(visible(focus.token), 40)
            if focus.run.layer < len(focus.run.trace.run.network.levels[0])
            else tr("from the layer below")
        )
        draw_text(painter, token, point.x(), point.y(), "text", 20, bold=True, most=theme.px(220))
        note = tr("the numbers of unit {unit}", unit=focus.unit + 1)
        if focus.cell.memory == "cell_state":
            memory = at((WIDTH - 92, 22))
            words = tr("cell state: the memory")
            draw_text(painter, words, memory.x(), memory.y(), "cell_state", 17, align="right")
            note = tr("hidden state: what unit {unit} shows", unit=focus.unit + 1)
        draw_text(painter, note, at((WIDTH - 92, 0)).x(), point.y(), "muted", 17, align="right")

    def _draw_box(self, painter: QPainter, focus: Focus, part: Box) -> None:
        name, box = part.quantity, around(part.at, 112, 66)
        lit, x = focus.has(name), box.center().x()
        if _is_current(focus, name):
            draw_box(painter, around(part.at, 124, 78), theme.colour(name, 0.22), radius=14)
        fill = theme.tint(name, 0.08) if lit else theme.colour("card")
        draw_box(painter, box, fill, pen(name if lit else "faint", 2), radius=9)
        activation = focus.cell.activation_of(name)
        title = tr(focus.cell.quantity(name).label)
        if name in focus.layer.held(focus.step, focus.unit):
            title = tr("{gate}, clamped", gate=title)
        elif name != "candidate":
            title = f"{function_text(activation.name)} · {title}"
        role, room = name if lit else "muted", box.width() - theme.px(4)
        size = min(16, 15 * room / text_width(title, 16, True))
        draw_text(painter, title, x, box.top() + theme.px(18), role, size, True, "centre", room)
        value, role = (number(focus.reading[name]), "text") if lit else ("?", "muted")
        size = fitted(value, 23, room, True)
        draw_text(painter, value, x, box.bottom() - theme.px(22), role, size, True, "centre")
        if lit:
            self.targets[name] = box


def readout_text(focus: Focus, part: Readout) -> str:
    value = focus.reading[part.field]
    if part.field in focus.layer.held(focus.step, focus.unit):
        return f"{tr('clamp')} {number(value)}"
    if not part.adds_to:
        return tr(part.caption, value=number(value))
    readouts = (each for each in LAYOUTS[focus.cell.name] if isinstance(each, Readout))
    terms = " + ".join(each.field for each in readouts if each.adds_to == part.adds_to)
    decimals = decimals_for(focus.cell, terms, focus.reading, part.adds_to)
    return tr(part.caption, value=number(value, decimals))


def _is_current(focus: Focus, quantity: str) -> bool:
    return focus.stage == focus.stage_of(quantity)


def _draw_operation(painter: QPainter, focus: Focus, part: Operator, role: str) -> None:
    sign = function_text(focus.cell.activation) if part.sign == "f" else part.sign
    width, height = (2 * RADIUS, 2 * RADIUS) if len(sign) == 1 else (60, 32)
    if _is_current(focus, part.needs):
        painter.setPen(pen(theme.colour(role, 0.22), 14))
        painter.drawEllipse(around(part.at, width, height))
    painter.setPen(pen(role, 2))
    painter.setBrush(theme.colour("card"))
    painter.drawEllipse(around(part.at, width, height))
    centre, size = at(part.at), 22 if len(sign) == 1 else 16
    y = centre.y() - theme.px(2) * (len(sign) == 1)
    draw_text(painter, sign, centre.x(), y, role, size, True, "centre")
