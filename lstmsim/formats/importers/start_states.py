"""Starting states that a file stores, such as a learned `h0`."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lstmsim.formats.importers.findings import Findings, Stored
from lstmsim.formats.importers.parts import Levels
from lstmsim.nn.cell import Layer
from lstmsim.support.arrays import Array

_STATE = r"(?P<state>h|hidden|c|cell)(_?state)?"
_NAMES = [re.compile(p) for p in (rf"init(ial)?_?{_STATE}_?0?", rf"{_STATE}_?(0|init(ial)?)")]


def state_named(name: str) -> str | None:
    """The state that a tensor called `h0`, `init_hidden` or `c_0` would start."""
    for pattern in _NAMES:
        if match := pattern.fullmatch(name.rpartition(".")[2].lower()):
            return "hidden_state" if match["state"].startswith("h") else "cell_state"
    return None


def fits(tensor: Stored, layers: int, units: int) -> bool:
    """Whether it is one state for all layers and directions, or one for each."""
    return tensor.shape[-1:] == (units,) and (
        math.prod(tensor.shape) == units
        or (math.prod(tensor.shape[1:]), tensor.shape[0]) == (units, layers)
    )


def started(levels: Levels, stored: Mapping[str, Stored], findings: Findings) -> Levels:
    """The levels with the start that tensors beside them hold, unless the user says otherwise."""
    if not stored:
        return levels
    names = "+".join(tensor.name for tensor in stored.values())
    if findings.assume("start", (names, "none")) != names:
        return levels
    shape = len(levels), len(levels[0]), levels[0][0].units
    states = {state: np.resize(findings.read(tensor), shape) for state, tensor in stored.items()}
    return [
        tuple(with_start(level, {state: values[depth] for state, values in states.items()}))
        for depth, level in enumerate(levels)
    ]


def with_start(level: Sequence[Layer], states: Mapping[str, Array]) -> list[Layer]:
    """Each state is (directions, units)."""
    return [
        replace(
            layer,
            start={
                name: tuple(states[name][way].tolist()) for name in layer.states if name in states
            },
        )
        for way, layer in enumerate(level)
    ]
