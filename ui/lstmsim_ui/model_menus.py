"""The menus that choose the model, and the models to compare it with."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSpinBox, QWidget

from lstmsim import catalogue, limits
from lstmsim.catalogue import Untrained
from lstmsim.cells import CELLS
from lstmsim.language import tr
from lstmsim_ui.dialogs.base import FormDialog
from lstmsim_ui.widgets import Choice, as_menu_text
from lstmsim_ui.workspace import Workspace

MOST_COMPARED = 3


def fill_model_menu(workspace: Workspace, menu: QMenu, window: QWidget) -> None:
    for names in _groups(workspace):
        for name in names:
            _add(menu, workspace, name, name == workspace.state.model).triggered.connect(
                partial(_choose, workspace, name)
            )
        menu.addSeparator()
    menu.addAction(
        tr("Untrained model of your choice…"), lambda: UntrainedDialog(window, workspace).open()
    )


def fill_compare_menu(workspace: Workspace, menu: QMenu) -> None:
    menu.addAction(tr("None"), lambda: workspace.update(compare=()))
    for names in _groups(workspace):
        menu.addSeparator()
        for name in names:
            _add(menu, workspace, name, name in workspace.state.compare).triggered.connect(
                partial(_toggle, workspace, name)
            )


def _groups(workspace: Workspace) -> list[list[str]]:
    """The stored models, an untrained one of each cell like the last such, and the user's own."""
    in_use = [run.name for run in workspace.simulation.runs]
    like = next((n for n in in_use if catalogue.is_built_in(n) and n not in catalogue.STORED), "")
    untrained = [f"{name}:{like.partition(':')[2]}".rstrip(":") for name in catalogue.UNTRAINED]
    return [list(catalogue.STORED), untrained, workspace.library.own_names()]


def _add(menu: QMenu, workspace: Workspace, name: str, checked: bool) -> QAction:
    action = menu.addAction(as_menu_text(workspace.library.title(name)))
    action.setCheckable(True)
    action.setChecked(checked)
    action.setData(name)
    return action


def _choose(workspace: Workspace, name: str) -> None:
    if name != workspace.state.model:
        workspace.choose_model(name)


def _toggle(workspace: Workspace, name: str) -> None:
    """The newest choice comes first, since the Step view has room for just one."""
    compare = workspace.state.compare
    others = tuple(other for other in compare if other != name)
    chosen = others if name in compare else (name, *others)[:MOST_COMPARED]
    workspace.update(compare=chosen, compare_unit=0)


class UntrainedDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, tr("Untrained model"))
        self._workspace, name = workspace, workspace.state.model
        untrained = catalogue.is_built_in(name) and name not in catalogue.STORED
        self._choice = Untrained.parse(name) if untrained else Untrained("lstm")
        cells = {str(key): tr(cell.title) for key, cell in CELLS.items()}
        reads = {"words": tr("Words"), "characters": tr("Characters"), "numbers": tr("Numbers")}
        for field, title, options in (("cell", tr("Cell"), cells), ("reads", tr("Reads"), reads)):
            choice = Choice(title, options, partial(self._set, field))
            choice.show_key(getattr(self._choice, field))
            self.form.addRow(title, choice)
        self._inputs = self._add_number("inputs", tr("Numbers a step"), 1, limits.MAX_UNITS)
        self._add_number("units", tr("Units"), 1, limits.MAX_UNITS)
        self._add_number("layers", tr("Layers"), 1, limits.MAX_LAYERS)
        self._add_number("seed", tr("Seed"), 0, 10**6)
        self._set("reads", self._choice.reads)

    def accept(self) -> None:
        self._workspace.choose_model(self._choice.name)
        super().accept()

    def _add_number(self, field: str, title: str, low: int, high: int) -> QSpinBox:
        box = QSpinBox(minimum=low, maximum=high)
        box.setValue(getattr(self._choice, field))
        box.setObjectName(field)
        box.valueChanged.connect(partial(self._set, field))
        self.form.addRow(title, box)
        return box

    def _set(self, field: str, value: object) -> None:
        self._choice = replace(self._choice, **{field: value})
        self._inputs.setEnabled(self._choice.reads == "numbers")
