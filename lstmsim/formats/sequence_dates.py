"""The dates of a sequence that came from a table, in a form that a saved state can hold."""

import zlib

import msgspec
import numpy as np

from lstmsim.formats.tables.timeline import TimeIndex
from lstmsim.support.arrays import Array

UNITS = ("Y", "M", "D", "m", "s", "ms")


class SequenceDates(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    labels: tuple[str, ...] = ()
    """One for each step."""
    calendar: bool = False
    """Whether they are ISO dates, which can be continued. If not, they are as in the file."""
    checksum: int = 0
    """Of the numbers that they belong to."""

    def __post_init__(self) -> None:
        if self.calendar and np.isnat(np.array(self.labels, "M8[ms]")).any():
            raise ValueError("a date is missing")

    @staticmethod
    def of(text: str, timeline: TimeIndex | None, steps: slice = slice(None)) -> "SequenceDates":
        """`text` holds the numbers at those steps of the timeline."""
        if timeline is None:
            return SequenceDates()
        if timeline.times is None:
            return SequenceDates(tuple(timeline.labels[steps].tolist()), False, _checksum(text))
        return SequenceDates(tuple(_iso(timeline.times[steps])), True, _checksum(text))

    def belong_to(self, text: str) -> bool:
        return bool(self.labels) and self.checksum == _checksum(text)

    def continued(self, count: int) -> list[str]:
        """The labels and `count` more, which are empty if the next dates cannot be told."""
        if self.calendar:
            times = np.array(self.labels, "M8[ms]")
            if (later := TimeIndex(np.array(self.labels), times).continued(count)) is not None:
                return _iso(np.concatenate([times, later]))
        return [*self.labels, *[""] * count]


def _iso(times: Array) -> list[str]:
    """As short as they can all be written: 1960, 1960-12, 1960-12-31 or 1960-12-31 18:30."""
    rounded = (times.astype(f"M8[{unit}]") for unit in UNITS)
    shortest = next((each for each in rounded if (each == times).all()), times)
    return [label.replace("T", " ") for label in np.datetime_as_string(shortest).tolist()]


def _checksum(text: str) -> int:
    return zlib.crc32(" ".join(text.split()).encode(errors="replace"))
