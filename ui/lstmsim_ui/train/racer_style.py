"""Each racer's name, colour and line."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QMarginsF

from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.model.legend import legend
from lstmsim.model.model import Model
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.tasks import TASKS
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.items import Style, nth_style
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.line_plot import LabelPlace, LinePlot
from lstmsim_ui.train.trainer import Trainer


class RacerStyle(NamedTuple):
    """How a racer is told from the others."""

    name: str
    role: str
    style: Style
    width: float = 2.4
    mark: int | None = None

    def line(self, x: Array, y: Array, value: str = "", **rest: Any) -> PlotLine:
        name, role, style, width, mark = self
        return PlotLine(name, x, y, role, style, width, value, mark=mark, **rest)


def racer_styles(racers: Sequence[Design]) -> list[RacerStyle]:
    gated, found = [CELLS[design.cell].memory_gate for design in racers], []
    for index, (name, role, rank) in enumerate(legend(racers)):
        # Gated cells' curves often coincide. A wider line still shows under a later one.
        width = 4 if gated[index] and any(gated[index + 1 :]) else 2.4
        found.append(RacerStyle(name, role, nth_style(rank), width, index))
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
