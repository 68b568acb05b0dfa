"""How much of one loss's gradient reaches each earlier token."""

import math
from dataclasses import dataclass

from lstmsim.model.flow import Flow, flow
from lstmsim.model.losses import Target, loss_at, target_at
from lstmsim.model.trace import Trace
from lstmsim.support.arguments import as_index, check_type
from lstmsim.support.arrays import Array


@dataclass(frozen=True, eq=False, repr=False)
class Gradients:
    trace: Trace
    step: int
    """Where the loss is taken, from 0."""
    target: Target
    loss: float
    flow: Flow

    def __repr__(self) -> str:
        loss = f"{self.target.kind} loss {self.loss:.4g} at step {self.step}"
        return f"<Gradients: {loss}; curves(): {', '.join(self.curves())}>"

    @property
    def probability(self) -> float | None:
        """The model's probability for the target token."""
        return math.exp(-self.loss) if self.target.kind == "cross-entropy" else None

    def curves(self, layer: int | None = None) -> dict[str, Array]:
        """log10 of each gradient's norm at each step, with −inf for an exact zero."""
        layer = self.trace.run.network.top_layer if layer is None else layer
        found = self.flow.layers[as_index("layer", layer, len(self.flow.layers))]
        curves = {"log10_hidden": found.log10("hidden_state")}
        if "cell_state" in found.states:
            curves["log10_cell"] = found.log10("cell_state")
            curves["log10_direct"] = found.log10_direct(self.step)
        curves["log10_input"] = self.flow.inputs.log10_norm()
        return {name: curve[:, 0] for name, curve in curves.items()}


def gradients_of(trace: Trace, step: int | None = None) -> Gradients:
    """Backpropagate the loss at `step` (from 0), by default where the task asks its question."""
    check_type("trace", trace, Trace, "what model.run() returns")
    step = trace.asked_step if step is None else as_index("step", step, len(trace))
    answer_step, target = trace.answer_step(step), target_at(trace, step)
    run = trace.padded.until(answer_step + 1)
    loss = loss_at(run, answer_step, target)
    found = flow(run, loss.d_top)
    if trace.model.about.padding:
        found = found.part(trace.first, min(trace.first + len(trace), len(run)))
    return Gradients(trace, step, target, float(loss.value[0]), found)
