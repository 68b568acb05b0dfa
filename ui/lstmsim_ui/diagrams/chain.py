"""The cell unrolled: one copy for each token near the cursor, handing its states on."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter

from lstmsim.model.readers.tokens import visible
from lstmsim.session.focus import Focus
from lstmsim.support.language import number, tr
from lstmsim_ui.diagrams.parts import WIDTH
from lstmsim_ui.diagrams.sheet import Sheet, around, at, thickness
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_arrow, draw_box, draw_text, pen
from lstmsim_ui.widgets.equations import equation

COPIES = 4
PITCH, BODY, TOP, BOTTOM = 182, 112, 20, 250
MARGIN = (WIDTH - COPIES * PITCH) / 2


class ChainDiagram(Sheet):
    step_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("The chain of cells round the cursor"))

    def activate(self, target: str | int) -> None:
        self.step_clicked.emit(target)

    def draw(self, painter: QPainter, focus: Focus) -> None:
        length = len(focus.run.trace)
        first = max(min(focus.step - (1 if focus.cell.reverse else 2), length - COPIES), 0)
        for place, step in enumerate(range(first, min(first + COPIES, length))):
            x = MARGIN + (place + 0.5) * PITCH
            self._draw_copy(painter, focus, step, x)
            self._draw_states(painter, focus, step, x, opens=place == 0)

    def _draw_copy(self, painter: QPainter, focus: Focus, step: int, x: float) -> None:
        cell, current = focus.cell, step == focus.step
        box = around((x, (TOP + BOTTOM) / 2), BODY, BOTTOM - TOP)
        reached = current or step in focus.known_steps(cell.memory)
        draw_box(
            painter, box, "well", pen("text" if current else "faint", 2.5 if current else 1.2), 14
        )
        self.targets[step] = box
        ink, middle = "text" if reached else "muted", box.center().x()
        self._draw_input(painter, focus, x, "hidden_state" if reached else "faint")
        token = visible(focus.run.trace.tokens[step])
        draw_text(
            painter,
            token,
            middle,
            at((0, 316)).y(),
            ink,
            22,
            current,
            "centre",
            theme.px(PITCH - 12),
        )
        gates = [quantity for quantity in cell.quantities if quantity.is_gate]
        if not gates:
            draw_text(painter, cell.squash.text, middle, box.center().y(), ink, 20, True, "centre")
        for index, gate in enumerate(gates):
            y = TOP + (BOTTOM - TOP) * (index + 0.5) / len(gates)
            known = step in focus.known_steps(gate.name)
            value = focus.layer[gate.name][step, focus.unit]
            role, track = gate.name if known else "muted", around((x, y + 24), BODY - 28, 6)
            draw_text(
                painter, tr(gate.label), middle, at((0, y - 17)).y(), role, 16, True, "centre"
            )
            text = number(value) if known else "?"
            draw_text(painter, text, middle, at((0, y + 5)).y(), ink, 19, True, "centre")
            draw_box(painter, track, "border", radius=3)
            if known:
                track.setWidth(track.width() * value)
                draw_box(painter, track, role, radius=3)

    def _draw_input(self, painter: QPainter, focus: Focus, x: float, role: str) -> None:
        """Only the first layer reads the token. The others read the layer below."""
        levels = focus.run.trace.run.network.numbered_levels()
        below = next(depth for depth, level in enumerate(levels) if focus.run.layer in level)
        draw_arrow(painter, [at((x, 272 if below else 296)), at((x, BOTTOM))], role, 2.2)
        if below:
            box, text = around((x, 285), BODY, 26), tr("layer {layer}", layer=below)
            draw_box(painter, box, "well", pen("faint"), 8)
            draw_text(painter, text, at((x, 0)).x(), box.center().y(), "muted", 16, True, "centre")

    def _draw_states(
        self, painter: QPainter, focus: Focus, step: int, x: float, opens: bool
    ) -> None:
        """The arrows that leave a copy, with the states' names before the first."""
        cell, side = focus.cell, -1 if focus.cell.reverse else 1
        for index, name in enumerate(reversed(cell.states)):
            y = TOP + (BOTTOM - TOP) * (index + 0.5) / len(cell.states)
            known, value = step in focus.known_steps(name), focus.layer[name][step, focus.unit]
            ends = [at((x + side * BODY / 2, y)), at((x + side * (PITCH - BODY / 2), y))]
            draw_arrow(painter, ends, name if known else "faint", thickness(value) if known else 2)
            if known:
                point = at((x + side * PITCH / 2, y - 24))
                draw_text(
                    painter,
                    number(value),
                    point.x(),
                    point.y(),
                    name,
                    18,
                    True,
                    "centre",
                    theme.px(PITCH - BODY),
                )
            if opens:
                point = at((WIDTH - MARGIN if cell.reverse else MARGIN, y))
                equation(cell.quantity(name).symbol, name).draw(
                    painter, point.x(), point.y(), 27, "centre"
                )
