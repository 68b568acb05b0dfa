"""The simplified cell of a popular argument: gates that see only the input, inside a tanh.

f = σ(W_f x + b_f)         forget gate
i = σ(W_i x + b_i)         input gate
g = W_g x + b_g            the input, projected to one value for each unit
h = tanh(f ⊙ h + i ⊙ g)    hidden state
"""

from functools import cached_property
from typing import NamedTuple

from lstmsim.cells.activations import ACTIVATIONS, Activation
from lstmsim.cells.base import Arrays, Cell, Slopes
from lstmsim.cells.declaration import BackwardValues, Formula, Quantity, Route, Stage
from lstmsim.support.arrays import Array
from lstmsim.support.language import phrase
from lstmsim.support.notation import by

FORGETS = phrase(
    "From the input alone, the forget gate keeps {forget_gate} of the old value, {old}."
)
WRITES = phrase("The input gate lets in {input_gate} of the projected input, {candidate}.")
SQUASHES = phrase(
    "Unlike an LSTM's, this memory is squashed at every step: {mixed} becomes {hidden_state}."
)


class Step(NamedTuple):
    preactivations: Array
    forget_gate: Array
    input_gate: Array
    candidate: Array
    mixed: Array
    """The argument of the outer tanh."""
    hidden_state: Array


class Derivatives(NamedTuple):
    dh_df: Array
    dh_di: Array
    dh_dg: Array
    dh_dprevious: Array


class Simplified(Cell[Step, Derivatives]):
    name, title = "simplified", phrase("Simplified cell")
    colour = "#bd4b00", "#ff9552"
    blocks = ("forget_gate", "input_gate", "candidate")
    memory_gate, write_gate = "forget_gate", "input_gate"
    has_hidden_weights = False
    record = Step

    def forward(self, now: Step, previous: Step) -> None:
        a_f, a_i, a_g = now.preactivations.reshape(3, self.units, -1)
        now.forget_gate[...] = self.sigmoid(a_f)
        now.input_gate[...] = self.sigmoid(a_i)
        now.candidate[...] = a_g
        now.mixed[...] = now.forget_gate * previous.hidden_state + now.input_gate * now.candidate
        now.hidden_state[...] = self.tanh(now.mixed)

    def derivatives(self, now: Step, previous: Step, slope: Slopes) -> Derivatives:
        tanh_slope = self.squash.slope(now.mixed)
        return Derivatives(
            dh_df=tanh_slope * previous.hidden_state * slope["forget_gate"],
            dh_di=tanh_slope * now.candidate * slope["input_gate"],
            dh_dg=tanh_slope * now.input_gate * slope["candidate"],
            dh_dprevious=tanh_slope * now.forget_gate,  # the argument's Z = tanh′(x)·σ(y)
        )

    def backward(self, local: Derivatives, d_states: Arrays, d_a: Arrays, d_before: Arrays) -> None:
        (d_hidden,), (_, d_f, d_i, d_g), (d_previous_hidden,) = d_states, d_a, d_before
        d_f[...] = d_hidden * local.dh_df
        d_i[...] = d_hidden * local.dh_di
        d_g[...] = d_hidden * local.dh_dg
        d_previous_hidden[...] = d_hidden * local.dh_dprevious

    def activation_of(self, block: str) -> Activation:
        return ACTIVATIONS["linear"] if block == "candidate" else self.gate

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        # The derivative is zero where a what-if change holds the hidden state.
        forget = later.values.forget_gate[unit] if later.local.dh_dprevious[unit] else 0.0
        only = Route(
            phrase("through the forget gate and the outer tanh"),
            f"f_{{t+1}} {self.squash.latex}' " + by("h_{t+1}"),
            later.d_states["hidden_state"][unit],
            (forget, self.squash.slope(later.values.mixed)[unit]),
            "forget_gate",
        )
        return (only,)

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
            Stage(phrase("Forget"), (forget,), FORGETS),
            Stage(phrase("Input"), (write, candidate), WRITES),
            Stage(phrase("Hidden"), (hidden,), SQUASHES),
        )
