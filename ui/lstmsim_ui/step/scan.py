"""A minGRU's states by the parallel scan, round by round, above those of the loop."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from lstmsim.model.readers.tokens import visible
from lstmsim.session.focus import Focus
from lstmsim.support.language import number, tr
from lstmsim.worked.scan import scan_rounds
from lstmsim_ui.core.panel import RunPanel
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, draw_arrow, draw_box, draw_text, fitted, pen

MOST_STEPS, GUTTER = 16, 130


class ScanPanel(RunPanel):
    name = "scan"

    def __init__(self, workspace: Workspace, which: int) -> None:
        super().__init__(workspace, which, tr("The parallel scan"))
        self.rounds = _Rounds()
        self.body.addWidget(self.rounds)

    def follow(self) -> None:
        hint = tr("unit {unit}; a coloured box holds the final state", unit=self.focus.unit + 1)
        self.hint.setText(hint)
        self.rounds.focus = self.focus
        self.rounds.update()


class _Rounds(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("The parallel scan"))
        self.focus: Focus | None = None

    def paint(self, painter: QPainter) -> None:
        if not (focus := self.focus):
            return
        tokens = focus.run.trace.tokens[:MOST_STEPS]
        rounds = scan_rounds(focus.layer)[: 1 + (len(tokens) - 1).bit_length()]
        names = [tr("round {number}", number=n) for n in range(1, len(rounds))]
        rows = zip(
            (tr("each adds"), *names, tr("the loop")),
            (*rounds, focus.layer["hidden_state"]),
            strict=True,
        )
        left, top = theme.px(GUTTER), theme.px(30)
        width, height = (
            (self.width() - left) / len(tokens),
            (self.height() - top) / (len(names) + 2),
        )

        def box(row: int, step: int) -> QRectF:
            x, y = left + (step + 0.09) * width, top + (row + 0.2) * height
            return QRectF(x, y, width * 0.82, height * 0.52)

        for step, token in enumerate(tokens):
            x = box(0, step).center().x()
            draw_text(painter, visible(token), x, top / 2, "text", 22, False, "centre", width)
        size = fitted("−0.00", 24, box(0, 0).width() - 4, True)
        for row, (name, values) in enumerate(rows):
            draw_text(painter, name, 0, box(row, 0).center().y(), "text", 20, True)
            is_loop, reach = row == len(rounds), 2**row // 2
            for step in range(len(tokens)):
                own, text = box(row, step), number(values[step, focus.unit])
                x, y, final = own.center().x(), own.center().y(), step < 2**row
                fill = theme.tint(focus.cell.name, 0.25) if final else "well"
                draw_box(painter, own, fill, pen("faint"))
                own_size = fitted(text, size, own.width() - 4, final)
                draw_text(painter, text, x, y, "text", own_size, final, "centre")
                if is_loop and step:
                    ends = QPointF(box(row, step - 1).right(), y), QPointF(own.left(), y)
                    draw_arrow(painter, ends, "text", 2)
                elif row and not is_loop:
                    for source in (step, step - reach)[: 1 + (step >= reach)]:
                        above, role = box(row - 1, source), "faint" if source == step else "accent"
                        ends = QPointF(above.center().x(), above.bottom()), QPointF(x, own.top())
                        draw_arrow(painter, ends, role, 2, head=source != step)
