"""Models as tutorials write them: a live one is checked, and a file says what it leaves open."""

import random
import warnings
from argparse import Namespace

import numpy as np
import pytest

import lstmsim
from import_checks import assumed, linear_tensors, lstm_tensors
from lstmsim.model.readers import Numbers
from lstmsim.session.opened import Opened
from lstmsim_ui.cli.main import main

torch = pytest.importorskip("torch")
from tutorial_models import H, Net, agrees, last, lstm, tutorials  # noqa: E402

TUTORIALS = tutorials()
FORECASTER = lstm_tensors("lstm.", 1, 4) | linear_tensors("fc", 4, 1)


def saved(tutorial, folder):
    torch.save({"model": tutorial.net.state_dict()} | tutorial.extras, folder / "net.pt")
    return folder / "net.pt"


@pytest.mark.parametrize("name", TUTORIALS)
def test_a_live_module_gives_what_its_forward_gives_or_no_prediction(name):
    tutorial = TUTORIALS[name]
    model, sequence = lstmsim.load(tutorial.net), tutorial.sequence()
    prediction = model.run(sequence).prediction(-1)
    assert not model.about.open_questions
    if tutorial.answers is None:
        assert prediction is None
    else:
        assert agrees(prediction, tutorial.output(sequence))


@pytest.mark.parametrize("name", [name for name, t in TUTORIALS.items() if t.answers is not None])
def test_a_file_is_right_once_its_open_questions_are_answered(name, tmp_path):
    tutorial = TUTORIALS[name]
    opened = Opened.read(saved(tutorial, tmp_path), {})
    asked = {each.topic for each in opened.model.about.open_questions}
    assert asked >= tutorial.answers.keys()
    for topic, answer in tutorial.answers.items():
        opened = opened.answered(topic, answer)
    with warnings.catch_warnings(action="error"):
        model = lstmsim.load(opened.path, assume=opened.confirmed().options)
    assert agrees(model.run(tutorial.series()).prediction(-1), tutorial.output_in_use())


@pytest.mark.parametrize("name", ["forecast of one column", "maximum, then tanh between"])
def test_a_question_is_open_if_and_only_if_its_answer_changes_the_prediction(name, tmp_path):
    opened = Opened.read(saved(TUTORIALS[name], tmp_path), {})
    questions = [each for each in opened.summary.assumptions if each.options[1:]]
    results = list(opened.results(opened.model.about.example, questions))
    for each in (each for each in questions if each.topic not in ("padding", "cut")):
        found = {result for topic, _, result in results if topic == each.topic}
        assert each.open == (len(found - {"no prediction", "cannot read this sequence"}) > 1), each


def test_a_script_is_told_which_questions_are_open(tmp_path, capsys):
    path = saved(TUTORIALS["mean over time"], tmp_path)
    with pytest.warns(UserWarning, match=r"head-reads=each-step \(or: mean, max\)"):
        lstmsim.load(path)
    assert main(["trace", "--model", f"{path}:head-reads=mean", "--text", "1 2"]) == 0
    warning = capsys.readouterr().err.splitlines()[-1]
    assert ("head-input=none (or: relu" in warning, "head-reads" in warning) == (True, False)
    with pytest.warns(UserWarning, match="cannot reproduce"):
        lstmsim.load(TUTORIALS["attention without weights"].net)


def test_a_saved_models_open_questions_can_be_confirmed_but_not_answered_otherwise(tmp_path):
    lstmsim.save(model := lstmsim.load(FORECASTER), path := tmp_path / "kept.safetensors")
    assert lstmsim.load(path).about.open_questions == model.about.open_questions != ()
    assert lstmsim.load(path, assume=assumed(model)).about.open_questions == ()
    with pytest.raises(lstmsim.InputError, match="original file"):
        lstmsim.load(f"{path}:head-reads=mean")


def test_the_check_leaves_the_module_and_the_random_generators_as_they_were():
    def forward(net, x):
        net.calls += 1
        net.seen.append(random.random() + np.random.rand() + torch.rand(1))
        net.latest = x
        return net.fc(net.bn(last(net, x)))

    net = Net(forward, lstm=lstm(2), bn=torch.nn.BatchNorm1d(H), fc=torch.nn.Linear(H, 1), seen=[])
    net.register_buffer("calls", torch.zeros(()))
    net.fc.eval()

    def state():
        generators = random.getstate(), np.random.get_state()[2], torch.get_rng_state().tolist()
        modes = [part.training for part in net.modules()]
        return generators, modes, str(net.state_dict()), list(net.seen), set(vars(net))

    before = state()
    assert lstmsim.load(net).about.summary.notes[0].kind == "forward-matches"
    assert state() == before


def test_a_forward_that_scales_and_cuts_its_own_input_is_matched():
    def forward(net, x):
        return net.fc(last(net, (x[:, -net.window :] - net.mean) / net.std))

    net = Net(forward, lstm=lstm(2), fc=torch.nn.Linear(H, 1), window=2)
    net.register_buffer("mean", torch.tensor([3.0, 5.0]))
    net.register_buffer("std", torch.tensor([2.0, 0.5]))
    rows = torch.randn(8, 2)
    assert agrees(lstmsim.load(net).run(rows).prediction(-1), net(rows[None])[0].detach())


def test_a_module_in_half_precision_is_told_apart_as_finely_and_stays_half():
    net = Net(lambda net, x: net.fc(last(net, x).tanh()), lstm=lstm(2), fc=torch.nn.Linear(H, 1))
    assert assumed(lstmsim.load(net.bfloat16()))["head-input"] == "tanh"
    assert net(torch.ones(1, 3, 2).bfloat16()).dtype == torch.bfloat16


def test_a_forward_that_takes_both_states_apart_is_run():
    class Apart(Net):
        def forward(self, x, hidden, cell):
            return self.fc(self.lstm(x, (hidden, cell))[0].mean(1))

    net = Apart(None, lstm=lstm(2, 2), fc=torch.nn.Linear(H, 1))
    assert assumed(lstmsim.load(net))["head-reads"] == "mean"


def test_a_module_whose_forward_cannot_be_run_is_asked_about_like_a_file():
    net = Net(lambda net, batch: batch["x"], lstm=lstm(2), fc=torch.nn.Linear(H, 1))
    assert lstmsim.load(net).about.open_questions


@pytest.mark.parametrize(
    ("extras", "length"),
    [
        ({"seq_len": 7, "mean": 10, "std": 4}, "7"),
        ({"SEQ_LENGTH": np.int64(7), "mu": np.float32(10), "sigma": np.array([4.0])}, "7"),
        ({"args": Namespace(lookback=7), "stats": {"data_min": 10, "data_max": 14}}, "7"),
        (
            {"n_steps": 10**9, "scaler_mean": [10], "scaler_scale": [4], "min_lr": 1, "max_lr": 2},
            "any",
        ),
    ],
)
def test_a_checkpoints_window_and_scaling_are_found_by_their_usual_names(extras, length, tmp_path):
    checkpoint = {"model": {name: torch.tensor(w) for name, w in FORECASTER.items()}} | extras
    torch.save(checkpoint, tmp_path / "net.pt")
    for source in (checkpoint, tmp_path / "net.pt"):
        model = lstmsim.load(source)
        assert (model.reader, assumed(model)["length"]) == (Numbers(1, (10,), (4,)), length)
        assert len(model.about.summary.find("scaling").options) == 2
        assert lstmsim.load(source, assume={"scaling": "none"}).reader == Numbers(1)


def test_the_scalers_in_a_checkpoint_scale_the_input_and_the_targets(tmp_path):
    kind = pytest.importorskip("sklearn.preprocessing").MinMaxScaler
    scalers = {"scaler_y": kind().fit([[5], [7]]), "scaler_X": kind().fit([[100], [300]])}
    weights = {name: torch.tensor(w) for name, w in FORECASTER.items()}
    torch.save({"model": weights} | scalers, tmp_path / "net.pt")
    plain = lstmsim.load(FORECASTER).run([0, 1]).outputs()
    assert np.allclose(lstmsim.load(tmp_path / "net.pt").run([100, 300]).outputs(), plain * 2 + 5)


def test_typed_scaling_names_the_column_that_is_forecast():
    tensors = lstm_tensors("lstm.", 2, 4) | linear_tensors("fc", 4, 1)
    model = lstmsim.load(tensors, assume={"offset": "1/50", "scale": "2/10", "units": "2"})
    plain = lstmsim.load(tensors).run([[1, 1]]).outputs()
    assert np.allclose(model.run([[3, 60]]).outputs(), plain * 10 + 50)
