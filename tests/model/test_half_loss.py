from dataclasses import replace

import numpy as np
import pytest

import lstmsim
from lstmsim.formats import model_file
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.by_hand import Blueprint, with_targets
from lstmsim.model.gradients import gradients_of

TARGETS = {0: (0.5, 1.0, -1.0), 2: (0.0, 0.2, 0.3)}
"""Three outputs, since for two the mean is also the half."""


def by_hand(output="linear", half=True):
    model, rng = (
        Blueprint("lstm", 3, 1, output, 3, half_loss=half).build(),
        np.random.default_rng(0),
    )
    network = model.network.map(lambda w: rng.normal(size=w.shape).astype(float))
    return with_targets(replace(model, network=network), TARGETS)


def halves(model):
    run = model.run("1 0.5 -1").run
    answers = run.network.head(run.top) if run.network.head else run.top
    return [((y - answers[step, :, 0]) ** 2).sum() / 2 for step, y in TARGETS.items()]


@pytest.mark.parametrize("output", ["none", "linear", "sigmoid"])
def test_its_gradients_are_those_of_finite_differences(output):
    model = by_hand(output)
    trace, weights = model.run("1 0.5 -1"), model.network.parameters()
    found = lstmsim.backward(trace)
    assert found.loss == pytest.approx(sum(halves(model)))
    assert gradients_of(trace, 2).loss == pytest.approx(halves(model)[1])
    for name, weight in weights.items():
        way = np.random.default_rng(1).normal(size=weight.shape)
        moved = (weights | {name: weight + step * way} for step in (1e-6, -1e-6))
        up, down = (replace(model, network=model.network.with_parameters(w)) for w in moved)
        slope = (sum(halves(up)) - sum(halves(down))) / 2e-6
        assert (found[name] * way).sum() == pytest.approx(slope, rel=1e-5)
    after = BackwardPass(trace).after_update(0.1)
    assert after.loss == pytest.approx(sum(halves(after.trace.model)))


@pytest.mark.parametrize("half", [False, True])
def test_it_is_saved_and_a_file_that_does_not_name_it_has_the_mean(tmp_path, half):
    model_file.save(model := by_hand(half=half), path := tmp_path / "model.safetensors")
    assert (b"half_loss" in path.read_bytes()) == half
    loss = lstmsim.backward(lstmsim.load(path).run("1 0.5 -1")).loss
    assert loss == pytest.approx(sum(halves(model)) * (1 if half else 2 / 3))
