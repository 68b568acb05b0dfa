"""The sum behind a weight's gradient, written out for three steps."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lstmsim.cells import CellName
from lstmsim.lab.three_steps import FORGET_BIAS, INPUTS, ThreeSteps, three_steps
from lstmsim.support.language import number, phrase, tr
from lstmsim_ui.core.panel import Panel, Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, Piece, draw_box, draw_pieces, draw_text, text_width
from lstmsim_ui.widgets.equations import coloured, equation

FACTORS: dict[CellName, str] = {
    "rnn": phrase("factor = tanh′ × weight"),
    "lstm": phrase("factor = forget gate + the rest"),
    "simplified": phrase("factor = Z"),
}


class ThreeStepsPanel(Panel):
    name = "three-steps"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("∂L/∂w has one term for each step"))
        self._sum = _WorkedSum(self.title.text())
        self.body.addWidget(self._sum)

    def depends_on(self) -> tuple[CellName, ...]:
        return self.workspace.state.lab.worked_cells

    def redraw(self) -> None:
        inputs = ", ".join(map(str, INPUTS))
        self._sum.examples = [three_steps(name) for name in self.depends_on()]
        self._sum.update()
        if any(example.cell.memory_gate for example in self._sum.examples):
            hint = tr(
                "one unit reads {inputs}; L is its last output; forget bias {bias:g}; weights 1, "
                "but none from h to the output gate",
                inputs=inputs,
                bias=FORGET_BIAS,
            )
        else:
            hint = tr("one unit reads {inputs}; L is its last output; weights 1", inputs=inputs)
        self.hint.setText(hint)

    def table(self) -> Table:
        yield ["cell", "step", "start", "factor_3", "factor_2", "local", "term"]
        for example in self._sum.examples:
            for back, term in enumerate(example.terms):
                factors: list[str | float] = [*term.factors, *[""] * (2 - back)]
                yield [example.cell.name, 3 - back, term.start, *factors, term.local, term.value]


def _ratio(above: str, below: str) -> str:
    return rf"\frac{{\partial {above}}}{{\partial {below}}}"


class _WorkedSum(Canvas):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.examples: list[ThreeSteps] = []

    def paint(self, painter: QPainter) -> None:
        pitch, width = self.height() / 6.3, self.width() / (len(self.examples) + 0.8)
        scale, widest = theme.look().scale, text_width("0.000 × " * 4 + "= 0.000  ", 20, True)
        size = min(pitch / scale / 1.7, 20 * (width - theme.px(24)) / widest, 28)
        left = width * 0.8
        for back in range(3):
            chain = [_ratio(f"s_{j}", f"s_{j - 1}") for j in (3, 2)[:back]]
            marked = coloured(" ".join(chain), "error") if chain else ""
            latex = f"{_ratio('L', 's_3')} {marked} {_ratio(f's_{3 - back}', 'w')}"
            y = pitch * (back + 1.55)
            draw_text(painter, tr("step {step}", step=3 - back), 0, y, "muted", size * 0.85)
            equation(latex).draw(
                painter, left - theme.px(24), y, min(pitch / scale / 1.75, size * 1.6), "right"
            )
        room = left - theme.px(16)
        draw_text(
            painter, tr("s is the cell's memory"), 0, pitch * 0.45, "muted", size * 0.85, most=room
        )
        draw_text(
            painter, tr("their sum, ∂L/∂w"), 0, pitch * 4.7, "text", size * 0.9, True, most=room
        )
        text = tr("if the red factors were 1")
        draw_text(painter, text, 0, pitch * 5.7, "error", size * 0.9, most=room)
        painter.fillRect(QRectF(0, pitch * 4.15, self.width(), 1), theme.colour("faint"))
        for index, example in enumerate(self.examples):
            box = QRectF(left + index * width, 0, width - theme.px(10), self.height())
            self._paint_example(painter, example, box, pitch, size)

    def _paint_example(
        self, painter: QPainter, example: ThreeSteps, box: QRectF, pitch: float, size: float
    ) -> None:
        role, right = example.cell.name, box.right() - theme.px(10)
        draw_box(painter, box, theme.colour(role, 0.06))
        left = box.left() + theme.px(10)
        title = draw_text(painter, tr(example.cell.title), left, pitch * 0.5, role, size, True)
        room, meaning = right - title.right() - theme.px(8), tr(FACTORS[role])
        draw_text(painter, meaning, right, pitch * 0.5, "error", size * 0.75, False, "right", room)
        for back, term in enumerate(example.terms):
            y, decimals = pitch * (back + 1.55), term.decimals
            pieces = [Piece(f"{number(term.start, decimals)} × ")]
            for each in term.factors:
                pieces += [Piece(number(each, decimals), "error"), Piece(" × ")]
            pieces.append(Piece(number(term.local, decimals)))
            value = draw_text(
                painter, f"= {number(term.value, 3)}", right, y, size=size, align="right"
            )
            draw_pieces(painter, pieces, left, y, size, value.left() - left - theme.px(6))
        draw_text(painter, number(example.total), right, pitch * 4.7, role, size, True, "right")
        simplified = number(example.total_if_factors_were_one)
        draw_text(painter, simplified, right, pitch * 5.7, "error", size, align="right")
