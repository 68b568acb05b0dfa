"""A gradient's size at each step, and what can be read off it. Sizes are log10 throughout."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from lstmsim.cells import CellName, described
from lstmsim.lab.settings import Measure
from lstmsim.model.flow import Flow
from lstmsim.model.legend import Key
from lstmsim.nn.through_time import LayerRun
from lstmsim.support.arrays import Array
from lstmsim.support.language import (
    from_log10,
    number,
    percent,
    phrase,
    significant,
    tr,
)

UNNAMED = Key("", "text")
THOUSANDTH = -3
SATURATING = 100
"""From a preactivation of this size on, a slope is below 1e-43."""


@dataclass(frozen=True, eq=False)
class Curve:
    cell: CellName
    symbol: str
    """The variable of the derivative: c, h or x."""
    sizes: Array
    """(steps, seeds), with −inf for an exact zero."""
    loss_step: int
    reverse: bool = False
    """Whether the layer reads from the right, so that its gradient travels to the right."""
    kind: Literal["exact", "direct", "original"] = "exact"
    key: Key = UNNAMED
    detail: str = ""
    cause: tuple[str, int] | None = None
    """Why it is zero, nearly zero or ends early: a phrase, and the {count} that goes in it."""

    shortcut: tuple[int, float] | None = None
    """With attention: the step that the loss step attends to most, and its weight."""

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def name(self) -> str:
        return self.key.name

    @property
    def warning(self) -> str:
        return tr(self.cause[0], count=self.cause[1]) if self.cause else ""

    def relative(self) -> "Curve":
        """Each seed divided by its own value at the loss step. If that is zero, so is all."""
        start = self.sizes[self.loss_step]
        return replace(self, sizes=self.sizes - np.where(np.isfinite(start), start, np.inf))

    @cached_property
    def median(self) -> Array:
        return self._quantile(0.5)

    @cached_property
    def band(self) -> tuple[Array, Array]:
        """10% to 90% of the seeds."""
        return self._quantile(0.1), self._quantile(0.9)

    def at(self, step: int) -> float | None:
        return float(self.median[step]) if 0 <= step < len(self) else None

    @cached_property
    def products(self) -> Array:
        """What is left of the gradient at each step: the product of the factors on the way."""
        return replace(self, sizes=self.median[:, None]).relative().median

    @cached_property
    def factors(self) -> Array:
        """What passing back through each step multiplies the gradient by.

        NaN at a step that no gradient passes through.
        """
        factors = np.full(len(self), np.nan)
        with np.errstate(invalid="ignore"):
            ratios = np.diff(self._from_loss(self.median))
        self._from_loss(factors)[:-1] = np.where(np.isposinf(ratios), np.nan, ratios)
        return factors

    def mean_factor(self, back_to: int | None = None) -> float | None:
        """The geometric mean of the non-zero factors back to a step, or else of all of them."""
        steps = 0 if back_to is None else (back_to - self.loss_step) * (1 if self.reverse else -1)
        factors = self._from_loss(self.factors)[: steps if steps > 0 else None]
        factors = factors[np.isfinite(factors)]
        return float(factors.mean()) if factors.size else None

    @property
    def distance(self) -> int:
        """How many steps the gradient can travel."""
        return len(self._from_loss(self.median)) - 1

    @cached_property
    def reach(self) -> int:
        """For how many steps back the gradient stays above a thousandth of its start."""
        return self._steps_while(self._from_loss(self.products) > THOUSANDTH)

    @property
    def dies_after(self) -> int | None:
        """After how many steps back the gradient is exactly zero, if it comes to that."""
        alive = np.isfinite(self._from_loss(self.median))
        return None if alive.all() else int(alive.argmin())

    def report(self, back_to: int | None = None) -> str:
        """The factor per step and the reach, in a few words."""
        if (mean := self.mean_factor(back_to)) is None:
            return tr("no step back carries a gradient")
        factor = factor_text(mean)
        if self.reach == self.distance:
            return tr("{factor} per step; above 1/1000 all the way", factor=factor)
        return tr(
            "{factor} per step; above 1/1000 for {count:,} of {all:,} steps",
            factor=factor,
            count=self.reach,
            all=self.distance,
        )

    def _from_loss(self, values: Array) -> Array:
        """A view of the values in the order of backpropagation, from the loss step on."""
        return values[self.loss_step :: 1 if self.reverse else -1]

    @staticmethod
    def _steps_while(holds: Array) -> int:
        return int(np.logical_and.accumulate(holds[1:]).sum())

    @cached_property
    def _sorted(self) -> Array:
        return np.sort(self.sizes, axis=1)

    def _quantile(self, share: float) -> Array:
        # np.quantile interpolates by a difference, which turns −inf into NaN.
        below, part = divmod(share * (self.sizes.shape[1] - 1), 1)
        low: Array = self._sorted[:, int(below)]
        return (1 - part) * low + part * self._sorted[:, int(below) + 1] if part else low


def measured(found: Flow, layer: int, measure: Measure, step: int, direct: bool) -> list[Curve]:
    """The exact curve of a loss at `step`, then its direct path if asked for and there is one."""
    flow = found.layers[layer]
    cell = described(flow.run.layer)
    state = cell.memory if measure == "memory" else "hidden_state"
    if measure == "input":
        symbol, sizes = "x", found.inputs.log10_norm()
    else:
        symbol, sizes = cell.quantity(state).symbol[0], flow.log10(state)
    exact = Curve(cell.name, symbol, sizes, step, cell.reverse)
    if _is_saturated_by_input(found.layers[0].run):
        why = phrase("the input is so large that it saturates the cell, so it needs scaling")
        exact = replace(exact, cause=(why, 0))
    elif (distance := exact.dies_after) is not None:
        exact = replace(exact, cause=(_why_zero(flow.run, distance), distance))
    elif cell.reverse and 0 < step == len(exact) - 1 and np.isneginf(sizes[:-1]).all():
        why = phrase(
            "this layer starts reading at step {count}, so move the loss to an earlier one"
        )
        exact = replace(exact, cause=(why, step + 1))
    if not (direct and cell.memory_gate and measure != "input" and state == cell.memory):
        return [exact]
    path = flow.log10_direct(step)
    return [exact, replace(exact, sizes=path, kind="direct")]


def _why_zero(run: LayerRun, distance: int) -> str:
    if run.holds:
        return phrase("the gradient is 0 at a distance of {count}, with what-if changes")
    if run.layer.activation == "relu" and distance and run.layer.hidden_weights.any():
        return phrase("dead ReLUs make the gradient exactly 0 at a distance of {count}")
    return phrase("the gradient is 0, or too small to compute, at a distance of {count}")


def _is_saturated_by_input(bottom: LayerRun) -> bool:
    is_large = bottom.layer.activation == "tanh" and np.abs(bottom.inputs).max() > SATURATING
    return is_large and np.abs(bottom.now().preactivations).max() > SATURATING


def shared_range(curves: Iterable[Curve], first: int = 0) -> tuple[float, float]:
    """One scale for the curves and their bands from step `first`, at least two powers tall."""
    sizes = np.concatenate(
        [np.zeros(0), *(row[first:] for each in curves for row in (each.median, *each.band))]
    )
    sizes = sizes[np.isfinite(sizes)]
    high = float(sizes.max()) if sizes.size else 0.0
    return float(sizes.min(initial=high - 2)), high


def factor_text(log10: float) -> str:
    """A factor such as ×0.93, with the two decimals that matter near 1."""
    return "×" + (number(10**log10) if abs(log10) < 1 else from_log10(log10))


def signed_text(value: float, log10_scale: float = 0, digits: int = 3) -> str:
    """value × 10^log10_scale to so many digits, even where no float could hold it."""
    return significant(value * 10 ** (log10_scale % 1), digits, math.floor(log10_scale))


def share_text(log10: float) -> str:
    return percent(min(10**log10, 1)) if log10 > THOUSANDTH else from_log10(log10)
