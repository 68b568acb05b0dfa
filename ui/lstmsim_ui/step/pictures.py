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
    """Between the followed unit and all units. It shows on the card of the one that is chosen."""

    def __init__(self, workspace: Workspace, own: Picture) -> None:
        options: dict[Picture, str] = {"cell": tr("This unit"), "units": tr("All units")}
        super().__init__(options, lambda key: workspace.update(picture=key))
        self._workspace, self._own = workspace, own

    def follow(self) -> None:
        chosen: Picture = "units" if shows_all_units(self._workspace) else "cell"
        self.setVisible(is_plain(self._workspace) and chosen == self._own)
        self.show_key(chosen)


def is_plain(workspace: Workspace) -> bool:
    """One model, with no lesson and nothing beside it."""
    is_other = workspace.is_guided or has_one_picture(workspace)
    return picture_shown(workspace) == "cell" and not is_other


def has_four_cards(workspace: Workspace) -> bool:
    """In an ordinary window. A large one, or a lesson, also shows the heat maps."""
    is_small = theme.look().presenting or not theme.look().large
    return is_plain(workspace) and is_small and not shows_all_units(workspace)


def shows_all_units(workspace: Workspace) -> bool:
    return is_plain(workspace) and workspace.state.picture == "units"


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
