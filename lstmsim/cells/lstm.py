"""The long short-term memory cell. Gates guard a cell state that changes by addition."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lstmsim.cells.base import Cell, Free, Hold, States
from lstmsim.cells.declaration import (
    BackwardValues,
    Formula,
    Quantity,
    Reading,
    Route,
    Stage,
    by,
    weighted_sum,
)
from lstmsim.support.arrays import Array
from lstmsim.support.language import number, percent, phrase, tr


class Step(NamedTuple):
    sums: Array
    input_gate: Array
    forget_gate: Array
    candidate: Array
    output_gate: Array
    cell_state: Array
    hidden_state: Array
    gates: Array


class Slopes(NamedTuple):
    hidden_by_cell: Array
    cell_by_previous: Array
    by_sums: Array
    """Of the cell state by the first three blocks, and of the hidden state by the last."""


class LSTM(Cell[Step, Slopes]):
    name = "lstm"
    title = phrase("LSTM")
    blocks = ("input_gate", "forget_gate", "candidate", "output_gate")
    states = ("hidden_state", "cell_state")
    memory_gate = "forget_gate"
    write_gate = "input_gate"
    record = Step

    def step(self, now: Step, previous: Step, hold: Hold) -> None:
        sums, write, forget, candidate, output, cell, hidden, gates = now
        sums += self.times_hidden_weights(previous.hidden_state)
        self.gate.apply(sums, out=gates)  # one call for all blocks costs less than three
        self.squash.apply(sums[self._candidate_rows], out=candidate)
        hold("input_gate", "forget_gate", "candidate", "output_gate")
        np.add(forget * previous.cell_state, write * candidate, out=cell)
        hold("cell_state")
        np.multiply(output, self.squash.apply(cell), out=hidden)
        hold("hidden_state")

    def slopes(self, now: Step, previous: Step, free: Free) -> Slopes:
        squashed = self.squash.apply(now.cell_state)
        by_sums = self.gate.slope_at(now.sums, now.gates)
        write, forget, candidate, output = self.split(by_sums)
        candidate[:] = self.squash.slope_at(now.sums[:, self._candidate_rows], now.candidate)
        write *= free("cell_state", free("input_gate", now.candidate))
        forget *= free("cell_state", free("forget_gate", previous.cell_state))
        candidate *= free("cell_state", free("candidate", now.input_gate))
        output *= free("hidden_state", free("output_gate", squashed))
        return Slopes(
            free("hidden_state", now.output_gate * self.squash.slope_at(now.cell_state, squashed)),
            free("cell_state", now.forget_gate),
            by_sums,
        )

    def step_back(self, slopes: Slopes, by_states: States, by_sums: Array, earlier: States) -> None:
        (hidden, cell), (earlier_hidden, earlier_cell) = by_states, earlier
        cell += hidden * slopes.hidden_by_cell
        # Three blocks act on the cell state, and the output gate on the hidden state.
        blocks = by_sums.reshape(4, self.units, -1)
        blocks[...], blocks[3] = cell, hidden
        by_sums *= slopes.by_sums
        self.times_hidden_weights_back(by_sums, out=earlier_hidden)
        # Along the cell state the gradient meets no weight and no tanh, only the forget gate.
        np.multiply(cell, slopes.cell_by_previous, out=earlier_cell)

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        along = Route(
            phrase("along the cell state"),
            "f_{t+1} " + by("c_{t+1}"),
            later.by_states["cell_state"][unit],
            (later.slopes.cell_by_previous[unit],),
            "forget_gate",
        )
        # The slope is zero where a what-if change holds the hidden state.
        output = now.values.output_gate[unit] if now.slopes.hidden_by_cell[unit] else 0.0
        through = Route(
            phrase("through the output"),
            rf"o_t {self.squash.latex}'(c_t) " + by("h_t"),
            now.by_states["hidden_state"][unit],
            (output, self.squash.slope(now.values.cell_state)[unit]),
            "output_gate",
        )
        return along, through

    def workings(self, reading: Reading) -> dict[str, float]:
        return {
            "kept": reading["forget_gate"] * reading["previous_cell_state"],
            "added": reading["input_gate"] * reading["candidate"],
            "squashed": float(self.squash.apply(np.array(reading["cell_state"]))),
        }

    @cached_property
    def _candidate_rows(self) -> slice:
        return self.rows("candidate")

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (
            Quantity("forget_gate", phrase("forget"), "f_t", (0, 1)),
            Quantity("input_gate", phrase("input"), "i_t", (0, 1)),
            Quantity("candidate", phrase("candidate"), r"\tilde{c}_t", self.squash.bounds),
            Quantity("cell_state", phrase("cell state"), "c_t", None),
            Quantity("output_gate", phrase("output"), "o_t", (0, 1)),
            Quantity("hidden_state", phrase("hidden"), "h_t", self.squash.bounds),
        )

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        forget = weighted_sum("forget_gate", "f_t", "f", self.gate)
        write = weighted_sum("input_gate", "i_t", "i", self.gate)
        candidate = weighted_sum("candidate", r"\tilde{c}_t", "c", self.squash)
        cell = Formula(
            "cell_state",
            r"c_t = f_t \odot c_{t-1} + i_t \odot \tilde{c}_t",
            "{forget_gate} × {previous_cell_state} + {input_gate} × {candidate}",
        )
        output = weighted_sum("output_gate", "o_t", "o", self.gate)
        hidden = Formula(
            "hidden_state",
            rf"h_t = o_t \odot {self.squash.latex}(c_t)",
            f"{{output_gate}} × {self.squash.text}({{cell_state}})",
        )
        return (
            Stage(phrase("Forget"), (forget,), _forgets),
            Stage(phrase("Input"), (write, candidate), _writes),
            Stage(phrase("Update"), (cell,), _updates),
            Stage(phrase("Output"), (output,), _opens),
            Stage(phrase("Hidden"), (hidden,), _shows),
        )


def _forgets(reading: Reading) -> str:
    return tr(
        "The forget gate keeps {share} of the old value, {old}.",
        share=percent(reading["forget_gate"]),
        old=number(reading["previous_cell_state"]),
    )


def _writes(reading: Reading) -> str:
    return tr(
        "The input gate lets in {share} of the candidate, {candidate}.",
        share=percent(reading["input_gate"]),
        candidate=number(reading["candidate"]),
    )


def _updates(reading: Reading) -> str:
    return tr(
        "The cell keeps {share} of its old value and adds {added} to it.",
        share=percent(reading["forget_gate"]),
        added=number(reading["added"]),
    )


def _opens(reading: Reading) -> str:
    return tr(
        "The output gate shows {share} of what the cell holds.",
        share=percent(reading["output_gate"]),
    )


def _shows(reading: Reading) -> str:
    return tr(
        "The cell holds {cell} and shows {hidden} of it to the rest of the network.",
        cell=number(reading["cell_state"]),
        hidden=number(reading["hidden_state"]),
    )
