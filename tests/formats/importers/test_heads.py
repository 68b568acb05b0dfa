"""Heads from PyTorch, as weights alone and through ONNX."""

import numpy as np
import pytest

import lstmsim
from import_checks import IDS, NUMBERS, assert_close, assumed, run

torch = pytest.importorskip("torch")
nn = torch.nn
pytestmark = pytest.mark.filterwarnings("ignore")
X = torch.tensor(NUMBERS[None])


class Net(nn.Module):
    def __init__(self, compute, **parts):
        super().__init__()
        self.compute, generator = compute, torch.Generator().manual_seed(0)
        for name, part in parts.items():
            setattr(self, name, part)
        for name, tensor in self.state_dict().items():
            if tensor.is_floating_point():
                tensor.normal_(0, 0.6, generator=generator)
                tensor.copy_(tensor.abs() + 0.1 if "running_var" in name else tensor)
        self.eval()

    def forward(self, x):
        return self.compute(self, x)


def lstm(inputs=3, units=4, **options):
    return nn.LSTM(inputs, units, batch_first=True, **options)


def headed(read, *layers, **options):
    return Net(
        lambda m, x: m.head(read(*m.rnn(x))), rnn=lstm(**options), head=nn.Sequential(*layers)
    )


def last(states, _):
    return states[:, -1]


def final(_, state):
    return torch.cat([state[0][-2], state[0][-1]], 1)


def mean(states, _):
    return states.mean(1)


def between(norm, swap=lambda x: x):
    def compute(m, x):
        return m.fc(m.lstm2(swap(m.norm(swap(m.lstm1(x)[0]))))[0][:, -1])

    return Net(compute, lstm1=lstm(), norm=norm, lstm2=lstm(4, 5), fc=nn.Linear(5, 2))


def learned_start():
    def compute(m, x):
        start = (state.repeat(1, len(x), 1) for state in (m.h0, m.c0))
        return m.fc(m.rnn(x, tuple(start))[0][:, -1])

    h0, c0 = (nn.Parameter(torch.zeros(4, 1, 4)) for _ in "hc")
    return Net(
        compute, rnn=lstm(num_layers=2, bidirectional=True), fc=nn.Linear(8, 2), h0=h0, c0=c0
    )


# Each with the answers that its weights alone need, beside the usual ones.
NETS = {
    "two dense": (
        lambda: headed(last, nn.Linear(4, 6), nn.ReLU(), nn.Dropout(), nn.Linear(6, 2)),
        {},
    ),
    "no activation": (lambda: headed(last, nn.Linear(4, 6), nn.Linear(6, 2)), {}),
    "batch norm": (
        lambda: headed(last, nn.Linear(4, 6), nn.BatchNorm1d(6), nn.ReLU(), nn.Linear(6, 2)),
        {},
    ),
    "layer norm": (
        lambda: headed(last, nn.LayerNorm(4), nn.Linear(4, 4), nn.GELU(), nn.Linear(4, 2)),
        {"head-activation": "gelu"},
    ),
    "late norm": (
        lambda: headed(last, nn.Linear(4, 6), nn.SiLU(), nn.LayerNorm(6), nn.Linear(6, 2)),
        {"head-activation": "silu", "norm-order": "activation-first"},
    ),
    "mean": (
        lambda: headed(mean, nn.ReLU(), nn.Linear(4, 2)),
        {"head-reads": "mean", "head-input": "relu"},
    ),
    "max": (lambda: headed(lambda h, _: h.max(1)[0], nn.Linear(4, 2)), {"head-reads": "max"}),
    "final states": (
        lambda: headed(final, nn.Linear(8, 5), nn.LeakyReLU(), nn.Linear(5, 2), bidirectional=True),
        {"head-reads": "final-states", "head-activation": "leaky_relu"},
    ),
    "layer norm between": (lambda: between(nn.LayerNorm(4)), {}),
    "batch norm between": (lambda: between(nn.BatchNorm1d(4), lambda x: x.transpose(1, 2)), {}),
    "learned start": (learned_start, {}),
}


def exported(net, path, example=X, **options):
    torch.onnx.export(net, (example,), path, **{"dynamo": False} | options)
    return lstmsim.load(path)


@pytest.mark.parametrize("name", NETS)
def test_weights_alone_give_the_outputs_of_pytorch(name):
    build, answers = NETS[name]
    model = lstmsim.load((net := build()).state_dict(), assume=answers)
    assert_close(run(model).outputs()[-1], net(X)[0])
    assert model.about.summary.left_out == ()
    assert "head-reads" in assumed(model)


@pytest.mark.parametrize("opset", [11, 17])
@pytest.mark.parametrize("steps", [1, 7])
@pytest.mark.parametrize("name", NETS)
def test_an_onnx_export_gives_the_outputs_of_pytorch_unasked(name, steps, opset, tmp_path):
    net = NETS[name][0]()
    model = exported(net, tmp_path / "m.onnx", X[:, :steps], opset_version=opset)
    model = lstmsim.load(tmp_path / "m.onnx:length=any") if steps == 1 else model
    assert_close(run(model).outputs()[-1], net(X)[0])
    assert model.about.summary.left_out == ()
    assert "head-reads" not in assumed(model)


@pytest.mark.parametrize("name", ["layer norm", "late norm", "mean", "batch norm between"])
def test_the_newer_onnx_exporter_gives_them_too(name, tmp_path):
    pytest.importorskip("onnxscript")
    model = exported(net := NETS[name][0](), tmp_path / "m.onnx", dynamo=True)
    assert_close(run(model).outputs()[-1], net(X)[0])


def test_an_example_of_one_step_does_not_hide_a_head_on_the_first_step(tmp_path):
    net = headed(lambda states, _: states[:, 0], nn.Linear(4, 2))
    assert exported(net, tmp_path / "m.onnx", X[:, :1]).network.head is None


def test_a_graph_that_is_fixed_to_one_step_lists_how_its_head_reads(tmp_path):
    net = headed(lambda states, _: states.reshape(1, 8), nn.Linear(8, 2), bidirectional=True)
    assert assumed(exported(net, tmp_path / "m.onnx", X[:, :1]))["head-reads"] == "each-step"


def test_attention_is_left_out_in_a_few_lines(tmp_path):
    def compute(m, x):
        states = m.rnn(x)[0]
        return m.fc(m.attention(states, states, states)[0][:, -1])

    attention = nn.MultiheadAttention(4, 2, batch_first=True)
    net = Net(compute, rnn=lstm(), attention=attention, fc=nn.Linear(4, 2))
    for model in (exported(net, tmp_path / "m.onnx"), lstmsim.load(net.state_dict())):
        assert model.network.head is None
        assert 0 < len(model.about.summary.left_out) <= 3


def language_model():
    def compute(m, ids):
        return m.decoder(m.rnn(m.embed(ids))[0]).softmax(-1)

    return Net(compute, embed=nn.Embedding(9, 4), rnn=lstm(4), decoder=nn.Linear(4, 9))


def test_tied_weights_from_save_model_are_read_at_both_ends(tmp_path):
    from safetensors.torch import save_model

    net = language_model()
    net.decoder.weight = net.embed.weight
    save_model(net, tmp_path / "m.safetensors")
    model = lstmsim.load(tmp_path / "m.safetensors")
    assert_close(run(model, IDS).outputs(), net(torch.tensor(IDS[None]))[0])


@pytest.mark.parametrize("copy", [{}, {"rnn.module.weight_hh_l0": np.zeros((16, 4))}])
def test_weight_dropout_runs_on_its_whole_matrix(copy):
    state = (net := language_model()).state_dict()
    state["rnn.weight_hh_l0_raw"] = state.pop("rnn.weight_hh_l0")
    assert_close(run(lstmsim.load(state | copy), IDS).outputs(), net(torch.tensor(IDS[None]))[0])


@pytest.mark.parametrize("key", ["optimal_model", "opt", "best_after_scheduling", 7])
def test_weights_open_under_any_key_beside_an_optimizer(key, tmp_path):
    net = headed(last, nn.Linear(4, 2))
    optimizer = torch.optim.Adam(net.parameters(), 0)
    net(X).sum().backward()
    optimizer.step()
    torch.save({key: net.state_dict(), "adam": optimizer.state_dict()}, tmp_path / "m.pt")
    model = lstmsim.load(tmp_path / "m.pt")
    assert_close(run(model).outputs()[-1], net(X)[0])
    assert model.about.summary.left_out == ()
