"""The gated recurrent unit. One gate blends the old state with a candidate.

r = σ(W_r [h, x] + b_r)                reset gate
k = σ(W_k [h, x] + b_k)                keep gate
g = tanh(r ⊙ (U h + b_u) + W x + b)    candidate; or tanh(U (r ⊙ h) + W x + b)
h = k ⊙ h + (1 − k) ⊙ g                hidden state

PyTorch calls k the update gate, and so do the files and the JSON. Olah's z and Ng's Γu, which
have that name too, are 1 − k. So the screen calls k "keep", and 1 − k "update".
"""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from lstmsim.cells.base import Arrays, Cell, Slopes
from lstmsim.cells.declaration import BackwardValues, Formula, Quantity, Route, Stage, Term
from lstmsim.support.arrays import Array, times
from lstmsim.support.language import phrase
from lstmsim.support.notation import by

GATES, CANDIDATE = ("reset_gate", "update_gate"), ("candidate",)

RESETS = phrase("The reset gate lets {reset_gate} of the past into the candidate.")
KEEPS = phrase(
    "The keep gate keeps {update_gate} of the old value, {old}. The update gate is the rest."
)
PROPOSES = phrase("The unit proposes {candidate} in place of {old}.")
BLENDS = phrase("The new value is {update_gate} the old one, and the rest is the candidate.")


class Step(NamedTuple):
    preactivations: Array
    reset_gate: Array
    update_gate: Array
    candidate: Array
    recalled: Array
    """U h + b_u, or r ⊙ h where the reset comes first."""
    hidden_state: Array
    gates: Array


class Derivatives(NamedTuple):
    dh_dk: Array
    dh_dg: Array
    dh_dprevious: Array
    dproduct_dr: Array
    dproduct_dfactor: Array
    """The product is r ⊙ factor, where the factor is U h + b_u, or h."""


@dataclass(frozen=True, eq=False)
class GRU(Cell[Step, Derivatives]):
    name, title, pytorch_name = "gru", phrase("GRU"), "GRU"
    colour = "#00795a", "#3fd0a4"
    blocks = GATES + CANDIDATE
    memory_gate = "update_gate"
    symbols: ClassVar[dict[str, str]] = {"recalled": r"r_t \odot h_{t-1}", "replaced": "z_t"}
    record = Step

    reset_after: bool = True
    """Whether the reset gate acts after the matrix product, as in PyTorch, or before it."""

    def forward(self, now: Step, previous: Step) -> None:
        (u_gates, u, b_u), h, n = self._recurrent_weights, previous.hidden_state, 2 * self.units
        a_gates, a_g = now.preactivations[:n], now.preactivations[n:]
        a_gates += times(u_gates, h)
        now.gates[:n] = self.sigmoid(a_gates)
        r, k = now.reset_gate, now.update_gate
        if self.reset_after:
            now.recalled[...] = times(u, h) + b_u
            a_g += r * now.recalled
        else:
            now.recalled[...] = r * h
            a_g += times(u, now.recalled)
        now.candidate[...] = self.tanh(a_g)
        now.hidden_state[...] = k * h + (1 - k) * now.candidate

    def derivatives(self, now: Step, previous: Step, slope: Slopes) -> Derivatives:
        factor = now.recalled if self.reset_after else previous.hidden_state
        return Derivatives(
            dh_dk=(previous.hidden_state - now.candidate) * slope["update_gate"],
            dh_dg=self.one_minus("update_gate", now, slope) * slope["candidate"],
            dh_dprevious=now.update_gate,
            dproduct_dr=factor * slope["reset_gate"],
            dproduct_dfactor=now.reset_gate,
        )

    def backward(self, local: Derivatives, d_states: Arrays, d_a: Arrays, d_before: Arrays) -> None:
        (d_hidden,), (d_preactivations, d_r, d_k, d_g), (d_previous,) = d_states, d_a, d_before
        u_gates, u, _ = self._recurrent_weights
        d_k[...] = d_hidden * local.dh_dk
        d_g[...] = d_hidden * local.dh_dg
        if self.reset_after:
            d_product = d_g
            through_candidate = times(u.mT, d_product * local.dproduct_dfactor)
        else:
            d_product = times(u.mT, d_g)
            through_candidate = d_product * local.dproduct_dfactor
        d_r[...] = d_product * local.dproduct_dr
        through_gates = times(u_gates.mT, d_preactivations[: 2 * self.units])
        d_previous[...] = d_hidden * local.dh_dprevious + through_gates + through_candidate

    @cached_property
    def _recurrent_weights(self) -> Arrays:
        matrices = (self.weights("hidden_weights", *blocks) for blocks in (GATES, CANDIDATE))
        return *matrices, self.weights("hidden_bias", *CANDIDATE)

    @property
    def recurrent_terms(self) -> tuple[Term, ...]:
        h, r, after = "previous_hidden_state", "reset_gate", self.reset_after
        return (
            Term("recurrent", "hidden_weights", GATES, h),
            Term("bias", "hidden_bias", GATES),
            Term("recurrent", "hidden_weights", CANDIDATE, *((h, r) if after else ("recalled",))),
            Term("recurrent_bias", "hidden_bias", CANDIDATE, gate=r)
            if after
            else Term("bias", "hidden_bias", CANDIDATE),
        )

    @property
    def variant(self) -> str:
        return "" if self.reset_after else phrase("reset gate before the matrix product")

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        kept = Route(
            phrase("past the keep gate"),
            "(1 - z_{t+1}) " + by("h_{t+1}"),
            later.d_states["hidden_state"][unit],
            (later.local.dh_dprevious[unit],),
            "update_gate",
        )
        d_gates, d_g = np.split(later.d_preactivations, [2 * self.units])
        r = later.values.reset_gate if self.reset_after else later.values.reset_gate[unit]
        weighted = Route(
            phrase("through the gates and the candidate"),
            r"\sum_j W_{ju} " + by(r"\text{sum}_{t+1,j}"),
            self.hidden_weights[:, unit] @ np.concatenate((d_gates, r * d_g)),
        )
        return kept, weighted

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (
            Quantity("reset_gate", phrase("reset"), "r_t", (0, 1)),
            Quantity("update_gate", phrase("keep"), "1 - z_t", (0, 1)),
            Quantity("candidate", phrase("candidate"), r"\tilde{h}_t", self.squash.bounds),
            Quantity("hidden_state", phrase("hidden"), "h_t", self.squash.bounds),
        )

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        reset = Formula.affine("reset_gate", "r_t", "r", self.gate)
        keep = Formula.affine("update_gate", "1 - z_t", "k", self.gate)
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
            r"h_t = (1 - z_t) \odot h_{t-1} + z_t \odot \tilde{h}_t",
            "{update_gate} × {previous_hidden_state} + {replaced} × {candidate}",
        )
        return (
            Stage(phrase("Reset"), (reset,), RESETS),
            Stage(phrase("Keep"), (keep,), KEEPS),
            Stage(phrase("Candidate"), (candidate,), PROPOSES),
            Stage(phrase("Hidden"), (hidden,), BLENDS),
        )
