"""The parallel scan against the loop through time."""

import math

import numpy as np
import pytest

import lstmsim
from lstmsim.nn.scan import parallel_scan
from lstmsim.worked.scan import scan_rounds


@pytest.mark.parametrize("steps", [1, 2, 7, 8, 9, 1000])
def test_the_scan_gives_a_mingrus_states_in_log2_rounds(steps):
    layer = lstmsim.load("untrained-mingru").run(" ".join(map(str, range(steps)))).layers[0]
    rounds = scan_rounds(layer)
    assert len(rounds) == 1 + math.ceil(math.log2(steps))
    for done, values in enumerate(rounds):
        np.testing.assert_allclose(values[: 2**done], layer["hidden_state"][: 2**done], atol=1e-14)


def test_the_start_state_is_kept_like_any_other():
    keep, add = np.array([[0.5], [0.25], [0.5]]), np.array([[1.0], [2.0], [3.0]])
    assert parallel_scan(keep, add, np.array([6.0]))[-1].tolist() == [[4], [3], [4.5]]
