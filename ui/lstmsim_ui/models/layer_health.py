"""The health check of the followed layer, with its units in a table that sorts the heat maps."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from lstmsim.cells.declaration import Quantity
from lstmsim.inspection.health import MARGIN, ORDERS, Health, Order
from lstmsim.support.language import number, percent, tr
from lstmsim_ui.core.layer_choice import LayerChoice
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.drawing import Canvas, draw_box, draw_text
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import column, row

Index = QModelIndex | QPersistentModelIndex
ROW = 22


class LayerHealth(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.health: Health | None = None
        self._order: Order = "number"
        self._layers = LayerChoice(workspace)
        self._orders = Choice[Order](
            tr("Sort units"), {k: tr(v) for k, v in ORDERS.items()}, self._sort, "small"
        )
        self._orders.setObjectName("unit_order")
        self.bars, self.findings, self._units = _SaturationBars(), label(wrap=True), _Units(self)
        self.units = QTableView()
        self.units.setAccessibleName(tr("Units"))
        self.units.setModel(self._units)
        self.units.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.units.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.units.setTabKeyNavigation(False)
        self.units.setShowGrid(False)
        self.units.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.units.verticalHeader().hide()
        self.units.verticalHeader().setDefaultSectionSize(theme.px(ROW + 2))
        header = self.units.horizontalHeader()
        header.setResizeContentsPrecision(0)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for widest in (1, 3):
            header.setSectionResizeMode(widest, QHeaderView.ResizeMode.ResizeToContents)
        header.setHighlightSections(False)
        self.units.clicked.connect(self._pick)
        self.units.activated.connect(self._pick)
        top = row(label(tr("How often it is saturated"), "hint"), None, self._layers)
        title = label(tr("Sort units"), "hint")
        title.setBuddy(self._orders)
        sorting = row(title, self._orders, grow=self._orders)
        self.setLayout(column(top, self.bars, self.findings, sorting, self.units, grow=self.units))

    def show_health(self, health: Health | None) -> None:
        """Until there is one, the last is greyed out."""
        self.health = health
        self._layers.show_run(self._workspace.focus().run)
        for part in (self.bars, self.units):
            part.setEnabled(health is not None)
        if health is None:
            self.findings.setText(tr("Working…"))
            return
        self.bars.show_health(health)
        self.findings.setText("\n".join(health.findings()))
        self._units.health = None  # so that `follow` fills the table anew
        if self._order != "number":
            self._sort(self._order)
        self.follow()

    def follow(self) -> None:
        if (health := self.health) is None:
            return
        units = tuple(range(1, len(health.dead) + 1))
        order = self._workspace.state.unit_order
        order = order if tuple(sorted(order)) == units else units
        if (health, order) != (self._units.health, self._units.order):
            self._units.fill(health, order)
            fitting = (by for by in (self._order, *ORDERS) if tuple(health.order(by) + 1) == order)
            self._orders.setCurrentIndex(next(map(list(ORDERS).index, fitting), -1))
        unit = self._workspace.focus().unit + 1
        if unit in order and self.units.currentIndex().row() != order.index(unit):
            self.units.setAutoScroll(False)  # the top of a sorted list is what matters
            self.units.selectRow(order.index(unit))
            self.units.setAutoScroll(True)

    def _sort(self, by: Order) -> None:
        self._order = by
        if self.health:
            order = () if by == "number" else tuple((self.health.order(by) + 1).tolist())
            self._workspace.update(unit_order=order)

    def _pick(self, index: QModelIndex) -> None:
        self._workspace.update(unit=self._units.order[index.row()])


class _SaturationBars(Canvas):
    """A bar for each gate, filled from the left for shut and from the right for open."""

    def __init__(self) -> None:
        super().__init__(tr("Saturation"))
        self.setToolTip(
            tr("Saturated: within {share} of an end of its range", share=percent(MARGIN))
        )
        self._shares: list[tuple[Quantity, float, float]] = []

    def show_health(self, health: Health) -> None:
        self._shares = health.shares()
        self.setAccessibleDescription("\n".join(health.saturation_lines()))
        self.setFixedHeight(theme.px(ROW) * (len(self._shares) + 1))
        self.update()

    def paint(self, painter: QPainter) -> None:
        painter.setOpacity(1 if self.isEnabled() else 0.35)
        pitch, right = theme.px(ROW), self.width() - theme.px(2)
        if not self._shares:
            draw_text(painter, tr("Its activation has no ceiling."), 0, pitch / 2, size=theme.SMALL)
            return
        start, end = theme.px(122), right - theme.px(58)
        gates = self._shares[0][0].is_gate
        ends = (tr("shut"), tr("open")) if gates else (tr("lowest"), tr("highest"))
        draw_text(
            painter, ends[0], start - theme.px(6), pitch / 2, "muted", theme.SMALL, align="right"
        )
        draw_text(painter, ends[1], end + theme.px(6), pitch / 2, "muted", theme.SMALL)
        for index, (quantity, low, high) in enumerate(self._shares, 1):
            y, name = pitch * (index + 0.5), quantity.name
            draw_text(painter, tr(quantity.label), 0, y, name, 15, True)
            draw_text(painter, percent(low), start - theme.px(6), y, size=15, align="right")
            draw_text(painter, percent(high), end + theme.px(6), y, size=15)
            top, height, width = y - theme.px(6), theme.px(12), end - start
            draw_box(painter, QRectF(start, top, width, height), "page", radius=0)
            draw_box(painter, QRectF(start, top, width * low, height), "muted", radius=0)
            draw_box(painter, QRectF(end, top, -width * high, height), name, radius=0)


class _Units(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.health: Health | None = None
        self.order: tuple[int, ...] = ()
        self._columns = {
            tr("unit"): tr("Click one to follow it"),
            tr("half-life"): tr("The most steps for which its own path keeps half of its memory"),
            tr("reach"): tr("The farthest step back at which its gradient keeps a thousandth"),
            tr("saturated"): tr("The share of its gates' values that are saturated"),
            tr("range"): tr("How far its hidden state moves"),
        }

    def fill(self, health: Health, order: tuple[int, ...]) -> None:
        self.beginResetModel()
        self.health, self.order = health, order
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.order)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            title, tip = list(self._columns.items())[section]
            return {
                Qt.ItemDataRole.DisplayRole.value: title,
                Qt.ItemDataRole.ToolTipRole.value: tip,
            }.get(role)
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role != Qt.ItemDataRole.DisplayRole or (health := self.health) is None:
            return None
        unit = self.order[index.row()] - 1
        return (
            str(unit + 1),
            health.half_life_text(unit),
            str(health.unit_reach[unit]),
            percent(health.saturation[unit]),
            tr("dead") if health.dead[unit] else number(health.movement[unit]),
        )[index.column()]
