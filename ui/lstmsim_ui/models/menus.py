"""The menus that choose the model, and the models to compare it with."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from lstmsim.formats import catalogue
from lstmsim.model.answers import in_the_window
from lstmsim.support.language import tr
from lstmsim_ui.core.host import Host
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models import naming
from lstmsim_ui.models.untrained_dialog import UntrainedDialog
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.menus import add_option, as_menu_text, filled_menu

MOST_COMPARED = 3
MOST_LISTED = 6
"""More of the user's own models than this go into a submenu."""

AddModel = Callable[[QMenu, str], None]


def fill_model_menu(workspace: Workspace, menu: QMenu, window: QWidget) -> None:
    def add(into: QMenu, name: str) -> None:
        title, current = as_menu_text(_title(workspace, name)), workspace.state.model
        add_option(into, title, partial(_choose, workspace, name), name == current)

    _add_groups(workspace, menu, add)
    menu.addSeparator()
    menu.addAction(
        tr("Untrained model of your choice…"), lambda: UntrainedDialog(window, workspace).open()
    )


def add_model_actions(workspace: Workspace, menu: QMenu, window: Host) -> None:
    """What can be done with the chosen model."""
    menu.addSeparator()
    menu.addAction(window.named_actions["side_model"])
    if in_the_window(workspace.model).network.head:
        menu.addAction(window.named_actions["train_further"])
        menu.addAction(window.named_actions["score_on_file"])
    if naming.is_own(workspace, name := workspace.state.model):
        menu.addAction(
            tr("Rename this model…"), lambda: naming.RenameDialog(window, workspace, name).open()
        )
        menu.addAction(tr("Remove this model"), partial(naming.remove, workspace, name))


def fill_compare_menu(workspace: Workspace, menu: QMenu) -> None:
    def add(into: QMenu, name: str) -> None:
        title, current = as_menu_text(workspace.library.title(name)), workspace.state.compare
        add_option(into, title, partial(_toggle, workspace, name), name in current)

    menu.addAction(tr("None"), lambda: workspace.update(compare=()))
    menu.addSeparator()
    _add_groups(workspace, menu, add)


def _add_groups(workspace: Workspace, menu: QMenu, add: AddModel) -> None:
    """The order never depends on the chosen model, so that each entry keeps its place."""

    def add_all(names: Sequence[str], into: QMenu) -> None:
        for name in names:
            add(into, name)

    def add_submenu(title: str, names: Sequence[str]) -> None:
        submenu = filled_menu(menu, partial(add_all, names))
        submenu.setTitle(title)
        menu.addMenu(submenu)
        menu.aboutToShow.connect(submenu.deleteLater)

    library, (first, *families) = workspace.library, catalogue.FAMILIES
    add_all(first, menu)
    _add_heading(menu, tr("More built-in models"))
    for names in (*families, _untrained(workspace)):
        if len(names) > 1:
            label = library.label(names[0])
            add_submenu(label[:1].upper() + label[1:], names)
        else:
            add_all(names, menu)
    if len(own := library.own_names()) > MOST_LISTED:
        menu.addSeparator()
        add_submenu(tr("Your models"), own)
    elif own:
        _add_heading(menu, tr("Your models"))
        add_all(own, menu)


def _add_heading(menu: QMenu, text: str) -> None:
    menu.addSeparator()
    menu.setStyleSheet(f"QMenu::item:disabled {{ color: {theme.colour('muted').name()} }}")
    heading = menu.addAction(text)
    heading.setEnabled(False)
    heading.setFont(theme.font(theme.SMALL, bold=True))


def _untrained(workspace: Workspace) -> tuple[str, ...]:
    """One of each cell, like the first untrained model that is in use."""
    in_use = [run.name for run in workspace.simulation.runs]
    like = next((n for n in in_use if catalogue.is_built_in(n) and n not in catalogue.STORED), "")
    return tuple(f"{name}:{like.partition(':')[2]}".rstrip(":") for name in catalogue.UNTRAINED)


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
