"""The Step view: one model's cell and history, or two models side by side."""

from functools import cached_property

from lstmsim_ui import theme
from lstmsim_ui.panels.arithmetic import ArithmeticPanel
from lstmsim_ui.panels.cell import CellPanel
from lstmsim_ui.panels.prediction import PredictionPanel
from lstmsim_ui.panels.unit import UnitPanel
from lstmsim_ui.panels.units import UnitsPanel
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.views.base import Row, View
from lstmsim_ui.workspace import Workspace

STEPS_ON_A_PAGE = 40


class _Cards:
    """The panels of one model."""

    def __init__(self, workspace: Workspace, which: int, timeline: Timeline) -> None:
        self.cell = CellPanel(workspace, which)
        self.units = UnitsPanel(workspace, which, timeline)
        self.arithmetic = ArithmeticPanel(workspace, which)
        self.prediction = PredictionPanel(workspace, which)
        self.unit = UnitPanel(workspace, which, timeline)


class StepView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.timeline = Timeline(STEPS_ON_A_PAGE)
        self._first = self._cards(0)

    @cached_property
    def _second(self) -> _Cards:
        return self._cards(1)

    def _cards(self, which: int) -> _Cards:
        cards = _Cards(self.workspace, which, self.timeline)
        for panel in vars(cards).values():
            panel.setParent(self)
            panel.hide()
        return cards

    def rows(self) -> list[Row]:
        runs, state, one = self.workspace.simulation.runs, self.workspace.state, self._first
        predicts = [run.trace.run.network.head is not None for run in runs]
        if len(runs) > 1:
            both = (one, self._second)
            top = [(1, cards.units if state.picture == "units" else cards.cell) for cards in both]
            below = [
                cell
                for cards, has_head in zip(both, predicts, strict=False)
                for cell in (
                    [(30, cards.prediction), (70, cards.unit)] if has_head else [(100, cards.unit)]
                )
            ]
            return [(57, top), (43, below)]
        prediction = [(18, one.prediction)] if predicts[0] else []
        if theme.look().presenting and "units" not in state.panels:
            return [
                (58, [(60, one.cell), (40, one.arithmetic)]),
                (42, [(46, one.unit), *prediction]),
            ]
        arithmetic = (32 if prediction else 50, one.arithmetic)
        return [
            (57, [(507, one.cell), (500, one.units)]),
            (43, [arithmetic, *prediction, (50, one.unit)]),
        ]
