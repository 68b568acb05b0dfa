"""A head that forecasts several steps at once: trained here, or imported."""

import json

import numpy as np
import pytest
import safetensors.numpy
from numpy.testing import assert_allclose

import lstmsim
from lstmsim import InputError
from lstmsim.design import Design
from lstmsim.formats.pytorch_export import export_for_pytorch
from lstmsim.tasks.series import Series
from lstmsim.training.batch_loss import SIDE_WEIGHT, loss_and_gradients

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
torch = pytest.importorskip("torch")
NOISE = np.random.default_rng(0).normal(size=(200, 2))
VALUES = (50, -3) + np.sin(np.arange(200)[:, None] / (2, 5)) * (9, 2) + NOISE / 4
OFFSET, SCALE, WINDOW = np.array([50, -3]), np.array([8, 2]), 20
SCALING = f"offset={OFFSET[0]} {OFFSET[1]},scale={SCALE[0]} {SCALE[1]}"


@pytest.fixture(scope="module")
def trained():
    return lstmsim.train(VALUES, horizon=4, gap=10, units=8, updates=80)


@pytest.fixture
def in_pytorch(trained, tmp_path, monkeypatch):
    """From rows in the units of the series to the next four rows."""
    monkeypatch.chdir(tmp_path)
    exec(export_for_pytorch(trained, tmp_path / "export.safetensors"), names := {})
    module = names["model"].double()
    return lambda rows: module(torch.tensor(rows)[:, None])[-1].detach().numpy().reshape(4, 2)


class Forecaster(torch.nn.Module):
    """It reads two scaled columns, and forecasts twelve steps of the second."""

    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.lstm, self.out = torch.nn.LSTM(2, 5), torch.nn.Linear(5, 12)
        self.double()

    def forward(self, rows, offset=OFFSET[1], scale=SCALE[1]):
        states = self.lstm(torch.tensor((rows[-WINDOW:] - OFFSET) / SCALE))[0]
        return self.out(states[-1]).detach().numpy() * scale + offset


def imported(folder, **side):
    torch.save(Forecaster().state_dict(), path := folder / "net.pt")
    return lstmsim.load(f"{path}:output=next-values,units=2,length={WINDOW},{SCALING}", **side)


def test_the_loss_and_its_gradient_are_pytorchs_for_the_rows_that_follow():
    task = Series(VALUES, "ab", horizon=3)
    network = task.untrained(Design(units=4), task.recipe).precise
    starts = np.random.default_rng(1).integers(6, task.validation_start - 2, 5)
    found = loss_and_gradients(network, task.batch(np.random.default_rng(1), 5, 6))
    theirs = torch.nn.ModuleDict({"rnn": torch.nn.LSTM(2, 4), "head": torch.nn.Linear(4, 6)})
    theirs.double().load_state_dict({n: torch.tensor(w) for n, w in network.parameters().items()})
    scaled = torch.tensor((VALUES - VALUES[:160].mean(axis=0)) / VALUES[:160].std(axis=0))
    steps = starts + np.arange(-6, 0)[:, None]
    said = theirs.head(theirs.rnn(scaled[steps])[0]).reshape(6, 5, 3, 2)
    first, side = (said - scaled[steps[..., None] + np.arange(1, 4)]).square().mean(dim=(0, 1, 2))
    (first + SIDE_WEIGHT * side).backward()
    assert found.value == pytest.approx(first.item())
    for name, weight in theirs.named_parameters():
        assert_allclose(found.gradients[name], weight.grad, atol=1e-7)


def test_no_step_of_a_target_lies_in_a_later_part_or_in_a_gap():
    rows, filled = np.arange(200.0)[:, None], np.arange(200) == 150
    task = Series(rows, "a", filled=filled, horizon=5)
    learnt, checked = task.batch(np.random.default_rng(0), 2000, 10), task.validation(10)
    assert task.reader.unscaled(learnt.targets).max() == pytest.approx(139)
    assert set(task.reader.unscaled(checked.targets).round().flat) == set(range(140, 160)) - {150}
    with pytest.raises(InputError, match="needs that many rows in a row"):
        Series(rows, "a", horizon=21)


def test_generate_uses_all_the_steps_before_it_feeds_any_back(trained, in_pytorch):
    first = in_pytorch(VALUES[:10])
    second = in_pytorch(np.vstack([VALUES[:10], first]))
    assert_allclose(trained.generate(VALUES[:10]), first, rtol=1e-6)
    assert_allclose(trained.generate(VALUES[:10], 6), [*first, *second[:2]], rtol=1e-6)


def test_the_errors_by_horizon_are_those_of_the_forecasts_on_the_test(trained, in_pytorch):
    said = np.array([in_pytorch(VALUES[t - 10 : t])[:, 0] for t in range(10, 200)])
    errors = [abs(said[: 190 - k, k] - VALUES[10 + k :, 0]).mean() for k in range(4)]
    report = lstmsim.score(trained, VALUES)
    assert_allclose(report["by_horizon"][:4], errors, rtol=1e-4)
    assert report["by_horizon"][3] < report["repeating_by_horizon"][3] / 3
    assert report["horizon"] == 4 and "accuracy" not in report | trained.about.facts


def test_the_models_own_loss_is_of_the_steps_whose_whole_answer_follows(trained, in_pytorch):
    missed = sum(in_pytorch(VALUES[:t]) - VALUES[t : t + 4] for t in range(1, 7))
    missed /= trained.reader.scale
    gradients = lstmsim.backward(trained.run(VALUES[:10]))
    assert_allclose(gradients["head.bias"], 2 * missed.ravel() / 8, atol=1e-6)


def test_a_model_that_is_trained_further_keeps_its_horizon(trained):
    assert lstmsim.train(VALUES, from_=trained, updates=2).generate(VALUES).shape == (4, 2)
    with pytest.raises(InputError, match="takes no `horizon=`"):
        lstmsim.train(VALUES, from_=trained, horizon=2)
    with pytest.raises(InputError, match="a series"):
        lstmsim.train("counting", horizon=2)


def test_an_imported_head_forecasts_its_column_and_is_saved_and_exported_so(tmp_path, monkeypatch):
    model, theirs = imported(tmp_path), Forecaster()
    first = theirs(VALUES)
    second = theirs(np.vstack([VALUES, np.column_stack([np.full(12, VALUES[-1, 0]), first])]))
    assert_allclose(model.generate(VALUES, 14)[:, 0], [*first, *second[:2]])
    lstmsim.save(model, tmp_path / "saved.safetensors")
    assert_allclose(lstmsim.load(tmp_path / "saved.safetensors").generate(VALUES)[:, 0], first)
    monkeypatch.chdir(tmp_path)
    exec(export_for_pytorch(model, tmp_path / "export.safetensors"), names := {})
    assert_allclose(names["model"](torch.tensor(VALUES[-WINDOW:, None]))[-1, 0].detach(), first)


def test_an_imported_head_may_have_a_scaler_of_its_own(tmp_path):
    scaler = pytest.importorskip("sklearn.preprocessing").StandardScaler().fit([[-5.5], [8.5]])
    model = imported(tmp_path, output_scaler=scaler)
    lstmsim.save(model, tmp_path / "saved.safetensors")
    for each in (model, lstmsim.load(tmp_path / "saved.safetensors")):
        assert_allclose(each.generate(VALUES)[:, 0], Forecaster()(VALUES, 1.5, 7))


def test_any_step_ahead_is_explained(tmp_path):
    theirs, changed = Forecaster(), VALUES.copy()
    changed[-3, 0] = OFFSET[0]
    found = lstmsim.influence(imported(tmp_path).run(VALUES), target="+7")
    assert found.value == pytest.approx(theirs(VALUES)[6])
    assert found.influence[-3, 0] == pytest.approx(theirs(VALUES)[6] - theirs(changed)[6])


def test_influence_reaches_a_year_of_days(trained):
    found = lstmsim.influence(trained.run(np.resize(VALUES, (366, 2))), target="+3")
    assert found.target == "1 +3" and np.isfinite(found.influence).all()


@pytest.mark.parametrize(
    "wrong", [{"horizon": 3}, {"horizon": 2}, {"horizon": 0}, {"first_forecast": 1}, {"goal": None}]
)
def test_a_file_whose_horizon_does_not_fit_its_head_is_refused(trained, wrong, tmp_path):
    lstmsim.save(trained, path := tmp_path / "a.safetensors")
    with safetensors.safe_open(path, "numpy") as file:
        described = json.loads(file.metadata()["lstmsim"])
    described["about"] |= wrong
    tensors = safetensors.numpy.load(path.read_bytes())
    safetensors.numpy.save_file(tensors, path, {"lstmsim": json.dumps(described)})
    with pytest.raises(InputError, match="damaged"):
        lstmsim.load(path)


def test_a_series_too_short_to_train_on_is_scored_with_the_whole_window(trained, in_pytorch):
    rows = VALUES[:20]
    errors = [abs(in_pytorch(rows[t - 10 : t])[0, 0] - rows[t, 0]) for t in range(10, 20)]
    assert lstmsim.score(trained, rows)["error"] == pytest.approx(np.mean(errors), rel=1e-4)
    with pytest.raises(InputError, match="validation tenth"):
        lstmsim.train(rows, from_=trained)
