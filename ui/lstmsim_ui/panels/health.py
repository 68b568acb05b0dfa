"""The Health panel."""

from lstmsim.language import tr
from lstmsim_ui.panels.base import Panel
from lstmsim_ui.workspace import Workspace


class HealthPanel(Panel):
    name = "health"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Health"))
