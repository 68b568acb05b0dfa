"""What the model would write next, and the controls that let it."""

from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.predict.base import PredictPanel


class WritePanel(PredictPanel):
    name = "write"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Next character"))
