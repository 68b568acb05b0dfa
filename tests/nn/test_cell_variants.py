"""The variants of the LSTM and the GRU that PyTorch has no module for."""

import numpy as np
import pytest

import lstmsim
from lstmsim.formats import model_file
from lstmsim.formats.pytorch_export import export_for_pytorch
from lstmsim.tasks import TASKS
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings, usual_design
from lstmsim.what_if import weights
from lstmsim.what_if.interventions import SetWeight, run_changed
from references import random_network, weight_gradients

TEXT = "The cats, which ate, were full."


def peephole(a, c, tensors):
    (a_i, a_f, a_g, a_o), (p_i, p_f, p_o) = a.chunk(4), tensors["weight_peephole"].chunk(3)
    c = (a_f + p_f * c).sigmoid() * c + (a_i + p_i * c).sigmoid() * a_g.tanh()
    return (a_o + p_o * c).sigmoid() * c.tanh(), c


def coupled(a, c, _):
    a_f, a_g, a_o = a.chunk(3)
    c = a_f.sigmoid() * c + (1 - a_f.sigmoid()) * a_g.tanh()
    return a_o.sigmoid() * c.tanh(), c


def mingru(a, h, _):
    """As its paper writes it, with z the share that is replaced."""
    z, candidate = (-a[:4]).sigmoid(), a[4:]
    return ((1 - z) * h + z * candidate,) * 2


STEPS = {"peephole": peephole, "coupled": coupled, "mingru": mingru}
pytestmark = pytest.mark.parametrize("cell", STEPS)


def test_states_and_gradients_agree_with_autograd(cell):
    torch = pytest.importorskip("torch")
    network, inputs = random_network(cell), np.random.default_rng(0).standard_normal((40, 3, 1))
    w = {n[4:-3]: torch.tensor(v, requires_grad=True) for n, v in network.parameters().items()}
    h = c = torch.zeros(4, dtype=torch.float64)
    top = []
    for x in torch.tensor(inputs[..., 0]):
        a = w["weight_ih"] @ x + w["bias_ih"]
        a = a if cell == "mingru" else a + w["weight_hh"] @ h + w["bias_hh"]
        h, c = STEPS[cell](a, c, w)
        top.append(h)
    torch.stack(top).sum().backward()

    run = network.run(inputs)
    np.testing.assert_allclose(run.top[..., 0], torch.stack(top).detach(), atol=1e-12)
    gradients = weight_gradients(run, np.ones(run.top.shape))
    for name, tensor in w.items():
        expected = tensor.grad if tensor.numel() else np.zeros(tensor.shape)
        np.testing.assert_allclose(gradients[f"rnn.{name}_l0"], expected, atol=1e-10)


def test_it_reports_the_quantities_of_the_cell_that_it_varies(cell):
    names = cell, "gru" if cell == "mingru" else "lstm"
    ours, usual = (lstmsim.load(f"untrained-{name}").run(TEXT).to_json() for name in names)
    assert ours["layers"][0].keys() == usual["layers"][0].keys() - {"reset_gate"}


def test_it_learns_in_a_race_and_is_saved_whole(cell, tmp_path):
    recipe = Recipe(gap=5, updates=500, learning_rate=0.03)
    settings = RaceSettings(task="adding", racers=(usual_design(cell),), recipe=recipe)
    race = Race(TASKS["adding"], settings)
    while not race.finished:
        race.advance()
    model = race.learners[0].model()
    model_file.save(model, tmp_path / "m.safetensors")
    opened = lstmsim.load(tmp_path / "m.safetensors")
    assert model_file.same_model(opened, model)
    text = "[0.9, 1] [0.1, 0] [0.3, 0] [0.6, 1] [0.2, 0]"
    assert opened.run(text).prediction(4) == pytest.approx([1.5], abs=0.15)


def test_every_table_of_weights_can_be_edited(cell):
    model = lstmsim.load(f"untrained-{cell}")
    trace, places = model.run(TEXT), weights.places(model.network, 0)
    assert {name for place in places.values() for name in place.tensors} == {
        name for name, tensor in model.network.parameters().items() if tensor.size
    }
    for block, source in places:
        changed = run_changed(model, trace.sequence, [SetWeight(block, source, 5, row=2)])
        differs = changed.layers[0][block][1] != trace.layers[0][block][1]
        assert differs[1], (block, source)


def test_export_for_pytorch_refuses_it_by_name(cell, tmp_path):
    with pytest.raises(lstmsim.InputError, match=f"(?i){cell}"):
        export_for_pytorch(lstmsim.load(f"untrained-{cell}"), tmp_path / "m.safetensors")
    assert not list(tmp_path.iterdir())
