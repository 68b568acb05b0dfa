"""However a run is batched, cut into windows or rounded, it gives the same numbers."""

import numpy as np
import pytest

from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.model.flow import flow
from lstmsim.nn import through_time
from lstmsim.nn.stack import ensemble
from references import KINDS, random_network, weight_gradients


def last_step(run):
    d_top = np.zeros_like(run.top)
    d_top[-1] = 1
    return d_top


def numbers(network, inputs):
    run = network.run(inputs)
    found = flow(run, last_step(run))
    values = [values for layer in run.layers for values in layer.record]
    curves = [layer.log10(state) for layer in found.layers for state in layer.states]
    return [*values, *curves, found.inputs.log10_norm(), network.head(run.top)]


@pytest.mark.parametrize("vocabulary", [0, 5])
@pytest.mark.parametrize("cell", CELLS)
def test_an_ensemble_equals_its_members_run_alone(cell, vocabulary):
    # The gains differ, so that the members' gradients end hundreds of decades apart.
    designs = [Design(cell, 3, layers=2, gain=gain, forget_bias=-2) for gain in (0.01, 0.5, 1)]
    members = [design.build(k, 2, vocabulary, 4, "softmax") for k, design in enumerate(designs)]
    rng = np.random.default_rng(0)
    inputs = rng.integers(5, size=(400, 3)) if vocabulary else rng.standard_normal((400, 2, 3))
    together = numbers(ensemble(members), inputs)
    for k, member in enumerate(members):
        for ours, alone in zip(together, numbers(member, inputs[..., [k]]), strict=True):
            np.testing.assert_allclose(ours[..., [k]], alone, rtol=0, atol=1e-9)


@pytest.mark.parametrize("cell", CELLS)
def test_a_run_continued_from_its_last_step_equals_one_long_run(cell):
    network, inputs = random_network(cell, 2), np.random.default_rng(0).standard_normal((9, 3, 2))
    rest = network.run(inputs[4:], start=network.run(inputs[:4]).last())
    np.testing.assert_allclose(rest.top, network.run(inputs).top[4:], atol=1e-14)


@pytest.mark.parametrize(
    ("activation", "gate"), [("tanh", "sigmoid"), ("relu", "sigmoid"), ("tanh", "hard_sigmoid")]
)
@pytest.mark.parametrize(("cell", "options"), KINDS)
def test_float32_agrees_with_float64_for_other_activations_too(cell, options, activation, gate):
    network = random_network(cell, activation=activation, gate_activation=gate, **options)
    inputs = 5 * np.random.default_rng(0).standard_normal((6, 3, 4))
    run, rounded = network.run(inputs), network.map(np.float32).run(inputs)
    np.testing.assert_allclose(rounded.top, run.top, rtol=1e-4, atol=1e-5)
    quick = weight_gradients(rounded, last_step(rounded))
    for name, precise in weight_gradients(run, last_step(run)).items():
        np.testing.assert_allclose(quick[name], precise, atol=1e-4 * np.linalg.norm(precise))


@pytest.mark.parametrize("cell", CELLS)
def test_training_in_float32_finds_the_gradients_of_float64(cell):
    network, rng = Design(cell, 8, layers=2).build(0, 3, vocabulary=6), np.random.default_rng(0)
    inputs, d_top = rng.integers(6, size=(300, 4)), rng.standard_normal((300, 8, 4))
    rounded = network.map(lambda weights: weights.astype(np.float32))
    quick = weight_gradients(rounded.run(inputs), d_top.astype(np.float32))
    for name, precise in weight_gradients(network.run(inputs), d_top).items():
        assert quick[name].dtype == np.float32
        np.testing.assert_allclose(quick[name], precise, atol=1e-5 * np.linalg.norm(precise))


def test_training_flushes_a_vanished_gradient_before_it_becomes_denormal():
    network = Design("rnn", 8).build(0, 2).map(lambda weights: weights.astype(np.float32))
    run = network.run(np.random.default_rng(0).standard_normal((250, 2, 4)))
    sizes = np.abs(through_time.backward(run.layers[0], last_step(run)).inputs)
    assert np.finfo(np.float32).tiny < sizes[sizes > 0].min() < 1e-18
