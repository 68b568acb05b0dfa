"""The What if panel: a form that makes a change, above the list of changes."""

from typing import Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from lstmsim.support.language import tr
from lstmsim_ui.core.layer_choice import LayerChoice
from lstmsim_ui.core.panel import SIDE_WIDTH, Panel, Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.what_if.change_list import ChangeList
from lstmsim_ui.what_if.form import Form
from lstmsim_ui.what_if.overrides import Kind, OverrideForm
from lstmsim_ui.what_if.ranking import RankingForm
from lstmsim_ui.what_if.weights import WeightForm
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Pills
from lstmsim_ui.widgets.controls import as_toolbar
from lstmsim_ui.widgets.labels import Instruction

WIDEST, MARGINS = 620, 44

Tool = Kind | Literal["weights", "find"]


class _OpenTool:
    """A service, so that the open form stays open when the look changes."""

    def __init__(self, workspace: Workspace) -> None:
        self.tool: Tool = "hold"
        self.model = ""


class WhatIfPanel(Panel):
    name = "what-if"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("What if"))
        self._open = workspace.service(_OpenTool)
        tools: dict[Tool, str] = {
            "hold": tr("Clamp"),
            "silence": tr("Ablate"),
            "copy": tr("Copy"),
            "weights": tr("Weights"),
            "find": tr("Ranking"),
        }
        self._tools = Pills(tools, self._choose)
        self.layer = LayerChoice(workspace, kind="")
        self.overrides, self.weights = OverrideForm(workspace), WeightForm(workspace)
        self.ranking, self.changes = RankingForm(workspace), ChangeList(workspace)
        as_toolbar(self.overrides)
        as_toolbar(self.ranking)
        for part in (self._tools, self.layer, self.overrides, self.ranking):
            self.body.addWidget(part)
        self.body.addWidget(self.weights, 5)
        self.body.addSpacing(self.body.spacing())
        self.body.addWidget(self.changes)

    def depends_on(self) -> object:
        state = self.workspace.state
        return self.workspace.simulation, state.changes, state.loss_step

    def redraw(self) -> None:
        self.layer.show_run(self.workspace.simulation.runs[0])
        self.changes.redraw()
        self.body.setStretchFactor(self.changes, 3 if self.workspace.state.changes else 1)

    def follow(self) -> None:
        run = self.workspace.simulation.runs[0]
        by_hand = self.workspace.model.about.origin == "by-hand"
        arrived, self._open.model = run.name != self._open.model, run.name
        if by_hand and arrived:
            self._open.tool = "weights"
        tool = self._open.tool
        shown: Form = self.ranking if tool == "find" else self.weights
        if tool != "find" and tool != "weights":
            shown, self.overrides.kind = self.overrides, tool
        for form in sorted((self.overrides, self.weights, self.ranking), key=lambda f: f is shown):
            form.setVisible(form is shown)
        self._tools.show_key(tool)
        shown.follow()
        self._make_room(by_hand and shown is self.weights and not self.workspace.state.changes)
        if (
            by_hand
            and arrived
            and not any(w.any() for w in run.trace.run.network.parameters().values())
        ):
            QTimer.singleShot(0, self, self.weights.table.setFocus)  # once the view has settled

    def _make_room(self, sheet_alone: bool) -> None:
        state = self.workspace.state
        self.changes.setVisible(not sheet_alone)
        if sheet_alone:
            self.set_heading(tr("By hand"), Instruction(tr("the run follows as you type")))
        else:
            self.set_heading(tr("What if"), tr("pale lines show the original"))
        may_widen = sheet_alone and state.view == "step" and not state.network.backward
        wanted = self.weights.wanted_width + theme.px(MARGINS) if may_widen else 0
        self.setFixedWidth(max(theme.px(SIDE_WIDTH), min(wanted, theme.px(WIDEST))))

    def answers(self) -> list[QWidget]:
        return [self.changes.outcome, self.ranking]

    def table(self) -> Table | None:
        if self._open.tool == "weights":
            return self.weights.numbers()
        if self._open.tool == "find" and self.ranking.effects:
            rows = ([effect.unit + 1, effect.moved] for effect in self.ranking.effects)
            return [["unit", "moved"], *rows]
        return None

    def _choose(self, tool: Tool) -> None:
        # A control that is hidden would pass its focus, and so the space bar, to "Remove all".
        if (focused := self.focusWidget()) and not self._tools.isAncestorOf(focused):
            focused.clearFocus()
        self._open.tool = tool
        self.follow()
