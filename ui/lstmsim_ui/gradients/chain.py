"""Walking back from the loss along the unrolled chain."""

from lstmsim.support.language import tr
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.diagrams.gradient_chain import GradientChain
from lstmsim_ui.gradients.base import StudyPanel, lines_of, table_of
from lstmsim_ui.widgets.labels import Instruction

MOST_MODELS = 3


class ChainPanel(StudyPanel):
    name = "chain"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("The gradient travels back"))
        self.chain = GradientChain()
        self.chain.picked.connect(self.move_cursor)
        self.body.addWidget(self.chain)

    def follow(self) -> None:
        if study := self.study:
            if study.lab.relative:
                hint = tr("arrows: size relative to the loss step; boxes: factor")
            else:
                hint = tr("arrows: absolute size; boxes: factor")
            whole = study.lab.page == "overview"
            step = study.cue if whole else self.cursor_in(study) or 0
            if step == study.memory_curves[0].loss_step and not whole:
                hint = Instruction(tr("press Play or ← to send it back"))
            self.set_heading(self.title.text(), hint)
            curves = study.memory_curves[:MOST_MODELS]
            self.chain.show_chain(study.comparison.tokens, curves, step, study.cue, whole)

    def table(self) -> Table | None:
        study = self.study
        return table_of(study.comparison.tokens, lines_of(study.memory_curves)) if study else None
