"""What a race is run with: its task or data, its models and their recipe."""

from typing import Literal

import msgspec
from msgspec.structs import asdict, replace

from lstmsim.cells import CELLS, CellName
from lstmsim.design import Design
from lstmsim.model.model import Model
from lstmsim.support import limits
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim.tasks import TASKS, Task
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe

MAX_RACERS = 6
FORGET_BIAS = 3.0
UNITS_FOR_TEXT, UNITS_FOR_LABELS = 48, 32
UNITS_FOR_PARAGRAPHS = 128
"""With 48, no unit learns to remember an open quote."""
LONG_SPAN, SHORT_SPAN = 300, 30
"""Of the chrono start: for the characters of a paragraph, and for its words or for one line."""
HOTTEST = 5
STEERABLE = ("learning_rate", "clip", "updates")

Page = Literal["accuracy", "sweep", "result"]


def usual_design(cell: CellName, data: OwnData | None = None) -> Design:
    """A start that suits each cell. The built-in tasks call for a long memory from the first
    update on, series hang mostly on the last few steps, and texts need memories of all lengths.
    An RNN learns labels far better from the identity, with which it begins by adding up words."""
    text = data if data and data.kind == "text" else None
    labelled = data is not None and data.kind == "labelled"
    units = UNITS_FOR_TEXT if text else UNITS_FOR_LABELS if labelled else Design().units
    if paragraphs := bool(text and text.unit == "characters" and not text.lines):
        units = UNITS_FOR_PARAGRAPHS
    if not CELLS[cell].memory_gate:
        return Design(cell, units, initialisation="identity" if labelled else "orthogonal")
    if text:
        return Design(cell, units, forget_bias=0, chrono=LONG_SPAN if paragraphs else SHORT_SPAN)
    return Design(cell, units, forget_bias=0.0 if data and not labelled else FORGET_BIAS)


def design_of(model: Model) -> Design:
    """A model that is trained further, as far as its cell and size describe it."""
    top = model.network.layers[-1]
    return Design(
        top.name, top.units, len(model.network.levels), bidirectional=model.network.reads_ahead
    )


def _moved(design: Design, old: OwnData | None, new: OwnData | None) -> Design:
    """Each field that had its usual value for the old data takes the usual one for the new."""
    ours, usual = asdict(design), asdict(usual_design(design.cell, old))
    chosen = {field: value for field, value in ours.items() if value != usual[field]}
    if "forget_bias" in chosen:  # a chrono start would override it
        chosen["chrono"] = design.chrono
    return replace(usual_design(design.cell, new), **chosen)


class RaceSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    task: str = "agreement-gap"
    data: OwnData | None = None
    """The user's own file, which takes the place of `task`."""
    racers: tuple[Design, ...] = (usual_design("rnn"), usual_design("lstm"), usual_design("gru"))
    recipe: Recipe = TASKS["agreement-gap"].recipe
    stop_when_solved: bool = False
    example: str = ""
    """What the racers are shown reading. Empty stands for the task's own example."""
    page: Page = "accuracy"
    """What the Train view's largest card shows."""
    temperature: float = 0.7
    """At which models of the user's own text write."""
    origin: str = ""
    """The name of a model that is trained further. It is then the only racer."""

    def __post_init__(self) -> None:
        if self.task not in TASKS:
            raise InputError(
                tr(
                    "There is no task called {name}. Choose from: {names}.",
                    name=quoted(self.task),
                    names=", ".join(TASKS),
                )
            )
        if not 1 <= len(self.racers) <= MAX_RACERS:
            raise InputError(tr("A race has 1 to {most} models.", most=MAX_RACERS))
        limits.check_range(tr("The temperature"), self.temperature, 0, HOTTEST)
        for design in self.racers:
            step_bytes = design.width * design.layers * limits.BYTES_PER_UNIT_STEP
            limits.check_memory(self.recipe.gap * self.recipe.batch, step_bytes)
            if self.data is None:
                TASKS[self.task].check_direction(design.bidirectional, self.recipe)

    @property
    def has_gap(self) -> bool:
        return self.data is None and TASKS[self.task].has_gap

    @property
    def source(self) -> OwnData | str:
        return self.data or self.task

    def continues(self, other: "RaceSettings") -> bool:
        """Whether a race that began with `other` can go on with these settings."""
        steered = {name: getattr(self.recipe, name) for name in STEERABLE}
        theirs = other.task, other.data, other.racers, replace(other.recipe, **steered)
        ours = self.task, self.data, self.racers, self.recipe
        return (theirs, other.origin) == (ours, self.origin)

    def on(self, task: Task, data: OwnData | None = None, origin: str = "") -> "RaceSettings":
        """The race on another task, with its recipe. Choices that the user made stay."""
        if task.origin:
            racers: tuple[Design, ...] = (design_of(task.origin),)
        elif self.origin:
            racers = tuple(_moved(design, None, data) for design in RaceSettings().racers)
        else:
            racers = tuple(_moved(design, self.data, data) for design in self.racers)
        if not task.may_read_ahead:
            racers = tuple(replace(design, bidirectional=False) for design in racers)
        name = self.task if data else task.name
        page = "result" if data else "accuracy" if self.data or origin else self.page
        return RaceSettings(
            name, data, racers, task.recipe, self.stop_when_solved, page=page, origin=origin
        )

    def load_task(self, origin: Model | None = None) -> Task:
        if self.data:
            return self.data.task(origin)
        return TASKS[self.task].starting_from(origin) if origin else TASKS[self.task]
