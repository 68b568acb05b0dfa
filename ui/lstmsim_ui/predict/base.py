"""What the cards of the Predict view share."""

from typing import Any

from msgspec.structs import replace

from lstmsim.state import Predict
from lstmsim_ui.core.panel import Panel


class PredictPanel(Panel):
    @property
    def settings(self) -> Predict:
        return self.workspace.state.predict

    def change(self, **settings: Any) -> None:
        self.workspace.update(predict=replace(self.settings, **settings))
