"""The strip above the cards: pages, the loss step, presets, and what is measured."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFormLayout, QMenu, QSizePolicy, QWidget

from lstmsim.lab.presets import BEFORE_AND_AFTER, PRESETS, settings_of
from lstmsim.lab.settings import Lab, Measure, Page
from lstmsim.support.language import tr
from lstmsim_ui.core.layer_choice import LayerChoice
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.controls import Count, switch
from lstmsim_ui.gradients.studies import Studies
from lstmsim_ui.widgets.choices import Choice, Pills
from lstmsim_ui.widgets.controls import as_toolbar, button, icon_button
from lstmsim_ui.widgets.labels import ProblemLabel, label
from lstmsim_ui.widgets.layout import Card, form, row
from lstmsim_ui.widgets.menus import MenuButton, Popup

FILLER = 30


class Toolbar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        as_toolbar(self)
        self.setObjectName("lab-toolbar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._workspace, self._studies = workspace, workspace.service(Studies)
        self._saved_lab: Lab | None = None
        """The user's settings, kept while the Exploding page shows its preset."""
        pages: dict[Page, str] = {
            "overview": tr("Backward pass"),
            "curves": tr("Before training"),
            "backward": tr("Step by step"),
            "weights": tr("Weight gradient"),
            "exploding": tr("Exploding"),
            "simplified": tr("Simplified cell"),
        }
        self._pages = Pills(pages, self._open_page)
        self.loss_step = Count(tr("Loss step"), 1, 1, lambda n: workspace.update(loss_step=n))
        here = icon_button("target", tr("Take the loss at the cursor"), self._loss_here, "quiet")
        self.presets = MenuButton(tr("Presets"), self._fill_presets)
        measure = button(tr("Measure…"), self._open_popup)
        self.popup = Popup(measure, self._form())
        self._filler = button(
            tr("Insert filler"),
            lambda: self._studies.change(stretch=0 if workspace.state.lab.stretch else FILLER),
        )
        self._filler.setCheckable(True)
        self._of_sequence = self._filler, label(tr("Loss at step")), self.loss_step, here
        self._back = button(
            tr("Back to the sequence"), lambda: self._studies.change(random_steps=0)
        )
        controls = row(None, *self._of_sequence, self._back, self.presets, measure, gap=6)
        self._parts = row(row(self._pages, None), controls, gap=6)
        self.setLayout(self._parts)
        workspace.changed.connect(self._follow)
        self._follow()

    def _form(self) -> QFormLayout:
        change, workspace = self._studies.change, self._workspace
        measures: dict[Measure, str] = {
            "memory": tr("the cell state (or else the hidden state)"),
            "hidden": tr("the hidden state"),
            "input": tr("the input"),
        }
        self._measure = Choice(tr("Gradient to"), measures, lambda key: change(measure=key))
        self._layer = LayerChoice(workspace, kind="")
        self._cue = Count(tr("Show the value at token"), 0, 1, lambda n: change(subject=n))
        self._relative = switch(tr("Relative to the loss step"), lambda on: change(relative=on))
        self._apart = switch(tr("Side by side"), lambda on: change(side_by_side=on))
        self._direct = switch(
            tr("Direct path: the product of the forget gates"), lambda on: change(direct=on)
        )
        switches = self._relative, self._apart, self._direct
        self._fields = form(self._measure, self._layer, self._cue, *switches)
        return self._fields

    def _follow(self) -> None:
        state, simulation = self._workspace.state, self._workspace.simulation
        lab, step, trace = state.lab, simulation.loss_step(state), simulation.trace
        if state.view != "gradients":
            return
        ways = self._parts.Direction  # a side panel leaves too little room for one row
        self._parts.setDirection(ways.TopToBottom if state.side else ways.LeftToRight)
        self._pages.show_key(lab.page)
        self._back.setVisible(not lab.reads_sequence)
        for control in self._of_sequence:
            control.setVisible(lab.reads_sequence)
        self._filler.setChecked(lab.stretch > 0)
        self.loss_step.show_value(step + 1, len(trace))
        self._measure.show_key(lab.measure)
        self._cue.setSpecialValueText(tr(trace.model.task.cue_label))
        self._cue.show_value(lab.subject, len(trace))
        self._relative.setChecked(lab.relative)
        self._apart.setChecked(lab.side_by_side)
        self._direct.setChecked(lab.direct)
        self._direct.setEnabled(lab.measure != "input")

    def _open_popup(self) -> None:
        run = self._workspace.simulation.runs[0]
        self._layer.show_run(run)
        self._fields.setRowVisible(self._layer, len(run.trace.layers) > 1)
        self.popup.open()

    def _open_page(self, page: Page) -> None:
        state = self._workspace.state
        start = self._workspace.simulation.loss_step(state) + 1
        step = start if page == "backward" else state.step
        lab, explosion = state.lab, settings_of("rnn-explodes")
        if lab == explosion and self._saved_lab:
            lab = self._saved_lab
        self._saved_lab = None
        if page == "exploding" and not lab.curves:  # the default curves do not explode
            lab, self._saved_lab = explosion, lab
        self._workspace.update(lab=replace(lab, page=page), step=step, panels=())

    def _loss_here(self) -> None:
        self._workspace.update(loss_step=self._workspace.focus().step + 1)

    def _fill_presets(self, menu: QMenu) -> None:
        for name, preset in PRESETS.items():
            if name == BEFORE_AND_AFTER:
                menu.addSeparator()
            menu.addAction(tr(preset.title), partial(self._choose_preset, name))

    def _choose_preset(self, name: str) -> None:
        self._saved_lab = None
        self._workspace.edit(tr("Choose a preset"), lab=settings_of(name), panels=())


class Caption(Card):
    """What a preset shows, or why the plots are not those of the settings."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("caption")
        self._studies = workspace.service(Studies)
        self.words, self.problem = label(wrap=True), ProblemLabel()
        self.setLayout(row(self.words, self.problem, margins=(16, 7, 16, 7)))
        workspace.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        studies = self._studies
        self.words.setText(studies.caption)
        self.words.setVisible(not studies.problem)
        self.problem.show_problem(studies.problem)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self.words.updateGeometry()  # or the label keeps the height that it had before

    def _fit(self) -> None:
        """Otherwise the cards below take the room of a second line."""
        self.setFixedHeight(max(self.heightForWidth(self.width()), 0))
