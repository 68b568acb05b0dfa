"""The gated recurrent unit. One gate blends the old state with a candidate."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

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
from lstmsim.support.arrays import TRAINING, Array, column, times
from lstmsim.support.language import number, percent, phrase, tr


class Step(NamedTuple):
    sums: Array
    reset_gate: Array
    update_gate: Array
    recalled: Array
    """What the reset gate multiplies."""
    candidate: Array
    hidden_state: Array
    gates: Array


class Slopes(NamedTuple):
    hidden_by_previous: Array
    hidden_by_update: Array
    hidden_by_candidate: Array
    reset: Array
    recalled_by_reset: Array


@dataclass(frozen=True, eq=False)
class GRU(Cell[Step, Slopes]):
    name = "gru"
    title = phrase("GRU")
    blocks = ("reset_gate", "update_gate", "candidate")
    memory_gate = "update_gate"
    record = Step

    reset_after: bool = True
    """Whether the reset gate acts after the matrix product, as in PyTorch, or before it."""

    def step(self, now: Step, previous: Step, hold: Hold) -> None:
        sums, reset, update, recalled, candidate, hidden, gates = now
        n, old = self.units, previous.hidden_state
        gate_sums, candidate_sum = sums[: 2 * n], sums[2 * n :]
        gate_sums += times(self._gate_weights, old)
        self.gate.apply(gate_sums, out=gates[: 2 * n])
        hold("reset_gate", "update_gate")
        if self.reset_after:
            recalled[:] = times(self._candidate_weights, old) + self._recalled_bias
            candidate_sum += reset * recalled
        else:
            recalled[:] = old
            candidate_sum += times(self._candidate_weights, reset * old)
        self.squash.apply(candidate_sum, out=candidate)
        hold("candidate")
        hidden[:] = update * old + (1 - update) * candidate
        hold("hidden_state")

    def slopes(self, now: Step, previous: Step, free: Free) -> Slopes:
        reset, update, _ = self.split(self.gate.slope_at(now.sums, now.gates))
        candidate = self.squash.slope_at(self.split(now.sums)[2], now.candidate)
        by_update = (previous.hidden_state - now.candidate) * update
        by_candidate = self._replaced(now, free) * candidate
        return Slopes(
            free("hidden_state", now.update_gate),
            free("hidden_state", free("update_gate", by_update)),
            free("hidden_state", free("candidate", by_candidate)),
            now.reset_gate,
            free("reset_gate", now.recalled * reset),
        )

    def _replaced(self, now: Step, free: Free) -> Array:
        """1 − z. Where z has rounded to 1, that is a false 0, which σ(−sum) puts right."""
        replaced: Array = 1 - now.update_gate
        if self.gate_activation == "sigmoid" and replaced.dtype != TRAINING:
            replaced += free("update_gate", self.gate.apply(-self.split(now.sums)[1]) - replaced)
        return replaced

    def step_back(self, slopes: Slopes, by_states: States, by_sums: Array, earlier: States) -> None:
        (hidden,), n = by_states, self.units
        reset, update, candidate = by_sums[:n], by_sums[n : 2 * n], by_sums[2 * n :]
        np.multiply(hidden, slopes.hidden_by_update, out=update)
        np.multiply(hidden, slopes.hidden_by_candidate, out=candidate)
        if self.reset_after:
            product = candidate
            through_candidate = times(self._candidate_weights.mT, candidate * slopes.reset)
        else:
            product = times(self._candidate_weights.mT, candidate)
            through_candidate = product * slopes.reset
        np.multiply(product, slopes.recalled_by_reset, out=reset)
        through_gates = times(self._gate_weights.mT, by_sums[: 2 * n])
        earlier[0][...] = hidden * slopes.hidden_by_previous + through_gates + through_candidate

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        kept = Route(
            phrase("past the update gate"),
            "z_{t+1} " + by("h_{t+1}"),
            later.by_states["hidden_state"][unit],
            (later.slopes.hidden_by_previous[unit],),
            "update_gate",
        )
        gates, candidate = np.split(later.by_sums, [2 * self.units])
        reset = later.slopes.reset if self.reset_after else later.slopes.reset[unit]
        weighted = Route(
            phrase("through the gates and the candidate"),
            r"\sum_j W_{ju} " + by(r"\text{sum}_{t+1,j}"),
            self.hidden_weights[:, unit] @ np.concatenate((gates, reset * candidate)),
        )
        return kept, weighted

    def recurrent_factors(
        self, now: Step, previous: Any, by_sums: Array
    ) -> list[tuple[Array, Array]]:
        gates, candidate = by_sums[:, : 2 * self.units], by_sums[:, 2 * self.units :]
        old = previous.hidden_state
        if self.reset_after:
            return [(gates, old), (candidate * now.reset_gate, old)]
        return [(gates, old), (candidate, now.reset_gate * old)]

    def sum_parts(self, block: str, unit: int, x: Array, now: Any, previous: Any) -> dict[str, Any]:
        parts = super().sum_parts(block, unit, x, now, previous)
        if block == "candidate" and self.reset_after:
            parts["recurrent"] = now.reset_gate[unit] * now.recalled[unit]
        elif block == "candidate":
            parts["recurrent"] = self._candidate_weights[unit] @ (now.reset_gate * now.recalled)
        return parts

    def workings(self, reading: Reading) -> dict[str, float]:
        update = reading["update_gate"]
        return {
            "kept": update * reading["previous_hidden_state"],
            "replaced": 1 - update,
            "added": (1 - update) * reading["candidate"],
        }

    @cached_property
    def constant_bias(self) -> Array:
        # Reset after the product scales the candidate's hidden bias too, so that one stays apart.
        bias: Array = self.input_bias + self.hidden_bias
        if self.reset_after:
            bias[..., self.rows("candidate")] = self.input_bias[..., self.rows("candidate")]
        return bias

    @cached_property
    def _gate_weights(self) -> Array:
        return self.hidden_weights[..., : 2 * self.units, :]

    @cached_property
    def _candidate_weights(self) -> Array:
        return self.hidden_weights[..., self.rows("candidate"), :]

    @cached_property
    def _recalled_bias(self) -> Array:
        return column(self.hidden_bias[..., self.rows("candidate")])

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (
            Quantity("reset_gate", phrase("reset"), "r_t", (0, 1)),
            Quantity("update_gate", phrase("update"), "z_t", (0, 1)),
            Quantity("candidate", phrase("candidate"), r"\tilde{h}_t", self.squash.bounds),
            Quantity("hidden_state", phrase("hidden"), "h_t", self.squash.bounds),
        )

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        reset = weighted_sum("reset_gate", "r_t", "r", self.gate)
        update = weighted_sum("update_gate", "z_t", "z", self.gate)
        if self.reset_after:
            recall, numbers = r"r_t \odot (U_c h_{t-1} + b_u)", "{reset_gate} × {recalled}"
        else:
            recall, numbers = r"U_c (r_t \odot h_{t-1})", "{candidate_recurrent}"
        candidate = Formula(
            "candidate",
            rf"\tilde{{h}}_t = {self.squash.latex}({recall} + W_c x_t + b_c)",
            f"{self.squash.text}({numbers} + {{candidate_input}} + {{candidate_bias}})",
        )
        hidden = Formula(
            "hidden_state",
            r"h_t = z_t \odot h_{t-1} + (1 - z_t) \odot \tilde{h}_t",
            "{update_gate} × {previous_hidden_state} + {replaced} × {candidate}",
        )
        return (
            Stage(phrase("Reset"), (reset,), _resets),
            Stage(phrase("Update"), (update,), _keeps),
            Stage(phrase("Candidate"), (candidate,), _proposes),
            Stage(phrase("Hidden"), (hidden,), _blends),
        )


def _resets(reading: Reading) -> str:
    return tr(
        "The reset gate lets {share} of the past into the candidate.",
        share=percent(reading["reset_gate"]),
    )


def _keeps(reading: Reading) -> str:
    return tr(
        "The update gate keeps {share} of the old value, {old}.",
        share=percent(reading["update_gate"]),
        old=number(reading["previous_hidden_state"]),
    )


def _proposes(reading: Reading) -> str:
    return tr(
        "The unit proposes {candidate} in place of {old}.",
        candidate=number(reading["candidate"]),
        old=number(reading["previous_hidden_state"]),
    )


def _blends(reading: Reading) -> str:
    return tr(
        "The new value is {kept} the old one and {replaced} the candidate.",
        kept=percent(reading["update_gate"]),
        replaced=percent(reading["replaced"]),
    )
