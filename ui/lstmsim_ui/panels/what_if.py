"""The What if panel."""

from lstmsim.language import tr
from lstmsim_ui.panels.base import Panel
from lstmsim_ui.workspace import Workspace


class WhatIfPanel(Panel):
    name = "what-if"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("What if"))
