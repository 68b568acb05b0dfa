"""The units that follow a property of the text most closely."""

from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.predict.base import PredictPanel


class FindPanel(PredictPanel):
    name = "find"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Find a unit"))
