"""Everything that the Gradients view remembers. Steps and curves count from 1."""

import math
from typing import Literal

import msgspec

from lstmsim.design import Design
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

Page = Literal["curves", "backward", "weights", "exploding", "simplified"]
Measure = Literal["memory", "hidden", "input"]

MAX_CURVES = 8
MAX_SEEDS = 100
MAX_UNITS = 128
MAX_STEPS = 10_000
MAX_GAIN = 100


class Lab(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    page: Page = "curves"
    measure: Measure = "memory"
    """What the gradient is taken by. The memory is c in an LSTM and h in other cells."""
    relative: bool = True
    """Whether each curve is divided by its value at the loss step."""
    side_by_side: bool = False
    """Whether each curve has a plot of its own."""
    direct: bool = False
    """Whether the product of the forget gates is drawn beside the exact curve."""
    subject: int = 0
    """The token whose gradient is spelled out. At 0 it is found from the sequence."""
    explain: Literal["chosen", "untrained"] = "chosen"
    """Whose gradients the factors and the weight's sum take apart."""

    curves: tuple[Design, ...] = ()
    """The untrained models. With none, they are the chosen models as they began."""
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
    """The norm to which a larger gradient is cut down."""
    preset: str = ""
    """The preset whose caption is shown, for as long as its settings hold."""

    @property
    def reads_sequence(self) -> bool:
        """Whether the open page is about the typed sequence."""
        return not self.random_steps or self.page == "backward"

    def __post_init__(self) -> None:
        ranges = [
            ("subject", self.subject, 0, math.inf),
            ("curves", len(self.curves), 0, MAX_CURVES),
            ("selected", self.selected, 1, MAX_CURVES),
            ("seeds", self.seeds, 1, MAX_SEEDS),
            ("stretch", self.stretch, 0, MAX_STEPS),
            ("stretch_after", self.stretch_after, 0, math.inf),
            ("random_steps", self.random_steps, 0, MAX_STEPS),
            ("clip", self.clip, 1e-6, 1e6),
        ]
        for curve in self.curves:
            ranges.append(("units × layers", curve.units * curve.layers, 1, MAX_UNITS))
            ranges.append(("gain", curve.gain, -MAX_GAIN, MAX_GAIN))
        for name, value, low, high in ranges:
            if not low <= value <= high:
                raise InputError(
                    tr(
                        "{name} must be from {low:g} to {high:g}, not {value:g}.",
                        name=name,
                        low=low,
                        high=high,
                        value=value,
                    )
                )
