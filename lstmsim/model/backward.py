"""`lstmsim.backward`: every gradient of a run, as PyTorch would give it, to check one's own by."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.trace import Trace
from lstmsim.nn import operations, stack
from lstmsim.support.arguments import check_type, wrong
from lstmsim.support.arrays import Array


class NamedGradients(dict[str, Array]):
    """Each tensor's gradient under its name in a model file, and the input's under "input"."""

    start: list[dict[str, Array]]
    """By the states before the first step: one entry for each of `trace.layers`."""
    loss: float | None = None
    """The model's own loss, if that is what was differentiated."""


@np.errstate(over="ignore", invalid="ignore")
def backward(trace: Trace, d_hidden: ArrayLike | None = None) -> NamedGradients:
    """Backpropagation through time, from the model's loss summed over all steps.

    Or from `d_hidden`, the (steps, units) gradient that arrives at the top hidden states.
    """
    check_type("trace", trace, Trace, "what model.run() returns")
    run, head, gradients = trace.padded, trace.padded.network.head, NamedGradients()
    own_steps = slice(trace.first, trace.first + len(trace))
    if d_hidden is None:
        own = BackwardPass(trace)
        (d_top, of_head), gradients.loss = own.through_the_head, own.loss
    else:
        d_top = np.zeros(run.top.shape)
        d_top[own_steps, :, 0] = _upstream(d_hidden, (len(trace), run.top.shape[1]))
        weights = operations.parameters(head.chain) if head else {}
        of_head = {name: np.zeros_like(weight) for name, weight in weights.items()}
    found = stack.backward(run, d_top)
    gradients |= found.weights() | of_head | {"input": found.inputs[own_steps, :, 0]}
    gradients.start = [
        {name: d_state[:, 0] for name, d_state in zip(each.states, each.start, strict=True)}
        for each in found.layers
    ]
    return gradients


def _upstream(given: Any, shape: tuple[int, int]) -> Array:
    try:
        values = np.array(given.tolist() if hasattr(given, "tolist") else given, float)
    except (TypeError, ValueError):
        raise wrong("d_hidden", "an array of numbers", given) from None
    steps, units = shape
    if values.shape not in (shape, (steps, 1, units), (1, *shape)):  # a batch of one will do
        raise wrong("d_hidden", f"of shape (steps, units) = {shape}", values.shape)
    if not np.isfinite(values).all():
        raise wrong("d_hidden", "finite", float(values[~np.isfinite(values)][0]))
    return values.reshape(shape)
