"""The cards that take turns in the Train view's largest place."""

from typing import get_args

from msgspec.structs import replace

from lstmsim.support.language import tr
from lstmsim.training.race import Page, RaceSettings
from lstmsim_ui.core.workspace import Workspace


def pages(settings: RaceSettings) -> dict[Page, str]:
    if settings.data is None:
        sweep = tr("Sweep the gap") if settings.has_gap else tr("Sweep the length")
        return {"accuracy": tr("Race"), "sweep": sweep}
    result = tr("Forecast") if settings.data.is_table else tr("Writing")
    return {"accuracy": tr("Race"), "result": result}


def card_of(page: Page, settings: RaceSettings) -> str:
    """The name of the card that shows a page. A page that the task lacks is the accuracy."""
    if page == "result" and settings.data:
        return "forecast" if settings.data.is_table else "writing"
    return "sweep" if page == "sweep" and not settings.data else "accuracy"


def turn_to(workspace: Workspace, page: Page) -> None:
    """If only some cards are picked, the new page's takes the place of the old one's."""
    state = workspace.state
    old, new = {card_of(each, state.race) for each in get_args(Page)}, card_of(page, state.race)
    panels = tuple(dict.fromkeys(new if name in old else name for name in state.panels))
    workspace.update(race=replace(state.race, page=page), panels=panels)
