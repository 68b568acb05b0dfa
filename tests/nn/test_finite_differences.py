import numpy as np
import pytest

from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.model.flow import flow
from lstmsim.nn.holds import Held
from references import finite_differences, random_network, weight_gradients

VARIANTS = [
    *((cell, {}) for cell in CELLS),
    ("gru", {"reset_after": False}),
    ("gru", {"reset_after": False, "gate_activation": "hard_sigmoid"}),
    ("lstm", {"gate_activation": "hard_sigmoid_6", "activation": "relu"}),
    ("rnn", {"activation": "relu"}),
]


def assert_gradients_are_exact(network, inputs, holds=None):
    run = network.run(inputs, holds)
    d_top = np.random.default_rng(2).standard_normal(run.top.shape)
    weights = network.parameters()
    for name, gradient in weight_gradients(run, d_top).items():

        def loss(values, name=name):
            changed = network.with_parameters(weights | {name: values})
            return (changed.run(inputs, holds).top * d_top).sum()

        np.testing.assert_allclose(gradient, finite_differences(loss, weights[name]), atol=1e-7)
    if network.embedding is None:
        expected = finite_differences(lambda x: (network.run(x, holds).top * d_top).sum(), inputs)
        np.testing.assert_allclose(flow(run, d_top).inputs.at(0), expected, atol=1e-7)


@pytest.mark.parametrize(("cell", "options"), VARIANTS)
def test_stacked_two_way_gradients_match(cell, options):
    network = random_network(cell, 2, both_directions=True, inputs=2, units=2, **options)
    assert_gradients_are_exact(network, np.random.default_rng(1).standard_normal((4, 2, 2)))


def test_embedding_gradient_matches():
    network = Design("gru", 3).build(0, 2, vocabulary=4)
    assert_gradients_are_exact(network, np.array([[0, 1], [1, 1], [3, 0]]))


@pytest.mark.parametrize(
    ("cell", "quantity"),
    [(cell, q.name) for cell in CELLS for q in random_network(cell).layers[0].quantities],
)
def test_gradients_stay_exact_when_a_quantity_is_held(cell, quantity):
    rng = np.random.default_rng(3)
    held = Held(rng.random((5, 3, 1)) < 0.4, rng.random((5, 3, 1)))
    network, inputs = random_network(cell, inputs=2, units=3), rng.standard_normal((5, 2, 1))
    holds = {0: {quantity: held}}
    values = getattr(network.run(inputs, holds).layers[0].now(), quantity)
    np.testing.assert_array_equal(values[held.where], held.value[held.where])
    assert_gradients_are_exact(network, inputs, holds)
