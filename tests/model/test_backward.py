import numpy as np
import pytest

import lstmsim
from references import torch_twin

torch = pytest.importorskip("torch")


def assert_same(ours, theirs):
    np.testing.assert_allclose(ours, theirs.detach().numpy(), rtol=0, atol=1e-10)


@pytest.mark.parametrize("options", [{}, {"num_layers": 2, "bidirectional": True}])
@pytest.mark.parametrize("kind", ["LSTM", "GRU", "RNN"])
def test_an_upstream_gradient_gives_pytorchs_gradients(kind, options):
    torch.manual_seed(0)
    module = getattr(torch.nn, kind)(3, 5, **options).double()
    x = torch.randn(12, 3, dtype=torch.float64, requires_grad=True)
    h0 = torch.randn(4 if options else 1, 5, dtype=torch.float64, requires_grad=True)
    top = module(x, (h0, torch.zeros_like(h0)) if kind == "LSTM" else h0)[0]
    top.backward(d_hidden := torch.randn_like(top))

    trace = lstmsim.load(module).run(x, start=[{"hidden_state": h} for h in h0])
    gradients = lstmsim.backward(trace, d_hidden)
    expected = {f"rnn.{name}": w.grad for name, w in module.named_parameters()} | {"input": x.grad}
    assert gradients.keys() == expected.keys()
    for name, gradient in expected.items():
        assert_same(gradients[name], gradient)
    assert_same([each["hidden_state"] for each in gradients.start], h0.grad)


def test_a_language_models_own_loss_gives_pytorchs_gradients():
    trace = lstmsim.load("agreement-lstm").run("The cats, which already ate, were full.")
    network, ids = trace.run.network, torch.tensor(trace.sequence.inputs[:, 0])
    twin = torch_twin(network)
    weights = {f"rnn.{name}": weight for name, weight in twin.named_parameters()}
    for name in ("embedding.weight", "head.weight", "head.bias"):
        weights[name] = torch.tensor(network.parameters()[name], requires_grad=True)
    (x := weights["embedding.weight"][ids]).retain_grad()
    logits = twin(x)[0] @ weights["head.weight"].T + weights["head.bias"]
    loss = torch.nn.functional.cross_entropy(logits[:-1], ids[1:], reduction="sum")
    loss.backward()

    gradients = lstmsim.backward(trace)
    assert_same(gradients.loss, loss)
    for name, weight in (weights | {"input": x}).items():
        assert_same(gradients[name], weight.grad)
    assert not lstmsim.backward(trace, np.ones((10, 16)))["head.weight"].any()


@pytest.mark.parametrize(
    ("d_hidden", "message"),
    [
        (np.ones((16, 3)), r"\(3, 16\)"),
        (np.ones(48), r"\(3, 16\)"),
        ("abc", "array of numbers"),
        (np.full((3, 16), np.nan), "finite"),
    ],
)
def test_a_wrong_upstream_gradient_is_named(d_hidden, message):
    with pytest.raises(lstmsim.InputError, match=f"d_hidden.*{message}"):
        lstmsim.backward(lstmsim.load("agreement-lstm").run("The cats were"), d_hidden)
