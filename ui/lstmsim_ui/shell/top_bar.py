"""The strip along the top: the tabs, the models, What if and the menu."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QWidget

from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.menus import fill_compare_menu
from lstmsim_ui.shell.views import VIEWS
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Pills
from lstmsim_ui.widgets.controls import button, icon_button
from lstmsim_ui.widgets.layout import row
from lstmsim_ui.widgets.menus import MenuButton, as_menu_text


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
        self._what_if = button(tr("What if"), actions["side_what-if"].trigger)
        self._what_if.setCheckable(True)
        self._all_cards = button(tr("All cards"), lambda: workspace.update(panels=()), "pill")
        self._present = button(tr("Present") + "  F5", actions["present"].trigger)
        self.menu = icon_button("menu", tr("Menu") + " (F10)")
        self.menu.setMenu(menu)
        self._brand, self._offers = button("lstmsim", actions["home"].trigger, "brand"), QWidget()
        self._brand.setToolTip(actions["home"].text())
        self.beside_tabs = row()
        self._offers.setLayout(self.beside_tabs)
        left = (self._brand, self.tabs, self._offers, self._all_cards)
        right = (self.model, self.compare, self._what_if, self._present, self.menu)
        self._controls = (*left, *right)
        self.setLayout(row(*left, None, *right, margins=(12, 0, 14, 1)))
        workspace.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        state, library = self._workspace.state, self._workspace.library
        self.tabs.show_key(state.view)
        title = library.title if state.model in library else library.label  # its file is unread
        keys = self._workspace.legend
        # A long title is cut off before the part that tells two checkpoints apart.
        is_current = [run.name for run in self._workspace.simulation.runs[:1]] == [state.model]
        has_twin = is_current and any(key.rank for key in keys)
        self.model.setText(as_menu_text(keys[0].name if has_twin else title(state.model)))
        names = as_menu_text(", ".join(key.name for key in keys[1:]))
        self.compare.setText(tr("Compare: {models}", models=names) if names else tr("Compare"))
        self.compare.setMinimumWidth(0 if names else self.compare.sizeHint().width())
        changes = f" ({len(state.changes)})" if state.changes else ""
        self._what_if.setText(tr("What if") + changes)
        self._what_if.setChecked(state.side == "what-if")
        self._show_what_fits()

    def _show_what_fits(self) -> None:
        """The tabs never clip: short of room, controls that the menu or a key repeats go."""
        state = self._workspace.state
        hidden: set[QWidget] = set() if state.panels else {self._all_cards}
        if not VIEWS[state.view].uses_model:
            hidden |= {self.model, self.compare, self._what_if}
        for spare in (self._brand, self._present, self._offers, self._what_if, self._all_cards):
            widths = (c.minimumSizeHint().width() for c in self._controls if c not in hidden)
            if sum(width + theme.px(8) for width in widths) + theme.px(34) <= self.width():
                break
            hidden.add(spare)
        for control in self._controls:
            control.setVisible(control not in hidden)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_what_fits()
