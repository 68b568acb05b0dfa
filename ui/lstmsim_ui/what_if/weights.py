"""The form that edits a weight or a bias, in a table or with a slider."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView

from lstmsim.cells.declaration import Source
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers, Vocabulary
from lstmsim.model.readers.tokens import visible
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import exact, number, tr
from lstmsim.what_if import weights
from lstmsim.what_if.interventions import NAMES, SOURCES, SetWeight
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.what_if.form import Form, ValueSlider
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import Choice, Line, column, row

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

SMALLEST_SLIDER_END = 5


class WeightForm(Form):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._structure: object = None
        self._shown: object = None
        self._filled: object = None
        self._unit: int | None = None
        self._places: dict[tuple[str, Source], weights.WeightBlock] = {}
        self.block = Choice[str](tr("Weights of"), {}, lambda _: self._list_sources())
        self.source = Choice[Source](tr("Kind of weight"), {}, lambda _: self.follow())
        self._entries = _WeightTableModel(self._typed)
        self.table = QTableView()
        self.table.setAccessibleName(tr("Weights"))
        self.table.setModel(self._entries)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        for header, size in (self.table.horizontalHeader(), 62), (self.table.verticalHeader(), 26):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(theme.px(size))
            header.setDefaultSectionSize(theme.px(size))
        self.table.verticalHeader().setMaximumWidth(theme.px(110))
        self.table.selectionModel().currentChanged.connect(self._show_entry)
        self._entry = Line()
        self.value = ValueSlider(tr("Weight"), self._slid)
        parts = row(self.block, self.source), self.table, self._entry, self.value
        self.setLayout(column(*parts, gap=6, grow=self.table))

    def follow(self) -> None:
        focus = self.workspace.focus()
        run, model = focus.run, focus.run.trace.model
        original = (run.original or run.trace).model
        if (original, run.layer) != self._structure:
            self._structure = original, run.layer
            self._places = weights.places(model.network, run.layer)
            self.block.set_options({block: tr(NAMES[block]) for block, _ in self._places})
            self.block.show_key(focus.cell.memory_gate or focus.cell.blocks[0])
            self._list_sources()
            return
        block, source = self.block.key(), self.source.key()
        place, key = self._places[block, source], (original, run.layer, block, source)
        if key != self._shown:
            self._shown, self._unit = key, None
            before = weights.table(original.network, place)
            self._entries.show_table(before, *_headings(model, block, source, before.shape))
            self.table.setCurrentIndex(self._entries.index(0, 0))
        if (model, key) != self._filled:
            self._filled = model, key
            self._entries.show_values(weights.table(model.network, place))
        if focus.unit != self._unit and block in focus.cell.blocks:
            self._unit = focus.unit
            self.table.setCurrentIndex(self.table.currentIndex().siblingAtRow(focus.unit))
            QTimer.singleShot(0, self, self._show_current)  # once the table has its size
        self._show_entry()

    def _show_current(self) -> None:
        self.table.scrollTo(self.table.currentIndex())

    def numbers(self) -> Table:
        rows, values = self._entries.rows, self._entries.now
        yield ["", *self._entries.columns]
        yield from ([name, *line.tolist()] for name, line in zip(rows, values, strict=True))

    def _list_sources(self) -> None:
        sources = [source for block, source in self._places if block == self.block.key()]
        chosen = self.source.key() if self.source.count() else "bias"
        self.source.set_options({source: tr(SOURCES[source]) for source in sources})
        self.source.show_key(chosen if chosen in sources else sources[0])
        self.follow()

    def _show_entry(self) -> None:
        index, entries = self.table.currentIndex(), self._entries
        if index.isValid():
            at = index.row(), index.column()
            end = max(SMALLEST_SLIDER_END, math.ceil(2 * abs(entries.before[at])))
            self.value.show_value(float(entries.now[at]), -end, end, bounded=False)
            self._entry.setText(
                tr(
                    "{row}, {column}: originally {value}",
                    row=entries.rows[at[0]],
                    column=entries.columns[at[1]],
                    value=exact(entries.before[at]),
                )
            )

    def _slid(self, value: float) -> None:
        self.apply(self._change(self.table.currentIndex(), value), sliding=True)

    def _typed(self, index: Index, text: str) -> None:
        try:
            values = Numbers().read(text).inputs.ravel()
        except InputError:
            values = np.zeros(0)
        if len(values) != 1:
            self.workspace.noticed.emit(tr("A weight is one number, such as −0.5."))
        elif values[0] != self._entries.now[index.row(), index.column()]:
            self.apply(self._change(index, float(values[0])))

    def _change(self, index: Index, value: float) -> SetWeight:
        block, run = self.block.key(), self.workspace.focus().run
        layer = 1 if block in (weights.OUTPUT, weights.EMBEDDING) else run.layer + 1
        return SetWeight(
            block, self.source.key(), value, index.row() + 1, index.column() + 1, layer
        )


def _headings(
    model: Model, block: str, source: Source, shape: tuple[int, ...]
) -> tuple[Sequence[str], Sequence[str]]:
    """Rows are the weights' outputs, and columns their inputs."""
    rows: Sequence[str] = [tr("unit {unit}", unit=n + 1) for n in range(shape[0])]
    if block in (weights.OUTPUT, weights.EMBEDDING):
        tokens = model.reader.tokens if isinstance(model.reader, Vocabulary) else None
        names = model.labels if block == weights.OUTPUT else tokens
        rows = [visible(name) for name in names or map(str, range(1, shape[0] + 1))]
    if source not in ("input", "recurrent"):
        return rows, [tr(SOURCES[source])]
    letter = "h" if source == "recurrent" or block == weights.OUTPUT else "x"
    return rows, [f"{letter}{n + 1}" for n in range(shape[1])]


class _WeightTableModel(QAbstractTableModel):
    """Only the entries on screen are ever asked for, so a table of any size opens at once."""

    def __init__(self, typed: Callable[[Index, str], None]) -> None:
        super().__init__()
        self._typed, self._peak = typed, 1.0
        self.now = self.before = np.zeros((0, 0))
        self.rows: Sequence[str] = ()
        self.columns: Sequence[str] = ()

    def show_table(self, before: Array, rows: Sequence[str], columns: Sequence[str]) -> None:
        self.beginResetModel()
        self.now = self.before = before
        self.rows, self.columns, self._peak = rows, columns, float(abs(before).max()) or 1
        self.endResetModel()

    def show_values(self, now: Array) -> None:
        different, self.now = np.argwhere(now != self.now), now
        for index in (self.index(at[0], at[1]) for at in different.tolist()):
            self.dataChanged.emit(index, index)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        names = self.columns if orientation == Qt.Orientation.Horizontal else self.rows
        return names[section] if role == Role.DisplayRole and section < len(names) else None

    def data(self, index: Index, role: int = 0) -> Any:
        at = index.row(), index.column()
        value = float(self.now[at])
        match role:
            case Role.DisplayRole:
                return number(value)
            case Role.EditRole:
                return repr(value)
            case Role.ToolTipRole:
                return exact(value)
            case Role.BackgroundRole:
                return theme.signed_tint(value / self._peak)
            case Role.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignCenter
            case Role.FontRole:
                return theme.font(theme.SMALL, bold=bool(value != self.before[at]))
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        self._typed(index, str(value))
        return True
