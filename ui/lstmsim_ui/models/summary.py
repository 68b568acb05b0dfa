"""What a model's file held, what was left out, and a control for all that had to be assumed."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lstmsim.inspection import outline
from lstmsim.model.summary import Assumption
from lstmsim.support.language import listed, tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.check_dialog import CheckDialog
from lstmsim_ui.models.opener import Opener
from lstmsim_ui.models.side_files import SideFileControls, SideFileOffers, typed_box
from lstmsim_ui.models.summary_grid import SummaryGrid, wrapped
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import as_tip
from lstmsim_ui.widgets.layout import column

MOST_LEFT_OUT = 12


class ModelSummary(QWidget):
    """Made anew for each model."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._opener = opener = workspace.service(Opener)
        self._grid = SummaryGrid()
        self.setLayout(column(SideFileOffers(opener), self._grid, None))
        model, summary = opener.model, opener.model.about.summary

        found = tr("Found in the {format} file", format=summary.format) if summary else tr("Parts")
        self._grid.add_heading(found)
        for name, what in outline.parts(model):
            self._grid.add_row(name, wrapped(what))
        if summary and summary.left_out:
            self._grid.add_heading(tr("Left out"))
            self._grid.add(names := wrapped(listed(summary.left_out, MOST_LEFT_OUT)))
            names.setToolTip(as_tip("\n".join(summary.left_out[:60])))
        if summary and summary.assumptions:
            self._grid.add_heading(tr("Assumed, as the file does not say"))
            for assumption in summary.assumptions:
                self._add_assumption(assumption)
            if not opener.can_assume():
                self._grid.add(wrapped(tr("To change these, open the original file."), "hint"))
        if summary:
            check = button(
                tr("Check against my model…"), lambda: CheckDialog(workspace, self.window()).open()
            )
            check.setObjectName("check_model")
            self._grid.add(check)
        SideFileControls(self, self._grid, opener)
        if summary and summary.notes:
            self._grid.add_heading(tr("Good to know"))
            for note in summary.notes:
                self._grid.add(wrapped(str(note), "hint"))

    def _add_assumption(self, assumption: Assumption) -> None:
        if assumption.topic == "length":
            self._add_length(assumption)
            return
        options = {option: assumption.label(option) for option in assumption.options}
        choice = Choice(
            assumption.question, options, partial(self._opener.assume, assumption.topic)
        )
        choice.setObjectName(f"assume_{assumption.topic}")
        choice.setProperty("kind", "small")
        choice.show_key(assumption.answer)
        choice.setToolTip(as_tip(choice.currentText()))
        choice.setEnabled(self._opener.can_assume())
        self._grid.add_row(assumption.question, choice)

    def _add_length(self, assumption: Assumption) -> None:
        hint, answer = assumption.label("any"), assumption.answer
        box = typed_box(
            "assume_length",
            "" if answer == "any" else answer,
            hint,
            lambda text: self._opener.assume("length", text or "any"),
        )
        box.setToolTip(tr("The number of steps that the input was padded or cut to in training"))
        box.setEnabled(self._opener.can_assume())
        self._grid.add_row(assumption.question, box)
