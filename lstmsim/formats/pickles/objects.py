"""The records that stand for a pickle's objects, and the plain data in them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lstmsim.support.cancellation import pause
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

CLASS = "__class__"
"""The key under which `as_data` keeps the name of an object's class."""

MAX_BYTES = 200_000_000
MAX_VALUES = 10_000_000
DEEPEST = 40
# Scalers, classes and vocabularies are smaller. A longer array is someone's data.
_LONGEST_ARRAY = 1_000_000
_BETWEEN_PAUSES = 4096


@dataclass(eq=False, repr=False, slots=True)
class Pickled:
    """A class or function that a pickle names, or the object that calling it would have made."""

    name: str
    arguments: Any = ()
    state: Any = None
    items: list[Any] = field(default_factory=list)
    entries: dict[Any, Any] = field(default_factory=dict)


@dataclass
class Budget:
    """Bounds time and memory: by repeating itself, a small pickle can describe a vast one."""

    spent: int = 0
    next_pause: int = 0

    def spend(self, values: int) -> None:
        self.spent += values
        if self.spent > MAX_VALUES:
            raise InputError(
                tr("It holds more than {limit:,} values besides its weights.", limit=MAX_VALUES)
            )
        if self.spent > self.next_pause:
            self.next_pause = self.spent + _BETWEEN_PAUSES
            pause()


def check_unpacked(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            tr("Unpacked, it passes the limit of {most:,} MB.", most=MAX_BYTES // 10**6)
        )


def as_data(root: object, leaf: Callable[[Pickled], object]) -> Any:
    """Dictionaries, lists, text and numbers, without cycles and of bounded size and depth.

    An object becomes the dictionary of its attributes, and an array a flat list. `leaf` may give
    something else for an object.
    """
    budget, known = Budget(), dict[int, tuple[object, int]]()

    def convert(value: object, depth: int) -> object:
        budget.spend(1 + len(value) // 64 if isinstance(value, str) else 1)
        if not isinstance(value, dict | list | tuple | Pickled):
            if isinstance(value, str) and not value.isascii():
                return value.encode(errors="replace").decode()  # a lone surrogate is not text
            return value if isinstance(value, str | int | float) else None
        if id(value) in known:
            budget.spend(known[id(value)][1])
        elif depth < DEEPEST:
            before, known[id(value)] = budget.spent, (None, 0)  # where it holds itself
            known[id(value)] = contents(value, depth + 1), budget.spent - before
        return known.get(id(value), (None,))[0]

    def contents(value: Any, depth: int) -> object:
        if isinstance(value, Pickled):
            if (own := leaf(value)) is not None:
                return own
            array = _array(value, budget)
            value = _attributes(value) | {CLASS: value.name} if array is None else array
        if isinstance(value, dict):
            return {convert(key, depth): convert(item, depth) for key, item in value.items()}
        return [convert(item, depth) for item in value]

    return convert(root, 0)


def _attributes(found: Pickled) -> dict[Any, Any]:
    return found.entries | (found.state if isinstance(found.state, dict) else {})


def _array(found: Pickled, budget: Budget) -> list[Any] | None:
    """NumPy writes an array in two ways, and joblib in a third."""
    match found.name.rpartition(".")[2], found.arguments, found.state:
        case "_reconstruct", _, [_, _, dtype, _, content]:
            return array_values(dtype, content, budget)
        case "_frombuffer", [content, dtype, *_], _:
            return array_values(dtype, content, budget)
        case "NumpyArrayWrapper", [Pickled(state=[*_, content]) | content], {"dtype": dtype}:
            return array_values(dtype, content, budget)
    return None


def array_values(dtype: Pickled, content: object, budget: Budget) -> list[Any]:
    """The numbers, texts or objects in an array's content. Of any other array, none."""
    if isinstance(content, list):
        return content
    code, size = dtype_code(dtype), item_size(dtype)
    if code[1] not in "biufU" or not isinstance(content, bytes | bytearray | str):
        return []
    if not 0 < len(content) <= _LONGEST_ARRAY * size:
        return []
    budget.spend(len(content) // 64)
    raw = content.encode(errors="surrogateescape") if isinstance(content, str) else content
    if code[1] == "U":  # NumPy would take any four bytes for a character
        text = raw.decode("utf-32-be" if code[0] == ">" else "utf-32-le")
        return [text[at : at + size // 4].rstrip("\0") for at in range(0, len(text), size // 4)]
    values: list[Any] = np.frombuffer(raw, code).tolist()
    return values


def dtype_code(dtype: Pickled) -> str:
    """Such as "<f8"."""
    if not re.fullmatch(r"[a-zA-Z]\d{1,9}", code := dtype.arguments[0]):
        raise ValueError("array type")
    return (">" if dtype.state[1] == ">" else "<") + str(code)


def item_size(dtype: Pickled) -> int:
    code = dtype_code(dtype)
    return int(code[2:]) * (4 if code[1] == "U" else 1)
