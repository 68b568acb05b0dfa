"""What a checkpoint holds about its input: the look-back window, and the scaling."""

import re
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lstmsim.formats import scaler_file
from lstmsim.model.readers import Numbers
from lstmsim.support import limits
from lstmsim.support.errors import InputError

_LENGTH = re.compile(
    r"(max_?|input_?|train_?)?(seq(uence)?_?(len(gth)?|size)|window(_?(size|len(gth)?))?)"
    r"|look_?back(_\w+)?|(n_|num_)?time_?steps?|n_(steps(_in)?|past|lags)|(max|context)_?len(gth)?"
)
_FIRST_OF_A_PAIR = re.compile(r"(?<![a-z])(means?|mu|min)(?![a-z])")
_SECONDS = {
    "mean": ("std", "stddev", "stdev", "sd", "sigma", "scale"),
    "means": ("stds",),
    "mu": ("sigma", "std", "sd"),
    "min": ("max",),
}
_OF_THE_OUTPUT = re.compile(r"target|out|label|(?<![a-z])y(?![a-z])|scalery|yscaler", re.IGNORECASE)
_NOT_OF_THE_DATA = re.compile(
    r"loss|lr|rate|err|acc|score|grad|clip|len|reward|init|noise|metric"
    r"|(?<![a-z])(r?mse|mae|s?mape|r2|f1|auc|val|test)(?![a-z])"
)
_DEEPEST = 3


@dataclass
class Settings:
    lengths: dict[str, int] = field(default_factory=dict)
    scalings: dict[str, Numbers] = field(default_factory=dict)
    """By the keys that they are under, such as `scaler` or `x_mean+x_std`."""

    @property
    def names(self) -> set[str]:
        return {key for name in self.scalings for key in name.split("+")}

    def describe_lengths(self) -> str:
        return ", ".join(f"{name} = {length}" for name, length in self.lengths.items())

    def scalers(
        self, inputs: int, outputs: int
    ) -> dict[str, tuple[Numbers | None, Numbers | None]]:
        """Each scaling that fits the input, with that of the targets if they have their own."""
        names = [name for name in self.scalings if _OF_THE_OUTPUT.search(name)]
        own = {n: s for n, s in self.scalings.items() if n not in names and s.width in (1, inputs)}
        # A bare `mean` and `std` are likelier to be the input's than `something_mean` is.
        own = dict(sorted(own.items(), key=lambda each: "+" in each[0] and "_" in each[0]))
        fitting = [name for name in names if outputs and self.scalings[name].width in (1, outputs)]
        if len(fitting) != 1:
            return {name: (scaler, None) for name, scaler in own.items()}
        targets = self.scalings[fitting[0]]
        return {
            f"{name}+{fitting[0]}": (scaler, None if scaler == targets else targets)
            for name, scaler in own.items()
        } or {fitting[0]: (None, targets)}


def within(held: Iterable[object], values: Callable[[Any], Any]) -> Settings:
    """`values` turns a tensor into an array, and leaves anything else as it is."""

    def numbers(value: Any) -> tuple[float, ...]:
        found = np.asarray(values(value), float).ravel()
        if not (len(found) and np.isfinite(found).all()):
            raise ValueError(found)
        return tuple(found.tolist())

    found = Settings()
    for entries in (each for data in held for each in _mappings(data, _DEEPEST)):
        keys = {key.lower(): key for key in entries if isinstance(key, str)}
        for name, key in keys.items():
            with suppress(InputError, TypeError, ValueError, OverflowError):  # it is something else
                if scaler_file.is_scaler(entries[key]):
                    found.scalings.setdefault(key, scaler_file.read(entries[key]))
                elif _LENGTH.fullmatch(name):
                    (length,) = numbers(entries[key])
                    if length.is_integer() and 1 <= length <= limits.MAX_TOKENS:
                        found.lengths.setdefault(key, int(length))
                elif second := next((keys[each] for each in _partners(name) if each in keys), None):
                    offset, scale = numbers(entries[key]), numbers(entries[second])
                    if "max" in second.lower().replace("minmax", ""):
                        scale = numbers(np.subtract(scale, offset))
                    scaling = Numbers(max(len(offset), len(scale)), offset, scale)
                    found.scalings.setdefault(f"{key}+{second}", scaling)
    return found


def _partners(name: str) -> Iterator[str]:
    """What the deviation of a mean would be called, or the maximum of a minimum."""
    if (first := _FIRST_OF_A_PAIR.search(name)) and not _NOT_OF_THE_DATA.search(name):
        yield from (
            name[: first.start()] + each + name[first.end() :] for each in _SECONDS[first[0]]
        )


def _mappings(data: object, depth: int) -> Iterator[Mapping[Any, Any]]:
    data = vars(data) if isinstance(data, Namespace) else data
    if isinstance(data, Mapping) and depth and not scaler_file.is_scaler(data):
        yield data
        for value in data.values():
            yield from _mappings(value, depth - 1)
