"""A health check of each layer on one sequence: saturation, dead units, memory and gradient."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from lstmsim.cells.declaration import Quantity
from lstmsim.model.flow import flow
from lstmsim.model.trace import LayerTrace, Trace
from lstmsim.nn.stack import Network, NetworkRun, in_text_order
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
    "movement": phrase("Most active first, dead last"),
}


@dataclass(frozen=True, eq=False)
class Health:
    """Each array has one value for each unit."""

    shut: dict[Quantity, Array]
    """For each gate, or a plain RNN's state, the share of steps at the bottom of its range."""
    open: dict[Quantity, Array]
    movement: Array
    """The range that the hidden state covers."""
    half_life: Array
    """The longest run of steps over which a unit's own path keeps half of its memory."""
    still_holding: Array
    """Whether that run lasts to the end of the sequence, so that it is only a lower bound."""
    unit_reach: Array
    reach: int
    """For how many steps back the gradient of Σh at `step` stays above a thousandth."""
    step: int
    steps_back: int
    """How many steps the layer read before `step`."""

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
        columns |= {"still_holding": self.still_holding}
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
        ranked = self.order("half-life")
        return [
            tr("Dead units: {dead} of {units}.", dead=self.dead.sum(), units=len(self.dead)),
            tr(
                "Memory half-life: {median} steps in the median unit, {longest} in the longest.",
                median=self.half_life_text(ranked[len(ranked) // 2]),
                longest=self.half_life_text(ranked[0]),
            ),
            tr(
                "Back from step {step:,}, the gradient stays above 1/1000 for {count:,} of "
                "{all:,} steps.",
                step=self.step + 1,
                count=self.reach,
                all=self.steps_back,
            ),
        ]

    def half_life_text(self, unit: int) -> str:
        return "≥" * bool(self.still_holding[unit]) + number(self.half_life[unit], 1)


def check(trace: Trace) -> tuple[Health, ...]:
    """One for each of the trace's layers."""
    return tuple(check_layer(layer, trace.asked_step) for layer in trace.layers)


def check_layer(layer: LayerTrace, asked_step: int) -> Health:
    """The gradient starts where the answer is due: after that, a unit is free to forget."""
    hidden, step = layer["hidden_state"], 0 if layer.cell.reverse else asked_step
    movement = np.ptp(hidden, axis=0) if len(hidden) > 1 else np.abs(hidden[0])
    return Health(
        *saturated(layer),
        movement,
        *_half_life(layer),
        *_reach(layer, step),
        step,
        layer.position(step),
    )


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


def _half_life(layer: LayerTrace) -> tuple[Array, Array]:
    """Each unit's half-life, and whether the sequence ended before it had lost half."""
    cell, now = layer.cell, layer.run.now()
    if cell.memory_gate:
        kept = getattr(now, cell.memory_gate)[..., 0]
    else:  # without a gate, a unit keeps what its weight on itself passes on
        kept = np.abs(cell.tanh.slope(now.preactivations[..., 0]) * np.diag(cell.hidden_weights))
    halvings = np.cumsum(-np.log2(kept.clip(2.0**-60, 1)), axis=0).T
    steps = np.arange(len(kept))
    # From each step, how long it takes to lose one more halving.
    spans = np.array([np.interp(each + 1, each, steps) - steps for each in halvings])
    starts = halvings[np.arange(cell.units), spans.argmax(axis=1)]
    return spans.max(axis=1), starts + 1 > halvings[:, -1]


def _reach(layer: LayerTrace, step: int) -> tuple[Array, int]:
    """Of the layer alone, so that it means the same at any depth and in either direction."""
    cell, run = layer.cell, layer.run.part(slice(0, layer.position(step) + 1))
    top = in_text_order(cell, run.now().hidden_state)
    d_top = np.zeros(top.shape)
    in_text_order(cell, d_top)[-1] = 1
    alone = NetworkRun(Network(((cell,),)), run.inputs, (run,), (run.inputs,), top)
    with np.errstate(over="ignore"):
        back = np.abs(flow(alone, d_top).layers[0].states[cell.memory].at(0))[::-1, :, 0]
        sizes = np.linalg.norm(back, axis=1)
    # One unit's gradient passes through zero now and then, so its farthest strong step counts.
    strong = back > FAINTEST_GRADIENT * back[0].max()
    units = (strong * np.arange(len(back))[:, None]).max(axis=0)
    return units, int(np.logical_and.accumulate(sizes[1:] > FAINTEST_GRADIENT * sizes[0]).sum())
