"""The states that a network holds before its first step, as a user gives them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lstmsim.nn.cell import Layer
from lstmsim.nn.stack import Network
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr

Start = Sequence[Mapping[str, Any]]
"""For each layer and direction, its states by name. Each is a list, an array or a tensor."""


def with_start(network: Network, start: Start) -> Network:
    """The same network with another start state. A state that is left out starts at 0."""
    count = len(network.layers)
    listed = isinstance(start, Sequence) and all(isinstance(each, Mapping) for each in start)
    if not listed or len(start) != count:
        raise InputError(
            tr(
                "A start state is a list with one entry like {example} for each layer and "
                "direction. This model has {count}.",
                example='{"hidden_state": [...]}',
                count=count,
            )
        )
    layers = [
        replace(layer, start={name: _numbers(layer, name, states[name], n) for name in states})
        for n, (layer, states) in enumerate(zip(network.layers, start, strict=True), 1)
    ]
    levels = tuple(tuple(layers[index] for index in level) for level in network.numbered_levels)
    return replace(network, levels=levels)


def _numbers(layer: Layer, name: str, given: Any, number: int) -> tuple[float, ...]:
    if name not in layer.states:
        names = ", ".join(layer.states)
        raise InputError(tr("{name} is not one of: {names}.", name=quoted(str(name)), names=names))
    try:
        values = np.array(given.tolist() if hasattr(given, "tolist") else given, float)
    except (TypeError, ValueError, OverflowError):
        values = np.zeros(0)
    # PyTorch's (1, 1, units) will do, but not a batch of several states.
    if np.atleast_1d(values.squeeze()).shape != (layer.units,) or not np.isfinite(values).all():
        raise InputError(
            tr(
                "The start of {name} in layer {layer} must be {units} finite numbers, "
                "one for each unit.",
                name=name,
                layer=number,
                units=layer.units,
            )
        )
    return tuple(values.ravel().tolist())
