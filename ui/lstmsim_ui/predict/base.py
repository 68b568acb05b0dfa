"""What the cards of the Predict view share."""

from typing import Any

from msgspec.structs import replace

from lstmsim.session.focus import Run
from lstmsim.state import Predict
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.predict.measures import Measures


class PredictPanel(Panel):
    @property
    def measures(self) -> Measures:
        return self.workspace.service(Measures)

    @property
    def settings(self) -> Predict:
        return self.workspace.state.predict

    def change(self, **settings: Any) -> None:
        self.workspace.update(predict=replace(self.settings, **settings))

    @property
    def runs(self) -> tuple[Run, ...]:
        """The chosen model's, and the first compared one's."""
        return self.workspace.simulation.runs[:2]

    def model_name(self, which: int) -> tuple[str, str]:
        """A name for a model that tells it from the other, and its colour's role."""
        return self.workspace.legend[which][:2]
