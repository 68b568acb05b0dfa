"""What a race is run with: its task or data, its models and their recipe."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import asdict, replace

from lstmsim.cells import CELLS, CellName
from lstmsim.design import Design
from lstmsim.model.model import Model
from lstmsim.support import limits
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, quoted, tr
from lstmsim.support.options import Option, check_options, with_options
from lstmsim.tasks import TASKS, Task
from lstmsim.tasks.genres import FORGET_BIAS, GENRES, Genre
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe

MAX_RACERS = 6
STEERABLE = ("learning_rate", "clip", "updates")

Page = Literal["accuracy", "sweep", "seeds", "result"]


def usual_design(cell: CellName, genre: Genre | None = None) -> Design:
    """A start that suits a cell and the user's data. The built-in tasks need a long memory."""
    usual = GENRES[genre].design if genre else Design(forget_bias=FORGET_BIAS)
    if CELLS[cell].memory_gate:
        return replace(usual, cell=cell)
    # An RNN learns labels far better from the identity, with which it begins by adding up words.
    return Design(cell, usual.units, 1, "identity" if genre == "labels" else "orthogonal")


def design_of(model: Model) -> Design:
    """A model that is trained further, as far as its cell and size describe it."""
    network, top = model.network, model.network.layers[-1]
    design = Design(top.name, top.units, len(network.levels), bidirectional=network.reads_ahead)
    return replace(design, attention=model.attends and not network.reads_ahead)


def _moved(design: Design, old: Genre | None, new: Genre | None) -> Design:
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
    stop_when_solved: Annotated[
        bool,
        Option(
            "Stop each model once it has solved the task", "Stop training a model at 95% accuracy."
        ),
    ] = False
    example: str = ""
    """What the racers are shown reading. Empty stands for the task's own example."""
    page: Page = "accuracy"
    """What the Train view's largest card shows."""
    temperature: Annotated[
        float,
        Option(
            "Temperature", "0 always takes the likeliest token. Higher is more random.", (0, 5), 2
        ),
    ] = 0.7
    origin: str = ""
    """The name of a model that is trained further. It is then the only racer."""
    keep: Annotated[
        Literal["best", "last"],
        Option(
            "Checkpoint",
            "The checkpoint to keep. The best has the lowest validation loss.",
            choices={"best": phrase("best"), "last": phrase("last")},
        ),
    ] = "best"

    def __post_init__(self) -> None:
        if self.task not in TASKS:
            problem = tr("There is no task called {name}. Choose from: {names}.")
            raise InputError(problem.format(name=quoted(self.task), names=", ".join(TASKS)))
        if not 1 <= len(self.racers) <= MAX_RACERS:
            raise InputError(tr("A race has 1 to {most} models.", most=MAX_RACERS))
        check_options(self)
        for design in self.racers:
            step_bytes = design.width * design.layers * limits.BYTES_PER_UNIT_STEP
            if design.attention:
                limits.check_attention(self.recipe.gap)
                step_bytes += self.recipe.gap * limits.BYTES_PER_VALUE
            limits.check_memory(self.recipe.gap * self.recipe.batch, step_bytes)
            if self.data is None:
                TASKS[self.task].check_direction(design.bidirectional, self.recipe)

    @property
    def has_gap(self) -> bool:
        return self.data is None and TASKS[self.task].has_gap

    @property
    def can_sweep(self) -> bool:
        return not (self.data or self.origin)

    @property
    def gap_title(self) -> str:
        """What the gap means for the task."""
        if self.data:
            is_series = self.data.kind == "series"
            return tr("Look-back window") if is_series else tr("Sequence length")
        usual = phrase("Distance") if self.has_gap else phrase("Sequence length")
        return tr(TASKS[self.task].gap_label or usual)

    @property
    def source(self) -> OwnData | str:
        return self.data or self.task

    @property
    def genre(self) -> Genre | None:
        return self.data.genre if self.data else None

    @property
    def title(self) -> str:
        return Path(self.data.path).name if self.data else tr(TASKS[self.task].title)

    def continues(self, other: "RaceSettings") -> bool:
        """Whether a race that began with `other` can go on with these settings."""
        steered = {name: getattr(self.recipe, name) for name in STEERABLE}
        theirs = other.task, other.data, other.racers, replace(other.recipe, **steered)
        ours = self.task, self.data, self.racers, self.recipe
        return (theirs, other.origin) == (ours, self.origin)

    def option_values(self) -> dict[str, Any]:
        """Its own, its recipe's and its first racer's."""
        return asdict(self.racers[0]) | asdict(self.recipe) | asdict(self)

    def with_option(self, name: str, value: object) -> "RaceSettings":
        """An option of a design goes to every racer."""
        racers = tuple(with_options(design, {name: value}) for design in self.racers)
        recipe = with_options(self.recipe, {name: value})
        return with_options(self, {"racers": racers, "recipe": recipe, name: value})

    def with_next_seed(self, by: int) -> "RaceSettings":
        return self.with_option("seed", (self.recipe.seed + by) % 2**32)

    def with_racers(self, index: int, *designs: Design) -> "RaceSettings":
        """With these in place of one racer, or after the last."""
        return replace(self, racers=(*self.racers[:index], *designs, *self.racers[index + 1 :]))

    def usual_racer(self, cell: CellName, like: Design) -> Design:
        """Of the same size as another."""
        size = {name: getattr(like, name) for name in ("units", "layers", "bidirectional")}
        return replace(usual_design(cell, self.genre), **size)

    def on(self, task: Task, data: OwnData | None = None, origin: str = "") -> "RaceSettings":
        """The race on another task, with its recipe. Choices that the user made stay."""
        before = RaceSettings() if self.origin else self
        racers = tuple(_moved(d, before.genre, data.genre if data else None) for d in before.racers)
        if task.origin:
            racers = (design_of(task.origin),)
        if not task.may_read_ahead:
            racers = tuple(replace(design, bidirectional=False) for design in racers)
        name = self.task if data else task.name
        page = "result" if data else "accuracy" if self.data or origin else self.page
        new = RaceSettings(name, data, racers, task.recipe, page=page, origin=origin)
        return replace(new, stop_when_solved=self.stop_when_solved, keep=self.keep)

    def load_task(self, origin: Model | None = None) -> Task:
        if self.data:
            return self.data.task(origin)
        return TASKS[self.task].starting_from(origin) if origin else TASKS[self.task]
