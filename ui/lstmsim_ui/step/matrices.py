"""The followed quantity as a matrix product, or its weights' gradient and update."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from lstmsim.cells.glossary import Source
from lstmsim.state import HIGHEST_RATE
from lstmsim.support.language import tr
from lstmsim.what_if.interventions import (
    Copy,
    SetWeight,
    Update,
    with_change,
)
from lstmsim.what_if.weights import EMBEDDING, OUTPUT, SOURCE_NAMES
from lstmsim.worked.backward import followed_column, gradient_matrices
from lstmsim.worked.equation import Grid, matrices_at
from lstmsim.worked.lines import digits_to_tell_apart, written
from lstmsim.worked.tables import grids_table
from lstmsim.worked.unrolled import quantities_on_offer, quantity_title, sources_of
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.weight_edits import set_weights
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.diagrams.matrices import MatrixDiagram
from lstmsim_ui.step.backward_passes import BackwardResult
from lstmsim_ui.step.network_panel import NetworkPanel
from lstmsim_ui.step.weight_box import WeightBox
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import Instruction, LiveLabel, label
from lstmsim_ui.widgets.layout import add, row
from lstmsim_ui.widgets.number_box import NumberBox

NARROW = 470


class MatricesPanel(NetworkPanel):
    name = "matrices"

    def __init__(self, workspace: Workspace, which: int) -> None:
        super().__init__(workspace, which, "")
        self.diagram = MatrixDiagram()
        self.diagram.entry_clicked.connect(self._pick)
        self.weight_box = WeightBox(self.diagram)
        self.quantities = Choice[str](tr("Quantity"), {}, self._choose_quantity, "small")
        self.sources = Choice[Source](tr("Weights"), {}, self._choose_source, "small")
        add(self.controls, self.quantities, self.sources)

        self.rate = NumberBox(
            tr("learning rate"), 1e-6, HIGHEST_RATE, lambda rate: self.change(rate=rate), decimals=6
        )
        self.rate.setButtonSymbols(NumberBox.ButtonSymbols.NoButtons)
        self.rate.setFixedWidth(theme.px(66))
        self.rate.finished.connect(self.rate.clearFocus)
        self._apply = button(tr("Apply one update"), self._update, "primary")
        self.outcome, self._footer = LiveLabel("text", 16), QWidget()
        name = label(tr("rate"), "hint")
        name.setBuddy(self.rate)
        updating = self.for_the_mouse(row(name, self.rate, self._apply))
        self._footer_parts = row(updating, self.outcome, grow=self.outcome)
        self._footer.setLayout(self._footer_parts)
        add(self.body, self.diagram, self._footer, grow=self.diagram)

    def follow(self) -> None:
        focus, place, result = self.focus, self.place, self.backward()
        offered = quantities_on_offer(focus, self.is_backward)
        self.quantities.set_options(
            {name: quantity_title(focus.run.trace, name) for name in offered}
        )
        self.quantities.show_key(place.quantity)
        self.quantities.setVisible(len(offered) > 1)
        self.sources.setVisible(self.is_backward)
        self._footer.setVisible(self.is_backward and not self.which and bool(self.learning_rate))
        if self.is_backward:
            title = tr("The update") if self.learning_rate else tr("The gradient")
            self.set_heading(self.named(title), "")
            self._show_backward(result)
        else:
            self.diagram.show_equation(matrices_at(focus.run.trace, place), place.row)
            editable = not self.which and any(grid.source for grid in self.diagram.grids)
            hint = Instruction(tr("type over any weight") * editable)
            self.set_heading(self.named(tr("The matrices")), hint)
        self.weight_box.keep_for((focus.run.name, place[:2], self.is_backward))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow card, the loss goes below the button."""
        ways, is_narrow = QBoxLayout.Direction, self.width() < theme.px(NARROW)
        self._footer_parts.setDirection(ways.TopToBottom if is_narrow else ways.LeftToRight)

    def table(self) -> Table | None:
        return grids_table(grids) if (grids := self.diagram.grids) else None

    def _show_backward(self, result: BackwardResult) -> None:
        place, rate, workspace = self.place, self.learning_rate, self.workspace
        sources = sources_of(self.focus, place.quantity)
        self.sources.set_options({source: tr(SOURCE_NAMES[source]) for source in sources})
        self.sources.show_key(self.source)
        self.rate.show_value(self.settings.rate)
        if gradient := result.gradient:
            column = followed_column(gradient, place, self.settings.column)
            self.diagram.show_equation(
                gradient_matrices(gradient, place.step, rate, self.is_under_way), place.row, column
            )
        else:
            self.diagram.show_message(result.problem or tr("Working…"))
        outcome = result.problem
        if result.backward and result.loss_after is not None:
            before, after = result.backward.loss, result.loss_after
            digits = digits_to_tell_apart(before, after)
            shown = {"before": written(before, digits), "after": written(after, digits)}
            outcome = tr("loss {before} → {after}", **shown)
            outcome += tr(": rate too high") * (after > before)
        self.outcome.setText(outcome)
        # An update is offered only once its outcome is on screen, so it cannot be one that fails.
        ready = result.loss_after is not None and not workspace.stale
        self._apply.setEnabled(ready)

    def _choose_quantity(self, quantity: str) -> None:
        self.change({"stage": 0}, quantity=quantity, row=0, column=0, gradient_of="")

    def _choose_source(self, source: Source) -> None:
        self.change(source=source, column=0, gradient_of="")

    def _pick(self, grid: Grid, row: int, column: int) -> None:
        place = self.place
        if grid.vector and (origin := grid.vector.origin(row)):
            self.follow_number(origin)
            return
        spot = next(spot for spot in self.diagram.spots if spot.values is grid.values)
        self.follow_number(place._replace(row=row), column=(column + 1) * self.is_backward)
        if grid.source and not self.which:
            # The embedding is drawn with a column for each token, and stored with a row.
            entry = (column, row) if place.quantity == EMBEDDING else (row, column)
            layer = 0 if place.quantity in (OUTPUT, EMBEDDING) else place.layer
            edit = SetWeight(place.quantity, grid.source, 0, entry[0] + 1, entry[1] + 1, layer + 1)
            box, value = spot.entry_box(row, column), float(grid.values[row, column])
            self.weight_box.open(box, value, partial(self._set_weight, edit))

    def _set_weight(self, edit: SetWeight, value: float) -> None:
        set_weights(self.workspace, [replace(edit, value=value)])

    def _update(self) -> None:
        state = self.workspace.state
        copies = any(isinstance(change, Copy) for change in state.changes)
        has_contrast = copies and self.focus.run.contrast is not None
        contrast = self.workspace.simulation.contrast_text if has_contrast else ""
        update = Update(state.text, self.settings.rate, contrast=contrast)
        self.workspace.edit(tr("Apply one update"), changes=with_change(state.changes, update))
