"""A model in the middle of its training, frozen, so that it can be saved and go on later."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr


class Progress(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All of a learner but its arrays. What is None has no value before the first update."""

    updates: int
    seconds: float
    diverged: bool
    loss: float | None
    gradient_norm: float | None
    loss_limit: float | None


@dataclass(frozen=True, eq=False)
class LearnerSnapshot:
    progress: Progress
    arrays: Mapping[str, Array]
    """Under "weights.", "last_good." and the name of each of the optimizer's averages, one array
    for each tensor of the network. Under "carried.0." and so on, each layer's states."""

    def array(self, name: str, shape: tuple[int, ...]) -> Array:
        if name not in self.arrays:
            raise InputError(tr("The tensor {name} is missing.", name=name))
        if self.arrays[name].shape != shape:
            raise InputError(tr("The tensor {name} has the wrong shape or type.", name=name))
        return self.arrays[name]

    def has(self, group: str) -> bool:
        return any(name.startswith(f"{group}.") for name in self.arrays)
