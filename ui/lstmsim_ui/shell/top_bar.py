"""The strip along the top: the tabs, the models, the side panels and the menu."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QWidget

from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.menus import fill_compare_menu
from lstmsim_ui.shell.views import SIDES, VIEWS
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.controls import (
    MenuButton,
    Pills,
    as_menu_text,
    button,
    icon_button,
    label,
    row,
)


class TopBar(QFrame):
    def __init__(
        self,
        workspace: Workspace,
        actions: Mapping[str, QAction],
        menu: QMenu,
        fill_models: Callable[[QMenu], None],
    ) -> None:
        super().__init__()
        self.setObjectName("top_bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._workspace = workspace
        titles = {view: tr(pane.title) for view, pane in VIEWS.items()}
        self.tabs = Pills(titles, lambda view: actions[f"view_{view}"].trigger(), "tab")
        self.model = MenuButton("", fill_models)
        self.model.setAccessibleName(tr("Model"))
        self.compare = MenuButton("", lambda menu: fill_compare_menu(workspace, menu))
        self._sides = {
            name: button(tr(pane.title), actions[f"side_{name}"].trigger)
            for name, pane in SIDES.items()
        }
        for side in self._sides.values():
            side.setCheckable(True)
        self._all_cards = button(tr("All cards"), lambda: workspace.update(panels=()), "pill")
        present = button(tr("Present") + "  F5", actions["present"].trigger)
        self.menu = icon_button("menu", tr("Menu") + " (F10)")
        self.menu.setMenu(menu)
        left = (label("lstmsim", "brand"), self.tabs, self._all_cards)
        self._row = layout = row(
            *left, None, self.model, self.compare, *self._sides.values(), present, self.menu
        )
        layout.insertSpacing(1, theme.px(16))
        layout.setContentsMargins(theme.px(20), 0, theme.px(14), 1)
        self.setLayout(layout)
        workspace.changed.connect(self._follow)
        self._follow()

    def add_beside_tabs(self, widget: QWidget) -> None:
        self._row.insertWidget(self._row.indexOf(self.tabs) + 1, widget)

    def _follow(self) -> None:
        state, (chosen, *compared) = self._workspace.state, self._workspace.simulation.runs
        self.tabs.show_key(state.view)
        self.model.setText(as_menu_text(self._workspace.library.title(chosen.name)))
        names = ", ".join(tr(run.trace.layers[run.layer].cell.title) for run in compared)
        self.compare.setText(tr("Compare: {models}", models=names) if names else tr("Compare"))
        self._all_cards.setVisible(bool(state.panels))
        changes = f" ({len(state.changes)})" if state.changes else ""
        self._sides["what-if"].setText(tr("What if") + changes)
        for name, side in self._sides.items():
            side.setChecked(state.side == name)
        for control in (self.model, self.compare, *self._sides.values()):
            control.setVisible(VIEWS[state.view].uses_model)
