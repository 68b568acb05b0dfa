"""The Step view: one model's cell and history, or two models side by side.

The pictures that the opening screen lacks are imported on first use.
"""

from functools import cached_property

from PySide6.QtWidgets import QWidget

from lstmsim.leads.lead import Lead
from lstmsim.leads.step import backward_lead, step_lead
from lstmsim.worked.scan import can_scan
from lstmsim_ui.core.view import Cell, Row, View
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.step.arithmetic import ArithmeticPanel
from lstmsim_ui.step.cell import CellPanel
from lstmsim_ui.step.path import PathPanel
from lstmsim_ui.step.pictures import (
    has_four_cards,
    has_one_picture,
    is_plain,
    picture_shown,
    shows_all_units,
)
from lstmsim_ui.step.prediction import PredictionPanel
from lstmsim_ui.step.unit import UnitPanel
from lstmsim_ui.step.units import UnitsPanel

STEPS_ON_A_PAGE = 40


class _ModelCards:
    """The panels of one model."""

    def __init__(self, workspace: Workspace, which: int, timeline: Timeline) -> None:
        self.cell = CellPanel(workspace, which)
        self.units = UnitsPanel(workspace, which, timeline)
        self.arithmetic = ArithmeticPanel(workspace, which)
        self.prediction = PredictionPanel(workspace, which)
        self.unit = UnitPanel(workspace, which, timeline)
        self.path = PathPanel(workspace, which)

    def picture(self) -> QWidget:
        return self.units if picture_shown(self.cell.workspace) == "units" else self.cell

    def with_prediction(self, width: int, card: QWidget, share: int) -> list[tuple[int, QWidget]]:
        """A card, which gives a share of its width to the prediction if the model makes one."""
        if self.cell.focus.run.trace.run.network.head is None:
            return [(width, card)]
        return [(width - share, card), (share, self.prediction)]


class _NetworkCards:
    """One model's panels of the Network picture."""

    def __init__(self, workspace: Workspace, which: int) -> None:
        from lstmsim_ui.step.matrices import MatricesPanel
        from lstmsim_ui.step.network import WholeNetworkPanel
        from lstmsim_ui.step.products import ProductsPanel

        self.network = WholeNetworkPanel(workspace, which)
        self.matrices = MatricesPanel(workspace, which)
        self.products = ProductsPanel(workspace, which)


class StepView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.timeline = Timeline(STEPS_ON_A_PAGE)
        self._first = self._cards(0)
        self._network_cards: dict[int, _NetworkCards] = {}

    @cached_property
    def _second(self) -> _ModelCards:
        return self._cards(1)

    @cached_property
    def _attention(self) -> tuple[QWidget, QWidget]:
        from lstmsim_ui.step.attention import AttentionMatrixPanel, AttentionPanel

        cards = AttentionPanel(self.workspace, 0), AttentionMatrixPanel(self.workspace, 0)
        self.adopt(*cards)
        return cards

    @cached_property
    def _scan(self) -> QWidget:
        from lstmsim_ui.step.scan import ScanPanel

        self.adopt(card := ScanPanel(self.workspace, 0))
        return card

    def _cards(self, which: int) -> _ModelCards:
        cards = _ModelCards(self.workspace, which, self.timeline)
        self.adopt(*vars(cards).values())
        return cards

    def _networks(self) -> list[_NetworkCards]:
        """For each model on show, if the Network picture is."""
        count = min(len(self.workspace.simulation.runs), 2) * self.workspace.shows_network
        for which in set(range(count)) - set(self._network_cards):
            self._network_cards[which] = cards = _NetworkCards(self.workspace, which)
            self.adopt(*vars(cards).values())
        return [self._network_cards[which] for which in range(count)]

    @property
    def shows_tokens(self) -> bool:
        """The network's bottom row does, if the sequence is short and needs no note."""
        if not self.workspace.shows_network:
            return False
        from lstmsim_ui.diagrams.network_layout import WHOLE_IN_VIEW

        state, trace = self.workspace.state, self.workspace.simulation.trace
        is_whole = len(trace) <= WHOLE_IN_VIEW and not state.network.rolled
        is_shown = not state.panels or "cell" in state.panels
        plain = not (trace.sequence.unknown or trace.sequence.dropped or trace.model.about.padding)
        return is_shown and is_whole and plain

    @property
    def _beside_the_sheet(self) -> bool:
        """The sheet of a model by hand has the matrices already, and needs their room."""
        state, model = self.workspace.state, self.workspace.simulation.trace.model
        typing_in = model.about.origin == "by-hand" and state.side == "what-if"
        return typing_in and not (state.changes or state.panels or state.network.backward)

    @property
    def _lone_network(self) -> _NetworkCards | None:
        """The cards of a single model's Network picture, if there is room round it."""
        networks = self._networks()
        state = self.workspace.state
        is_narrow = state.side and not (state.panels or state.network.backward)
        return networks[0] if len(networks) == 1 and not is_narrow else None

    def lead(self) -> Lead:
        workspace, state = self.workspace, self.workspace.state
        if workspace.shows_network and state.network.backward:
            return backward_lead(workspace.focus())
        focuses = [workspace.focus(which) for which in range(len(workspace.simulation.runs[:2]))]
        return step_lead(focuses, state.contrast is None, workspace.legend)

    def beside(self) -> Cell | None:
        if has_four_cards(self.workspace):
            return 46, self._first.unit
        return (42, cards.matrices) if (cards := self._lone_network) else None

    def panel_names(self) -> list[str]:
        """The cards that take turns can all be asked for."""
        rows = self._all_cards() if is_plain(self.workspace) else []
        names = [card.objectName() for _, cells in rows for _, card in cells]
        return list(dict.fromkeys([*(names or super().panel_names()), PathPanel.name]))

    def _all_cards(self) -> list[Row]:
        one = self._first
        below = [*one.with_prediction(54, one.arithmetic, 19), (46, one.unit)]
        return [(57, [(547, one.cell), (460, one.units)]), (43, below)]

    def under(self) -> Cell | None:
        return (39, cards.products) if (cards := self._lone_network) else None

    def _network_rows(self, networks: list[_NetworkCards]) -> list[Row]:
        """The cards of the Cell picture come too, if they are asked for by name."""
        panels, settings = self.workspace.state.panels, networks[0].network.settings
        rows: list[Row] = [(68, [(1, cards.network) for cards in networks])]
        # Two networks need the whole height, so their matrices wait for a click on a number.
        if len(networks) > 1 and (panels or settings.quantity or settings.backward):
            rows.append((32, [(1, cards.matrices) for cards in networks]))
            rows += [(30, [(1, cards.products) for cards in networks])] * ("arithmetic" in panels)
        elif len(networks) == 1 and self._beside_the_sheet:
            rows.append((26, [(1, networks[0].products)]))
        elif len(networks) == 1 and not self._lone_network:
            rows.append((38, [(1, networks[0].matrices)]))  # one row, beside a side panel
        models = (self._first, self._second) if len(networks) > 1 else (self._first,)
        others = [card for cards in models for card in (cards.units, cards.prediction, cards.unit)]
        asked = [(1, card) for card in others if card.name in panels]
        return [*rows, (40, asked)] if asked else rows

    def rows(self) -> list[Row]:
        (height, top), *rest = self._usual_rows()
        if PathPanel.name in self.workspace.state.panels:
            both = self.workspace.simulation.runs[1:]
            paths = [self._first.path, self._second.path] if both else [self._first.path]
            top = [*top, *((top[-1][0], path) for path in paths)]
        return [(height, top), *rest]

    def _usual_rows(self) -> list[Row]:
        workspace, one = self.workspace, self._first
        if "scan" in workspace.state.panels and can_scan(workspace.focus().layer):
            return [(1, [(1, self._scan)])]
        if networks := self._networks():
            return self._network_rows(networks)
        if picture_shown(workspace) == "attention":
            (lines, matrix), runs = self._attention, workspace.simulation.runs
            answers = [one.prediction, self._second.prediction] if runs[1:] else [one.prediction]
            return [(54, [(1, lines)]), (46, [(72, matrix), *((28, card) for card in answers)])]
        if len(workspace.simulation.runs) > 1:
            both = (one, self._second)
            below = [cell for cards in both for cell in cards.with_prediction(100, cards.unit, 26)]
            if one.unit.is_crowded:  # the lead gives both predictions
                below = [(1, cards.unit) for cards in both]
            return [(57, [(1, cards.picture()) for cards in both]), (43, below)]
        if shows_all_units(workspace):
            return [(1, [(54, one.path), (46, one.units)])]
        if has_four_cards(workspace):
            return [(58, [(1, one.cell)]), (42, one.with_prediction(100, one.arithmetic, 36))]
        beside = {card.name: card for card in (one.arithmetic, one.prediction, one.unit)}
        for name, card in beside.items():
            if set(workspace.state.panels) == {"cell", name}:  # stacked, the cell would be tiny
                return [(1, [(55, one.cell), (45, card)])]
        if not has_one_picture(workspace):
            return self._all_cards()
        if workspace.state.side:
            top = one.with_prediction(100, one.picture(), 26)
            return [(57, top), (43, [(42, one.arithmetic), (58, one.unit)])]
        top = [(60, one.picture()), (40, one.arithmetic)]
        return [(57, top), (43, one.with_prediction(100, one.unit, 25))]
