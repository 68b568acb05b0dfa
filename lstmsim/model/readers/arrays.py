"""A sequence as a program holds it: numbers, token ids or tokens, in a list, array or tensor."""

from typing import Any

import numpy as np

from lstmsim.model.readers import Reader, Tokens
from lstmsim.support import limits
from lstmsim.support.arguments import wrong
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError


def read_array(reader: Reader, given: Any) -> Tokens:
    values = as_steps(reader, given)
    limits.check_tokens(len(values))
    if values.dtype.kind == "O":
        return reader.read_tokens(values[:, 0].tolist())
    if (bad := np.flatnonzero(~np.isfinite(values).all(axis=1))).size:
        raise InputError(f"The sequence has NaN or infinity at index {bad[0]}.")
    return reader.read_rows(values)


def as_steps(reader: Reader, given: Any) -> Array:
    """(steps, width), of floats or of Python strings. A batch of one sequence will do."""
    width = reader.numbers_per_step or 1
    if is_frame(given):
        from lstmsim.formats.tables.frames import frame_steps  # formats imports this package

        limits.check_tokens(len(given))
        given = frame_steps(given, reader)
    values = _as_array(given)
    if values.ndim == 3 and 1 in values.shape[:2]:
        values = values.reshape(values.shape[0] * values.shape[1], values.shape[2])
    elif values.ndim == 2 and len(values) == width == 1:
        values = values.T
    if values.ndim == 1 and (width == 1 or not values.size):
        values = values.reshape(-1, width)
    if values.ndim != 2 or values.shape[1] != width:
        shape = "(steps,)" if width == 1 else f"(steps, {width})"
        raise InputError(f"This model reads one sequence of shape {shape}, not {values.shape}.")
    return values


def is_frame(given: Any) -> bool:
    return hasattr(given, "to_csv") or hasattr(given, "write_csv")


def _as_array(given: Any) -> Array:
    problem = wrong("text", "text, or a list, array or tensor of numbers or of tokens", given)
    if np.prod(getattr(given, "shape", ())) > limits.MAX_TOKENS * limits.MAX_UNITS:
        limits.check_tokens(limits.MAX_TOKENS + 1)
    if type(given) is np.ndarray and given.ndim and given.dtype.kind in "biuf":
        return given.astype(float)
    try:
        # tolist() works on any device and in any precision, and turns masked values into None.
        values = np.array(given.tolist() if hasattr(given, "tolist") else given, object)
        kinds = {isinstance(each, str | bytes) for each in values.flat}
        if values.ndim == 0 or len(kinds) > 1:
            raise problem
        if True not in kinds:
            return values.astype(float)
    except (TypeError, ValueError, OverflowError, RuntimeError):
        raise problem from None
    if not all(isinstance(each, str) for each in values.flat):
        raise problem
    return values
