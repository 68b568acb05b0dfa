from dataclasses import replace

import numpy as np
import pytest

from decimal_reference import reference_curves
from lstmsim.cells import LSTM, RNN
from lstmsim.design import Design
from lstmsim.model.flow import flow
from lstmsim.nn.stack import Network, ensemble
from references import random_network

LOG10_E = np.log10(np.e)


def flow_from(network, inputs, step=-1):
    run = network.run(inputs)
    d_top = np.zeros(run.top.shape)
    d_top[step] = 1
    return flow(run, d_top)


def assert_curves_are_right(network, inputs, step, tolerance=1e-8):
    """Returns all the curves' values, so that a test can say how far they reach."""
    found = flow_from(network, inputs, step)
    layers, by_input = reference_curves(network, inputs, step)
    pairs = [(found.inputs.log10_norm(), by_input)]
    for ours, expected in zip(found.layers, layers, strict=True):
        for name, curve in expected.items():
            mine = ours.log10_direct(step) if name == "direct" else ours.log10(f"{name}_state")
            pairs.append((mine, curve))
    for mine, curve in pairs:
        np.testing.assert_allclose(mine[:, 0], curve, rtol=0, atol=tolerance)
    values = np.concatenate([curve for _, curve in pairs])
    return values[np.isfinite(values)]


def noise(steps, size=1):
    return size * np.random.default_rng(0).standard_normal((steps, 1, 1))


def resting(network, gain):
    """With no biases and no input the state stays at 0, so that nothing chaotic can grow."""
    factors = {"weight_hh": gain, "weight_ih": 1, "bias_hh": 0, "bias_ih": 0}
    tensors = network.parameters().items()
    return network.with_parameters({n: w * factors[n[4:].split("_l")[0]] for n, w in tensors})


@pytest.mark.parametrize("cell", ["rnn", "lstm"])
def test_vanishing_curves_are_right_over_10_000_steps(cell):
    network = random_network(cell, inputs=1, units=2)
    assert assert_curves_are_right(network, noise(10_000), 9_999).min() < -1_000


@pytest.mark.parametrize("cell", ["rnn", "lstm"])
def test_exploding_curves_are_right_over_10_000_steps(cell):
    network = resting(random_network(cell, inputs=1, units=2), 20)
    assert assert_curves_are_right(network, noise(10_000, 0), 9_999).max() > 1_000


@pytest.mark.parametrize("both_directions", [False, True])
@pytest.mark.parametrize("cell", ["rnn", "gru", "lstm"])
class TestStacks:
    def test_vanishing_curves_are_right(self, cell, both_directions):
        network = random_network(cell, 2, both_directions, inputs=1, units=2)
        shut = {n: w - 3 for n, w in network.parameters().items() if "bias_ih" in n}
        network = network.with_parameters(network.parameters() | shut)
        assert assert_curves_are_right(network, noise(700), 600).min() < -400

    def test_exploding_curves_are_right(self, cell, both_directions):
        network = resting(random_network(cell, 2, both_directions, inputs=1, units=2), 200)
        assert assert_curves_are_right(network, noise(500, 0), 400).max() > 400


@pytest.mark.parametrize("size", [30, 300, 1_000])
@pytest.mark.parametrize("cell", ["rnn", "gru", "lstm"])
def test_saturation_gives_no_false_zero(cell, size):
    network = random_network(cell, inputs=1, units=8)
    # A saturated GRU's h and candidate agree to nine digits, so their difference keeps only seven.
    values = assert_curves_are_right(network, noise(60, size), 59, 1e-6 if cell == "gru" else 1e-8)
    assert len(values) == 60 * (4 if cell == "lstm" else 2)


@pytest.mark.parametrize("z", [19.5, 100, 350])
def test_one_saturated_unit_shrinks_the_gradient_by_its_true_slope(z):
    layer = RNN(np.ones((1, 1)), np.ones((1, 1)), -np.ones(1), np.zeros(1))
    curve = flow_from(Network(((layer,),)), np.full((50, 1, 1), z)).layers[0].log10("hidden_state")
    np.testing.assert_allclose(-np.diff(curve[:, 0]), np.log10(4) - 2 * z * LOG10_E)


def test_a_hidden_gradient_far_below_the_cells_is_kept():
    # The input gate is open by 1e-278, and it is the only way back to the hidden state.
    hidden_weights, bias = np.array([[0.0], [0], [1], [0]]), np.array([-640.0, -1, 0, 0])
    network = Network(((LSTM(np.ones((4, 1)), hidden_weights, bias, np.zeros(4)),),))
    assert assert_curves_are_right(network, noise(400, 0), 399).min() < -400


def test_a_gru_whose_update_gate_rounds_to_one_still_passes_on_what_it_lets_in():
    network = Design("gru", 3, forget_bias=45).build(0, 1)
    assert assert_curves_are_right(network, noise(20), 19).min() < -19


def test_a_dead_relu_gives_an_exact_zero_only_in_its_own_member():
    layer = RNN(np.ones((1, 1)), np.full((1, 1), 0.5), np.zeros(1), np.zeros(1), "relu")
    members = [Network(((replace(layer, input_bias=np.array([b])),),)) for b in (0.0, 20.0)]
    inputs = np.ones((2_000, 1, 2))
    inputs[300] = -10
    dead, alive = flow_from(ensemble(members), inputs).layers[0].log10("hidden_state").T
    halvings = np.arange(2_000)[::-1] * np.log10(0.5)
    np.testing.assert_allclose(alive, halvings, atol=1e-9)
    np.testing.assert_allclose(dead[300:], halvings[300:], atol=1e-9)
    assert np.isneginf(dead[:300]).all()
