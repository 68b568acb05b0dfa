"""What training has produced, where both the Train view and a saved experiment can find it."""

from PySide6.QtCore import QObject, Signal

from lstmsim.race import Outcome
from lstmsim.sweep import SweepResult
from lstmsim_ui.workspace import Workspace


class Results(QObject):
    """A service of the workspace."""

    reopened = Signal()
    """An experiment has brought its own results, so whatever was running must stop."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.race: Outcome | None = None
        self.sweep: SweepResult | None = None
