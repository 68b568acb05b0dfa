"""The lit row of the matrices, or the lit weight's gradient, as arithmetic."""

from lstmsim.session.card_data import token_title
from lstmsim.support.language import quoted, tr
from lstmsim.what_if.weights import OUTPUT
from lstmsim.worked.backward import (
    delta_line,
    followed_column,
    gradient_lines,
    state_gradient_lines,
)
from lstmsim.worked.forward import lines_at
from lstmsim.worked.products import Place
from lstmsim.worked.unrolled import is_of_a_cell
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.diagrams.worked_lines import WorkedLines
from lstmsim_ui.step.network_panel import NetworkPanel


class ProductsPanel(NetworkPanel):
    name = "arithmetic"

    def __init__(self, workspace: Workspace, which: int) -> None:
        super().__init__(workspace, which, "")
        self.sheet = WorkedLines()
        self.body.addWidget(self.sheet)

    def follow(self) -> None:
        focus, place, settings, result = self.focus, self.place, self.settings, self.backward()
        lines, sentence, hint = [], "", self._where(place)
        if not self.is_backward:
            lines, sentence = lines_at(focus.run.trace, place), self._sentence(place)
        elif result.backward and settings.gradient_of in focus.cell.states:
            place = place._replace(quantity=settings.gradient_of, row=focus.unit)
            lines, hint = state_gradient_lines(result.backward, place), self._where(place)
        elif result.backward and (gradient := result.gradient):
            row, column = place.row, followed_column(gradient, place, settings.column)
            lines = [delta_line(result.backward, gradient, place)]
            lines += gradient_lines(
                gradient, place.step, row, column, self.learning_rate, self.is_under_way
            )
            sentence = tr("Each step back adds one term to the sum.") * self.is_under_way
            if not self.learning_rate:
                sentence += " " + tr("With no target, there is no update.")
            entry = f"[{row + 1}, {column + 1}]" if gradient.total.shape[1] > 1 else f"[{row + 1}]"
            hint = tr("weight {entry}, step {step}", entry=entry, step=place.step + 1)
        self.set_heading(tr("The arithmetic"), hint)
        self.sheet.show_lines(lines, sentence.strip())

    def _where(self, place: Place) -> str:
        model, row, step = self.focus.run.trace.model, place.row, place.step + 1
        if place.quantity == OUTPUT and model.labels:
            token = token_title(model.task.answer_title(model.labels[row]))
            return tr("{token}, step {step}", token=quoted(token), step=step)
        if not is_of_a_cell(self.focus.run.trace, place.quantity):
            return tr("row {row}, step {step}", row=row + 1, step=step)
        return tr("unit {unit}, step {step}", unit=row + 1, step=step)

    def _sentence(self, place: Place) -> str:
        focus = self.focus
        if not is_of_a_cell(focus.run.trace, place.quantity) or focus.layer.held(
            focus.step, focus.unit
        ):
            return ""
        return focus.cell.stages[focus.stage_of(place.quantity)].sentence(focus.reading)
