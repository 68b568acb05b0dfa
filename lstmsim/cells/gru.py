"""What the screen says of a GRU. It calls PyTorch's update gate "keep", and 1 − keep "update"."""

from functools import cached_property
from typing import ClassVar

import numpy as np

from lstmsim.cells.base import DescribedCell
from lstmsim.cells.declaration import BackwardValues, Formula, Quantity, Route, Stage, Term
from lstmsim.cells.glossary import function_latex, function_text
from lstmsim.nn import gru
from lstmsim.support.language import phrase
from lstmsim.support.notation import by

GATES, CANDIDATE = ("reset_gate", "update_gate"), ("candidate",)

RESETS = phrase("The reset gate lets {reset_gate} of the past into the candidate.")
KEEPS = phrase(
    "The keep gate keeps {update_gate} of the old value, {old}. The update gate is the rest."
)
PROPOSES = phrase("The unit proposes {candidate} in place of {old}.")
BLENDS = phrase("The new value is {update_gate} the old one, and the rest is the candidate.")
BLEND = Formula(
    "hidden_state",
    r"h_t = (1 - z_t) \odot h_{t-1} + z_t \odot \tilde{h}_t",
    "{update_gate} × {previous_hidden_state} + {replaced} × {candidate}",
)
BLEND_DELTAS = {
    "update_gate": "{d_hidden_state} × ({previous_hidden_state} − {candidate})",
    "candidate": "{d_hidden_state} × {replaced}",
}


def past_the_keep_gate(unit: int, later: BackwardValues) -> Route:
    return Route(
        phrase("past the keep gate"),
        "(1 - z_{t+1}) " + by("h_{t+1}"),
        later.d_states["hidden_state"][unit],
        (later.cut("hidden_state", later.values.update_gate)[unit],),
        "update_gate",
    )


class GRU(gru.GRU, DescribedCell):
    title, colour, pytorch_name = phrase("GRU"), ("#00795a", "#3fd0a4"), "GRU"
    symbols: ClassVar[dict[str, str]] = {"recalled": r"r_t \odot h_{t-1}", "replaced": "z_t"}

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
        d_gates, d_g = np.split(later.d_preactivations, [2 * self.units])
        r = later.values.reset_gate if self.reset_after else later.values.reset_gate[unit]
        weighted = Route(
            phrase("through the gates and the candidate"),
            r"\sum_j W_{ju} " + by(r"\text{sum}_{t+1,j}"),
            self.hidden_weights[:, unit] @ np.concatenate((d_gates, r * d_g)),
        )
        return past_the_keep_gate(unit, later), weighted

    @property
    def deltas(self) -> dict[str, str]:
        after, before = (
            "{delta_candidate} × {gated_candidate}",
            "{back_candidate} × {previous_hidden_state}",
        )
        return BLEND_DELTAS | {"reset_gate": after if self.reset_after else before}

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (
            Quantity("reset_gate", phrase("reset"), "r_t", (0, 1)),
            Quantity("update_gate", phrase("keep"), "1 - z_t", (0, 1)),
            Quantity("candidate", phrase("candidate"), r"\tilde{h}_t", self.tanh.bounds),
            Quantity("hidden_state", phrase("hidden"), "h_t", self.tanh.bounds),
        )

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        reset = Formula.affine("reset_gate", "r_t", "r", self.gate_activation)
        keep = Formula.affine("update_gate", "1 - z_t", "k", self.gate_activation)
        if self.reset_after:
            recall, numbers = r"r_t \odot (U_c h_{t-1} + b_u)", "{reset_gate} × {recalled}"
        else:
            recall, numbers = r"U_c (r_t \odot h_{t-1})", "{candidate_recurrent}"
        numbers += " + {candidate_input} + {candidate_bias}"
        candidate = Formula(
            "candidate",
            rf"\tilde{{h}}_t = {function_latex(self.activation)}({recall} + W_c x_t + b_c)",
            f"{function_text(self.activation)}({numbers})",
        )
        return (
            Stage(phrase("Reset"), (reset,), RESETS),
            Stage(phrase("Keep"), (keep,), KEEPS),
            Stage(phrase("Candidate"), (candidate,), PROPOSES),
            Stage(phrase("Hidden"), (BLEND,), BLENDS),
        )
