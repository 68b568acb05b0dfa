"""How many steps an imported model reads, and what its output is taken for."""

import numpy as np
import pytest

import lstmsim
from import_checks import assert_close, assumed, linear_tensors, lstm_tensors
from lstmsim import InputError
from lstmsim.model.answers import class_count

pytestmark = pytest.mark.filterwarnings("ignore")
torch = pytest.importorskip("torch")
SERIES = np.sin(np.arange(20, dtype=np.float32))[:, None]


@pytest.fixture
def keras(monkeypatch):
    monkeypatch.setenv("KERAS_BACKEND", "torch")
    module = pytest.importorskip("keras")
    module.utils.set_random_seed(0)
    return module


class Net(torch.nn.Module):
    def __init__(self, front=None, each_step=False):
        super().__init__()
        torch.manual_seed(0)
        self.front, self.each_step = front or torch.nn.Identity(), each_step
        self.lstm, self.out = torch.nn.LSTM(1, 4, batch_first=True), torch.nn.Linear(4, 1)

    def forward(self, inputs):
        states = self.lstm(self.front(inputs))[0]
        return self.out(states if self.each_step else states[:, -1])


def exported(net, example, folder, **options):
    path = folder / "net.onnx"
    torch.onnx.export(net, (torch.tensor(example),), path, dynamo=False, **options)
    return lstmsim.load(path)


def saved(model, path):
    model.save(path)
    return path


@pytest.mark.parametrize("steps", [1, 6])
def test_a_keras_forecaster_reads_the_window_that_its_file_fixes(steps, keras, tmp_path):
    layers = keras.layers
    theirs = keras.Sequential(
        [keras.Input((steps, 1)), layers.Rescaling(3.0, 1.0), layers.LSTM(4), layers.Dense(1)]
    )
    model = lstmsim.load(saved(theirs, tmp_path / "net.keras"))
    assert_close(model.generate(SERIES, 1), theirs(SERIES[None, -steps:]))
    assert len(model.run(SERIES[:3]).padded) == min(3, steps)


def test_a_stateful_model_is_not_cut_to_the_length_of_its_pieces(keras, tmp_path):
    layers = [keras.Input(batch_shape=(1, 6, 1)), keras.layers.LSTM(4, stateful=True)]
    model = lstmsim.load(saved(keras.Sequential(layers), tmp_path / "net.keras"))
    assert len(model.run(SERIES)) == len(SERIES)


@pytest.mark.parametrize("steps", [1, 5, 12])
def test_an_onnx_model_reads_as_many_steps_as_its_file_fixes(steps, tmp_path):
    net, window = Net(), SERIES[None, -steps:]
    assert_close(exported(net, window, tmp_path).generate(SERIES, 1), net(torch.tensor(window)))
    model = exported(net, window, tmp_path, input_names=["x"], dynamic_axes={"x": {1: "steps"}})
    assert len(model.run(SERIES)) == len(SERIES)


@pytest.mark.parametrize(("each_step", "read"), [(False, [0, 0, 0, 0, 3, 1]), (True, [3, 1])])
def test_onnx_tokens_are_padded_unless_every_step_has_its_answer(each_step, read, tmp_path):
    net = Net(torch.nn.Embedding(5, 1), each_step)
    model = exported(net, np.ones((1, 6), np.int64), tmp_path)
    assert_close(model.run([3, 1]).outputs()[-1], net(torch.tensor([read])).ravel()[-1:])


def test_a_scaling_in_front_of_an_onnx_layer_is_run(tmp_path):
    net = Net(lambda inputs: (inputs - 2) / 3)
    model = exported(net, SERIES[None], tmp_path)
    assert_close(model.generate(SERIES, 1), net(torch.tensor(SERIES[None])))


def test_a_prediction_past_a_part_that_is_left_out_in_front_is_marked(tmp_path):
    summary = exported(Net(torch.exp), SERIES[None], tmp_path).about.summary
    assert "fed-from-left-out" in {note.kind for note in summary.notes}


def test_a_prediction_past_arithmetic_on_the_ids_is_marked(tmp_path):
    net = Net(torch.nn.Sequential(torch.nn.ConstantPad1d((1, 0), 2), torch.nn.Embedding(5, 1)))
    summary = exported(net, np.ones((1, 6), np.int64), tmp_path).about.summary
    assert "fed-from-left-out" in {note.kind for note in summary.notes}


@pytest.mark.parametrize("suffix", [".keras", ".h5"])
@pytest.mark.parametrize(("loss", "forecasts"), [("mse", True), ("binary_crossentropy", False)])
def test_the_loss_tells_a_sigmoid_forecast_from_a_class(keras, loss, forecasts, suffix, tmp_path):
    layers = [keras.Input((None, 1)), keras.layers.GRU(4), keras.layers.Dense(1, "sigmoid")]
    (theirs := keras.Sequential(layers)).compile(loss=loss)
    path = saved(theirs, tmp_path / f"net{suffix}")
    model = lstmsim.load(path)
    assert "output" not in {each.topic for each in model.about.open_questions}
    assert (model.about.goal == "next-value", class_count(model) == 0) == (forecasts, forecasts)
    if not forecasts:
        with pytest.raises(InputError, match="set its output"):
            model.generate(SERIES)
    plain = lstmsim.load(path, assume={"output": "numbers"})
    assert class_count(plain) == 0
    assert_close(plain.run(SERIES).outputs()[-1:], theirs(SERIES[None]))


def test_keras_weights_with_a_vocabulary_end_in_a_sigmoid(keras, tmp_path):
    layers = keras.layers
    theirs = keras.Sequential([layers.Embedding(3, 2), layers.LSTM(4), layers.Dense(1, "sigmoid")])
    expected = theirs(np.array([[2, 1]]))
    theirs.save_weights(path := tmp_path / "net.weights.h5")
    model = lstmsim.load(path, vocabulary={"film": 1, "good": 2})
    assert_close(model.run("good film").outputs()[-1:], expected)


def test_a_vocabulary_for_a_model_with_a_convolution_is_refused_with_the_cause(keras, tmp_path):
    layers = keras.layers
    theirs = keras.Sequential(
        [keras.Input((9,)), layers.Embedding(3, 2), layers.Conv1D(5, 2), layers.LSTM(4)]
    )
    with pytest.raises(InputError, match="Conv1D"):
        lstmsim.load(saved(theirs, tmp_path / "net.keras"), vocabulary={"film": 1, "good": 2})


def test_the_last_dense_layer_may_have_another_activation_before_it():
    tensors = lstm_tensors("lstm.", 1, 4)
    for name, inputs, outputs in (("fc1", 4, 6), ("fc2", 6, 5), ("fc3", 5, 2)):
        tensors |= linear_tensors(name, inputs, outputs)
    assert assumed(lstmsim.load(tensors))["last-activation"] == "relu"
    trace = lstmsim.load(tensors, assume={"last-activation": "tanh"}).run(SERIES)
    values = trace.layers[0]["hidden_state"]
    for name, function in (("fc1", lambda x: x.clip(0)), ("fc2", np.tanh), ("fc3", np.array)):
        values = function(values @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"])
    assert_close(trace.outputs(), values)


@pytest.mark.parametrize("other", ["mae", "bonus"])
def test_a_checkpoints_other_means_are_not_taken_for_its_scaling(other):
    weights = torch.nn.ModuleDict({"rnn": torch.nn.LSTM(1, 3), "fc": torch.nn.Linear(3, 1)})
    means = {f"{other}_mean": 2.0, f"{other}_std": 0.3, "mean": 400.0, "std": 100.0}
    assert lstmsim.load({"model": weights.state_dict(), **means}).reader.offset == (400,)
