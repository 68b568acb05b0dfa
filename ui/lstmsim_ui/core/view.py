"""A tab's page: rows of panels, of which a state may pick a few."""

from collections.abc import Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets.controls import column, row

Row = tuple[int, Sequence[tuple[int, QWidget]]]
"""A row's share of the height (0 for just what it needs), then each widget's share of its width."""

GAP = 10


class View(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._column = column(gap=GAP)
        self.setLayout(self._column)
        self._rows: list[Row] = []
        workspace.changed.connect(self._arrange)

    @property
    def has_sequence(self) -> bool:
        """Whether the text box, the player and the side panels are shown with it."""
        return True

    def rows(self) -> list[Row]:
        """The arrangement for the present state. Widgets that are left out are hidden."""
        raise NotImplementedError

    def adopt(self, *cards: QWidget) -> None:
        """Own cards, which stay hidden until `rows` places them."""
        for card in cards:
            card.setParent(self)
            card.hide()

    def panel_names(self) -> list[str]:
        cards = (widget for _, cells in self.rows() for _, widget in cells)
        return list(dict.fromkeys(card.name for card in cards if isinstance(card, Panel)))

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if not self.isVisible() or (rows := self._chosen_rows()) == self._rows:
            return
        old, self._rows = self._rows, rows
        kept = {widget for _, cells in rows for _, widget in cells}
        for widget in {widget for _, cells in old for _, widget in cells} - kept:
            widget.hide()
        while item := self._column.takeAt(0):
            if isinstance(item, QBoxLayout):
                while item.takeAt(0):
                    pass
                item.deleteLater()
        for height, cells in rows:
            line = row(gap=GAP)
            self._column.addLayout(line, height)
            for width, widget in cells:
                line.addWidget(widget, width)
                widget.show()

    def _chosen_rows(self) -> list[Row]:
        rows, names = self.rows(), self.workspace.state.panels
        kept: list[Row] = [
            (height, chosen)
            for height, cells in rows
            if (chosen := [cell for cell in cells if cell[1].objectName() in names])
        ]
        return kept or rows
