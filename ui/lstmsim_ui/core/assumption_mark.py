"""The mark beside a prediction that rests on what an import had to assume."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from lstmsim.model.model import Model
from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets.labels import as_tip


class AssumptionMark(QPushButton):
    """A click opens the summary, where they can be changed."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("assumption_mark")
        self.setProperty("kind", "caution")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: workspace.update(side="model"))

    def show_model(self, model: Model) -> None:
        assumed = model.about.summary.behind_the_prediction() if model.about.summary else []
        self.setVisible(bool(assumed))
        self.setText(tr("Rests on assumptions"))
        self.setToolTip(as_tip("\n".join(assumed)))
