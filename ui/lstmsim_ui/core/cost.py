"""Roughly how many seconds work takes. It decides only whether the work needs a thread."""

from lstmsim.model.model import Model
from lstmsim.model.trace import Trace

QUICK = 0.02
"""About a frame. The window may be held up for this long."""


def values_time(count: int) -> float:
    """A few NumPy operations on so many values."""
    return count * 2e-8


def run_time(model: Model, steps: int) -> float:
    """A step costs its calls to NumPy, and one multiplication for each weight."""
    network = model.network
    return steps * (len(network.layers) * 15e-6 + network.parameter_count() * 2e-10)


def backward_time(model: Model, steps: int) -> float:
    return 0.002 + 4 * run_time(model, steps)


def reruns_time(trace: Trace) -> float:
    """One more run for each value of the input, of half the length on average."""
    return run_time(trace.model, trace.padded.inputs.size * len(trace.padded) // 2)
