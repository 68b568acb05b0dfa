"""Choosing the sequence that is drawn dashed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import ProblemLabel, label
from lstmsim_ui.widgets.layout import column, row
from lstmsim_ui.widgets.menus import Popup
from lstmsim_ui.widgets.text_box import TextBox


class ContrastPopup(Popup):
    def __init__(self, anchor: QWidget, workspace: Workspace) -> None:
        self._workspace = workspace
        self._box = TextBox()
        self._box.setObjectName("contrast")
        self._box.setAccessibleName(tr("The other text"))
        self._box.setMinimumWidth(theme.px(560))
        self._problem = ProblemLabel()
        choices = row(
            button(tr("Pin the current text"), lambda: self._choose(workspace.state.text)),
            button(tr("Use the example's"), lambda: self._choose(None)),
            button(tr("None"), lambda: self._choose("")),
            None,
        )
        hint = label(tr("The other text is drawn as a dashed line"), "hint")
        super().__init__(anchor, column(hint, self._box, self._problem, choices))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._box.show_text(workspace.simulation.contrast_text)
        self._box.edited.connect(lambda text: workspace.update(contrast=text))
        self._box.returnPressed.connect(self.close)
        self._box.setFocus()
        workspace.changed.connect(self._follow)
        self._follow()

    def _choose(self, contrast: str | None) -> None:
        self._workspace.update(contrast=contrast)
        self.close()

    def _follow(self) -> None:
        self._problem.show_problem(self._workspace.simulation.problem)
