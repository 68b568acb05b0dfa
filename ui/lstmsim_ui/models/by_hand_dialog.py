"""The shape of a new model by hand. Its weights are then typed on the sheet."""

from PySide6.QtWidgets import QLineEdit, QWidget

from lstmsim.cells import CELLS, CellName
from lstmsim.model.by_hand import LOSSES, MOST_SYMBOLS, MOST_UNITS, Blueprint, Output
from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace, new_text
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.dialogs import FormDialog
from lstmsim_ui.widgets.number_box import NumberBox


class ByHandDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, tr("New model by hand"))
        self._workspace = workspace
        cells = {key: tr(cell.title) for key, cell in CELLS.items()}
        reads = {False: tr("Numbers"), True: tr("Symbols, one-hot")}
        outputs: dict[Output, str] = {
            "none": tr("None"),
            "linear": tr("Numbers"),
            "sigmoid": tr("Numbers through a sigmoid"),
            "softmax": tr("Probabilities, by softmax"),
        }
        self.cell = Choice[CellName](tr("Cell"), cells, self._follow)
        self.cell.show_key(Blueprint().cell)
        self.relu = Choice(tr("Activation"), {False: "tanh", True: "ReLU"}, self._follow)
        self.units = NumberBox(tr("Units"), 1, MOST_UNITS)
        self.reads_symbols = Choice(tr("Reads"), reads, self._follow)
        self.inputs = NumberBox(tr("Numbers a step"), 1, MOST_SYMBOLS)
        self.symbols = QLineEdit("h e l o")
        self.symbols.setAccessibleName(tr("Symbols"))
        self.output = Choice(tr("Output layer"), outputs, self._follow)
        self.outputs = NumberBox(tr("Outputs"), 1, MOST_SYMBOLS)
        self.loss = Choice(
            tr("Loss"), {key: tr(name) for key, name in LOSSES.items()}, self._follow
        )
        cell = self.cell, self.relu, self.units
        ends = self.reads_symbols, self.inputs, self.symbols, self.output, self.outputs
        self.add_rows(*cell, *ends, self.loss)
        self._follow()
        self.cell.setFocus()

    def use_answers(self) -> None:
        model = self._blueprint().build()
        name, text = self._workspace.library.add(tr("by hand"), model), model.examples[0].text
        self._workspace.update(view="step", panels=(), side="what-if")
        self._workspace.choose_model(name, **new_text(text) | {"compare": (), "step": 1, "unit": 1})

    def _blueprint(self) -> Blueprint:
        cell = self.cell.key()
        return Blueprint(
            cell,
            round(self.units.value()),
            self.symbols.text() if self.reads_symbols.key() else round(self.inputs.value()),
            self.output.key(),
            round(self.outputs.value()),
            "relu" if self.relu.key() and not CELLS[cell].memory_gate else "tanh",
            self.loss.key(),
        )

    def _follow(self, _: object = None) -> None:
        symbols, output = self.reads_symbols.key(), self.output.key()
        self.form.setRowVisible(self.relu, not CELLS[self.cell.key()].memory_gate)
        self.form.setRowVisible(self.inputs, not symbols)
        self.form.setRowVisible(self.symbols, symbols)
        spells = symbols and output == "softmax"
        self.form.setRowVisible(self.outputs, output != "none" and not spells)
        self.form.setRowVisible(self.loss, output != "softmax")
        self.outputs.setMinimum(2 if output == "softmax" else 1)
