"""The units that follow a property of the text most closely, and a quick way to hold one."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit

from lstmsim.inspection.properties import LONGEST_PATTERN, TITLES, Property
from lstmsim.inspection.unit_search import offered_properties
from lstmsim.session.unit_finder import FoundUnits, shown_quantity
from lstmsim.support.language import number, tr
from lstmsim.what_if.interventions import Hold, target, with_change
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.predict.base import PredictPanel
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.bar_list import BarList, BarRow
from lstmsim_ui.widgets.choices import Choice, Pills
from lstmsim_ui.widgets.controls import TOOLBAR, as_toolbar, button
from lstmsim_ui.widgets.labels import LiveLabel
from lstmsim_ui.widgets.layout import add, row

MOST_ROWS = 10


class FindPanel(PredictPanel):
    name = "find"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Find a unit"), tr("that follows"))
        self._found: FoundUnits | None = None
        self.pills = Pills[Property]({}, self._look_for)
        self.choice = Choice[Property](tr("Property"), {}, self._look_for, "small")
        add(self.controls, self.pills, self.choice)
        self.pattern = QLineEdit(maxLength=LONGEST_PATTERN, placeholderText=r"\b[A-Z]\w+")
        self.pattern.setAccessibleName(tr("Regular expression"))
        self.pattern.setFixedWidth(theme.px(190))
        self.pattern.textEdited.connect(lambda text: self.measures.look_for(pattern=text))
        self.pattern.returnPressed.connect(self.pattern.clearFocus)
        self.note = LiveLabel()
        as_toolbar(self.hint)
        self.hold_on = button("", partial(self._hold, True), "pill")
        self.hold_off = button("", partial(self._hold, False), "pill")
        self.release = button(tr("Remove the clamp"), self._release, "pill")
        self.hold_on.setToolTip(
            tr("Clamp the unit at its usual value where the property is highest.")
        )
        self.hold_off.setToolTip(
            tr("Clamp the unit at its usual value where the property is lowest.")
        )
        self.lists = [BarList(tr("The best matching units")) for _ in range(2)]
        for which, bars in enumerate(self.lists):
            bars.picked.connect(partial(self._follow_unit, which))
        holds = self.for_the_mouse(row(self.release, self.hold_on, self.hold_off, gap=6))
        self.body.setSpacing(theme.px(2))
        self.body.addLayout(row(*self.lists, gap=24), 1)
        self.body.addLayout(row(self.pattern, self.note, holds, gap=6, grow=self.note))

    def depends_on(self) -> object:
        return self.workspace.simulation, self.measures.found_units()

    def redraw(self) -> None:
        offered = offered_properties(self.runs[0].trace.tokens)
        if self.settings.follows and self.settings.follows not in offered:
            offered.insert(1, self.settings.follows)
        for control in (self.pills, self.choice):
            control.set_options({name: tr(TITLES[name]) for name in offered})
        self._fit_controls()
        self._found = self.measures.found_units()

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self._fit_controls)  # not in the middle of the layout's pass

    def _fit_controls(self) -> None:
        others = self.title.sizeHint().width() + theme.px(170)
        fits = self.pills.sizeHint().width() + others <= self.width()
        self.pills.setVisible(fits)
        self.choice.setVisible(not fits)

    def follow(self) -> None:
        found = self._found
        if follows := found.follows if found else self.settings.follows:
            self.pills.show_key(follows)
            self.choice.show_key(follows)
        self.pattern.setVisible(follows == "pattern")
        if self.pattern.text() != self.settings.pattern:
            self.pattern.setText(self.settings.pattern)
        searches = found.searches[: len(self.runs)] if found else ()
        self.lists[1].setVisible(len(searches) > 1)
        wanted = tr(TITLES[found.follows]).lower() if found else ""
        for which, search in enumerate(searches):
            rows = [
                BarRow(unit, tr("unit {unit}", unit=unit + 1), [(abs(r), number(r))])
                for unit in search.ranking[:MOST_ROWS]
                for r in [float(search.correlations[unit])]
            ]
            name, role = self.model_name(which)
            heading = tr("{model}: correlation with “{property}”", model=name, property=wanted)
            self.lists[which].show_rows([(heading, role)], rows, self.workspace.focus(which).unit)
        if not searches:
            self.lists[0].show_message(found.problem if found else self.measures.search.status)
            self.note.setText("")
        elif found and found.too_short:
            self.note.setText(tr("The text is too short to tell: a unit may match by chance."))
        else:
            self.note.setText("" if theme.look().presenting else tr("Click a unit to follow it."))
        self.note.setProperty(TOOLBAR, not (found and found.too_short))  # a figure keeps a warning
        followed = self.workspace.focus().unit + 1
        self.hold_on.setText(tr("Clamp unit {unit} on", unit=followed))
        self.hold_off.setText(tr("Clamp unit {unit} off", unit=followed))
        self.hold_on.setVisible(bool(searches))
        self.hold_off.setVisible(bool(searches))
        self.release.setVisible(self._hold_at(0) in map(target, self.workspace.state.changes))

    def _look_for(self, name: Property) -> None:
        self.measures.look_for(follows=name)
        if name == "pattern":
            self.pattern.setFocus()

    def _follow_unit(self, which: int, unit: int) -> None:
        tinted = replace(self.settings, tint="unit")
        if which:
            self.workspace.update(compare_unit=unit + 1, predict=tinted)
        else:
            self.workspace.update(unit=unit + 1, predict=tinted)

    def _hold_at(self, value: float) -> Hold:
        focus = self.workspace.focus()
        quantity = shown_quantity(focus.run, self.settings).name
        return Hold(quantity, value, layer=focus.run.layer + 1, unit=focus.unit + 1)

    def _hold(self, high: bool) -> None:
        if self._found and self._found.searches:
            value = self._found.searches[0].usual_value(self.workspace.focus().unit, high)
            hold = self._hold_at(round(value, 2))
            changes = with_change(self.workspace.state.changes, hold)
            self.workspace.edit(hold.describe(), changes=changes)

    def _release(self) -> None:
        others = (c for c in self.workspace.state.changes if target(c) != self._hold_at(0))
        self.workspace.edit(tr("Remove the clamp"), changes=tuple(others))

    def table(self) -> Table:
        yield ["model", "unit", "correlation"]
        for which, search in enumerate(self._found.searches[:2] if self._found else ()):
            name, _ = self.model_name(which)
            for unit in search.ranking:
                yield [name, unit + 1, float(search.correlations[unit])]
