"""The Attention picture's two cards."""

from lstmsim.support.language import tr
from lstmsim.worked.chains import weighted_sum
from lstmsim_ui.core.panel import RunPanel, Table
from lstmsim_ui.core.player import Player
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.diagrams.attention import AttentionLines, AttentionMatrix
from lstmsim_ui.diagrams.worked_lines import WorkedLines
from lstmsim_ui.step.pictures import PictureChoice


class AttentionPanel(RunPanel):
    name = "attention"

    def __init__(self, workspace: Workspace, which: int) -> None:
        super().__init__(workspace, which, tr("Attention"))
        self.lines, self.sum, self._pictures = (
            AttentionLines(),
            WorkedLines(),
            PictureChoice(workspace),
        )
        self.lines.picked.connect(workspace.service(Player).go_to)
        self.controls.addWidget(self._pictures)
        self.body.addWidget(self.lines, 7)
        self.body.addWidget(self.sum, 3)

    def follow(self) -> None:
        focus, trace = self.focus, self.focus.run.trace
        self._pictures.follow()
        if trace.attention is not None:
            unit = min(focus.unit, trace.run.top.shape[1] - 1)
            self.hint.setText(tr("below: the weighted sum for unit {unit}", unit=unit + 1))
            self.lines.show_step(trace, focus.step, focus.step + 1)
            self.sum.show_lines([weighted_sum(trace, focus.step, unit)], "")


class AttentionMatrixPanel(RunPanel):
    name = "attention-matrix"

    def __init__(self, workspace: Workspace, which: int) -> None:
        hint = tr("a row is one step, and its blue cells are the steps that it attends to")
        super().__init__(workspace, which, tr("The attention matrix"), hint)
        self.matrix = AttentionMatrix()
        self.matrix.picked.connect(workspace.service(Player).go_to)
        self.body.addWidget(self.matrix)

    def follow(self) -> None:
        trace, step = self.focus.run.trace, self.focus.step
        self.matrix.show_step(trace, step, len(trace) if self.workspace.state.reveal else step + 1)

    def table(self) -> Table:
        trace = self.focus.run.trace
        yield ["step", "token", *range(1, len(trace) + 1)]
        for step, row in enumerate(() if trace.attention is None else trace.attention.tolist()):
            yield [step + 1, trace.tokens[step], *row]
