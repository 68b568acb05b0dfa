"""The questions that a user's file raises before it can be trained on."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import asdict, replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.selection import Selection, label_column, labelled_text_column, wordiest
from lstmsim.formats.tables.table import Table
from lstmsim.formats.tables.time_columns import number_columns
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.model.readers.tokens import Unit
from lstmsim.support.language import phrase, tr
from lstmsim.support.options import options_of
from lstmsim.tasks import Task
from lstmsim.tasks.own_data import UNITS, OwnData
from lstmsim.tasks.series import only_column
from lstmsim_ui.core.table_dialog import Purpose, TableDialog
from lstmsim_ui.core.table_form import narrow_choice
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.dialogs import FormDialog
from lstmsim_ui.widgets.fields import Fields
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import row


class TextDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        data: OwnData,
        use: Callable[[OwnData], object],
        origin: Model | None = None,
    ) -> None:
        super().__init__(parent, tr("Train on a file"))
        self.setMinimumWidth(theme.px(500))
        self._data, self._use = data, use
        self.form.setVerticalSpacing(theme.px(10))
        self.form.addRow(label(Path(data.path).name, "title", wrap=True))
        note = tr("The models learn what comes next. Characters suit all but very long texts.")
        if origin:
            note = tr("The model learns what comes next, in the tokens that it already knows.")
        self.hint = label(note, "hint", wrap=True)
        self.form.addRow(self.hint)
        self.unit = Choice(tr("Read it as"), _units(), lambda _: None)
        self.form.addRow(tr("Read it as"), self.unit)
        self.form.setRowVisible(self.unit, origin is None)
        kinds = {False: tr("Running text"), True: tr("One poem, name or sentence a line")}
        self.lines = Choice(tr("It holds"), kinds, lambda _: None)
        self.form.addRow(tr("It holds"), self.lines)

    def accept(self) -> None:
        self._use(replace(self._data, unit=self.unit.key(), lines=self.lines.key()))
        super().accept()


class _OwnTableDialog(TableDialog[tuple[OwnData, Task]]):
    """A table is read as a series or as texts. `other` turns to the dialog for the other way."""

    note: str
    other_title: str
    rows_are_steps = True

    def __init__(
        self,
        parent: QWidget,
        data: OwnData,
        use: Callable[[OwnData, Task], object],
        origin: Model | None,
        other: Callable[[], object] | None,
    ) -> None:
        def make(table: Table, options: TableOptions) -> tuple[tuple[OwnData, Task], Selection]:
            chosen = self.completed(replace(data, **asdict(options)), table)
            task, selection = chosen.task_in(table, origin)
            return (chosen, task), selection

        self._origin, self._horizon = origin, origin.about.horizon if origin else data.horizon
        path, purpose = Path(data.path), Purpose(*self.columns_on_offer(), make)
        title = tr("Train on a file")
        super().__init__(parent, title, path, purpose, lambda _, found: use(*found), data)
        if not self.rows_are_steps:
            self.settings.hide_time_options()
        self.hint = label(tr(self.note), "hint", wrap=True)
        self.other = button(tr(self.other_title), self.reject)
        self.other.setAutoDefault(False)
        self.form.addRow(row(self.hint, self.other, gap=18, grow=self.hint))
        if other:
            self.other.clicked.connect(lambda: other())
        else:
            self.other.hide()

    def columns_on_offer(self) -> tuple[Callable[[Table], list[str]], int]:
        """What lists them, the likeliest first, and how many to begin with."""
        raise NotImplementedError

    def completed(self, data: OwnData, table: Table) -> OwnData:
        """With what the user has left open filled in. It runs on the worker."""
        raise NotImplementedError


class TextsDialog(_OwnTableDialog):
    note = phrase("With a label, the models learn to say it. Without, they learn to generate text.")
    other_title = phrase("Forecast its numbers instead")
    rows_are_steps = False
    _unit: Unit | None = None

    def columns_on_offer(self) -> tuple[Callable[[Table], list[str]], int]:
        return partial(_texts_and_labels, not (self._origin and self._origin.predicts_tokens)), 2

    def completed(self, data: OwnData, table: Table) -> OwnData:
        column, label = (*data.columns, "")[:2]
        data = replace(data, columns=(column,), label=label)
        return data.as_texts(table, self._unit, self._origin)

    def offer_columns(self, candidates: Sequence[str], chosen: Sequence[str]) -> None:
        names = {name: name for name in candidates if name}
        self.text = narrow_choice(tr("Text"), names, self._picked)
        self.label = narrow_choice(
            tr("Label"), names | {"": tr("None: learn to generate text")}, self._picked
        )
        units: dict[Unit | None, str] = {None: tr("Automatic")}
        units.update(_units().items())
        self.unit = narrow_choice(tr("Read it as"), units, self._picked)
        for choice, key in zip(
            (self.text, self.label, self.unit), (*chosen, self._unit), strict=False
        ):
            choice.show_key(key)
            self.settings.add_picker(choice.accessibleName(), choice)
        self.settings.setRowVisible(self.unit, self._origin is None)

    def _picked(self, _: object) -> None:
        self._unit = self.unit.key()
        self.change(columns=(self.text.key(), self.label.key()))


class SeriesDialog(_OwnTableDialog):
    note = phrase("The models learn from the earlier rows. The last fifth is the test.")
    other_title = phrase("Learn from its texts instead")

    def columns_on_offer(self) -> tuple[Callable[[Table], list[str]], int]:
        reader = self._origin.reader if self._origin else Numbers()
        return partial(_forecastable, reader.columns), reader.numbers_per_step or 1

    def completed(self, data: OwnData, table: Table) -> OwnData:
        return replace(data, columns=data.columns or (only_column(table),), horizon=self._horizon)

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
        fields = Fields(options_of(OwnData, "horizon"), self._set_horizon)
        fields.show({"horizon": self._horizon})
        self.horizon = fields.controls["horizon"]
        self.settings.add_picker(self.horizon.accessibleName(), self.horizon)
        self.settings.setRowVisible(self.horizon, self._origin is None)

    def _set_horizon(self, _: str, horizon: int) -> None:
        self._horizon = horizon
        if self.isVisible():
            self.change()

    def _hide_target(self) -> None:
        for index in range(self.others.count()):
            self.others.setRowHidden(index, index == self.target.currentIndex())

    def _picked(self, _: object) -> None:
        self._hide_target()
        if self.target.currentIndex() >= 0:
            items = (self.others.item(index) for index in range(self.others.count()))
            ticked = (item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
            self.change(columns=tuple(dict.fromkeys([self.target.key(), *ticked])))


def _units() -> dict[Unit, str]:
    return {unit: tr(title) for unit, title in UNITS.items()}


def _forecastable(first: Sequence[str], table: Table) -> list[str]:
    """`first` are the columns that a model already reads."""
    known = [name for name in first if name in table.numeric]
    return list(dict.fromkeys([*known, *(number_columns(table) or table.numeric)]))


def _texts_and_labels(wants_label: bool, table: Table) -> list[str]:
    """The likeliest text, then its likeliest label. An empty name stands for no label."""
    text = labelled_text_column(table) or next(iter(wordiest(table)), table.names[0])
    label = label_column(table, text) if wants_label else None
    return list(dict.fromkeys([text, label or "", *table.names, ""]))
