"""Each racer's name, colour and line."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from PySide6.QtCore import QMarginsF

from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.model.model import Model
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.tasks import TASKS
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.items import Style, nth_style
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.line_plot import LabelPlace, LinePlot
from lstmsim_ui.train.trainer import Trainer

LONGEST_START = 8


class RacerStyle(NamedTuple):
    """How a racer is told from the others."""

    name: str
    role: str
    style: Style
    width: float = 2.4

    def line(self, x: Array, y: Array, value: str = "", ring: float | None = None) -> PlotLine:
        return PlotLine(self.name, x, y, self.role, self.style, self.width, value, ring=ring)


def racer_styles(racers: Sequence[Design]) -> list[RacerStyle]:
    """Each cell has its colour. Racers of one cell get lines of their own, and are named after
    their starts if those are short and differ, or else by letters."""
    cells, found = [design.cell for design in racers], []
    for index, cell in enumerate(cells):
        rank, title = cells[:index].count(cell), tr(CELLS[cell].title)
        starts = [design.describe(brief=True) for design in racers if design.cell == cell]
        if len(starts) == 1:
            name = title
        elif all(0 < len(start) <= LONGEST_START and starts.count(start) == 1 for start in starts):
            name = f"{title} ({starts[rank]})"
        else:
            name = f"{title} {ascii_uppercase[rank]}"
        # Gated cells' curves often coincide. A wider line still shows under a later one.
        covered = CELLS[cell].memory_gate and any(CELLS[c].memory_gate for c in cells[index + 1 :])
        found.append(RacerStyle(name, cell, nth_style(rank), 4 if covered else 2.4))
    return found


def kept_name(workspace: Workspace, racer: RacerStyle, model: Model) -> str:
    """A name that a model of the race on show can keep elsewhere."""
    trainer, document = workspace.service(Trainer), workspace.document
    settings, library = trainer.settings, document.library
    about = [Path(settings.data.path).stem if settings.data else tr(TASKS[settings.task].title)]
    race = document.entries.get(trainer.number or 0)
    alike = [each for each in document.entries.values() if each.settings.source == settings.source]
    if race and (race.name or len(alike) > 1):
        about.append(race.title)
    update = tr("update {update:,}", update=model.about.facts["updates"])
    opened = (name for name in library.own_names() if library[name] is model)
    return next(opened, " · ".join([racer.name, *about, update]))


def named_racers(workspace: Workspace) -> list[tuple[str, Model]]:
    """The models to open or save."""
    trainer = workspace.service(Trainer)
    styles = racer_styles(trainer.outcome.history.settings.racers) if trainer.outcome else []
    racers = zip(styles, trainer.shown.chosen, strict=True)
    return [(kept_name(workspace, racer, model), model) for racer, model in racers]


def race_plot(title: str, room: float, place: LabelPlace = "ends") -> LinePlot:
    """With at least so much `room` for labels."""
    return LinePlot(title, place, QMarginsF(52, 8, room, 0))
