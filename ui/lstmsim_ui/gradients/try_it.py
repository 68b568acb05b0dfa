"""Sliders for the untrained models, and a popup with their other settings."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLayout

from lstmsim.cells import CELLS, RNN, CellName
from lstmsim.design import INITIALISATIONS, Design
from lstmsim.lab.settings import MAX_CURVES, MAX_SEEDS, MAX_STEPS, MAX_UNITS
from lstmsim.lab.study import exact
from lstmsim.model.legend import legend
from lstmsim.support.language import number, tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.base import StudyPanel
from lstmsim_ui.gradients.controls import Count, LabelledSlider, switch
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.controls import as_toolbar, button
from lstmsim_ui.widgets.labels import LiveLabel
from lstmsim_ui.widgets.layout import add, column, form, row
from lstmsim_ui.widgets.menus import Popup

BIASES = [tenths / 10 for tenths in range(-50, 101)]
GAINS = [n / 20 for n in range(60)] + [n / 10 for n in range(30, 101)]
LENGTHS = [*range(30), *range(30, 100, 5), *range(100, 1000, 50), *range(1000, MAX_STEPS + 1, 500)]
RANDOM_STEPS = 100


class TryItPanel(StudyPanel):
    name = "try-it"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Try it"), tr("untrained"))
        as_toolbar(self)
        self._curve = Choice[int](
            tr("The curve to change"), {}, lambda i: self.studies.change(selected=i + 1), "small"
        )
        self._curve.setMinimumWidth(theme.px(90))
        self._curve.setMinimumContentsLength(13)
        policy = Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        self._curve.setSizeAdjustPolicy(policy)
        self._curve.view().setMinimumWidth(theme.px(300))
        self._more = button(tr("More…"), lambda: self.popup.open(), "pill")
        add(self.controls, self._curve, self._more)
        make = partial(LabelledSlider, busy=lambda: self.studies.busy)
        self.bias = make(
            BIASES, lambda b: number(b, 1), lambda b: self._change(forget_bias=b, chrono=0)
        )
        self.gain = make(GAINS, number, lambda gain: self._change(gain=gain))
        self.length = make(LENGTHS, _steps, self._set_length)
        self.gain.set_title(tr("Recurrent gain"))
        grid = QGridLayout()
        grid.setHorizontalSpacing(theme.px(10))
        grid.setVerticalSpacing(0)
        for line, slider in enumerate((self.bias, self.gain, self.length)):
            for place, widget in enumerate((slider.title, slider, slider.reading)):
                grid.addWidget(widget, line, place)
            grid.setRowStretch(line, 1)
        grid.setContentsMargins(0, 0, theme.px(6), 0)
        self.report = LiveLabel()
        self.body.setSpacing(theme.px(2))
        add(self.body, grid, self.report, grow=grid)
        self._form = self._settings()
        self.popup = Popup(self._more, column(self._form, self._buttons(), gap=12))
        self._listed: object = None

    def _settings(self) -> QFormLayout:
        change, lab = self._change, self.studies.change
        cells = {name: tr(cell.title) for name, cell in CELLS.items()}
        starts = {name: tr(text) for name, text in INITIALISATIONS.items()}
        self._cell = Choice(tr("Cell"), cells, self._set_cell)
        self._units = Count(tr("Units"), 1, MAX_UNITS, lambda n: change(units=n))
        self._start = Choice(tr("Initialisation"), starts, lambda key: change(initialisation=key))
        self._activation = Choice(
            tr("Activation"), {"tanh": "tanh", "relu": "ReLU"}, lambda key: change(activation=key)
        )
        self._seeds = Count(tr("Seeds"), 1, MAX_SEEDS, lambda n: lab(seeds=n))
        self._after = Count(tr("Filler after token"), 0, 1, lambda n: lab(stretch_after=n))
        self._after.setSpecialValueText(tr("just before the loss"))
        self._random = switch(tr("Random input"), lambda on: lab(random_steps=RANDOM_STEPS * on))
        model = self._cell, self._units, self._start, self._activation
        return form(*model, self._seeds, self._after, self._random)

    def _buttons(self) -> QLayout:
        self._add = button(tr("Add"), lambda: self._append(Design(RNN.name)))
        self._copy = button(tr("Copy"), lambda: self._append(self._design))
        self._remove = button(tr("Remove"), self._drop)
        reset = button(tr("Reset"), lambda: self.studies.change(curves=(), selected=1))
        return row(self._add, self._copy, self._remove, reset)

    @property
    def _designs(self) -> tuple[Design, ...]:
        """From the state, since the study lags behind during a drag."""
        study = self.studies.study
        return self.workspace.state.lab.curves or (study.designs if study else (Design(),))

    @property
    def _selected(self) -> int:
        return min(self.workspace.state.lab.selected, len(self._designs)) - 1

    @property
    def _design(self) -> Design:
        return self._designs[self._selected]

    def redraw(self) -> None:
        self.report.setText("")
        if study := self.study:
            self.report.setText(exact(study.untrained)[study.selected].report(study.untrained_cue))

    def follow(self) -> None:
        lab, designs, design = self.workspace.state.lab, self._designs, self._design
        if designs != self._listed:
            self._listed = designs
            self._curve.set_options(dict(enumerate(key.name for key in legend(designs))))
        self._curve.show_key(self._selected)
        cell = CELLS[design.cell]
        gated = cell.memory_gate is not None
        self.bias.set_title(
            tr("Keep bias") if cell.memory_gate == "update_gate" else tr("Forget bias")
        )
        unset = "" if design.forget_bias is not None else tr("default")
        unset = tr("chrono") if design.chrono else unset
        self.bias.show_value(design.forget_bias or 0, unset if gated else tr("no gate"))
        self.bias.setEnabled(gated)
        self.gain.show_value(design.gain, "" if cell.has_hidden_weights else tr("no weights"))
        self.gain.setEnabled(cell.has_hidden_weights)
        self.length.set_title(tr("Random input") if lab.random_steps else tr("Insert filler"))
        self.length.show_value(lab.random_steps or lab.stretch)
        self._cell.show_key(design.cell)
        self._units.show_value(design.units, MAX_UNITS // design.layers)
        self._start.show_key(design.initialisation)
        self._form.setRowVisible(self._start, cell.has_hidden_weights)
        self._activation.show_key(design.activation)
        self._form.setRowVisible(self._activation, not gated)
        self._seeds.show_value(lab.seeds)
        self._after.show_value(
            lab.stretch_after, self.workspace.simulation.loss_step(self.workspace.state)
        )
        self._random.setChecked(bool(lab.random_steps))
        self._add.setEnabled(len(designs) < MAX_CURVES)
        self._copy.setEnabled(len(designs) < MAX_CURVES)
        self._remove.setEnabled(len(designs) > 1)

    def _change(self, **fields: Any) -> None:
        designs = list(self._designs)
        designs[self._selected] = replace(self._design, **fields)
        self.studies.change(curves=tuple(designs))

    def _set_cell(self, cell: CellName) -> None:
        self._change(cell=cell, activation="tanh")

    def _set_length(self, length: float) -> None:
        if self.workspace.state.lab.random_steps:
            self.studies.change(random_steps=max(int(length), 2))
        else:
            self.studies.change(stretch=int(length))

    def _append(self, design: Design) -> None:
        self.studies.change(curves=(*self._designs, design), selected=len(self._designs) + 1)

    def _drop(self) -> None:
        kept = (each for index, each in enumerate(self._designs) if index != self._selected)
        self.studies.change(curves=tuple(kept), selected=max(self._selected, 1))


def _steps(count: float) -> str:
    return tr("{count:,} steps", count=int(count))
