"""What the screen says of the simplified cell."""

from functools import cached_property

from lstmsim.cells.base import DescribedCell
from lstmsim.cells.declaration import BackwardValues, Formula, Quantity, Route, Stage
from lstmsim.cells.glossary import function_latex, function_text
from lstmsim.nn import simplified
from lstmsim.support.language import phrase
from lstmsim.support.notation import by

FORGETS = phrase(
    "From the input alone, the forget gate keeps {forget_gate} of the old value, {old}."
)
WRITES = phrase("The input gate lets in {input_gate} of the projected input, {candidate}.")
SQUASHES = phrase(
    "Unlike an LSTM's, this memory is squashed at every step: {mixed} becomes {hidden_state}."
)


class Simplified(simplified.Simplified, DescribedCell):
    title, colour = phrase("Simplified cell"), ("#bd4b00", "#ff9552")

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        forget = later.cut("hidden_state", later.values.forget_gate)[unit]
        only = Route(
            phrase("through the forget gate and the outer tanh"),
            f"f_{{t+1}} {function_latex(self.activation)}' " + by("h_{t+1}"),
            later.d_states["hidden_state"][unit],
            (forget, self.tanh.slope(later.values.mixed)[unit]),
            "forget_gate",
        )
        return (only,)

    @property
    def deltas(self) -> dict[str, str]:
        inside = "{d_hidden_state} × {slope_hidden_state} × "
        others = "{previous_hidden_state}", "{candidate}", "{input_gate}"
        return {block: inside + other for block, other in zip(self.blocks, others, strict=True)}

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (
            Quantity("forget_gate", phrase("forget"), "f_t", (0, 1)),
            Quantity("input_gate", phrase("input"), "i_t", (0, 1)),
            Quantity("candidate", phrase("candidate"), r"\tilde{x}_t", None),
            Quantity("hidden_state", phrase("hidden"), "h_t", self.tanh.bounds),
        )

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        forget = Formula.of_input("forget_gate", "f_t", "f", self.gate_activation)
        write = Formula.of_input("input_gate", "i_t", "i", self.gate_activation)
        candidate = Formula.of_input("candidate", r"\tilde{x}_t", "x")
        mixed = r"f_t \odot h_{t-1} + i_t \odot \tilde{x}_t"
        hidden = Formula(
            "hidden_state",
            f"h_t = {function_latex(self.activation)}({mixed})",
            function_text(self.activation)
            + "({forget_gate} × {previous_hidden_state} + {input_gate} × {candidate})",
        )
        return (
            Stage(phrase("Forget"), (forget,), FORGETS),
            Stage(phrase("Input"), (write, candidate), WRITES),
            Stage(phrase("Hidden"), (hidden,), SQUASHES),
        )
