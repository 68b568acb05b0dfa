"""What a model's file held, what was left out, and what had to be assumed."""

from PySide6.QtWidgets import QWidget

from lstmsim.inspection import outline
from lstmsim.inspection.parameters import counting_note, parameter_counts
from lstmsim.model.model import Model
from lstmsim.session.provenance import provenance
from lstmsim.support.language import listed, tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.check_dialog import CheckDialog
from lstmsim_ui.models.opener import Opener
from lstmsim_ui.models.questions import QuestionsDialog
from lstmsim_ui.models.side_files import TITLES, ScalingControls, SideFileOffers, add_side_files
from lstmsim_ui.models.summary_grid import SummaryGrid, wrapped
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import as_tip
from lstmsim_ui.widgets.layout import column

MOST_LEFT_OUT = 12


class ModelSummary(QWidget):
    """Made anew for each model."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._opener = opener = workspace.service(Opener)
        self._workspace, self._grid, opened = workspace, SummaryGrid(), opener.opened()
        self.setLayout(column(SideFileOffers(opened, opener.revise), self._grid, None))
        model, summary = opened.model, opened.model.about.summary

        if not summary:
            self._describe(model)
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
            for each in summary.assumptions:
                answer = each.label(each.answer)
                answer = tr("not answered") if each in model.about.open_questions else answer
                self._grid.add_row(each.question, wrapped(answer))
            if opened.can_assume or model.about.open_questions:
                self._grid.add(button(tr("Change the answers…"), self._ask))
            else:
                self._grid.add(wrapped(tr("To change these, open the original file."), "hint"))
        if summary:
            self._grid.add(check := button(tr("Check against my model…"), self._check))
            check.setObjectName("check_model")
        add_side_files(self, self._grid, opened, opener.revise)
        if model.reader.is_series:
            self._grid.add_heading(tr(TITLES["scaler"]))
            ScalingControls(self, self._grid, opened, lambda: workspace.state.text, opener.revise)
        if summary:
            self._describe(model)
        if summary and summary.notes:
            self._grid.add_heading(tr("Good to know"))
            for note in summary.notes:
                self._grid.add(wrapped(str(note), "hint"))

    def _describe(self, model: Model) -> None:
        """An imported model's questions matter more, so there this comes after them."""
        self._grid.add_heading(tr("Where its weights came from"))
        self._grid.add(wrapped(provenance(model, self._workspace.state.model)))
        self._grid.add_heading(tr("{count:,} parameters", count=model.network.parameter_count()))
        for each in parameter_counts(model):
            self._grid.add_row(each.part, wrapped(str(each)))
        self._grid.add(wrapped(counting_note(model), "hint"))

    def _ask(self) -> None:
        workspace = self._workspace
        QuestionsDialog(self.window(), workspace, workspace.state.model, every=True).open()

    def _check(self) -> None:
        opener, text = self._opener, self._workspace.simulation.text
        CheckDialog(self.window(), opener.opened(), text, opener.revise).open()
