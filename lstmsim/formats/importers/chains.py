"""From the operations that a file lists after its recurrent layers to a head."""

from collections.abc import Sequence
from typing import cast

from lstmsim.nn.activations import ACTIVATIONS
from lstmsim.nn.head import Head, OutputActivation
from lstmsim.nn.operations import Activate, Dense, MaxOverTime, MeanOverTime, Operation

OVER_TIME: dict[str, tuple[Operation, ...]] = {
    "each-step": (),
    "mean": (MeanOverTime(),),
    "max": (MaxOverTime(),),
}
"""The ways in which a head may read the states, other than the final ones."""


def head_of(chain: Sequence[Operation], softmax: bool = False) -> tuple[Head, str] | None:
    """The head and the name of its output layer, which is the last dense one, if there is any."""
    places = [index for index, operation in enumerate(chain) if isinstance(operation, Dense)]
    if not places:
        return None
    before, output, after = chain[: places[-1]], chain[places[-1]], list(chain[places[-1] + 1 :])
    assert isinstance(output, Dense)
    activation: OutputActivation = "softmax" if softmax else "linear"
    last = chain[-1]
    if not softmax and isinstance(last, Activate) and last.function in ACTIVATIONS:
        activation = cast(OutputActivation, last.function)
        after.pop()
    return Head(output.weight, output.bias, activation, tuple(before), tuple(after)), output.label
