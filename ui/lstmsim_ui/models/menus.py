"""The menus that choose the model, and the models to compare it with."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from lstmsim.formats import catalogue
from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.untrained_dialog import UntrainedDialog
from lstmsim_ui.widgets.controls import add_option, as_menu_text

MOST_COMPARED = 3


def fill_model_menu(workspace: Workspace, menu: QMenu, window: QWidget) -> None:
    for names in _groups(workspace):
        for name in names:
            title, current = as_menu_text(_title(workspace, name)), workspace.state.model
            add_option(menu, title, partial(_choose, workspace, name), name == current)
        menu.addSeparator()
    menu.addAction(
        tr("Untrained model of your choice…"), lambda: UntrainedDialog(window, workspace).open()
    )


def fill_compare_menu(workspace: Workspace, menu: QMenu) -> None:
    menu.addAction(tr("None"), lambda: workspace.update(compare=()))
    for names in _groups(workspace):
        menu.addSeparator()
        for name in names:
            title, current = as_menu_text(workspace.library.title(name)), workspace.state.compare
            add_option(menu, title, partial(_toggle, workspace, name), name in current)


def _groups(workspace: Workspace) -> list[list[str]]:
    """The stored families, an untrained one of each cell like the last such, and the user's own."""
    in_use = [run.name for run in workspace.simulation.runs]
    like = next((n for n in in_use if catalogue.is_built_in(n) and n not in catalogue.STORED), "")
    untrained = [f"{name}:{like.partition(':')[2]}".rstrip(":") for name in catalogue.UNTRAINED]
    return [*map(list, catalogue.FAMILIES), untrained, workspace.library.own_names()]


def _title(workspace: Workspace, name: str) -> str:
    """A model whose what-if changes wait for it says so."""
    title = workspace.library.title(name)
    return f"{title} · {tr('changed')}" if name in workspace.document.other_changes else title


def _choose(workspace: Workspace, name: str) -> None:
    if name != workspace.state.model:
        workspace.choose_model(name)


def _toggle(workspace: Workspace, name: str) -> None:
    """The newest choice comes first, since the Step view has room for just one."""
    compare = workspace.state.compare
    others = tuple(other for other in compare if other != name)
    chosen = others if name in compare else (name, *others)[:MOST_COMPARED]
    workspace.update(compare=chosen, compare_unit=0)
