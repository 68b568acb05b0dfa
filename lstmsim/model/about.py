"""What is known of a model besides its weights and its reader. It is saved with the model."""

from typing import Annotated, Any, Literal

import msgspec

from lstmsim.design import Design
from lstmsim.model.padding import Padding
from lstmsim.model.readers import Numbers
from lstmsim.model.summary import Assumption, Summary

Goal = Literal["next-token", "next-value", "marked-sum"]
StepTarget = str | tuple[float, ...] | None
"""The right symbol or numbers after one step, if there are any."""


class About(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    origin: Literal["trained", "designed", "by-hand", "untrained", "imported"] = "imported"
    task: str = ""
    goal: Goal | None = None
    """What its output should be. "next-value" forecasts its inputs, or some of them."""
    asks: tuple[str, ...] = ()
    """The tokens that its task chooses between."""
    example: str = ""
    """A sequence that it can read."""
    design: Design | None = None
    """How its weights were drawn before any training."""
    seed: int = 0
    facts: dict[str, Any] = {}
    """The training recipe and its results."""
    summary: Summary | None = None
    """What an import found, left out and assumed."""
    classes: tuple[str, ...] = ()
    """A classifier's names for its outputs. One sigmoid output has two: for 0, and for 1."""
    padding: Padding | None = None
    output_scaling: Numbers | None = None
    """How its targets were scaled in training, where that differs from the inputs."""
    targets: tuple[StepTarget, ...] = ()
    """Typed by the user, step by step. If there are any, no other step has a target."""
    half_loss: bool = False
    """Whether the loss against typed numbers is ½ Σ (y − ŷ)², and not the mean squared error."""
    horizon: Annotated[int, msgspec.Meta(ge=1)] = 1
    """How many steps a forecaster gives at once: all columns of one step, then of the next."""
    first_forecast: Annotated[int, msgspec.Meta(ge=0)] = 0
    """The first of the inputs that it forecasts."""

    @property
    def mask_value(self) -> float | None:
        """The input at which the model skips a step."""
        return self.summary.padding if self.summary else None

    @property
    def open_questions(self) -> tuple[Assumption, ...]:
        """What an import has assumed about the prediction, and nobody has confirmed."""
        return self.summary.open if self.summary and self.origin == "imported" else ()
