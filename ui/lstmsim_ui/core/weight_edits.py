"""Typing over weights. A model by hand is itself changed; any other gets what-if changes."""

from collections.abc import Sequence
from functools import reduce

from lstmsim.support.language import tr
from lstmsim.what_if.interventions import SetWeight, WeightChange, edited, with_change
from lstmsim_ui.core.workspace import Workspace


def edits_in_place(workspace: Workspace) -> bool:
    """Not after an update, since the weights on show are then no longer the model's own."""
    state = workspace.state
    by_hand = workspace.model.about.origin == "by-hand"
    return by_hand and not any(isinstance(change, WeightChange) for change in state.changes)


def set_weights(workspace: Workspace, edits: Sequence[SetWeight], merge: str = "") -> None:
    """One step to undo, together with any just before it that had the same `merge`."""
    state = workspace.state
    title = edits[0].describe() if len(edits) == 1 else tr("Paste a matrix")
    if edits_in_place(workspace):
        workspace.revise_model(title, edited(workspace.model, edits), merge)
    else:
        workspace.edit(title, merge, changes=reduce(with_change, edits, state.changes))
