"""The switch between the pictures that can fill the Step view's upper cards."""

from lstmsim.state import Picture
from lstmsim.support.language import tr
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Pills


class PictureChoice(Pills[Picture]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__({}, lambda key: workspace.update(picture=key))
        self._workspace = workspace

    def follow(self) -> None:
        options: dict[Picture, str] = {"cell": tr("Cell"), "network": tr("Network")}
        if self._workspace.simulation.trace.model.attends:
            options["attention"] = tr("Attention")
        if has_one_picture(self._workspace):
            options["units"] = tr("All units")
        self.set_options(options)
        self.show_key(picture_shown(self._workspace))


class UnitsChoice(Pills[Picture]):
    """Between the followed unit and the heat maps, where the two take turns."""

    def __init__(self, workspace: Workspace) -> None:
        options: dict[Picture, str] = {"cell": tr("This unit"), "units": tr("All units")}
        super().__init__(options, lambda key: workspace.update(picture=key))
        self._workspace = workspace

    def follow(self) -> None:
        self.setVisible(has_four_cards(self._workspace))
        self.show_key("units" if shows_all_units(self._workspace) else "cell")


def has_four_cards(workspace: Workspace) -> bool:
    """One model in an ordinary window. A large one, or a lesson, also shows the heat maps."""
    is_other = (
        picture_shown(workspace) != "cell" or workspace.is_guided or has_one_picture(workspace)
    )
    return not is_other and (theme.look().presenting or not theme.look().large)


def shows_all_units(workspace: Workspace) -> bool:
    return workspace.state.picture == "units"


def has_one_picture(workspace: Workspace) -> bool:
    """Whether room is so short that the cell and the heat maps take turns."""
    state = workspace.state
    crowded = bool(state.side) or (theme.look().presenting and workspace.is_guided)
    return len(workspace.simulation.runs) > 1 or (crowded and not state.panels)


def picture_shown(workspace: Workspace) -> Picture:
    state = workspace.state
    if workspace.shows_network:
        return "network"
    if workspace.simulation.trace.model.attends and state.picture in ("", "attention"):
        return "attention"
    # The health check sorts the heat maps' rows, so they come first beside it.
    picture = state.picture or ("units" if state.side == "model" else "cell")
    return "units" if picture == "units" and has_one_picture(workspace) else "cell"
