"""A tab's page: rows of panels, of which a state may pick a few."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from lstmsim.leads.lead import Lead
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets.layout import column, row

Cell = tuple[int, QWidget]
"""A share of the width, and the widget that gets it."""
Row = tuple[int, Sequence[Cell]]
"""A row's share of the height (0 for just what it needs), and its cells."""

_Arrangement = tuple[list[Row], list[Cell]]
"""The rows, and the cards to their right."""

GAP = 10


class View(QWidget):
    lead_changed = Signal()
    """For a reason that the workspace does not announce."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._column, self._right = column(gap=GAP), column(gap=GAP)
        self._across = row(self._column, self._right, gap=GAP)
        self.setLayout(self._across)
        self._arranged: _Arrangement = [], []
        workspace.changed.connect(self._arrange)

    @property
    def has_sequence(self) -> bool:
        """Whether the text box, the player and the side panels are shown with it."""
        return True

    @property
    def shows_tokens(self) -> bool:
        """Whether one of its cards does the job of the token strip."""
        return False

    @property
    def other_input(self) -> str:
        """What its cards read, if that is not the typed sequence. It stands for the tokens."""
        return ""

    def lead(self) -> Lead | None:
        """The sentence above the cards. It is asked for at every step, so it must be cheap."""
        return None

    def rows(self) -> list[Row]:
        """The arrangement for the present state. Widgets that are left out are hidden."""
        raise NotImplementedError

    def beside(self) -> Cell | None:
        """A card to the right of all rows. Its share of the width is in per cent."""
        return None

    def under(self) -> Cell | None:
        """A card below the one that is `beside`. Its share of the height is in per cent."""
        return None

    def adopt(self, *cards: QWidget) -> None:
        """Own cards, which stay hidden until `rows` places them."""
        for card in cards:
            card.setParent(self)
            card.hide()

    def panel_names(self) -> list[str]:
        cards = _widgets(*self._offered())
        return list(dict.fromkeys(card.name for card in cards if isinstance(card, Panel)))

    def shown_cards(self) -> list[QWidget]:
        return _widgets(*self._chosen())

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if not self.isVisible() or (chosen := self._chosen()) == self._arranged:
            return
        for widget in set(_widgets(*self._arranged)) - set(_widgets(*chosen)):
            widget.hide()
        rows, right = self._arranged = chosen
        while self._right.takeAt(0):
            pass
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
        width, lower = (right[0][0] if right else 0), sum(share for share, _ in right[1:])
        self._across.setStretch(0, 100 - width)
        self._across.setStretch(1, width)
        for (_, widget), height in zip(right, (100 - lower, lower), strict=False):
            self._right.addWidget(widget, height)
            widget.show()

    def _offered(self) -> _Arrangement:
        return self.rows(), [cell for cell in (self.beside(), self.under()) if cell]

    def _chosen(self) -> _Arrangement:
        (rows, right), names = self._offered(), self.workspace.state.panels
        kept: list[Row] = [
            (height, chosen)
            for height, cells in rows
            if (chosen := [cell for cell in cells if cell[1].objectName() in names])
        ]
        kept_right = [cell for cell in right if cell[1].objectName() in names]
        if kept:
            return kept, kept_right
        return ([(1, kept_right)], []) if kept_right else (rows, right)


def _widgets(rows: list[Row], right: list[Cell]) -> list[QWidget]:
    return [widget for _, widget in (*(cell for _, cells in rows for cell in cells), *right)]
