"""All that the window holds, for one look. Views and side panels are made when first needed."""

from collections.abc import Callable
from importlib import import_module

from PySide6.QtWidgets import QSizePolicy, QWidget

from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.view import GAP, View
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.sequence.card import SequenceCard
from lstmsim_ui.shell.top_bar import TopBar
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import column, row

# By name, so that start-up imports only what the first screen shows.
VIEWS = {
    "step": "step.view.StepView",
    "gradients": "gradients.view.GradientsView",
    "train": "train.view.TrainView",
    "lessons": "lessons.view.LessonsView",
}
SIDES = {"what-if": "what_if.panel.WhatIfPanel", "model": "models.health.HealthPanel"}
SIDE_WIDTH = 390


class Page(QWidget):
    def __init__(
        self, workspace: Workspace, top_bar: TopBar, sequence: SequenceCard, bare: bool
    ) -> None:
        """A `bare` page has the view's cards and nothing else."""
        super().__init__()
        self._bare = bare
        self.setObjectName("page")
        self._workspace, self.top_bar, self.sequence = workspace, top_bar, sequence
        self._made: dict[str, QWidget] = {}
        self.banner = column()
        """Above everything else: the place for a lesson's caption."""
        self._beside = row(gap=GAP)
        self.content = QWidget()
        """The page without its top bar."""
        inner = column(self.banner, sequence, gap=GAP)
        inner.addLayout(self._beside, 1)
        inner.setContentsMargins(*[theme.px(GAP + 2)] * 4)
        self.content.setLayout(inner)
        self.setLayout(column(top_bar, self.content, gap=0, grow=self.content))
        top_bar.setVisible(not theme.look().presenting and not bare)
        workspace.changed.connect(self._follow)
        self._follow()

    @property
    def view(self) -> View:
        view = self._part(VIEWS[self._workspace.state.view])
        assert isinstance(view, View)
        return view

    def visible_panels(self) -> list[Panel]:
        return [panel for panel in self.findChildren(Panel) if panel.isVisible()]

    def _part(self, path: str) -> QWidget:
        if path not in self._made:
            module, _, name = path.rpartition(".")
            make: Callable[[Workspace], QWidget] = getattr(
                import_module(f"lstmsim_ui.{module}"), name
            )
            self._made[path] = part = make(self._workspace)
            if isinstance(part, View):
                self._beside.insertWidget(0, part, 1)
            else:
                part.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
                part.setFixedWidth(theme.px(SIDE_WIDTH))
                self._beside.addWidget(part)
        return self._made[path]

    def _follow(self) -> None:
        view, side = self.view, self._workspace.state.side
        shown = [view, self._part(SIDES[side])] if side and view.has_sequence else [view]
        for part in self._made.values():
            if part not in shown:
                part.hide()
        self.sequence.setVisible(view.has_sequence and not self._bare)
        for part in shown:
            part.show()
