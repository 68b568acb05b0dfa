"""The form that holds a gate, silences a unit, or copies its memory from the contrast."""

from typing import Any, Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout

from lstmsim.model.readers.tokens import visible
from lstmsim.support.language import number, quoted, tr
from lstmsim.what_if.interventions import Change, Copy, Hold, Silence, obstacle, target
from lstmsim.what_if.weights import NAMES
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.what_if.form import Form, ValueSlider
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import column
from lstmsim_ui.widgets.number_box import NumberBox

Kind = Literal["hold", "silence", "copy"]

UNBOUNDED_SLIDER_END = 5.0


class OverrideForm(Form):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.kind: Kind = "hold"
        self._first = 1
        self._last: int | None = None
        self._hint = label(kind="hint", wrap=True)
        self.quantity = Choice[str](tr("What to clamp"), {}, lambda _: self.follow())
        self.value = ValueSlider(tr("Value"), lambda _: self.apply(self._change(), sliding=True))
        self.unit = NumberBox(tr("Unit"), 1, 1, lambda unit: workspace.update(unit=unit))
        self.first = NumberBox(tr("From step"), 1, 1, self._set_first)
        self.last = NumberBox(tr("To step"), 1, 1, self._set_last)
        for box in (self.unit, self.first, self.last):
            box.setMinimumWidth(theme.px(100))
        self.all_units = QCheckBox(tr("all units"))
        self.all_units.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button = button("", lambda: self.apply(self._change()), "primary")
        self.all_units.toggled.connect(self.follow)
        grid = QGridLayout()
        grid.setSpacing(theme.px(6))
        self._hold_labels = label(tr("Clamp")), label(tr("At"))
        grid.addWidget(self._hold_labels[0], 0, 0)
        grid.addWidget(self.quantity, 0, 1, 1, 3)
        grid.addWidget(label(tr("Unit")), 1, 0)
        grid.addWidget(self.unit, 1, 1)
        grid.addWidget(self.all_units, 1, 3)
        for place, part in enumerate((label(tr("Steps")), self.first, label("–"), self.last)):
            grid.addWidget(part, 2, place)
            grid.setColumnStretch(place, place % 2)
        grid.addWidget(self._hold_labels[1], 3, 0)
        grid.addWidget(self.value, 3, 1, 1, 3)
        self.setLayout(column(self._hint, grid, self.button))

    def follow(self) -> None:
        focus = self.workspace.focus()
        trace, cell = focus.run.trace, focus.cell
        self.quantity.set_options({q.name: tr(NAMES[q.name]) for q in cell.quantities})
        self.unit.show_value(focus.unit + 1, cell.units)
        self.unit.setEnabled(not self.all_units.isChecked())
        for box, step in ((self.first, self._first), (self.last, self._last or len(trace))):
            step = min(step, len(trace))
            box.show_value(step, len(trace))
            if (token := "  " + quoted(visible(trace.tokens[step - 1]), 9)) != box.suffix():
                box.setSuffix(token)
        for part in (*self._hold_labels, self.quantity, self.value):
            part.setVisible(self.kind == "hold")
        if self.kind == "hold":
            self._show_value(cell.quantity(self.quantity.key()).bounds)
        change = self._change()
        problem = obstacle(change, trace.model, len(trace), focus.run.contrast)
        hint, action = self._hint_and_action()
        self._hint.setText(problem or hint)
        self.button.setText(action)
        self.button.setEnabled(not problem and change != self._in_force())

    def _show_value(self, bounds: tuple[float, float] | None) -> None:
        """A hold that is in force shows its own value, also after an undo."""
        held, (low, high) = (
            self._in_force(),
            bounds or (-UNBOUNDED_SLIDER_END, UNBOUNDED_SLIDER_END),
        )
        value = held.value if isinstance(held, Hold) else self.value.value()
        self.value.show_value(value, low, high, bounds is not None)

    def _in_force(self) -> Change | None:
        """The latest change with this form's target. An update keeps earlier ones in the list."""
        wanted, changes = target(self._change(0)), self.workspace.state.changes
        return next((change for change in reversed(changes) if target(change) == wanted), None)

    def _hint_and_action(self) -> tuple[str, str]:
        if self.kind == "hold":
            action = tr("Clamp it at {value}", value=number(self.value.value()))
            return tr("Clamp a gate or a state to a fixed value."), action
        if self.kind == "silence":
            return tr("Ablate a unit: keep its states at zero."), tr("Ablate it")
        hint = tr(
            "Give a unit the memory that it has at the same steps of {contrast}",
            contrast=quoted(self.workspace.simulation.contrast_text, 50),
        )
        return hint, tr("Copy it from the other text")

    def _change(self, value: float | None = None) -> Hold | Silence | Copy:
        focus = self.workspace.focus()
        steps = len(focus.run.trace)
        where: dict[str, Any] = {
            "layer": focus.run.layer + 1,
            "unit": None if self.all_units.isChecked() else focus.unit + 1,
            "first": min(self._first, steps),
            "last": self._last and min(self._last, steps),
        }
        if self.kind == "hold":
            return Hold(
                self.quantity.key(), self.value.value() if value is None else value, **where
            )
        return Silence(**where) if self.kind == "silence" else Copy(**where)

    def _set_first(self, step: int) -> None:
        self._first, self._last = step, self._last and max(self._last, step)
        self.follow()

    def _set_last(self, step: int) -> None:
        """The last token stands for the end, so that the change grows with the text."""
        self._first = min(self._first, step)
        self._last = None if step == self.last.maximum() else step
        self.follow()
