"""What the gradient plots share: tokens on x, powers of ten on y, and names on the left."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QMarginsF, QPointF, Qt
from PySide6.QtGui import QPainter

from lstmsim.model.readers.tokens import visible
from lstmsim.support.arrays import Array
from lstmsim.support.language import quoted, tr
from lstmsim_ui.plots.axis_words import axis_size
from lstmsim_ui.plots.items import Style
from lstmsim_ui.plots.time import Timeline, TimePlot
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import draw_text, for_a_hall, label_px, pen, text_width

SMALLEST_NOTE = 13


@dataclass(frozen=True, eq=False)
class GradientLine:
    name: str
    note: str
    role: str
    values: Array
    """log10 at each step, with −inf for an exact zero."""
    style: Style = "solid"
    band: tuple[Array, Array] | None = None
    shade: int = 0
    """How many series of the same colour come before it."""
    full_name: str = ""
    """For where there is no room for the note."""
    direct: Array | None = None
    """The direct path, which is drawn dotted."""


@dataclass(frozen=True, eq=False)
class Axis:
    tokens: Sequence[str]
    """Empty strings, where the input is random."""
    loss_step: int
    marked: int | None = None


def name_size() -> float:
    return for_a_hall(16)


def note_size() -> float:
    return for_a_hall(SMALLEST_NOTE)


class GradientAxis(TimePlot):
    def __init__(self, name: str, timeline: Timeline) -> None:
        super().__init__(name, timeline)
        self.margins = QMarginsF(0, 26, 58, 26)
        self.series: Sequence[GradientLine] = ()
        self.cursor_step: int | None = None
        self.axis = Axis((), 0)

    def set_series(self, axis: Axis, series: Sequence[GradientLine]) -> None:
        self.axis, self.series = axis, series
        self.tokens, self.marked = axis.tokens, axis.marked
        self.timeline.set_length(len(axis.tokens))
        self.invalidate()

    def show_cursor(self, step: int | None) -> None:
        if step != self.cursor_step:
            self.cursor_step = step
            self.refresh()

    def lay_out(self) -> None:
        self.margins.setRight(4.3 * axis_size())
        super().lay_out()

    def short_name(self, step: int) -> str:
        token = self.tokens[step]
        return quoted(visible(token), 12) if token else tr("step {step}", step=step + 1)

    def set_gutter(self, needed: float, most: float) -> None:
        """Make room for labels `needed` pixels wide, up to a share of the plot."""
        self.margins.setLeft((min(needed, self.width() * most) + theme.px(12)) / theme.look().scale)

    def draw_powers(self, painter: QPainter, ticks: Sequence[tuple[float, str]]) -> None:
        """The y axis is on the right, beside the loss, where backpropagation starts."""
        for value, text in ticks:
            y, right = self.y_at(value), self.area.right()
            painter.setPen(pen("faint" if value == 0 else "border"))
            painter.drawLine(QPointF(self.area.left(), y), QPointF(right, y))
            draw_text(painter, text, right + theme.px(6), y, "muted", axis_size() + 1.5)

    def draw_cursor(self, painter: QPainter) -> bool:
        """False if the cursor is not on the plot."""
        step = self.cursor_step
        if step is None or step >= len(self.tokens) or step not in self.timeline.steps():
            return False
        self.draw_vertical(painter, step, pen("text", 1.2, Qt.PenStyle.DotLine))
        return True

    def shade_steps(self, painter: QPainter, first: int, last: int) -> None:
        painter.fillRect(self.column(first, last), theme.colour("text", 0.055))

    def draw_label(
        self, painter: QPainter, each: GradientLine, value: str, y: float, left: float, noted: bool
    ) -> None:
        """A series' name and a value in the gutter, and its note beneath."""
        right = self.area.left() - theme.px(10)
        role = "muted" if each.style == "ghost" else each.role
        top = y - label_px(8) * noted
        box = draw_text(painter, value, right, top, role, name_size(), True, "right")
        name = each.name if noted else each.full_name or each.name
        draw_text(
            painter,
            name,
            left,
            top,
            role,
            name_size(),
            True,
            most=box.left() - left - theme.px(6),
        )
        if noted:
            room = right - left + 4
            size = note_size() if text_width(each.note, note_size()) <= room else SMALLEST_NOTE
            draw_text(painter, each.note, left, y + label_px(9), "muted", size, most=room)

    def label_width(self, value: str) -> float:
        """Of the widest label, with a value this long."""
        return max(
            (
                max(
                    text_width(f"{s.name}   {value}", name_size(), True),
                    text_width(s.note, note_size()),
                )
                for s in self.series
            ),
            default=0,
        )
