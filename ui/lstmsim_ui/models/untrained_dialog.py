"""Choosing an untrained model."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.formats import catalogue
from lstmsim.formats.catalogue import Untrained
from lstmsim.support import limits
from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.dialogs import FormDialog
from lstmsim_ui.widgets.number_box import NumberBox


class UntrainedDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, tr("Untrained model"))
        self._workspace, name = workspace, workspace.state.model
        untrained = catalogue.is_built_in(name) and name not in catalogue.STORED
        self._choice = Untrained.parse(name) if untrained else Untrained(Design().cell)
        cells = {str(key): tr(cell.title) for key, cell in CELLS.items()}
        reads = {"words": tr("Words"), "characters": tr("Characters"), "numbers": tr("Numbers")}
        for field, title, options in (("cell", tr("Cell"), cells), ("reads", tr("Reads"), reads)):
            choice = Choice(title, options, partial(self._set, field))
            choice.show_key(getattr(self._choice, field))
            self.form.addRow(title, choice)
        self._inputs = self._add_number("inputs", tr("Numbers a step"), 1, limits.MAX_UNITS)
        self._add_number("units", tr("Units"), 1, limits.MAX_UNITS)
        self._add_number("layers", tr("Layers"), 1, limits.MAX_LAYERS)
        for field, title in (
            ("bidirectional", tr("Bidirectional")),
            ("attention", tr("Attention")),
        ):
            tick = QCheckBox(title)
            tick.setObjectName(field)
            tick.setChecked(getattr(self._choice, field))
            tick.toggled.connect(partial(self._set, field))
            self.form.addRow("", tick)
        self._add_number("seed", tr("Seed"), 0, 10**6)
        self._set("reads", self._choice.reads)

    def use_answers(self) -> None:
        self._workspace.choose_model(self._choice.name)

    def _add_number(self, field: str, title: str, low: int, high: int) -> NumberBox:
        box = NumberBox(title, low, high, partial(self._set, field))
        box.show_value(getattr(self._choice, field))
        box.setObjectName(field)
        self.form.addRow(title, box)
        return box

    def _set(self, field: str, value: object) -> None:
        self._choice = replace(self._choice, **{field: value})
        self.form.setRowVisible(self._inputs, self._choice.reads == "numbers")
