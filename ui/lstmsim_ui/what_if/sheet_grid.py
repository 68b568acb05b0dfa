"""The sheet of weights as rows and columns: which entry stands where, and how it looks."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from lstmsim.model.by_hand import target_width
from lstmsim.model.model import Model
from lstmsim.model.readers.tokens import visible
from lstmsim.support.language import exact, number, quoted, tr
from lstmsim.worked.sheet import Section, WeightTable
from lstmsim_ui.widgets import theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

MOST_TARGETS = 100


class WeightEntry(NamedTuple):
    section: Section
    table: WeightTable
    row: int
    column: int
    original: float
    """Its value without the what-if changes."""

    @property
    def value(self) -> float:
        return float(self.table.values[self.row, self.column])


class TargetEntry(NamedTuple):
    step: int
    column: int
    value: str | float | None


class Heading(NamedTuple):
    symbol: str
    """LaTeX."""
    column: str
    role: str
    is_first: bool
    """Whether it is over its table's first column."""


class SheetGrid(QAbstractTableModel):
    """Each section is a row of headings and then its rows. Targets follow the last one.

    Only the entries on screen are ever asked for, so a model of any size opens at once.
    """

    def __init__(self) -> None:
        super().__init__()
        self.sections: Sequence[Section] = ()
        self._originals: Sequence[Section] = ()
        self._model: Model | None = None
        self._tokens: Sequence[str] = ()
        self.heading_rows, self._size = [0], (0, 0)
        self._lefts: list[list[int]] = []

    def show_model(
        self, model: Model, now: Sequence[Section], before: Sequence[Section], tokens: Sequence[str]
    ) -> bool:
        """`tokens` are the steps that take targets. True if the entries have moved."""
        tokens = tokens[:MOST_TARGETS]
        tops = list(accumulate((1 + len(each.rows) for each in now), initial=0))
        widths = ([table.values.shape[1] for table in each.tables] for each in now)
        lefts = [list(accumulate(each, initial=0)) for each in widths]
        target_columns = _target_columns(model) if tokens else 0
        height = tops[-1] + len(tokens) + bool(tokens)
        size = height, max(target_columns, *(each[-1] for each in lefts))
        if moved := (tops, lefts, size) != (self.heading_rows, self._lefts, self._size):
            self.beginResetModel()
        self._model, self.sections, self._originals, self._tokens = model, now, before, tokens
        self.heading_rows, self._lefts, self._size = tops, lefts, size
        if moved:
            self.endResetModel()
        self.dataChanged.emit(self.index(0, 0), self.index(size[0] - 1, size[1] - 1))
        self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, size[0] - 1)
        return moved

    def entry(self, index: Index) -> WeightEntry | TargetEntry | Heading | None:
        if not index.isValid():
            return None
        part, row = self._part(index.row())
        if part == len(self.sections):
            return self._target(row, index.column())
        section, lefts = self.sections[part], self._lefts[part]
        if (which := bisect_right(lefts, index.column()) - 1) == len(section.tables):
            return None
        table, column = section.tables[which], index.column() - lefts[which]
        if row < 0:
            name = table.columns[column] if table.columns else ""
            return Heading(table.symbol, name, section.role, not column)
        original = self._originals[part].tables[which].values[row, column]
        return WeightEntry(section, table, row, column, float(original))

    def index_of(self, block: str, source: str, row: int) -> QModelIndex:
        """A row's first entry in one of the tables."""
        for top, lefts, section in zip(self.heading_rows, self._lefts, self.sections, strict=False):
            for left, table in zip(lefts, section.tables, strict=False):
                if (table.block, table.source) == (block, source):
                    return self.index(top + 1 + row, left)
        return QModelIndex()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._size[0]

    def columnCount(self, parent: Index | None = None) -> int:
        return self._size[1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Tab and the arrows pass over what is not enabled."""
        if isinstance(self.entry(index), WeightEntry | TargetEntry):
            return super().flags(index) | Qt.ItemFlag.ItemIsEditable
        return Qt.ItemFlag.NoItemFlags

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal or not 0 <= section < self._size[0]:
            return super().headerData(section, orientation, role)
        part, row = self._part(section)
        own = self.sections[part] if part < len(self.sections) else None
        match role:
            case Role.DisplayRole if row < 0:
                return own.title if own else tr("targets")
            case Role.DisplayRole if own:
                return own.rows[row]
            case Role.DisplayRole:
                return tr("after {token}", token=quoted(visible(self._tokens[row])))
            case Role.ForegroundRole:
                return theme.colour("muted" if row >= 0 else own.role if own else "text")
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        entry = self.entry(index)
        if not isinstance(entry, WeightEntry | TargetEntry) or (value := entry.value) is None:
            return None
        if isinstance(value, str):
            return value if role in (Role.DisplayRole, Role.EditRole) else None
        match role:
            case Role.DisplayRole:
                return exact(value) if len(exact(abs(value))) <= 5 else number(value)
            case Role.EditRole:
                return f"{value:.7g}"
            case Role.ToolTipRole:
                return exact(value)
        return None

    def _part(self, row: int) -> tuple[int, int]:
        """Which section a row belongs to, and its place there. The headings' is −1."""
        part = bisect_right(self.heading_rows, row) - 1
        return part, row - self.heading_rows[part] - 1

    def _target(self, step: int, column: int) -> TargetEntry | Heading | None:
        model = self._model
        if model is None or column >= (width := _target_columns(model)):
            return None
        if step < 0:
            return Heading("y_t", f"y{column + 1}" * (width > 1), "text", not column)
        target = model.about.targets[step] if step < len(model.about.targets) else None
        return TargetEntry(step, column, target[column] if isinstance(target, tuple) else target)


def _target_columns(model: Model) -> int:
    return 1 if model.labels else target_width(model)
