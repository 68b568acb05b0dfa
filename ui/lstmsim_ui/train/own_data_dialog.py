"""The questions that a user's file raises before it can be trained on."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import asdict, replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.selection import Selection
from lstmsim.formats.tables.table import Table
from lstmsim.formats.tables.time_columns import number_columns
from lstmsim.model.readers.tokens import Unit
from lstmsim.support.language import tr
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.series import Series, select_series
from lstmsim_ui.core.table_dialog import Purpose, TableDialog
from lstmsim_ui.core.table_form import narrow_choice
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import Choice, label
from lstmsim_ui.widgets.dialogs import FormDialog


class TextDialog(FormDialog):
    def __init__(self, parent: QWidget, data: OwnData, use: Callable[[OwnData], object]) -> None:
        super().__init__(parent, tr("Train on a file"))
        self.setMinimumWidth(theme.px(500))
        self._data, self._use = data, use
        self.form.setVerticalSpacing(theme.px(10))
        self.form.addRow(label(Path(data.path).name, "title", wrap=True))
        note = tr("The models learn what comes next. Characters suit all but very long texts.")
        self.form.addRow(label(note, "hint", wrap=True))
        units: dict[Unit, str] = {"characters": tr("Characters"), "words": tr("Words")}
        self.unit = Choice(tr("Read it as"), units, lambda _: None)
        self.form.addRow(tr("Read it as"), self.unit)
        kinds = {False: tr("Running text"), True: tr("One poem, name or sentence a line")}
        self.lines = Choice(tr("It holds"), kinds, lambda _: None)
        self.form.addRow(tr("It holds"), self.lines)

    def accept(self) -> None:
        self._use(replace(self._data, unit=self.unit.key(), lines=self.lines.key()))
        super().accept()


class SeriesDialog(TableDialog[Series]):
    def __init__(
        self, parent: QWidget, data: OwnData, use: Callable[[OwnData, Series], object]
    ) -> None:
        def accepted(options: TableOptions, series: Series) -> None:
            use(replace(data, **asdict(options)), series)

        purpose = Purpose(_forecastable, 1, _series)
        super().__init__(parent, tr("Train on a file"), Path(data.path), purpose, accepted)
        note = tr("The models learn from the earlier four fifths, and forecast the rest.")
        self.form.addRow(label(note, "hint", wrap=True))

    def offer_columns(self, candidates: Sequence[str], chosen: Sequence[str]) -> None:
        names = {name: name for name in candidates}
        self.target = narrow_choice(tr("Forecast"), names, self._picked)
        self.target.show_key(chosen[0] if chosen else "")
        self.settings.add_picker(tr("Forecast"), self.target)
        self.others = QListWidget()
        self.others.setAccessibleName(tr("Also read"))
        self.others.setMaximumHeight(theme.px(110))
        for name in candidates:
            state = Qt.CheckState.Checked if name in chosen[1:] else Qt.CheckState.Unchecked
            QListWidgetItem(name, self.others).setCheckState(state)
        self.others.itemChanged.connect(self._picked)
        self.settings.add_picker(tr("Also read"), self.others)
        self.settings.setRowVisible(self.others, len(candidates) > 1)
        self._hide_target()

    def _hide_target(self) -> None:
        for index in range(self.others.count()):
            self.others.setRowHidden(index, index == self.target.currentIndex())

    def _picked(self, _: object) -> None:
        self._hide_target()
        if self.target.currentIndex() >= 0:
            items = (self.others.item(index) for index in range(self.others.count()))
            ticked = (item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
            self.change(columns=tuple(dict.fromkeys([self.target.key(), *ticked])))


def _forecastable(table: Table) -> tuple[str, ...]:
    return number_columns(table) or table.numeric


def _series(table: Table, options: TableOptions) -> tuple[Series, Selection | None]:
    selection = select_series(table, options)
    return Series.of(selection), selection
