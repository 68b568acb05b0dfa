"""The questions that a user's file raises before it can be trained on."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from lstmsim.formats.files import naming
from lstmsim.formats.tables.table import Order, read_table
from lstmsim.model.readers.tokens import Unit
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.tasks.own_data import OwnData
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import Choice, label
from lstmsim_ui.widgets.dialogs import FormDialog


class Survey(NamedTuple):
    rows: int
    names: tuple[str, ...]
    numbers: tuple[str, ...]
    time: str | None


def surveyed(path: Path) -> Survey:
    table = read_table(path)
    with naming(path):
        if not table.number_columns:
            raise InputError(tr("The table has no column of numbers."))
        return Survey(len(table), table.names, table.number_columns, table.time_column)


class _DataDialog(FormDialog):
    def __init__(
        self, parent: QWidget, data: OwnData, use: Callable[[OwnData], object], note: str
    ) -> None:
        super().__init__(parent, tr("Train on a file"))
        self.setMinimumWidth(theme.px(500))
        self._data, self._use = data, use
        self.form.setVerticalSpacing(theme.px(10))
        self.form.addRow(label(Path(data.path).name, "title", wrap=True))
        self.form.addRow(label(note, "hint", wrap=True))

    def choices(self) -> dict[str, object]:
        raise NotImplementedError

    def accept(self) -> None:
        self._use(replace(self._data, **self.choices()))
        super().accept()


class TextDialog(_DataDialog):
    def __init__(self, parent: QWidget, data: OwnData, use: Callable[[OwnData], object]) -> None:
        note = tr("The models learn what comes next. Characters suit all but very long texts.")
        super().__init__(parent, data, use, note)
        units: dict[Unit, str] = {"characters": tr("Characters"), "words": tr("Words")}
        self.unit = Choice(tr("Read it as"), units, lambda _: None)
        self.form.addRow(tr("Read it as"), self.unit)

    def choices(self) -> dict[str, object]:
        return {"unit": self.unit.key()}


class TableDialog(_DataDialog):
    def __init__(
        self, parent: QWidget, data: OwnData, table: Survey, use: Callable[[OwnData], object]
    ) -> None:
        note = tr(
            "{rows:,} rows. The models learn from the earlier four fifths, and forecast the rest.",
            rows=table.rows,
        )
        super().__init__(parent, data, use, note)
        self.target = Choice(tr("Forecast"), {name: name for name in table.numbers}, lambda _: None)
        self.form.addRow(tr("Forecast"), self.target)
        self.others = QListWidget()
        self.others.setAccessibleName(tr("Also read"))
        self.others.setMaximumHeight(theme.px(130))
        for name in table.numbers:
            QListWidgetItem(name, self.others).setCheckState(Qt.CheckState.Unchecked)
        self.form.addRow(tr("Also read"), self.others)
        self.form.setRowVisible(self.others, len(table.numbers) > 1)
        by_column: dict[tuple[Order, str], str] = {
            ("by-time", name): tr("By the column “{name}”", name=name) for name in table.names
        }
        as_saved: dict[tuple[Order, str], str] = {
            ("oldest-first", ""): tr("The top row is the oldest"),
            ("newest-first", ""): tr("The top row is the newest"),
        }
        self.order = Choice(tr("Time order"), as_saved | by_column, lambda _: None)
        self.order.show_key(("by-time", table.time) if table.time else ("oldest-first", ""))
        self.form.addRow(tr("Time order"), self.order)

    def choices(self) -> dict[str, object]:
        items = (self.others.item(index) for index in range(self.others.count()))
        ticked = (item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
        order, time = self.order.key()
        columns = tuple(dict.fromkeys([self.target.key(), *ticked]))
        return {"columns": columns, "order": order, "time": time}
