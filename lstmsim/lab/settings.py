"""Everything that the Gradients view remembers. Steps and curves count from 1."""

import math
from typing import Literal

import msgspec

from lstmsim.design import Design
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr
from lstmsim.support.limits import check_range

Page = Literal["overview", "curves", "backward", "weights", "exploding", "simplified"]
WorkedCell = Literal["rnn", "lstm", "simplified"]
Measure = Literal["memory", "hidden", "input"]

MAX_CURVES = 8
MAX_SEEDS = 100
MAX_UNITS = 128
MAX_STEPS = 10_000
MAX_GAIN = 100


class Lab(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    page: Page = "curves"
    measure: Measure = "memory"
    """The variable of the derivative. The memory is c in an LSTM and h in other cells."""
    relative: bool = True
    """Whether each curve is divided by its value at the loss step."""
    side_by_side: bool = False
    """Whether each curve has a plot of its own."""
    direct: bool = False
    """Whether the product of the forget gates is drawn beside the exact curve."""
    subject: int = 0
    """The token whose gradient is quoted. At 0 it is the task's cue."""
    alone: bool = False
    """Whether a built-in model that is compared with nothing is shown without its siblings."""
    explain: Literal["chosen", "untrained"] = "chosen"
    """Whose gradients the cards of factors and of weight gradients show."""

    worked_cells: tuple[WorkedCell, ...] = ("rnn", "lstm", "simplified")
    """Whose three steps are written out."""

    curves: tuple[Design, ...] = ()
    """The untrained models. With none, they are the chosen models as initialised."""
    selected: int = 1
    """The curve that the sliders change."""
    seeds: int = 30
    stretch: int = 0
    """How many filler tokens are put into the sequence."""
    stretch_after: int = 0
    """The token that they follow. At 0 they come just before the loss step's token."""
    random_steps: int = 0
    """If not 0, the untrained models read this many random vectors in place of the sequence."""
    clip: float = 1.0
    """The clipping threshold."""
    preset: str = ""
    """The preset whose caption is shown, for as long as its settings hold."""

    @property
    def reads_sequence(self) -> bool:
        """Whether the open page is about the typed sequence."""
        return not self.random_steps or self.page in ("overview", "backward")

    def __post_init__(self) -> None:
        check_range("subject", self.subject, 0, math.inf)
        check_range("curves", len(self.curves), 0, MAX_CURVES)
        check_range("worked_cells", len(self.worked_cells), 1, 3)
        check_range("selected", self.selected, 1, MAX_CURVES)
        check_range("seeds", self.seeds, 1, MAX_SEEDS)
        check_range("stretch", self.stretch, 0, MAX_STEPS)
        check_range("stretch_after", self.stretch_after, 0, math.inf)
        check_range("random_steps", self.random_steps, 0, MAX_STEPS)
        check_range("clip", self.clip, 1e-6, 1_000_000)
        for curve in self.curves:
            check_range("units × layers", curve.units * curve.layers, 1, MAX_UNITS)
            if curve.bidirectional:
                raise InputError(tr("The untrained models of Gradients read in one direction."))
            check_range("gain", curve.gain, -MAX_GAIN, MAX_GAIN)
