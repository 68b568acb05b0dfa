"""The unit to follow until the user picks one."""

from weakref import WeakKeyDictionary

import numpy as np

from lstmsim.model.model import Model
from lstmsim.support.errors import InputError
from lstmsim.what_if.patching import rank_units

MOST_UNITS_TO_PATCH = 64
"""Patching runs the model once for each unit."""
_deciding_units: WeakKeyDictionary[Model, dict[int, int]] = WeakKeyDictionary()


def deciding_unit(model: Model, layer: int) -> int:
    """The unit that tells the model's first example from its contrast, or else varies most.

    It does not depend on the typed text, so the followed unit stays the same while one types.
    """
    known = _deciding_units.setdefault(model, {})
    if layer not in known:
        try:
            known[layer] = _find_deciding_unit(model, layer)
        except InputError:  # a file may bring an example that its model cannot read
            known[layer] = 0
    return known[layer]


def _find_deciding_unit(model: Model, layer: int) -> int:
    text = model.examples[0].text
    trace, contrast = model.run(text), model.task.contrast(text)
    followed = trace.layers[layer]
    if (
        unit := model.task.telling_unit(trace.sequence, followed[followed.cell.memory])
    ) is not None:
        return unit
    if contrast and model.network.head and followed.cell.units <= MOST_UNITS_TO_PATCH:
        other = model.run(contrast)
        effects = rank_units(trace, other, layer, trace.asked_step)
        # Of units that decide about equally, take the one that is apart for longest.
        deciding = [each.unit for each in effects if each.moved >= 0.9 * effects[0].moved]
        ours, theirs = (run.layers[layer][followed.cell.memory] for run in (trace, other))
        steps = min(trace.asked_step + 1, len(other))
        apart = abs(ours[:steps] - theirs[:steps]).sum(axis=0)
        return max(deciding, key=lambda unit: float(apart[unit]))
    return int(np.ptp(followed[followed.cell.memory], axis=0).argmax())
