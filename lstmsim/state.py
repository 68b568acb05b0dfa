"""What the window shows, as one record.

A lesson's scene, a saved experiment, an exported figure and the command line's options are
each a `State`. Steps, stages, layers and units count from 1 here, as they do on screen, and 0
leaves the choice to the program.
"""

from typing import Annotated, Literal, TypedDict

import msgspec
from msgspec.structs import replace

from lstmsim.cells.glossary import Source
from lstmsim.formats.sequence_dates import SequenceDates
from lstmsim.inspection.properties import Property
from lstmsim.lab.settings import Lab
from lstmsim.model.generation import HOTTEST, SEEDS
from lstmsim.tasks.agreement.info import SENTENCES
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.sweep import SweepSettings
from lstmsim.what_if.interventions import Change

ViewName = Literal["step", "predict", "gradients", "train", "lessons"]
SideName = Literal["", "what-if", "model"]
Picture = Literal["", "cell", "network", "chain", "units", "attention"]
"""Files of 1.0.0 call the network "chain"."""
CurvesShown = Literal["both", "memory", "gates"]
Count = Annotated[int, msgspec.Meta(ge=0)]
TintBy = Literal["unit", "surprise", "influence"]
Span = tuple[Count, Count]
"""A first and a last place, from 1."""
LONGEST_HORIZON = 1_000
HIGHEST_RATE = 100


class Predict(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The settings of the Predict view."""

    tint: TintBy = "unit"
    quantity: str = ""
    """The gate or state that a unit tints the text by. With none, it is the unit's memory."""
    target: str = ""
    """The token or class that influence is measured on. With none, it is the likeliest."""
    horizon: Annotated[int, msgspec.Meta(ge=1, le=LONGEST_HORIZON)] = 12
    """How many steps ahead a series is forecast."""
    origin: Annotated[int, msgspec.Meta(ge=0)] = 0
    """The step of the series at which a model's fixed window ends. With 0, it is the last."""

    follows: Property | None = None
    """What Find a unit ranks the units by. With none, the text decides."""
    pattern: str = ""
    span: Span | None = None
    """The selected steps."""

    temperature: Annotated[float, msgspec.Meta(ge=0, le=HOTTEST)] = 1.0
    seed: Annotated[int, msgspec.Meta(ge=0, le=SEEDS - 1)] = 0


class NetworkPicture(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The settings of the Network picture and its matrices."""

    rolled: bool = False
    logits: bool = False
    keep_cue: bool = False
    """Whether the cue's column stays in view when the cursor has moved far on."""
    backward: bool = False
    """Whether it shows gradients. The backward pass has then come back as far as the cursor."""
    rate: Annotated[float, msgspec.Meta(gt=0, le=HIGHEST_RATE)] = 0.1

    quantity: str = ""
    """What the matrices give: a quantity of the cell, "output_layer", "embedding", "head_0"…"""
    row: Count = 0
    """The lit row outside the cell. A cell's is the followed unit."""
    source: Source = "recurrent"
    """Which of the quantity's weights the backward pass is followed for."""
    column: Count = 0
    """With the lit row, the weight whose gradient the arithmetic writes out."""
    gradient_of: str = ""
    """A state whose gradient the arithmetic writes out instead."""


class State(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    view: ViewName = "step"
    panels: tuple[str, ...] = ()
    """If any are named, the view shows only these."""
    side: SideName = ""
    """The panel that is open beside the view."""

    model: str = "agreement-lstm"
    compare: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    text: str = SENTENCES[0].text
    written: tuple[Span, ...] = ()
    """The characters of the text that the model wrote."""
    dates: SequenceDates = SequenceDates()
    """Those of a table's series. They are shown only while they belong to the text."""
    contrast: str | None = None
    """A second sequence, drawn dashed. None takes the one that the example brings."""

    step: Count = 0
    """The cursor. At 0 it stands where the model's task asks its question."""
    stage: Count = 0
    """How far into the step the cursor is. At 0 the step is complete."""
    loss_step: Count = 0
    layer: Count = 0
    unit: Count = 0
    """The followed unit. At 0 it is the one that decides the model's first example."""
    compare_unit: Count = 0
    unit_order: tuple[int, ...] = ()
    """The order of the heat maps' rows."""
    all_units: bool = False
    """Whether the heat maps of a wide layer show every unit, or the page with the followed one."""

    picture: Picture = ""
    curves: CurvesShown = "both"
    gate: str = ""
    """The quantity whose weighted sum the arithmetic spells out."""
    reveal: bool = False
    """Whether what lies past the cursor is shown."""

    network: NetworkPicture = NetworkPicture()
    predict: Predict = Predict()
    lab: Lab = Lab()
    race: RaceSettings = RaceSettings()
    sweep: SweepSettings = SweepSettings()

    @property
    def shows_seeds(self) -> bool:
        """Whether the Train view shows many races, in place of one."""
        named = set(self.panels) - {"racers"} or {self.race.page}
        return bool(named & {"seeds", "sweep", "results"})

    @property
    def plan(self) -> SweepSettings:
        """Which races those are: at each of the sweep's gaps, or only at the race's own."""
        named = set(self.panels) & {"seeds", "sweep"} or {self.race.page}
        has_gaps = "sweep" in named and self.race.can_sweep
        return self.sweep if has_gaps else replace(self.sweep, gaps=())


class StateFields(TypedDict, total=False):
    """`State`'s fields as keyword arguments, so that mypy checks each update."""

    view: ViewName
    panels: tuple[str, ...]
    side: SideName
    model: str
    compare: tuple[str, ...]
    changes: tuple[Change, ...]
    text: str
    written: tuple[Span, ...]
    dates: SequenceDates
    contrast: str | None
    step: Count
    stage: Count
    loss_step: Count
    layer: Count
    unit: Count
    compare_unit: Count
    unit_order: tuple[int, ...]
    all_units: bool
    picture: Picture
    curves: CurvesShown
    gate: str
    reveal: bool
    network: NetworkPicture
    predict: Predict
    lab: Lab
    race: RaceSettings
    sweep: SweepSettings


PLAIN = State(step=2)
"""What a figure or a document shows if it names nothing else. The cursor is on the cue."""
OPENING = State(model="verb-lstm", lab=Lab(page="overview"))
"""The first screen. The cursor is where the model gives its answer."""
