"""What the model says after the token under the cursor."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from lstmsim.model.answers import answer_names
from lstmsim.model.losses import right_numbers
from lstmsim.model.model import Model
from lstmsim.session.card_data import (
    Guess,
    answer_role,
    first_output,
    guesses,
    likeliest,
    row_title,
    token_title,
)
from lstmsim.session.focus import Focus
from lstmsim.support.language import exact, percent, phrase, significant, tr
from lstmsim_ui.core.panel import RunPanel, Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.line_plot import LinePlot
from lstmsim_ui.plots.scales import AMOUNTS, bounds_of
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import Canvas, draw_box, draw_paragraph, draw_text, pen
from lstmsim_ui.widgets.labels import LiveLabel

ROW = 44
MOST_ROWS = 8


class PredictionPanel(RunPanel):
    name = "prediction"

    def __init__(self, workspace: Workspace, which: int) -> None:
        super().__init__(workspace, which, "")
        self.bars = _Bars()
        self.history = LinePlot(tr("The output over time"), "cursor", QMarginsF(42, 6, 14, 0))
        self.history.has_axis = False
        self.body.addWidget(self.bars, 2)
        self._span = LiveLabel(size=13)
        self.body.addWidget(self._span)
        self.body.addWidget(self.history, 3)

    def redraw(self) -> None:
        model = self.focus.run.trace.model
        narrow = self.workspace.simulation.runs[1:] and not self.workspace.state.panels
        title = tr(("" if narrow else model.task.question) or phrase("Prediction"))
        if model.predicts_tokens and model.reader.tokens:
            character = title if narrow else tr("Next character")
            title = tr("Next word") if model.reader.unit == "words" else character
        self.set_heading(self.named(title) if self.workspace.state.panels else title, "")
        trace = self.focus.run.trace
        outputs = first_output(trace)
        self.history.setVisible(outputs is not None)
        self._span.setVisible(outputs is not None)
        if outputs is not None:
            self._span.setText(tr("over steps 1 to {last:,}", last=len(trace)))
            line = PlotLine.of_steps("", outputs, self.key.role, value="")
            self.history.show_lines(Axis(trace.tokens), [line], AMOUNTS, bounds_of([outputs]))

    def follow(self) -> None:
        focus = self.focus
        self.bars.show_focus(focus, self.key.role)
        known = self.known_steps("hidden_state")
        self.history.show_cursor(focus.step, [known], focus.cell.reverse)

    def table(self) -> Table:
        yield ["output", "value"]
        yield from (guess[:2] for guess in guesses(self.focus.run, self.focus.step, 10**9))


class _Bars(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("The model's prediction"))
        self._focus: Focus | None = None
        self.guesses: list[Guess] = []
        self._asked: list[Guess] = []

    def show_focus(self, focus: Focus, role: str) -> None:
        self._role = role
        if focus != self._focus:
            self._focus = focus
            self.guesses = guesses(focus.run, focus.step, MOST_ROWS) if focus.complete else []
            self._asked = [guess for guess in self.guesses if guess.asked]
            model = focus.run.trace.model
            if model.labels and not model.task.answers:
                self.guesses = likeliest(self.guesses)
            title = model.task.answer_title
            lines = (f"{token_title(title(g.label))}: {exact(g.value)}" for g in self.guesses)
            self.setAccessibleDescription("\n".join(lines))
            self.update()

    def paint(self, painter: QPainter) -> None:
        if self._focus is None:
            return
        trace = self._focus.run.trace
        if not trace.answers_at(self._focus.step):
            text = tr("This model answers only at the last step.")
            draw_paragraph(painter, text, QRectF(self.rect()), size=15)
        elif not self.guesses:
            text = tr("The prediction comes after stage {last}.", last=len(self._focus.cell.stages))
            draw_paragraph(painter, text, QRectF(self.rect()), size=15)
        elif trace.model.labels:
            self._paint_probabilities(painter, trace.model, self._role)
        else:
            self._paint_numbers(painter, right_numbers(trace, self._focus.step))

    def paint_unanswered(self, painter: QPainter) -> bool:
        """An empty bar for each answer that the task allows, in the model's own order."""
        model = self._focus.run.trace.model if self._focus else None
        labels = model and (model.about.asks if len(model.about.asks) > 1 else model.labels)
        if not (model and labels) or len(labels) > MOST_ROWS:
            return False
        room = self._magnify(painter)
        pitch = min(room.height() / len(labels), theme.px(ROW * 1.5))
        for index, name in enumerate(labels):
            y = pitch * index + theme.px(13)
            title = row_title(model.task.answer_title(name))
            draw_text(painter, title, 0, y, "text", 19, most=room.width())
            track = QRectF(0, y + theme.px(13), room.width() - theme.px(6), theme.px(11))
            draw_box(painter, track, "page", pen("faint"), radius=3)
        return True

    def _paint_probabilities(self, painter: QPainter, model: Model, role: str) -> None:
        room = self._magnify(painter)
        changed = self.guesses[0].original is not None
        examples = model.task.answers
        height = room.height() - theme.px(20) * (changed + (not examples))
        shown = self.guesses[: max(2 if height > theme.px(60) else 1, int(height / theme.px(ROW)))]
        pitch, right = min(height / len(shown), theme.px(ROW * 1.5)), room.width() - theme.px(6)
        for index, guess in enumerate(shown):
            y, minor = pitch * index + theme.px(13), shown[0].asked and not guess.asked
            ink, size, bold = ("muted", 15, False) if minor else ("text", 19, index == 0)
            box = draw_text(painter, percent(guess.value), right, y, ink, size, bold, "right")
            width = box.left() - theme.px(6)
            name = row_title(model.task.answer_title(guess.label))
            draw_text(painter, name, 0, y, ink, size, bold, most=width)
            if guess.label in examples and pitch >= theme.px(ROW + 14):
                draw_text(painter, examples[guess.label], 0, y + theme.px(36), "muted", 14)
            track = QRectF(0, y + theme.px(13), right, theme.px(5 if minor else 11))
            draw_box(painter, track, "page", radius=3)
            filled = QRectF(track.topLeft(), QSizeF(right * guess.value, track.height()))
            ink = "faint" if minor else answer_role(model, guess.label, role)
            draw_box(painter, filled, ink, radius=3)
            if guess.original is not None:
                x = 1 + (right - 2) * guess.original
                painter.setPen(pen("text", 2.5))
                painter.drawLine(QPointF(x, track.top() - 2), QPointF(x, track.bottom() + 2))
        notes = [self._rest(shown), *[tr("ticks: before the changes")] * changed]
        for index, note in enumerate(filter(None, notes)):
            y = pitch * len(shown) + theme.px(20 * index + 10)
            draw_text(painter, note, 0, y, "muted", 14, most=right)

    def _magnify(self, painter: QPainter) -> QSizeF:
        """A large card has larger rows. Returns the room in the painter's new units."""
        factor = min(max(min(self.width(), self.height()) / theme.px(280), 1), 2)
        painter.scale(factor, factor)
        return QSizeF(self.size()) / factor

    def _rest(self, shown: list[Guess]) -> str:
        """What has no row: the answer that lost to the favourite, or else all the others."""
        if shown[0].asked and (beaten := [each for each in self._asked if each not in shown]):
            return "  ".join(f"{token_title(each.label)} {percent(each.value)}" for each in beaten)
        rest = 1 - sum(guess.value for guess in shown)
        return tr("all others {share}", share=percent(rest)) if rest > 1e-9 else ""

    def _paint_numbers(self, painter: QPainter, truth: list[float]) -> None:
        lines: list[tuple[str, float, bool]] = []
        assert self._focus
        model = self._focus.run.trace.model
        names = answer_names(model) if model.about.goal == "next-value" else model.output_names
        named = model.about.classes or names != model.output_names
        for index, guess in enumerate(self.guesses):
            several = len(self.guesses) > 1
            name = tr("output {index}", index=guess.label) if several else tr("Output")
            lines.append((names[index] if named else name, guess.value, True))
            others = {
                tr("truth"): truth[index] if truth else None,
                tr("other text"): guess.contrast,
                tr("before"): guess.original,
            }
            lines += [(name, value, False) for name, value in others.items() if value is not None]
        pitch, right = theme.px(ROW * 0.7), self.width() - theme.px(6)
        for index, (name, value, main) in enumerate(lines[: max(1, int(self.height() / pitch))]):
            y, ink = pitch * (index + 0.5), "text" if main else "muted"
            box = draw_text(painter, significant(value, 4), right, y, ink, 18, main, "right")
            draw_text(painter, name, 0, y, ink, most=box.left() - theme.px(6))
