"""The Predict view. Which cards it has depends on what the model reads and what it answers."""

from lstmsim.inspection.unit_search import FEWEST_TOKENS
from lstmsim.leads.lead import Lead
from lstmsim.leads.predict import predict_lead
from lstmsim.model.answers import class_count
from lstmsim.tasks.reverse import Reverse
from lstmsim_ui.core.view import Cell, Row, View
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.predict.classes import ClassesPanel
from lstmsim_ui.predict.find import FindPanel
from lstmsim_ui.predict.lengths import LengthsPanel
from lstmsim_ui.predict.measures import Measures
from lstmsim_ui.predict.no_output import NoOutputPanel
from lstmsim_ui.predict.series import SeriesPanel
from lstmsim_ui.predict.text import TextPanel
from lstmsim_ui.predict.why import WhyPanel
from lstmsim_ui.predict.write import WritePanel


class PredictView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.text, self.find_unit = TextPanel(workspace), FindPanel(workspace)
        self.write = WritePanel(workspace)
        self.why, self.classes = WhyPanel(workspace), ClassesPanel(workspace)
        self.series, self.lengths = SeriesPanel(workspace), LengthsPanel(workspace)
        self.no_output = NoOutputPanel(workspace)
        self.adopt(self.text, self.find_unit, self.write, self.no_output)
        self.adopt(self.why, self.classes, self.series, self.lengths)

    @property
    def shows_tokens(self) -> bool:
        return not {self.text, self.series}.isdisjoint(self.shown_cards())

    def lead(self) -> Lead:
        measures = self.workspace.service(Measures)
        return predict_lead(measures.trace(), measures.explained_step(), measures.surprise(0))

    def rows(self) -> list[Row]:
        model, state = self.workspace.simulation.trace.model, self.workspace.state
        classes: list[Row] = [(40, [(1, self.classes)])] if class_count(model) else []
        if model.reader.is_series:
            return [(60, [(1, self.series)]), *classes]
        text: Row = (46 if classes else 68, [(1, self.text)])
        is_short = len(self.workspace.simulation.trace) < FEWEST_TOKENS
        is_short = is_short and not (self.workspace.is_guided or state.predict.follows)
        explains = (state.predict.tint == "influence" or is_short) and "find" not in state.panels
        if model.task is Reverse and not {"why", "find"} & set(state.panels):
            return [(36, [(1, self.text)]), (64, [(1, self.lengths)])]
        if model.predicts_tokens:
            why = "why" in state.panels or explains
            return [text, (32, [(1, self.why if why else self.find_unit)])]
        find: list[Row] = [(36, [(1, self.find_unit)])]
        if explains and (model.network.head or is_short):
            find = []
        return [text, *classes, *find]

    def beside(self) -> Cell | None:
        model = self.workspace.simulation.trace.model
        share = 36 if self.workspace.state.side else 28
        if model.network.head is None:
            return share, self.no_output
        return share, self.write if model.predicts_tokens else self.why
