"""The text as a paragraph, tinted by what the model does at each token."""

from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.predict.base import PredictPanel


class TextPanel(PredictPanel):
    name = "text"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("The text"))
