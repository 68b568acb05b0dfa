"""How much the engine takes on. Each check refuses before any work is done."""

from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr

MAX_TOKENS = 20_000
MAX_ATTENDED = 500
"""Attention compares every step with every earlier one, so its cost grows with the square."""
MAX_CHARACTERS = 5_000_000
MAX_UNITS = 1_024
MAX_LAYERS = 16
MAX_BYTES = 2 * 2**30

# An LSTM, the largest cell, records ten float64 values forward and eight backward.
BYTES_PER_UNIT_STEP = 18 * 8
BYTES_PER_VALUE = 3 * 8
"""An input or an output at one step, with its gradient and a working copy."""
BYTES_PER_DENSE_STEP = 8 * 8
"""A unit of a dense or normalising layer, with the activation that follows it."""
BYTES_PER_WEIGHT = 4 * 8
"""Where weights are updated: the old one, its gradient, the optimizer's state and the new one."""


def check_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        problem = phrase("{name} must be from {low:,} to {high:,}, not {value:,}.")
        raise InputError(tr(problem, name=name, low=low, high=high, value=value))


def check_text(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            tr("The text is too long: the limit is {limit:,} characters.", limit=MAX_CHARACTERS)
        )


def check_tokens(count: int) -> None:
    if count == 0:
        raise InputError(tr("The sequence is empty. Type something for the model to read."))
    if count > MAX_TOKENS:
        raise InputError(
            tr("The sequence is too long: the limit is {limit:,} tokens.", limit=MAX_TOKENS)
        )


def check_attention(steps: int) -> None:
    if steps > MAX_ATTENDED:
        problem = phrase("A model with attention reads at most {limit:,} tokens, not {steps:,}.")
        raise InputError(tr(problem, limit=MAX_ATTENDED, steps=steps))


def check_size(units: int, layers: int) -> None:
    if not 1 <= units <= MAX_UNITS:
        raise InputError(
            tr("A layer has 1 to {limit:,} units, not {units:,}.", limit=MAX_UNITS, units=units)
        )
    if not 1 <= layers <= MAX_LAYERS:
        raise InputError(
            tr("A model has 1 to {limit} layers, not {layers}.", limit=MAX_LAYERS, layers=layers)
        )


def check_memory(tokens: int, bytes_per_token: int, weight_bytes: int = 0) -> None:
    if (needed := tokens * bytes_per_token + weight_bytes) > MAX_BYTES:
        raise InputError(
            tr(
                "{tokens:,} tokens through this model need {needed:.1f} GB of memory, and the "
                "limit is {limit:.0f} GB. Use fewer tokens or a smaller model.",
                tokens=tokens,
                needed=needed / 2**30,
                limit=MAX_BYTES / 2**30,
            )
        )


def out_of_memory() -> InputError:
    """What to say for a `MemoryError`: the computer has less to spare than the limits allow."""
    return InputError(tr("The computer ran out of memory. Use fewer tokens or a smaller model."))
