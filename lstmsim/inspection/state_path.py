"""The path of a state vector, seen along its first two principal components."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

GROWING = 10
"""A few cell states that grow past this would hold all the variance, and hide the other units."""


class StatePaths(NamedTuple):
    points: list[Array]
    """(steps, 2) for each run."""
    shares: Array
    """Of the variance, for each of the two components."""
    is_squashed: bool
    """Whether the states went through tanh first."""


def state_paths(runs: Sequence[Array], may_squash: bool = False) -> StatePaths:
    """Each run is (steps, units). All share the components, so that they can be compared."""
    if is_squashed := may_squash and max(abs(run).max() for run in runs) > GROWING:
        runs = [np.tanh(run) for run in runs]
    states = np.vstack(runs)
    with np.errstate(all="ignore"):
        mean = states.mean(axis=0)
        covariance = (states - mean).T @ (states - mean) / len(states)
    if states.shape[1] < 2 or not 0 < covariance.trace() < np.inf:
        raise InputError(tr("A path needs two hidden units, and a state that changes."))
    variances, directions = np.linalg.eigh(covariance)  # the largest come last
    first_two = directions[:, [-1, -2]]
    # Either sign is as good. This one keeps the picture from flipping as the text is typed.
    first_two *= np.sign(first_two[abs(first_two).argmax(axis=0), [0, 1]])
    shares = variances[[-1, -2]].clip(0) / covariance.trace()
    return StatePaths([(run - mean) @ first_two for run in runs], shares, is_squashed)
