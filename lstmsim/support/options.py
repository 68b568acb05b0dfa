"""An option is declared once, on the field of the settings that it sets:

    batch: Annotated[int, Option("Batch size", "The sequences in each update.", (1, 4096))] = 32

The checks, the command line, `lstmsim.train` and the window's forms are built from that.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from msgspec.structs import fields, replace

from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim.support.limits import check_range

Settings = TypeVar("Settings", bound=msgspec.Struct)


@dataclass(frozen=True, eq=False)
class Option:
    """A number has a `range`, and a pick has `choices`. Any other is on or off, or is `typed`.

    The label and the help are translated where they are shown, as a `phrase` is.
    """

    label: str
    help: str = ""
    range: tuple[float, float] | None = None
    decimals: int = 0
    zero: str = ""
    """What a form shows for 0, if that turns the option off."""
    loose: bool = False
    """Whether only a form keeps to the range. Elsewhere any finite number will do."""
    choices: Mapping[Any, str] | None = None
    typed: str = ""
    """What its text stands for, such as COLUMN."""
    needs: str = ""
    """The only kind of data that it is for: a file, or one of a genre's `traits`."""

    def check(self, name: str, value: Any) -> None:
        if self.choices and value not in self.choices:
            problem = tr("{name} must be one of {names}, not {value}.")
            names = ", ".join(self.choices)
            raise InputError(problem.format(name=name, names=names, value=quoted(str(value))))
        if self.loose and not math.isfinite(value or 0):
            raise InputError(tr("{name} must be a finite number.", name=name))
        if self.range and not self.loose:
            check_range(name, value, *self.range)


@cache
def options_of(kind: type[msgspec.Struct], *only: str) -> dict[str, Option]:
    """By the names of their fields."""
    chosen = [field for field in fields(kind) if field.name in only or not only]
    return {f.name: note for f in chosen for note in get_args(f.type) if isinstance(note, Option)}


def check_options(settings: msgspec.Struct) -> None:
    for name, option in options_of(type(settings)).items():
        option.check(tr(option.label), getattr(settings, name))


def with_options(settings: Settings, values: Mapping[str, Any]) -> Settings:
    """The settings with those of the values for which they have a field."""
    return replace(settings, **{n: v for n, v in values.items() if n in settings.__struct_fields__})
