"""What the Train view's cards share."""

from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.model.model import Model
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.training.probe import Probe, probe
from lstmsim.training.race import Page, RaceSettings
from lstmsim_ui.core.panel import Panel
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.items import Style
from lstmsim_ui.plots.lines import Trail
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets.controls import Pills

Result = TypeVar("Result")

STYLES: tuple[Style, ...] = ("solid", "dashed", "dotted")
LONGEST_START = 8


class RacerStyle(NamedTuple):
    """How a racer is told from the others."""

    name: str
    role: str
    style: Style

    def trail(self, x: Array, y: Array, note: str = "") -> Trail:
        """An LSTM's line is wider, so that it still shows where a GRU's lies on top of it."""
        return Trail(
            self.name, x, y, self.role, self.style, note, 4 if self.role == "lstm" else 2.4
        )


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
        found.append(RacerStyle(name, cell, STYLES[rank % len(STYLES)]))
    return found


def named_racers(trainer: Trainer) -> list[tuple[str, Model]]:
    """The models of the checkpoint on show, each with a name that it can keep elsewhere."""
    racers = racer_styles(trainer.outcome.history.settings.racers) if trainer.outcome else []
    return [
        (
            tr("{model} at update {update}", model=who.name, update=model.about.facts["updates"]),
            model,
        )
        for who, model in zip(racers, trainer.models, strict=True)
    ]


def pages(settings: RaceSettings) -> dict[Page, str]:
    if settings.data is None:
        return {"accuracy": tr("Race"), "sweep": tr("Sweep the gap")}
    result = tr("Forecast") if settings.data.is_table else tr("Writing")
    return {"accuracy": tr("Race"), "result": result}


def card_of(page: Page, settings: RaceSettings) -> str:
    """The name of the card that shows a page. A page that the task lacks is the accuracy."""
    if page == "result" and settings.data:
        return "forecast" if settings.data.is_table else "writing"
    return "sweep" if page == "sweep" and not settings.data else "accuracy"


class Follower(QObject, Generic[Result]):
    """Keeps a result up with a race. Unlike a bare job it finishes what it has begun, since the
    next checkpoint may always come sooner than that."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.result: Result | None = None
        self.problem = ""
        self._job = Job(self)
        self._key: object = None
        self._next: Callable[[], Result] | None = None

    def want(self, key: object, work: Callable[[], Result]) -> None:
        """Run `work`, unless `key`, which stands for all that it reads, is as it was."""
        if key != self._key:
            self._key, self._next = key, work
            if not self._job.busy:
                self._go_on()

    def _go_on(self) -> None:
        work, self._next = self._next, None
        if work:
            self._job.start(work, self._done, self._failed)

    def _done(self, result: Result) -> None:
        self.result, self.problem = result, ""
        self._go_on()
        self.changed.emit()

    def _failed(self, error: InputError) -> None:
        self.problem = str(error)
        self._go_on()
        self.changed.emit()


class Probes(Follower[tuple[tuple[Design, ...], list[Probe]]]):
    """The racers on show, each reading the example."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._trainer = workspace, workspace.service(Trainer)
        workspace.changed.connect(self._follow)
        self._trainer.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        trainer = self._trainer
        if self._workspace.state.view == "train":
            models, text = trainer.models, trainer.example
            racers = trainer.outcome.history.settings.racers if trainer.outcome else ()
            self.want((models, text), lambda: (racers, [probe(model, text) for model in models]))


class TrainPanel(Panel):
    def __init__(self, workspace: Workspace, title: str, hint: str = "") -> None:
        super().__init__(workspace, title, hint)
        self.trainer = workspace.service(Trainer)
        self.trainer.changed.connect(self._catch_up)
        self._pages: Pills[Page] | None = None

    def offer_pages(self) -> None:
        """For the cards that take turns in the largest place."""
        self._pages = Pills(pages(self.trainer.settings), self._turn_to)
        self.controls.addWidget(self._pages)

    def depends_on(self) -> object:
        trainer = self.trainer
        return trainer.outcome, trainer.checkpoint, trainer.task, trainer.settings.recipe

    def follow(self) -> None:
        if self._pages:
            settings = self.trainer.settings
            self._pages.set_options(offered := pages(settings))
            for page in offered:
                if card_of(page, settings) == self.name:
                    self._pages.show_key(page)

    def _turn_to(self, page: Page) -> None:
        state = self.workspace.state
        card = card_of(page, state.race)
        panels = tuple(card if name == self.name else name for name in state.panels)
        self.workspace.update(race=replace(state.race, page=page), panels=panels)
