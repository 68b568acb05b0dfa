"""The Predict view. Which cards it has depends on what the model reads and what it answers."""

from lstmsim_ui.core.view import Cell, Row, View
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.predict.find import FindPanel
from lstmsim_ui.predict.text import TextPanel
from lstmsim_ui.predict.write import WritePanel


class PredictView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.text, self.find_unit = TextPanel(workspace), FindPanel(workspace)
        self.write = WritePanel(workspace)
        self.adopt(self.text, self.find_unit, self.write)

    @property
    def shows_tokens(self) -> bool:
        return self.text in self.shown_cards()

    def rows(self) -> list[Row]:
        return [(68, [(1, self.text)]), (32, [(1, self.find_unit)])]

    def beside(self) -> Cell | None:
        return (28, self.write) if self.workspace.simulation.trace.model.predicts_tokens else None
