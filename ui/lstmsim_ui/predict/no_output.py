"""What stands in place of the prediction where a model makes none."""

from functools import partial

from lstmsim.support.language import phrase, tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.predict.base import PredictPanel
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import label

OFFERED = {
    "english-lstm": phrase("A model that generates English"),
    "tang-lstm": phrase("A model that generates Tang poems"),
}


class NoOutputPanel(PredictPanel):
    name = "no-output"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("No output layer"))
        reason = tr(
            "This model computes gates and states, but has no layer that turns them into "
            "an answer. So it cannot predict or generate. These can:"
        )
        self._reason, self._no_layer = label(wrap=True), reason
        self.body.addWidget(self._reason)
        for name, title in OFFERED.items():
            self.body.addWidget(button(tr(title), partial(workspace.choose_model, name)))
        self.body.addWidget(button(tr("Train your own"), partial(workspace.update, view="train")))
        self.body.addStretch(1)
        self._summary = button(
            tr("See what its import left out"), partial(workspace.update, side="model")
        )
        self.body.addWidget(self._summary)

    def redraw(self) -> None:
        waits = self.runs[0].trace.model.about.open_questions
        self.set_heading(tr("No prediction yet") if waits else tr("No output layer"), "")
        waiting = tr("This model predicts once you answer its questions. These need no answers:")
        self._reason.setText(waiting if waits else self._no_layer)
        self._summary.setVisible(self.runs[0].trace.model.about.summary is not None)
