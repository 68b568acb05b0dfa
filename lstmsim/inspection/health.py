"""A health check of each layer on one sequence: saturation, dead units, memory and gradient."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from lstmsim.cells.declaration import Quantity
from lstmsim.model.trace import LayerTrace, Trace
from lstmsim.network.network import Network, NetworkRun, in_text_order
from lstmsim.network.state_gradients import flow
from lstmsim.support.arrays import Array
from lstmsim.support.language import number, percent, phrase, tr

MARGIN = 0.05
"""A value is saturated within this share of its range from either end."""
LEAST_MOVEMENT = 1e-3
FAINTEST_GRADIENT = 1e-3

Order = Literal["number", "half-life", "reach", "saturation", "movement"]
ORDERS: dict[Order, str] = {
    "number": phrase("Unit number"),
    "half-life": phrase("Longest memory first"),
    "reach": phrase("Farthest gradient first"),
    "saturation": phrase("Most saturated first"),
    "movement": phrase("Liveliest first, dead last"),
}


@dataclass(frozen=True, eq=False)
class Health:
    """Each array has one value for each unit."""

    steps: int
    shut: dict[Quantity, Array]
    """For each gate, or a plain RNN's state, the share of steps at the bottom of its range."""
    open: dict[Quantity, Array]
    movement: Array
    """The range that the hidden state covers."""
    half_life: Array
    """The steps in which a unit's own path halves its memory, at the mean share that it keeps."""
    unit_reach: Array
    reach: int
    """For how many steps back the gradient of Σh at the layer's last step keeps a thousandth."""

    @cached_property
    def saturation(self) -> Array:
        shares = [self.shut[gate] + self.open[gate] for gate in self.shut]
        return np.mean(shares, axis=0) if shares else np.zeros_like(self.movement)

    @property
    def dead(self) -> Array:
        return self.movement < LEAST_MOVEMENT

    def order(self, by: Order) -> Array:
        """The units, from 0, in the order in which to list them."""
        keys = {
            "number": np.zeros_like(self.movement),
            "half-life": self.half_life,
            "reach": self.unit_reach,
            "saturation": self.saturation,
            "movement": self.movement,
        }
        return np.argsort(-keys[by], kind="stable")

    def shares(self) -> list[tuple[Quantity, float, float]]:
        """Each gate, and how often it is shut and open over all units."""
        return [(gate, self.shut[gate].mean(), self.open[gate].mean()) for gate in self.shut]

    def columns(self) -> dict[str, list[float]]:
        """Every unit's figures, for JSON and CSV."""
        columns = {"unit": np.arange(len(self.dead)) + 1, "half_life": self.half_life}
        columns |= {"unit_reach": self.unit_reach, "range": self.movement, "dead": self.dead}
        for gate in self.shut:
            columns |= {f"{gate.name}_low": self.shut[gate], f"{gate.name}_high": self.open[gate]}
        return {name: values.tolist() for name, values in columns.items()}

    def saturation_lines(self) -> list[str]:
        return [
            tr(
                "{name}: at its lowest {low} of the time, at its highest {high}.",
                name=tr(gate.label),
                low=percent(low),
                high=percent(high),
            )
            for gate, low, high in self.shares()
        ]

    def findings(self) -> list[str]:
        """Dead units, memory and gradient, in a sentence each."""
        reach = phrase("The gradient keeps a thousandth of its size for {steps:,} step(s) back.")
        if self.reach == self.steps - 1:
            reach = phrase(
                "The gradient keeps a thousandth of its size over all {steps:,} step(s)."
            )
        return [
            tr("Dead units: {dead} of {units}.", dead=self.dead.sum(), units=len(self.dead)),
            tr(
                "Memory half-life: {median} steps in the median unit, {longest} in the longest.",
                median=steps_text(float(np.median(self.half_life))),
                longest=steps_text(self.half_life.max()),
            ),
            tr(reach, steps=self.reach),
        ]


def steps_text(half_life: float) -> str:
    return "∞" if half_life == np.inf else number(half_life, 1)


def check(trace: Trace) -> tuple[Health, ...]:
    """One for each of the trace's layers."""
    return tuple(check_layer(layer) for layer in trace.layers)


def check_layer(layer: LayerTrace) -> Health:
    hidden = layer["hidden_state"]
    movement = np.ptp(hidden, axis=0) if len(hidden) > 1 else np.abs(hidden[0])
    return Health(len(hidden), *saturated(layer), movement, _half_life(layer), *_reach(layer))


def saturated(layer: LayerTrace) -> tuple[dict[Quantity, Array], dict[Quantity, Array]]:
    """How often each unit's gates are at the bottom of their range, and at the top."""
    quantities = layer.cell.quantities
    shut, opened = {}, {}
    for quantity in [quantity for quantity in quantities if quantity.is_gate] or quantities:
        if quantity.bounds:
            low, high = quantity.bounds
            level = (layer[quantity.name] - low) / (high - low)
            shut[quantity] = (level < MARGIN).mean(axis=0)
            opened[quantity] = (level > 1 - MARGIN).mean(axis=0)
    return shut, opened


def _half_life(layer: LayerTrace) -> Array:
    cell = layer.cell
    if cell.memory_gate:
        kept = layer[cell.memory_gate]
    else:  # without a gate, a unit keeps what its weight on itself hands on
        kept = np.abs(
            cell.squash.slope(layer.run.now().preactivations[..., 0]) * np.diag(cell.hidden_weights)
        )
    with np.errstate(divide="ignore"):
        halvings = -np.log2(kept.mean(axis=0))
        return np.where(halvings > 0, 1 / halvings, np.inf)


def _reach(layer: LayerTrace) -> tuple[Array, int]:
    """A probe of the layer alone, which means the same at any depth and in either direction."""
    cell = layer.cell
    top = layer["hidden_state"][..., None]
    by_top = np.zeros(top.shape)
    in_text_order(cell, by_top)[-1] = 1
    alone = NetworkRun(Network(((cell,),)), layer.run.inputs, (layer.run,), top)
    with np.errstate(over="ignore"):
        back = np.abs(flow(alone, by_top).layers[0].states[cell.memory].at(0))[::-1, :, 0]
        sizes = np.linalg.norm(back, axis=1)
    # One unit's gradient passes through zero now and then, so its farthest strong step counts.
    strong = back > FAINTEST_GRADIENT * back[0].max()
    units = (strong * np.arange(len(back))[:, None]).max(axis=0)
    return units, int(np.logical_and.accumulate(sizes[1:] > FAINTEST_GRADIENT * sizes[0]).sum())
