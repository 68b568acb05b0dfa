"""Why this answer: the tokens with the most influence on it, and what that number means."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from lstmsim.model.answers import answer_index, answer_names, answer_values, gives_probabilities
from lstmsim.model.readers.tokens import visible
from lstmsim.session.card_data import answer_role, row_title
from lstmsim.session.explanation import Explanation
from lstmsim.state import LONGEST_HORIZON
from lstmsim.support.errors import InputError
from lstmsim.support.language import percent, tr
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.predict.base import PredictPanel
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.drawing import (
    Canvas,
    draw_box,
    draw_paragraph,
    draw_text,
    fitted,
    paragraph_height,
    text_width,
)
from lstmsim_ui.widgets.labels import ProblemLabel, label
from lstmsim_ui.widgets.layout import add, row

LISTED_TARGETS = 12
ROW, MOST_ROWS, SENTENCE_SIZE = 27, 8, 17
TOP_LEFT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft


class WhyPanel(PredictPanel):
    name = "why"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Why this answer"))
        self.targets = Choice[str](tr("Target"), {}, self._choose, "small")
        self.targets.setSizeAdjustPolicy(
            Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.targets.setMinimumContentsLength(11)
        self.typed = QLineEdit(placeholderText=tr("or type one"))
        self.typed.setAccessibleName(tr("Type a target"))
        self.typed.setMaximumWidth(theme.px(120))
        self.typed.returnPressed.connect(self._type)
        self._target_label, self.problem = label(tr("Target"), "hint"), ProblemLabel()
        self._target_label.setBuddy(self.targets)
        self._picker = row(self._target_label, self.targets, self.typed, gap=6, grow=self.targets)
        self.reasons = Reasons()
        self._picker_place = self.body
        self.body.addLayout(self._picker)
        add(self.body, self.problem, self.reasons)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A wide, low card has its picker in the header."""
        place = self.controls if self.width() > theme.px(600) else self.body
        if place is not self._picker_place:
            self._picker_place.removeItem(self._picker)
            place.insertLayout(0, self._picker)
            self._picker_place = place

    def depends_on(self) -> object:
        return self.measures.trace(), self.measures.explained_step(), self.settings.target

    def redraw(self) -> None:
        trace, step = self.measures.trace(), self.measures.explained_step()
        model, outputs = trace.model, trace.outputs(slice(step, step + 1))
        if outputs is None:
            return
        self.problem.show_problem(None)
        names, values = answer_names(model), answer_values(model, outputs)[0]
        most = LONGEST_HORIZON if model.about.horizon > 1 else LISTED_TARGETS
        target, options = self.measures.target(), {name: name for name in names[:most]}
        if gives_probabilities(model):
            listed = [*np.argsort(-values, kind="stable")[:LISTED_TARGETS], names.index(target)]
            title = model.task.answer_title
            options = {"": tr("the likeliest")} | {
                names[i]: f"{row_title(title(names[i]))}   {percent(values[i])}" for i in listed
            }
            target = target if target == self.settings.target else ""
        self.targets.set_options(options if target in options else options | {target: target})
        self.targets.show_key(target)
        for control in (self._target_label, self.targets):
            control.setVisible(len(names) > 1)
        self.typed.setVisible(len(names) > most)

    def follow(self) -> None:
        runs, dates = self.runs, self.workspace.dates.labels
        self.reasons.show_columns(
            [
                Column(
                    *self.model_name(which), Explanation(self.measures.trace(which), found, dates)
                )
                for which in range(len(runs))
                if (found := self.measures.influence(which))
            ],
            len(runs),
            self.measures.influences[0].status,
        )

    def table(self) -> Table:
        yield ["model", "target", "value", "step", "token", "input", "influence", "baseline"]
        for name, _, explanation in self.reasons.columns:
            found = explanation.found
            for place in np.argwhere(np.isfinite(found.influence)).tolist():
                step, column = place[0], explanation.input_name(place[1]) if place[1:] else ""
                where = explanation.step_number(step), visible(found.tokens[step]), column
                baseline = found.baseline.values[place[1]] if found.baseline else ""
                yield [name, found.target, found.value, *where, found.influence[*place], baseline]

    def _type(self) -> None:
        model = self.workspace.simulation.trace.model
        try:
            index = answer_index(model, self.typed.text(), np.zeros(1))
        except InputError as error:
            self.problem.show_problem(str(error))
            return
        self.problem.show_problem(None)
        self._choose(answer_names(model)[index] if self.typed.text() else "")
        self.typed.clear()
        self.typed.clearFocus()

    def _choose(self, target: str) -> None:
        """The chart of a forecast grows until it holds the step that is explained."""
        model, horizon = self.workspace.simulation.trace.model, self.settings.horizon
        if target and model.forecast_inputs:
            horizon = max(horizon, model.steps_ahead(answer_names(model).index(target)))
        self.change(target=target, horizon=min(horizon, LONGEST_HORIZON))


class Column(NamedTuple):
    name: str
    role: str
    explanation: Explanation


class Reasons(Canvas):
    """For each model: its answer, a bar for each of the strongest tokens, and one sentence."""

    def __init__(self) -> None:
        super().__init__(tr("The tokens with the most influence"))
        self.columns: list[Column] = []
        self._count, self._status = 1, ""

    def show_columns(self, columns: list[Column], count: int, status: str) -> None:
        if (columns, count, status) != (self.columns, self._count, self._status):
            self.columns, self._count, self._status = columns, count, status
            self.setAccessibleDescription(
                "\n".join(each.explanation.sentence() for each in columns)
            )
            self.update()

    def paint(self, painter: QPainter) -> None:
        if not self.columns:
            draw_paragraph(painter, self._status, QRectF(self.rect()), size=15)
        whole, gap = QRectF(self.rect()).adjusted(0, 0, -theme.px(6), 0), theme.px(24)
        wide = whole.width() > 2 * whole.height()
        for index, column in enumerate(self.columns):
            box = QRectF(whole)
            if wide:
                box.setWidth((whole.width() + gap) / self._count - gap)
                box.translate(index * (box.width() + gap), 0)
            else:
                box.setHeight((whole.height() + gap / 2) / self._count - gap / 2)
                box.translate(0, index * (box.height() + gap / 2))
            self._paint_column(painter, box, column, wide and self._count == 1)

    def _paint_column(self, painter: QPainter, box: QRectF, column: Column, wide: bool) -> None:
        """Where the box is wide, the words stand to the left of the bars, and else above them."""
        words = QRectF(box)
        words.setWidth(box.width() * (0.45 if wide else 1))
        name, role, explanation = column
        answer, y = (
            f"{name} · " * (self._count > 1) + explanation.answer(),
            words.top() + theme.px(13),
        )
        if self._count == 1:
            role = answer_role(explanation.trace.model, explanation.found.target, role)
        size = max(fitted(answer, 18, words.width(), True), theme.SMALL)
        draw_text(painter, answer, words.left(), y, role, size, True, most=words.width())
        words.setTop(y + theme.px(15))
        sentence = explanation.sentence()
        draw_paragraph(painter, sentence, words, "text", SENTENCE_SIZE, TOP_LEFT)
        bars = QRectF(box)
        if wide:
            bars.setLeft(words.right() + theme.px(28))
        else:
            bars.setTop(
                words.top() + paragraph_height(sentence, words.width(), SENTENCE_SIZE) + theme.px(6)
            )
        self._paint_bars(painter, bars, explanation)

    def _paint_bars(self, painter: QPainter, box: QRectF, explanation: Explanation) -> None:
        """A place stands after its token, or under it where the card is narrow."""
        reasons, room = explanation.reasons(MOST_ROWS), box.height() - theme.px(22)
        names = max((text_width(f"{each.name}  {each.place}") for each in reasons), default=0)
        if under := names > box.width() * 0.6:
            widths = (text_width(text, bold=True) for r in reasons for text in (r.name, r.place))
            names = min(max(widths), box.width() * 0.55)
        least = theme.px(ROW + 13 * under)
        if not (reasons := reasons[: max(int(room / least), 0)]):
            return
        pitch, left = min(room / len(reasons), max(least, theme.px(ROW * 1.35))), box.left()
        top = box.top() + theme.px(11)
        draw_text(painter, explanation.legend(), left, top, "muted", 14, most=box.width())
        amounts = max(text_width(reason.amount) for reason in reasons) + theme.px(10)
        track = QRectF(left + names + theme.px(10), 0, 0, theme.px(12))
        track.setRight(box.right() - amounts)
        low = min(0.0, *(reason.share for reason in reasons))
        scale = track.width() / (max(0.0, *(reason.share for reason in reasons)) - low)
        for index, reason in enumerate(reasons):
            y, half = box.top() + theme.px(22) + pitch * (index + 0.5), theme.px(9) * under
            name = draw_text(painter, reason.name, left, y - half, bold=reason.told, most=names)
            x = left if under else name.right() + theme.px(7)
            draw_text(painter, reason.place, x, y + half, "muted", 14, most=track.left() - x - 2)
            track.moveTop(y - track.height() / 2)
            bar = QRectF(
                track.left() - low * scale, track.top(), reason.share * scale, track.height()
            )
            role = "positive" if reason.share > 0 else "negative"
            draw_box(painter, track, "page", radius=3)
            draw_box(painter, bar.normalized(), role, radius=3)
            draw_text(painter, reason.amount, box.right(), y, align="right")
