"""The bar above every view that says why there is no prediction, or what it leaves out."""

from collections.abc import Callable

from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.models.summary_grid import wrapped
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.layout import Card, row


def waiting_model(workspace: Workspace) -> str | None:
    """The name of the first model on show that has open questions."""
    names = (workspace.state.model, *workspace.state.compare)
    library = workspace.library
    return next(
        (
            name
            for name in names
            if name in library.own_names() and library[name].about.open_questions
        ),
        None,
    )


class QuestionBar(Card):
    def __init__(self, workspace: Workspace, ask: Callable[[], object]) -> None:
        super().__init__("question_bar")
        self._workspace, self.reason = workspace, wrapped("")
        self._button = button(tr("Answer the questions…"), ask, "offer")
        self.setLayout(row(self.reason, self._button, grow=self.reason, margins=(14, 5, 8, 5)))
        workspace.changed.connect(self.follow)

    def follow(self) -> None:
        workspace, text = self._workspace, ""
        if name := waiting_model(workspace):
            text = tr(
                "{name} gives no prediction until you answer {count:,} question(s) about it.",
                name=workspace.library.label(name),
                count=len(workspace.library[name].about.open_questions),
            )
        elif (summary := workspace.model.about.summary) and workspace.model.network.head:
            doubts = ("forward-differs", "fed-from-left-out")
            text = " ".join(str(note) for note in summary.notes if note.kind in doubts)
        self.reason.setText(text)
        self._button.setVisible(bool(name))
        self.setVisible(bool(text))
