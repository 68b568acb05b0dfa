import numpy as np
import pytest

from lstmsim.design import Design
from lstmsim.model.flow import flow
from lstmsim.model.losses import Target, loss_at
from references import random_network, torch_twin, weight_gradients

torch = pytest.importorskip("torch")
CELLS = [("lstm", {}), ("gru", {}), ("rnn", {}), ("rnn", {"activation": "relu"})]


def assert_same(ours, theirs):
    np.testing.assert_allclose(ours, theirs.detach().numpy(), rtol=0, atol=1e-10)


@pytest.mark.parametrize("both_directions", [False, True])
@pytest.mark.parametrize("layers", [1, 3])
@pytest.mark.parametrize(("cell", "options"), CELLS)
def test_outputs_and_all_gradients_match(cell, options, layers, both_directions):
    network = random_network(cell, layers, both_directions, **options)
    rng = np.random.default_rng(0)
    inputs = rng.standard_normal((150, 3, 2))
    run = network.run(inputs)
    d_top = rng.standard_normal(run.top.shape)

    twin, x = torch_twin(network), torch.tensor(inputs.mT, requires_grad=True)
    top = twin(x)[0]
    (top * torch.tensor(d_top.mT)).sum().backward()

    assert_same(run.top.mT, top)
    assert_same(flow(run, d_top).inputs.at(0).mT, x.grad)
    gradients = weight_gradients(run, d_top)
    for name, weight in twin.named_parameters():
        assert_same(gradients[f"rnn.{name}"], weight.grad)


@pytest.mark.parametrize("output", ["softmax", "linear"])
@pytest.mark.parametrize("cell", ["lstm", "gru", "rnn"])
def test_a_loss_and_its_gradients_match_from_output_layer_to_embedding(cell, output):
    network = Design(cell, 5, layers=2).build(0, 3, vocabulary=7, outputs=7, output=output)
    rng, step = np.random.default_rng(0), 9
    ids, numbers = rng.integers(7, size=(12, 1)), rng.standard_normal((7, 1))
    run = network.run(ids)

    twin, embedding = torch_twin(network), torch.tensor(network.embedding, requires_grad=True)
    x = embedding[torch.tensor(ids)]
    x.retain_grad()
    head = torch.tensor(network.head.weight), torch.tensor(network.head.bias)
    logits = torch.nn.functional.linear(twin(x)[0][step], *head)
    if output == "softmax":
        loss = loss_at(run, step, Target("cross-entropy", np.array(4)))
        expected = torch.nn.functional.cross_entropy(logits, torch.tensor([4]))
    else:
        loss = loss_at(run, step, Target("squared-error", numbers))
        expected = torch.nn.functional.mse_loss(logits, torch.tensor(numbers.T))
    expected.backward()

    assert_same(loss.value[0], expected)
    assert_same(flow(run, loss.d_top).inputs.at(0).mT, x.grad)
    gradients = weight_gradients(run, loss.d_top)
    assert_same(gradients["embedding.weight"], embedding.grad)
    for name, weight in twin.named_parameters():
        assert_same(gradients[f"rnn.{name}"], weight.grad)


def test_lstm_gates_states_and_their_total_derivatives_match():
    network = random_network("lstm")
    inputs = np.random.default_rng(1).standard_normal((40, 3, 1))
    run = network.run(inputs)
    d_top = np.zeros_like(run.top)
    d_top[-1] = 1

    twin, steps = torch_twin(network), []
    h = c = torch.zeros(4, dtype=torch.float64)
    for x in torch.tensor(inputs[..., 0]):
        sums = twin.weight_ih_l0 @ x + twin.bias_ih_l0 + twin.weight_hh_l0 @ h + twin.bias_hh_l0
        i, f, g, o = sums.chunk(4)
        c = f.sigmoid() * c + i.sigmoid() * g.tanh()
        h = o.sigmoid() * c.tanh()
        c.retain_grad(), h.retain_grad()
        steps.append((i.sigmoid(), f.sigmoid(), g.tanh(), o.sigmoid(), c, h))
    h.sum().backward()

    names = (*network.layers[0].blocks, "cell_state", "hidden_state")
    for name, theirs in zip(names, zip(*steps, strict=True), strict=True):
        assert_same(getattr(run.layers[0].now(), name)[..., 0], torch.stack(theirs))
    found = flow(run, d_top).layers[0]
    for name, column in (("cell_state", 4), ("hidden_state", 5)):
        expected = torch.stack([step[column].grad for step in steps])
        assert_same(found.states[name].at(0)[..., 0], expected)
        assert_same(found.log10(name)[:, 0], expected.norm(dim=1).log10())
    forgets = torch.stack([step[1] for step in steps])
    direct = [(steps[-1][4].grad * forgets[t + 1 :].prod(0)).norm().log10() for t in range(40)]
    assert_same(found.log10_direct(39)[:, 0], torch.stack(direct))
