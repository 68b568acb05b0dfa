"""Checks of what a Python program passes to the public functions."""

import operator
import os
import reprlib
from pathlib import Path
from typing import Any

from lstmsim.support.errors import InputError


def wrong(name: str, wanted: str, value: object) -> InputError:
    is_plain = value is None or isinstance(value, str | int | float | list | tuple)
    given = reprlib.repr(value) if is_plain else f"a value of type {type(value).__name__}"
    return InputError(f"`{name}` must be {wanted}, not {given}.")


def check_type(name: str, value: object, kind: Any, wanted: str) -> None:
    if not isinstance(value, kind):
        raise wrong(name, wanted, value)


def as_whole(name: str, value: Any) -> int:
    """NumPy's and PyTorch's integers count too."""
    try:
        return operator.index(value)
    except TypeError:
        raise wrong(name, "a whole number", value) from None


def as_index(name: str, value: Any, count: int) -> int:
    """One of `count` places, from 0. A negative one counts from the end."""
    if not -count <= (index := as_whole(name, value)) < count:
        raise wrong(name, f"from 0 to {count - 1:,}", index)
    return index % count


def as_path(name: str, value: Any) -> Path:
    if not isinstance(value, str | os.PathLike) or "\0" in str(value) or value == "":
        raise wrong(name, "the path of a file", value)
    return Path(value)
