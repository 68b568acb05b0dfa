"""The simplified cell of a popular argument: gates that see only the input, inside a tanh."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lstmsim.cells.base import Cell, Free, Hold, States
from lstmsim.cells.declaration import BackwardValues, Formula, Quantity, Reading, Route, Stage, by
from lstmsim.support.arrays import Array
from lstmsim.support.language import number, percent, phrase, tr


class Step(NamedTuple):
    sums: Array
    forget_gate: Array
    input_gate: Array
    candidate: Array
    """The input, projected to one value for each unit."""
    mixed: Array
    """The argument of the outer tanh."""
    hidden_state: Array


class Slopes(NamedTuple):
    hidden_by_previous: Array
    """The argument's Z = tanh′(x)·σ(y)."""
    by_sums: Array


class Simplified(Cell[Step, Slopes]):
    name = "simplified"
    title = phrase("Simplified cell")
    blocks = ("forget_gate", "input_gate", "candidate")
    memory_gate = "forget_gate"
    write_gate = "input_gate"
    has_hidden_weights = False
    record = Step

    def step(self, now: Step, previous: Step, hold: Hold) -> None:
        sums, forget, write, candidate, mixed, hidden = now
        n = self.units
        self.gate.apply(sums[:n], out=forget)
        self.gate.apply(sums[n : 2 * n], out=write)
        candidate[:] = sums[2 * n :]
        hold("forget_gate", "input_gate", "candidate")
        mixed[:] = forget * previous.hidden_state + write * candidate
        self.squash.apply(mixed, out=hidden)
        hold("hidden_state")

    def slopes(self, now: Step, previous: Step, free: Free) -> Slopes:
        forget, write, _ = self.split(now.sums)
        outer = free("hidden_state", self.squash.slope(now.mixed))
        by_sums = (
            free("forget_gate", outer * previous.hidden_state * self.gate.slope(forget)),
            free("input_gate", outer * now.candidate * self.gate.slope(write)),
            free("candidate", outer * now.input_gate),
        )
        return Slopes(outer * now.forget_gate, np.concatenate(by_sums, axis=1))

    def step_back(self, slopes: Slopes, by_states: States, by_sums: Array, earlier: States) -> None:
        (hidden,) = by_states
        np.multiply(np.concatenate((hidden, hidden, hidden)), slopes.by_sums, out=by_sums)
        np.multiply(hidden, slopes.hidden_by_previous, out=earlier[0])

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        # The slope is zero where a what-if change holds the hidden state.
        forget = later.values.forget_gate[unit] if later.slopes.hidden_by_previous[unit] else 0.0
        only = Route(
            phrase("through the forget gate and the outer tanh"),
            f"f_{{t+1}} {self.squash.latex}' " + by("h_{t+1}"),
            later.by_states["hidden_state"][unit],
            (forget, self.squash.slope(later.values.mixed)[unit]),
            "forget_gate",
        )
        return (only,)

    def workings(self, reading: Reading) -> dict[str, float]:
        return {
            "kept": reading["forget_gate"] * reading["previous_hidden_state"],
            "added": reading["input_gate"] * reading["candidate"],
        }

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (
            Quantity("forget_gate", phrase("forget"), "f_t", (0, 1)),
            Quantity("input_gate", phrase("input"), "i_t", (0, 1)),
            Quantity("candidate", phrase("candidate"), r"\tilde{x}_t", None),
            Quantity("hidden_state", phrase("hidden"), "h_t", self.squash.bounds),
        )

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        forget, write = (
            Formula(
                name,
                rf"{letter}_t = {self.gate.latex}(W_{letter} x_t + b_{letter})",
                f"{self.gate.text}({{{name}_input}} + {{{name}_bias}})",
            )
            for name, letter in (("forget_gate", "f"), ("input_gate", "i"))
        )
        candidate = Formula(
            "candidate", r"\tilde{x}_t = W_x x_t + b_x", "{candidate_input} + {candidate_bias}"
        )
        hidden = Formula(
            "hidden_state",
            rf"h_t = {self.squash.latex}(f_t \odot h_{{t-1}} + i_t \odot \tilde{{x}}_t)",
            self.squash.text
            + "({forget_gate} × {previous_hidden_state} + {input_gate} × {candidate})",
        )
        return (
            Stage(phrase("Forget"), (forget,), _forgets),
            Stage(phrase("Input"), (write, candidate), _writes),
            Stage(phrase("Hidden"), (hidden,), _squashes),
        )


def _forgets(reading: Reading) -> str:
    return tr(
        "From the input alone, the forget gate keeps {share} of the old value, {old}.",
        share=percent(reading["forget_gate"]),
        old=number(reading["previous_hidden_state"]),
    )


def _writes(reading: Reading) -> str:
    return tr(
        "The input gate lets in {share} of the projected input, {candidate}.",
        share=percent(reading["input_gate"]),
        candidate=number(reading["candidate"]),
    )


def _squashes(reading: Reading) -> str:
    return tr(
        "Unlike an LSTM's, this memory is squashed at every step: {mixed} becomes {hidden}.",
        mixed=number(reading["mixed"]),
        hidden=number(reading["hidden_state"]),
    )
