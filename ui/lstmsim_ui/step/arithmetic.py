"""The current stage as an equation, in numbers and in words; or a gate's sum, term by term."""

import re
from string import Formatter

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from lstmsim.cells import DescribedCell
from lstmsim.cells.declaration import Formula
from lstmsim.cells.glossary import SOURCES, function_text
from lstmsim.session.focus import Focus
from lstmsim.support.language import bracketed, number, tr
from lstmsim.support.notation import for_direction
from lstmsim.worked.formulas import decimals_for
from lstmsim.worked.products import formula_of
from lstmsim_ui.core.panel import RunPanel
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.drawing import (
    Canvas,
    Piece,
    draw_paragraph,
    draw_pieces,
    draw_text,
    paragraph_height,
    pieces_width,
)
from lstmsim_ui.widgets.equations import Equation, coloured, equation, starting
from lstmsim_ui.widgets.labels import Instruction

LARGEST = 48


class ArithmeticPanel(RunPanel):
    name = "arithmetic"

    def __init__(self, workspace: Workspace, which: int) -> None:
        super().__init__(workspace, which, "")
        self.sheet = _WorkedStage(workspace)
        self._back = button(tr("Back"), lambda: workspace.update(gate=""), "pill")
        self.controls.addWidget(self._back)
        self.body.addWidget(self.sheet)

    def follow(self) -> None:
        focus, gate = self.focus, self.workspace.state.gate
        if gate in focus.cell.blocks and focus.has(gate):
            self.set_heading(tr("Preactivation"), tr(focus.cell.quantity(gate).label))
        else:
            gate = ""
            hint = Instruction(tr("click a gate to see its sum")) if focus.cell.memory_gate else ""
            self.set_heading(tr("The arithmetic"), hint)
        self._back.setVisible(bool(gate))
        self.sheet.show_focus(focus, gate)


class _WorkedStage(Canvas):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("The arithmetic"))
        self._workspace = workspace
        self._focus: Focus | None = None
        self._gate = ""
        self._links: list[tuple[QRectF, str]] = []
        self.setMouseTracking(True)

    def show_focus(self, focus: Focus, gate: str) -> None:
        if (focus, gate) != (self._focus, self._gate):
            self._focus, self._gate = focus, gate
            self.setAccessibleDescription(_sentence(focus))
            self.update()

    def paint(self, painter: QPainter) -> None:
        self._links = []
        if self._focus and self._gate:
            self._paint_sum(painter, self._focus, self._gate)
        elif self._focus:
            self._paint_stage(painter, self._focus)

    def paint_unanswered(self, painter: QPainter) -> bool:
        """The equations, without their numbers."""
        if not (focus := self._focus):
            return False
        cell, gate = focus.cell, self._gate
        formulas = [formula_of(cell, gate)] if gate else focus.explained_stage.formulas
        pitch = min(self.height() / len(formulas) / 2, theme.px(LARGEST * 1.9))
        for index, formula in enumerate(formulas):
            line, y = equation(latex_of(cell, formula)), pitch * (2 * index + 0.5)
            size = min(pitch / theme.look().scale / 1.6, LARGEST)
            size = min(size, size * self.width() / _width(line, size))
            line.draw(painter, 0, y, size * 1.15)
            draw_text(painter, "= ?", theme.px(size), y + pitch, "muted", size)
        return True

    def _paint_stage(self, painter: QPainter, focus: Focus) -> None:
        width, sentence = self.width() - theme.px(6), _sentence(focus)
        sentence_size = 24 if self.height() > theme.px(280) else 15
        words = paragraph_height(sentence, width, sentence_size) + theme.px(4)
        formulas = focus.explained_stage.formulas
        lines: list[Equation | list[Piece]] = []
        for formula in formulas:
            worked, result = worked_out(focus, formula)
            lines.append([] if starting.is_set() else equation(latex_of(focus.cell, formula)))
            lines += [worked, result] if len(formulas) == 1 and worked else [worked + result]
        pitch = min((self.height() - words) / len(lines), theme.px(LARGEST * 1.9))
        pitch = max(pitch, theme.px(14))  # in a low card, the sentence is cut off instead
        size = min(pitch / theme.look().scale / 1.6, LARGEST)
        for line in lines:
            size = min(size, size * width / _width(line, size))
        top = max(self.height() - words - pitch * len(lines), 0) / 2
        for index, line in enumerate(lines):
            y = top + pitch * (index + 0.5)
            if isinstance(line, Equation):
                line.draw(painter, 0, y, size * 1.15)
            else:
                boxes = draw_pieces(painter, line, theme.px(size), y, size, width)
                self._links += [(b, p.link) for b, p in zip(boxes, line, strict=True) if p.link]
        box = QRectF(0, top + pitch * len(lines) + theme.px(2), width, words)
        draw_paragraph(painter, sentence, box, "text", sentence_size, Qt.AlignmentFlag.AlignLeft)

    def _paint_sum(self, painter: QPainter, focus: Focus, gate: str) -> None:
        cell, rows = focus.cell, sum_rows(focus, gate)
        formula = formula_of(cell, gate)
        right = min(self.width() - theme.px(10), max(theme.px(560), 2.2 * self.height()))
        pitch = min(self.height() / (len(rows) + 1.3), theme.px(LARGEST * 1.6))
        size = min(pitch / 1.55, right / 20) / theme.look().scale
        typeset = equation(latex_of(cell, formula))
        fitting = min(size * 1.2, size * 1.2 * right / typeset.box(size * 1.2).width())
        typeset.draw(painter, 0, pitch * 0.55, fitting)
        for index, (text, value, role) in enumerate(rows):
            y, total = pitch * (index + 1.8), index >= len(rows) - 2
            box = draw_text(painter, value, right, y, role, size * 1.1, total, "right")
            draw_text(painter, text, 0, y, role, size, total, most=box.left() - theme.px(8))
        painter.fillRect(QRectF(0, pitch * (len(rows) - 0.7), right, 1), theme.colour("faint"))

    def _link_at(self, event: QMouseEvent) -> str:
        return next((link for box, link in self._links if box.contains(event.position())), "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.show_hand(bool(self._link_at(event)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if link := self._link_at(event):
            self._workspace.update(gate=link)


def sum_rows(focus: Focus, gate: str) -> list[tuple[str, str, str]]:
    """A preactivation's parts, their sum and its activation: each as words, number and colour."""
    cell, reading, total = focus.cell, focus.reading, f"{gate}_preactivation"
    labels = {f"{gate}_{name}": source.term_label for name, source in SOURCES.items()}
    parts = {part: label for part, label in labels.items() if part in reading}
    activation = cell.activation_of(gate)
    function = function_text(activation.name) if activation in (cell.sigmoid, cell.tanh) else ""
    shown = decimals_for(cell, f"{function}({total})", reading, gate)
    decimals = decimals_for(cell, " + ".join(parts), reading, total, shown)
    outcome = f"{function}({number(reading[total], shown)})" if function else tr("result")
    if gate in focus.layer.held(focus.step, focus.unit):
        outcome = tr("clamped by a what-if change")
    rows = [
        *((tr(text), number(reading[part], decimals), "text") for part, text in parts.items()),
        (tr("sum"), number(reading[total], shown), "text"),
        (outcome, number(reading[gate]), gate),
    ]
    # Spaces as wide as digits keep the decimal points in line.
    tails = [len(value.partition(".")[2]) if "." in value else -1 for _, value, _ in rows]
    return [
        (text, value + "\u2007" * (max(tails) - tail), role)
        for (text, value, role), tail in zip(rows, tails, strict=True)
    ]


def _sentence(focus: Focus) -> str:
    stage = focus.explained_stage
    held = focus.layer.held(focus.step, focus.unit)
    for name in (formula.result for formula in stage.formulas if formula.result in held):
        return tr(
            "A what-if change clamps this at {value}, whatever the equation gives.",
            value=number(focus.reading[name]),
        )
    return stage.sentence(focus.reading)


def latex_of(cell: DescribedCell, formula: Formula) -> str:
    """The equation, with each quantity in its colour."""
    roles = {quantity.symbol: quantity.name for quantity in cell.quantities}
    roles |= {cell.quantity(name).symbol[:-1] + "{t-1}": name for name in cell.states}
    roles |= {symbol.removeprefix("1 - "): name for symbol, name in roles.items()}
    symbols = "|".join(re.escape(symbol) for symbol in sorted(roles, key=len, reverse=True))
    latex = re.sub(symbols, lambda match: coloured(match[0], roles[match[0]]), formula.latex)
    return for_direction(latex, cell.reverse)


def worked_out(focus: Focus, formula: Formula) -> tuple[list[Piece], list[Piece]]:
    """The right-hand side in numbers, and its result."""
    cell, reading = focus.cell, focus.reading
    names = {quantity.name for quantity in cell.quantities}

    def piece(field: str, is_factor: bool, decimals: int = 2) -> Piece:
        text, name = number(reading[field], decimals), field.removeprefix("previous_")
        link = next((block for block in cell.blocks if field.startswith(block)), "")
        return Piece(
            bracketed(text) if is_factor else text, name if name in names else "text", link
        )

    result = piece(formula.result, is_factor=False)
    if formula.result in focus.layer.held(focus.step, focus.unit):
        return [], [Piece(tr("clamped at") + " "), result]
    decimals = decimals_for(cell, formula.numbers, reading, formula.result)
    worked = [Piece("= ")]
    for between, field, _, _ in Formatter().parse(formula.numbers):
        worked.append(Piece(between))
        if field:
            worked.append(piece(field, between.endswith(" "), decimals))
    return [*worked, Piece(" ")], [Piece("≈ "), result]


def _width(line: Equation | list[Piece], size: float) -> float:
    if isinstance(line, Equation):
        return line.box(size * 1.15).width()
    return theme.px(size * 1.6) + pieces_width(line, size)
