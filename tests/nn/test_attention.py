"""Attention against PyTorch, and through all that a model can do."""

import numpy as np
import pytest

import lstmsim
from lstmsim import InputError
from lstmsim.design import Design
from lstmsim.formats import model_file
from lstmsim.formats.pytorch_export import export_for_pytorch
from lstmsim.model.losses import known_target
from lstmsim.nn.stack import ensemble
from lstmsim.tasks import TASKS
from lstmsim.tasks.reverse import LENGTHS_TRIED, accuracy_by_length

TEXT = "31415>51413"


def untrained(cell="lstm", layers=1):
    task = TASKS["reverse"]
    return task.untrained(Design(cell, 5, layers, attention=True), task.recipe)


@pytest.mark.parametrize(("cell", "layers"), [("lstm", 1), ("gru", 2), ("rnn", 1)])
def test_its_weights_and_every_gradient_match_pytorch(cell, layers):
    torch = pytest.importorskip("torch")
    model = untrained(cell, layers)
    trace, rnn = model.run(TEXT), getattr(torch.nn, cell.upper())(16, 5, layers).double()
    own = {k: torch.tensor(v, requires_grad=True) for k, v in model.precise.parameters().items()}
    rnn.load_state_dict({k[4:]: v for k, v in own.items() if k.startswith("rnn.")})
    own |= {f"rnn.{name}": values for name, values in rnn.named_parameters()}
    ids = torch.tensor(trace.sequence.inputs[:, 0]).long()
    h, _ = rnn(own["embedding.weight"][ids])
    rows = [(h[: t + 1] @ own["head_0.weight"].T @ h[t]).softmax(0) for t in range(len(h))]
    context = torch.stack([row @ h[: len(row)] for row in rows])
    logits = torch.cat([h, context], 1) @ own["head.weight"].T + own["head.bias"]
    torch.nn.functional.cross_entropy(logits[5:-1], ids[6:], reduction="sum").backward()
    gradients = lstmsim.backward(trace)
    for name, values in own.items():
        np.testing.assert_allclose(gradients[name], values.grad, atol=1e-10, err_msg=name)
    for t, row in enumerate(trace.to_json()["attention"]):
        np.testing.assert_allclose(row, [*rows[t].tolist(), *[0] * (len(h) - t - 1)], atol=1e-12)


def test_it_is_saved_and_exported(tmp_path):
    torch = pytest.importorskip("torch")
    model = lstmsim.load("reverse-attention")
    trace = model.run(TEXT)
    model_file.save(model, tmp_path / "a.safetensors")
    assert (lstmsim.load(tmp_path / "a.safetensors").run(TEXT).attention == trace.attention).all()
    exec(export_for_pytorch(model, tmp_path / "b.safetensors").split("\nmodel =")[0], names := {})
    (kind,) = (v for v in names.values() if isinstance(v, type) and issubclass(v, torch.nn.Module))
    module = kind()
    module.load_state_dict({k: torch.tensor(v) for k, v in model.network.parameters().items()})
    theirs = module(torch.tensor(trace.sequence.inputs).long())[:, 0].detach()
    np.testing.assert_allclose(theirs, trace.outputs(), atol=1e-4)


def test_each_member_of_an_ensemble_has_its_own_weights():
    members = [Design("rnn", 3, attention=True).build(seed, 2, 0, 1) for seed in range(2)]
    inputs = np.random.default_rng(0).standard_normal((4, 2, 2))
    together = ensemble(members)
    for k, member in enumerate(members):
        alone = member.head(member.run(inputs[..., k : k + 1]).top)
        np.testing.assert_allclose(together.head(together.run(inputs).top)[..., k : k + 1], alone)


def test_a_sequence_past_the_limit_is_refused():
    assert len(untrained().run("1" * 500).attention) == 500
    with pytest.raises(InputError, match="at most 500 tokens, not 501"):
        untrained().run("1" * 501)
    with pytest.raises(InputError, match="at most 500"):
        lstmsim.train("adding", attention=True, gap=501)


def test_with_attention_long_answers_are_right_and_without_it_only_short_ones():
    found = {
        name: dict(zip(LENGTHS_TRIED, accuracy_by_length(lstmsim.load(name)), strict=True))
        for name in ("reverse-lstm", "reverse-attention")
    }
    print(found)
    assert found["reverse-lstm"][5] > 0.9 > 0.1 > found["reverse-lstm"][15]
    rng, model = np.random.default_rng(7), lstmsim.load("reverse-attention")
    sources = ["".join(map(str, rng.integers(10, size=15))) for _ in range(20)]
    right = [model.generate(f"{each}>", 15, temperature=0) == each[::-1] for each in sources]
    assert min(np.mean(right), found["reverse-attention"][15]) >= 0.85


def test_with_attention_an_rnn_learns_a_distance_that_it_fails_without():
    def accuracy(attention):
        model = lstmsim.train("agreement-gap", cell="rnn", updates=200, attention=attention)
        return model.about.facts["accuracy"]

    assert accuracy(False) < 0.65 and accuracy(True) > 0.95


def test_the_encoders_steps_have_no_loss_as_in_training():
    trace = lstmsim.load("reverse-lstm").run("271>172")
    assert [step for step in range(7) if known_target(trace, step)] == [3, 4, 5]
