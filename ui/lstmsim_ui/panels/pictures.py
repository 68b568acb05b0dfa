"""The switch between the pictures that can fill the Step view's upper cards."""

from lstmsim.language import tr
from lstmsim_ui.widgets import Choice
from lstmsim_ui.workspace import Workspace


class PictureChoice(Choice[str]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Picture"), {}, lambda picture: workspace.update(picture=picture))
        self.setProperty("kind", "small")
        self._workspace = workspace

    def follow(self) -> None:
        options = {"cell": tr("Cell"), "chain": tr("Chain")}
        if len(self._workspace.simulation.runs) > 1:  # a single model's heat maps always show
            options["units"] = tr("Units")
        self.set_options(options)
        picture = self._workspace.state.picture
        self.show_key(picture if picture in options else "cell")
