import json

import numpy as np
import pytest

import lstmsim
from lstmsim import InputError, Model
from lstmsim.cells import CELLS
from lstmsim.formats import model_file
from lstmsim.formats.pytorch_export import export_for_pytorch
from lstmsim.model.readers import Numbers
from lstmsim.nn.stack import Network
from lstmsim.what_if.interventions import SetWeight, Silence, run_changed
from lstmsim.what_if.patching import rank_units
from lstmsim_ui.cli.main import main
from references import random_network, torch_twin, weight_gradients

ROWS = [[1, 2, 3], [0, -1, 0.5], [2, 1, 1]]
TEXT = " ".join(map(str, ROWS))


def started(network):
    rng = np.random.default_rng(0)
    start = [{name: rng.uniform(-1, 1, 4) for name in layer.states} for layer in network.layers]
    return Model(network, Numbers(3)).with_start(start), start


@pytest.mark.parametrize("cell", ["lstm", "gru", "rnn"])
def test_states_and_gradients_agree_with_pytorch(cell):
    torch = pytest.importorskip("torch")
    network = random_network(cell, 2, both_directions=True)
    twin, names = torch_twin(network), network.layers[0].states
    states = [torch.randn(4, 1, 4, dtype=torch.float64, requires_grad=True) for _ in names]
    x = torch.tensor(ROWS, dtype=torch.float64, requires_grad=True)
    top = twin(x[:, None], states if len(states) > 1 else states[0])[0]
    top[-1].sum().backward()

    start = [dict(zip(names, own, strict=True)) for own in zip(*states, strict=True)]
    trace = Model(network, Numbers(3)).run(TEXT, start=start)
    np.testing.assert_allclose(trace.run.top.mT, top.detach(), atol=1e-12)
    curve = lstmsim.gradients_of(trace).curves()["log10_input"]
    np.testing.assert_allclose(curve, x.grad.norm(dim=1).log10(), atol=1e-10)
    d_top = np.zeros(trace.run.top.shape)
    d_top[-1] = 1
    for name, gradient in weight_gradients(trace.run, d_top).items():
        np.testing.assert_allclose(gradient, getattr(twin, name[4:]).grad, atol=1e-12)


@pytest.mark.parametrize("cell", CELLS)
def test_a_saved_model_keeps_its_start_state_and_shows_it_at_the_first_step(cell, tmp_path):
    model, start = started(random_network(cell))
    model_file.save(model, tmp_path / "m.safetensors")
    opened = lstmsim.load(tmp_path / "m.safetensors")
    assert model_file.same_model(opened, model)
    assert not model_file.same_model(opened, model.with_start([{}]))
    reading = opened.run(TEXT).layers[0].reading(0, 2)
    assert all(reading[f"previous_{name}"] == values[2] for name, values in start[0].items())


def test_what_if_changes_begin_from_the_start_state():
    model, start = started(random_network("lstm"))
    trace = model.run(TEXT)
    changes = [SetWeight("candidate", "bias", 2, 1), Silence(first=2)]
    changed = run_changed(model, trace.sequence, changes).layers[0]
    assert changed.reading(0, 1)["previous_cell_state"] == start[0]["cell_state"][1]
    assert all(effect.moved < 1e-12 for effect in rank_units(trace, trace, 0, 2))


UNEVEN = Network(random_network("gru", 1, True).levels + random_network("lstm", inputs=8).levels)


@pytest.mark.parametrize("network", [random_network("lstm", 2, True), UNEVEN])
def test_an_export_begins_from_the_start_state(network, tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    monkeypatch.chdir(tmp_path)
    model, _ = started(network)
    exec(export_for_pytorch(model, tmp_path / "m.safetensors"), names := {})
    theirs = names["model"](torch.tensor(ROWS).double()[:, None].repeat(1, 2, 1))
    np.testing.assert_allclose(theirs[:, 1].detach(), model.run(TEXT).run.top[..., 0], atol=1e-12)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ({"hidden_state": [0] * 4}, "a list with one entry"),
        ([{}, {}], "This model has 1"),
        ([{"cell_state": [0] * 4}], "not one of: hidden_state"),
        ([{"hidden_state": [0] * 3}], "4 finite numbers"),
        ([{"hidden_state": [[0, 0], [0, 0]]}], "4 finite numbers"),
        ([{"hidden_state": [0, 0, 0, np.nan]}], "4 finite numbers"),
        ([{"hidden_state": "zero"}], "4 finite numbers"),
    ],
)
def test_a_start_state_that_does_not_fit_is_refused(start, cause):
    with pytest.raises(InputError, match=cause):
        Model(random_network("gru"), Numbers(3)).run(TEXT, start=start)


def test_the_command_line_takes_a_start_state_as_json_or_from_a_file(capsys, tmp_path):
    name, start = "untrained-lstm:units=2,reads=numbers", [{"cell_state": [3, -1]}]
    (tmp_path / "start.json").write_text(json.dumps(start))
    expected = lstmsim.load(name).run("1 2", start=start).to_json()
    assert expected != lstmsim.load(name).run("1 2").to_json()
    command = ["trace", "--model", name, "--text", "1 2", "--json", "--start"]
    for given in json.dumps(start), str(tmp_path / "start.json"):
        assert main([*command, given]) == 0
        assert json.loads(capsys.readouterr().out) == expected
    assert main([*command, "[{"]) == 1
    assert "--start" in capsys.readouterr().err
