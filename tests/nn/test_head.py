from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

import lstmsim
from lstmsim import Model
from lstmsim.formats.pytorch_export import export_for_pytorch
from lstmsim.model.readers import Numbers
from lstmsim.model.readers.numbers import as_text
from lstmsim.nn.activations import FunctionName
from lstmsim.nn.head import Head
from lstmsim.nn.operations import (
    Activate,
    Dense,
    FinalStates,
    LayerNorm,
    MaxOverTime,
    MeanOverTime,
    Rescale,
)
from lstmsim.tasks.base import Batch
from lstmsim.training.batch_loss import loss_and_gradients
from lstmsim.what_if import patching
from references import finite_differences, random_network

normal = np.random.default_rng(0).standard_normal
INPUTS = normal((5, 3, 2))
TEXT = as_text(INPUTS[..., 0].tolist())


def dense(inputs, outputs):
    return Dense(normal((outputs, inputs)), normal(outputs))


def norm(kind, width):
    return kind(normal(width), normal(width))


def network(*before, after=(), width=4, between=None, **body):
    head = Head(normal((3, width)), normal(3), "softmax", before, after)
    return replace(random_network("lstm", **body), head=head, between=between or {})


NETWORKS = {
    "dense": network(dense(4, 5), Activate("relu"), norm(Rescale, 5), width=5),
    "layer norm": network(norm(LayerNorm, 4), after=(norm(LayerNorm, 3), Activate("elu", 0.5))),
    "mean": network(dense(4, 4), Activate("tanh"), MeanOverTime()),
    "mean of logits": network(after=(MeanOverTime(),)),
    "maximum": network(MaxOverTime(), width=8, both_directions=True),
    "final states": network(FinalStates(4), dense(8, 4), both_directions=True),
    "between": network(
        layers=2, between={0: (norm(Rescale, 3),), 1: (norm(LayerNorm, 4), Activate("gelu"))}
    ),
}
each_network = pytest.mark.parametrize("net", NETWORKS.values(), ids=NETWORKS)


@each_network
@pytest.mark.parametrize("step", [2, 4])
def test_the_gradient_by_each_input_is_that_of_finite_differences(net, step):
    step = 4 if net.head.final_states else step
    trace = Model(net, Numbers(3)).run(TEXT)
    found = lstmsim.gradients_of(trace, step)

    def loss(inputs):
        return -np.log(net.head(net.run(inputs).top, step)[found.target.value, 0])

    expected = finite_differences(loss, trace.sequence.inputs)
    ours = found.flow.inputs.at(0)
    np.testing.assert_allclose(ours, expected[: len(ours)], atol=1e-7)


@each_network
def test_the_gradient_by_each_weight_is_that_of_finite_differences(net):
    batch, weights = Batch(INPUTS, np.array([[0, 2], [1, 1]])), net.parameters()
    gradients = loss_and_gradients(net, batch).gradients
    assert gradients.keys() == weights.keys()
    for name in (name for name in weights if "weight_hh" not in name):

        def loss(values, name=name):
            return loss_and_gradients(net.with_parameters(weights | {name: values}), batch).value

        np.testing.assert_allclose(
            gradients[name], finite_differences(loss, weights[name]), atol=1e-7
        )


def test_truncation_leaves_the_loss_of_a_pooled_head_as_it_is():
    net, batch = NETWORKS["mean"], Batch(INPUTS, np.array([[0, 2]]))
    assert loss_and_gradients(net, batch, 2).value == pytest.approx(
        loss_and_gradients(net, batch).value
    )


def test_training_leaves_the_statistics_of_the_data_alone():
    net = network(between={0: (replace(norm(Rescale, 3), frozen=True),)})
    gradients = loss_and_gradients(net, Batch(INPUTS, np.array([[0, 2]]))).gradients
    assert not gradients["below_l0_0.weight"].any()


def test_a_pooled_head_answers_from_the_steps_so_far():
    model = Model(NETWORKS["mean"], Numbers(3))
    start = as_text(INPUTS[:3, :, 0].tolist())
    assert model.run(TEXT).prediction(2) == pytest.approx(model.run(start).prediction(2))


@each_network
def test_a_patched_unit_gives_the_prediction_of_a_whole_run_with_that_change(net, monkeypatch):
    monkeypatch.setattr(patching, "PIECE", 8)
    model = Model(net, Numbers(3))
    trace, contrast = model.run(TEXT), model.run(as_text(INPUTS[..., 1].tolist()))
    best = patching.rank_units(trace, contrast, 0, 4)[0]
    where = np.zeros((5, 4, 1), bool)
    where[:, best.unit] = True
    held = patching.Held(where, contrast.layers[0]["cell_state"][..., None])
    np.testing.assert_allclose(
        best.prediction, model.run(TEXT, {0: {"cell_state": held}}).outputs()[-1]
    )


@each_network
def test_a_saved_model_gives_the_same_numbers(net, tmp_path):
    lstmsim.save(model := Model(net, Numbers(3)), tmp_path / "m.safetensors")
    assert lstmsim.load(tmp_path / "m.safetensors").run(TEXT).to_json() == model.run(TEXT).to_json()


@pytest.mark.parametrize(
    "net", [*NETWORKS.values(), *(network(Activate(name, 0.3)) for name in get_args(FunctionName))]
)
def test_its_export_gives_the_same_outputs_and_gradients_in_pytorch(net, tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    monkeypatch.chdir(tmp_path)
    model = Model(net, Numbers(3))
    exec(export_for_pytorch(model, tmp_path / "m.safetensors"), names := {})
    trace = model.run(TEXT)
    inputs = torch.tensor(trace.sequence.inputs.swapaxes(1, 2).copy(), requires_grad=True)
    outputs, found = names["model"](inputs)[:, 0], lstmsim.gradients_of(trace)
    np.testing.assert_allclose(outputs.detach(), trace.outputs()[-len(outputs) :], atol=1e-10)
    (-outputs[-1, int(found.target.value)].log()).backward()
    np.testing.assert_allclose(inputs.grad[:, 0], found.flow.inputs.at(0)[..., 0], atol=1e-10)
