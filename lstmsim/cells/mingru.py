"""What the screen says of a minGRU, in the GRU's words."""

from functools import cached_property
from typing import ClassVar

from lstmsim.cells import gru
from lstmsim.cells.base import DescribedCell
from lstmsim.cells.declaration import BackwardValues, Formula, Quantity, Route, Stage
from lstmsim.nn import mingru
from lstmsim.support.language import phrase


class MinGRU(mingru.MinGRU, DescribedCell):
    title, colour = phrase("minGRU"), ("#00727f", "#4fd0dc")
    symbols: ClassVar[dict[str, str]] = {"replaced": "z_t"}

    def routes(self, unit: int, now: BackwardValues, later: BackwardValues) -> tuple[Route, ...]:
        return (gru.past_the_keep_gate(unit, later),)

    @property
    def deltas(self) -> dict[str, str]:
        return gru.BLEND_DELTAS

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return (
            Quantity("update_gate", phrase("keep"), "1 - z_t", (0, 1)),
            Quantity("candidate", phrase("candidate"), r"\tilde{h}_t", None),
            Quantity("hidden_state", phrase("hidden"), "h_t", None),
        )

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        keep = Formula.of_input("update_gate", "1 - z_t", "k", self.gate_activation)
        candidate = Formula.of_input("candidate", r"\tilde{h}_t", "c")
        return (
            Stage(phrase("Keep"), (keep,), gru.KEEPS),
            Stage(phrase("Candidate"), (candidate,), gru.PROPOSES),
            Stage(phrase("Hidden"), (gru.BLEND,), gru.BLENDS),
        )
