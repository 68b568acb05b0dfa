"""How surprised a model is by each token: −log₂ of the probability that it gave it."""

import math
from dataclasses import dataclass

import numpy as np

from lstmsim.model.runs import holds_of, shared_steps
from lstmsim.model.trace import Trace
from lstmsim.nn.activations import log_softmax
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause

PIECE_VALUES = 2**18


@dataclass(frozen=True, eq=False)
class Surprise:
    trace: Trace
    bits: Array
    """One for each token. NaN for the first, and for what an encoder reads before it answers."""

    @property
    def known(self) -> Array:
        """Which tokens the model knows: to predict "unknown" is not to predict a token."""
        return ~np.isin(np.arange(len(self.bits)), list(self.trace.sequence.unknown))

    def mean(self, counted: Array | bool = True) -> float | None:
        """Bits a token, over the `counted` ones. 2 to this power is the perplexity."""
        bits = self.bits[counted & ~np.isnan(self.bits)]
        return float(bits.mean()) if bits.size else None

    def shared_steps(self, trace: Trace) -> int:
        """How many of its first values also hold for another trace."""
        if trace.model.needs_whole_text or np.isnan(self.bits[1:2]).any():
            return 0
        return shared_steps(
            self.trace.run, trace.run.network, trace.run.inputs, holds_of(trace.run)
        )


def has_surprise(trace: Trace) -> bool:
    """Whether the model predicts the next token after every token."""
    head = trace.run.network.head
    return bool(
        trace.model.predicts_tokens and trace.answers_at(0) and head and not head.final_states
    )


def surprise(trace: Trace, earlier: Surprise | None = None) -> Surprise:
    bits, first = np.full(len(trace), np.nan), 1
    if earlier and (shared := earlier.shared_steps(trace)):
        bits[:shared], first = earlier.bits[:shared], shared
    size = PIECE_VALUES // len(trace.model.output_names) + 1
    for start in range(first, len(trace), size):
        pause()
        ids = trace.sequence.inputs[start : start + size, 0]
        said = log_softmax(trace.logits(slice(start - 1, start - 1 + len(ids))))
        bits[start : start + size] = -said[np.arange(len(ids)), ids, 0] / math.log(2)
    bits[: (trace.model.task.bottleneck(trace.sequence) or 0) + 1] = np.nan
    return Surprise(trace, bits)
