"""The switch between the pictures that can fill the Step view's upper cards."""

from lstmsim.state import Picture
from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice


class PictureChoice(Choice[Picture]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Picture"), {}, lambda key: workspace.update(picture=key), "small")
        self._workspace = workspace

    def follow(self) -> None:
        options: dict[Picture, str] = {"network": tr("Network"), "cell": tr("Cell")}
        if has_one_picture(self._workspace):
            options["units"] = tr("Units")
        self.set_options(options)
        self.show_key(picture_shown(self._workspace))


def has_one_picture(workspace: Workspace) -> bool:
    """Whether room is so short that the cell and the heat maps take turns."""
    state = workspace.state
    crowded = bool(state.side) or theme.look().presenting
    return len(workspace.simulation.runs) > 1 or (crowded and not state.panels)


def picture_shown(workspace: Workspace) -> Picture:
    state = workspace.state
    if workspace.shows_network:
        return "network"
    # The health check sorts the heat maps' rows, so they come first beside it.
    picture = state.picture or ("units" if state.side == "model" else "cell")
    return picture if picture != "units" or has_one_picture(workspace) else "cell"
