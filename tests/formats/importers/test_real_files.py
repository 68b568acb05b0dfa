"""Other projects' files, against references that share no code with the importers."""

import h5py
import numpy as np
import pytest
from safetensors.numpy import load_file

import lstmsim
from import_checks import assert_close, run, top_states
from lstmsim.formats.sequence_file import read_sequence
from lstmsim.formats.tables.options import TableOptions
from lstmsim.inspection import scaling
from lstmsim.session.opened import Opened
from references import public_file


def keras_2_layer(group, inputs):
    """The equations of Keras 2.1's LSTM and GRU, written out in its own layout."""
    kernel, recurrent, bias = (group[f"{n}:0"][()] for n in ("kernel", "recurrent_kernel", "bias"))
    h = c = np.zeros(64)
    for x in inputs:
        sums = x @ kernel + bias
        gates = np.clip(0.2 * (sums + h @ recurrent) + 0.5, 0, 1).reshape(-1, 64)
        if len(gates) == 4:
            c = gates[1] * c + gates[0] * np.tanh((sums + h @ recurrent)[128:192])
            h = gates[3] * np.tanh(c)
        else:
            candidate = np.tanh(sums[128:] + (gates[1] * h) @ recurrent[:, 128:])
            h = gates[0] * h + (1 - gates[0]) * candidate
        yield h


def traffic(model):
    options = TableOptions(columns=("Lane 1 Flow (Veh/5 Minutes)",))
    return read_sequence(public_file("traffic-flow.csv"), model, options).text


@pytest.mark.parametrize("cell", ["lstm", "gru"])
def test_the_traffic_models_have_the_states_of_keras_2(cell):
    path = public_file(f"traffic-{cell}.h5")
    states = inputs = np.random.default_rng(0).random((12, 1))
    trace = run(lstmsim.load(path), inputs)
    with h5py.File(path) as file:
        for number, layer in enumerate(trace.layers, 1):
            group = file[f"model_weights/{cell}_{number}/{cell}_{number}"]
            states = np.array(list(keras_2_layer(group, states)))
            assert_close(layer["hidden_state"], states)


@pytest.mark.parametrize("cell", ["lstm", "gru"])
def test_scaled_traffic_is_forecast_better_than_by_repeating_the_last_value(cell):
    model = lstmsim.load(public_file(f"traffic-{cell}.h5"), assume={"output": "next-value"})
    text = traffic(model)
    assert "saturate" in scaling.warning(model.run(text))
    model = Opened(model).fitted(text, "min-max").model
    flow = np.array(text.split(), float)
    ends = np.arange(12, len(flow), 15)
    traces = [run(model, flow[end - 12 : end]) for end in ends]
    forecast = np.array([trace.prediction(11)[0] for trace in traces])
    assert np.abs(forecast - flow[ends]).mean() < np.abs(flow[ends - 1] - flow[ends]).mean()
    assert not any(map(scaling.warning, traces))


def test_the_stock_model_gives_the_output_of_keras(monkeypatch):
    path, inputs = public_file("stock-lstm.keras"), np.random.default_rng(0).random((60, 5))
    monkeypatch.setenv("KERAS_BACKEND", "torch")
    pytest.importorskip("torch")
    expected = pytest.importorskip("keras").saving.load_model(path, compile=False)(inputs[None])
    assert_close(run(lstmsim.load(path), inputs).outputs()[-1], expected[0])


def test_silero_has_the_states_of_an_lstm_cell_and_leaves_out_its_convolutions():
    path, torch = public_file("silero-vad.safetensors"), pytest.importorskip("torch")
    cell, tensors = torch.nn.LSTMCell(128, 128), load_file(path)
    cell.load_state_dict({n: torch.tensor(tensors[f"lstm_cell.{n}"]) for n in cell.state_dict()})
    inputs, state, states = torch.rand(9, 128, generator=torch.manual_seed(0)), None, []
    for x in inputs:
        states.append((state := cell(x, state))[0])
    model = lstmsim.load(path)
    assert_close(top_states(model, inputs.numpy()), torch.stack(states))
    assert {"conv1", "final_conv"} < set(model.about.summary.left_out)


def test_textgenrnn_predicts_english_once_its_attention_is_put_on_our_states():
    path = public_file("textgenrnn-weights.hdf5")
    model = lstmsim.load(path, vocabulary=public_file("textgenrnn-vocab.json"))
    assert model.about.summary.left_out == ("attention", "output", "rnn_concat")
    with pytest.raises(lstmsim.InputError, match="Left out: attention"):
        model.generate("What is")
    with h5py.File(path) as file:
        attention = file["attention/attention/attention_W:0"][:, 0]
        kernel, bias = (file[f"output/output/{name}:0"][()] for name in ("kernel", "bias"))
    text = "What is the best thing that you have ever seen in your life and why do you think so"
    nats = []
    for end in range(40, len(text)):
        trace = model.run(text[end - 40 : end])
        states = [layer["hidden_state"] for layer in trace.layers]
        joined = np.hstack([trace.run.layers[0].inputs[..., 0], *states])
        weights = np.exp(joined @ attention)
        logits = weights / weights.sum() @ joined @ kernel + bias
        nats.append(np.log(np.exp(logits).sum()) - logits[model.reader.ids[text[end]]])
    assert np.mean(nats) < 1.5  # misread as plain Keras weights, it is worse than guessing
