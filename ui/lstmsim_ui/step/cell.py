"""The cell's diagram, with the stages of a step."""

from PySide6.QtGui import QResizeEvent

from lstmsim.cells.glossary import QUANTITY_NAMES
from lstmsim.support.language import tr
from lstmsim_ui.core.panel import RunPanel
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.diagrams.cell import CellDiagram
from lstmsim_ui.step.pictures import PictureChoice
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Pills
from lstmsim_ui.widgets.drawing import text_width


class CellPanel(RunPanel):
    name = "cell"

    def __init__(self, workspace: Workspace, which: int) -> None:
        super().__init__(workspace, which, "")
        self.diagram = CellDiagram()
        self.diagram.gate_clicked.connect(self._open_gate)
        self.stages = Pills[int]({}, self._choose_stage)
        self._pictures = PictureChoice(workspace)
        self.controls.addWidget(self.stages)
        self.controls.addWidget(self._pictures)
        self.body.addWidget(self.diagram)

    def follow(self) -> None:
        several = len(self.workspace.simulation.runs) > 1
        self.set_heading(self.key.name if several else tr("Inside the cell"), "")
        self.diagram.show_focus(self.focus)
        self._pictures.follow()
        self._pictures.setVisible(self.has_the_switch)
        self._show_stages()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_stages()

    def _show_stages(self) -> None:
        """In a narrow card, only the current stage keeps its name."""
        focus = self.focus
        current = 0 if focus.stage is None else focus.stage + 1
        titles = {n: f"{n} {tr(stage.title)}" for n, stage in enumerate(focus.cell.stages, 1)}
        needed = sum(text_width(title, theme.SMALL) + theme.px(25) for title in titles.values())
        others = self.title.sizeHint().width() + self._pictures.sizeHint().width() + theme.px(76)
        if needed > self.width() - others:
            titles = {n: title if n == current else str(n) for n, title in titles.items()}
        self.stages.setVisible(len(titles) > 1 and not (self.which and self.is_crowded))
        self.stages.set_options(titles)
        self.stages.show_key(current)
        for stage, pill in zip(focus.cell.stages, self.stages.buttons.values(), strict=True):
            computed = (tr(QUANTITY_NAMES[formula.result]) for formula in stage.formulas)
            pill.setAccessibleDescription(", ".join(computed))

    def _choose_stage(self, stage: int) -> None:
        """A second click on a stage shows the whole step again."""
        self.workspace.update(stage=0 if stage == self.workspace.state.stage else stage, gate="")

    def _open_gate(self, gate: str) -> None:
        self.workspace.update(gate="" if gate == self.workspace.state.gate else gate)
