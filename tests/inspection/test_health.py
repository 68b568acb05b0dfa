import numpy as np
import pytest

import lstmsim
from lstmsim import Model
from lstmsim.cells import LSTM, RNN
from lstmsim.inspection import health, scaling
from lstmsim.model.readers import Numbers
from lstmsim.nn.stack import Network
from lstmsim.session.opened import Opened

WAVE = " ".join(["1", "-1"] * 50)


def designed(keeps, **options):
    """Units whose forget gates are constant. The first one's output gate is shut."""
    keeps, n = np.array(keeps), len(keeps)
    weights, bias = np.zeros((4 * n, 1)), np.zeros(4 * n)
    weights[2 * n : 3 * n], bias[n : 2 * n], bias[3 * n] = 1, np.log(keeps / (1 - keeps)), -30
    return LSTM(weights, np.zeros((4 * n, n)), bias, np.zeros(4 * n), **options)


def checked(layer, text=WAVE):
    return health.check(Model(Network(((layer,),)), Numbers()).run(text))[0]


@pytest.mark.parametrize("reverse", [False, True])
def test_designed_units_get_their_known_half_life_saturation_and_reach(reverse):
    found = checked(designed([0.01, 0.5, 0.5**0.25], reverse=reverse))
    assert found.half_life[1:] == pytest.approx([1, 4])
    assert found.columns()["forget_gate_low"] == found.columns()["output_gate_low"] == [1, 0, 0]
    assert found.dead.tolist() == [True, False, False]
    # A thousandth is ten halvings.
    assert found.unit_reach.tolist() == [0, 9, 39]
    assert 36 <= found.reach <= 39
    assert found.order("half-life").tolist() == found.order("reach").tolist() == [2, 1, 0]
    assert found.order("saturation")[0] == found.order("movement")[-1] == 0
    assert found.order("number").tolist() == [0, 1, 2]


def test_an_rnn_unit_keeps_what_its_weight_on_itself_hands_on():
    layer = RNN(np.zeros((2, 1)), np.diag([0.5, 1.5]), np.zeros(2), np.zeros(2))
    found = checked(layer)
    assert [found.half_life_text(unit) for unit in (0, 1)] == ["1.0", "≥99.0"]
    assert "for 99 of 99 steps" in found.findings()[2]


def test_a_unit_that_holds_the_subject_and_then_clears_it_is_measured_by_the_holding():
    trace = lstmsim.load("agreement-lstm").run("The cats, which already ate the fish, were full.")
    gates, (found,) = trace.layers[0]["forget_gate"][:, 6], health.check(trace)
    longest = max(b - a for a in range(1, 12) for b in range(a, 13) if gates[a:b].prod() >= 0.5)
    assert longest == int(found.half_life[6]) == 8
    assert found.unit_reach[6] >= 7


def test_a_dead_relu_layer_and_a_single_step_are_checked_without_nan():
    layer = RNN(np.zeros((2, 1)), np.eye(2), -np.ones(2), np.zeros(2), "relu")
    for found in (checked(layer), checked(layer, "1")):
        assert (found.dead.all(), found.reach, found.half_life.max().round(1)) == (True, 0, 0)
        assert found.saturation.tolist() == [0, 0]


@pytest.mark.parametrize(
    ("method", "seen"),
    [("min-max", [0, 0.5, 1]), ("symmetric", [-1, 0, 1]), ("standard", [-(1.5**0.5), 0, 1.5**0.5])],
)
def test_scaling_brings_each_input_into_range_and_ends_the_warning(method, seen):
    model = lstmsim.load("untrained-lstm:reads=numbers,inputs=2")
    text = "[100, 7] [200, 7] [300, 7]"
    assert "as large as 300" in scaling.warning(model.run(text))
    trace = Opened(model).fitted(text, method).model.run(text)
    np.testing.assert_allclose(trace.sequence.inputs[..., 0].T, [seen, [0, 0, 0]])
    assert scaling.warning(trace) is None
