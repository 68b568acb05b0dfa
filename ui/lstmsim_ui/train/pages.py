"""The cards that take turns in the Train view's largest place."""

from typing import get_args

from msgspec.structs import replace

from lstmsim.support.language import phrase, tr
from lstmsim.tasks.own_data import Kind
from lstmsim.training.race_settings import Page, RaceSettings
from lstmsim_ui.core.workspace import Workspace

RESULTS: dict[Kind, tuple[str, str]] = {
    "series": ("forecast", phrase("Forecast")),
    "text": ("writing", phrase("Generated text")),
    "labelled": ("confusion", phrase("Classes")),
}
"""For each kind of the user's data, the name and the title of its own card."""


def pages(settings: RaceSettings) -> dict[Page, str]:
    is_series = settings.data and settings.data.kind == "series"  # a forecast has no accuracy
    offered: dict[Page, str] = {} if is_series else {"accuracy": tr("Race")}
    if settings.data:
        offered["result"] = tr(RESULTS[settings.data.kind][1])
    offered["seeds"] = tr("Several seeds")
    if settings.can_sweep:
        offered["sweep"] = tr("Sweep the distance") if settings.has_gap else tr("Sweep the length")
    return offered


def card_of(page: Page, settings: RaceSettings) -> str:
    """The name of the card that shows a page. The first stands for one that the task lacks."""
    page = page if page in pages(settings) else next(iter(pages(settings)))
    return RESULTS[settings.data.kind][0] if page == "result" and settings.data else page


def turn_to(workspace: Workspace, page: Page) -> None:
    """If only some cards are picked, the new page's takes the place of the old one's."""
    state = workspace.state
    old, new = {card_of(each, state.race) for each in get_args(Page)}, card_of(page, state.race)
    if page not in ("seeds", "sweep"):
        old.add("results")
    panels = tuple(dict.fromkeys(new if name in old else name for name in state.panels))
    workspace.update(race=replace(state.race, page=page), panels=panels)
