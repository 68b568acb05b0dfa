import json
import os

import h5py
import numpy as np
import pytest

import lstmsim
from import_checks import IDS, NUMBERS, assert_close, assumed, notes, run, top_states
from lstmsim import InputError

os.environ["KERAS_BACKEND"] = "torch"
pytest.importorskip("torch")
keras = pytest.importorskip("keras")
L = keras.layers
EACH = {"return_sequences": True}
pytestmark = pytest.mark.filterwarnings("ignore")


def seeded(model):
    rng = np.random.default_rng(0)
    for weight in model.weights:
        values = rng.normal(0, 0.6, weight.shape)
        weight.assign(abs(values) + 0.1 if "variance" in weight.name else values)
    return model


def sequential(*layers):
    shape = (7,) if isinstance(layers[0], L.Embedding) else (7, 3)
    return seeded(keras.Sequential([keras.Input(shape), *layers]))


def functional(connect, shape=(7, 3)):
    given = keras.Input(shape)
    return seeded(keras.Model(given, connect(given)))


def opened(model, path, **assume):
    model.save_weights(path) if "weights" in path.name else model.save(path)
    return lstmsim.load(path, assume=assume)


MODELS = {
    "stack": lambda: sequential(
        L.LSTM(4, **EACH), L.Dropout(0.5), L.GRU(6, **EACH), L.LSTM(5), L.Dense(2, "softmax")
    ),
    "hard sigmoid": lambda: sequential(
        L.LSTM(4, recurrent_activation="hard_sigmoid", **EACH), L.Dense(2, "tanh")
    ),
    "reset before": lambda: sequential(L.GRU(4, reset_after=False, **EACH), L.Dense(2)),
    "no bias": lambda: sequential(L.GRU(4, use_bias=False), L.Dense(2, use_bias=False)),
    "relu": lambda: sequential(L.SimpleRNN(4, "relu", **EACH), L.LSTM(3, "relu"), L.Dense(1)),
    "cell": lambda: sequential(L.RNN(L.GRUCell(4), **EACH), L.TimeDistributed(L.Dense(2))),
    "backward": lambda: sequential(L.LSTM(4, go_backwards=True), L.Dense(2)),
    "tagger": lambda: sequential(L.Bidirectional(L.GRU(4, **EACH)), L.Dense(2), L.Softmax()),
    "classifier": lambda: sequential(
        L.Embedding(9, 3),
        L.Bidirectional(L.LSTM(4, **EACH)),
        L.Bidirectional(L.LSTM(5)),
        L.Dense(1),
        L.Activation("sigmoid"),
    ),
    "nested": lambda: functional(
        lambda x: L.Dense(2)(keras.Sequential([L.LSTM(5), L.Dropout(0.1)])(L.LSTM(4, **EACH)(x)))
    ),
    "chain": lambda: sequential(
        *(L.LSTM(4), L.Dense(6, "relu"), L.Dropout(0.5), L.BatchNormalization(), L.Dense(5)),
        *(L.LeakyReLU(), L.LayerNormalization(center=False), L.Dense(3), L.BatchNormalization()),
        L.Softmax(),
    ),
    "activations": lambda: sequential(
        L.GRU(4),
        *(L.Dense(4, name) for name in ("gelu", "elu", "selu", "swish", "mish", "leaky_relu")),
        *(L.Dense(4, "softsign"), L.ELU(0.5), L.ReLU(negative_slope=0.1), L.Dense(2, "softplus")),
    ),
    "normalised": lambda: sequential(
        *(L.BatchNormalization(), L.LSTM(4, **EACH), L.LayerNormalization(), L.Activation("tanh")),
        *(L.GRU(5, **EACH), L.BatchNormalization(scale=False), L.LSTM(3), L.Flatten(), L.Dense(1)),
    ),
    "mean": lambda: sequential(
        L.LSTM(4, **EACH), L.Dense(5, "tanh"), L.GlobalAveragePooling1D(), L.Dense(2)
    ),
    "maximum": lambda: sequential(
        L.Embedding(9, 3), L.Bidirectional(L.GRU(4, **EACH)), L.GlobalMaxPooling1D(), L.Dense(2)
    ),
    "used twice": lambda: functional(
        lambda x: L.Dense(2)((twice := L.Dense(4, "tanh"))(twice(L.LSTM(4)(x))))
    ),
    "slice": lambda: functional(
        lambda x: L.Dense(2)(L.Bidirectional(L.LSTM(4, **EACH))(x)[:, -1, :])
    ),
    "mean by ops": lambda: functional(lambda x: keras.ops.mean(L.Dense(2)(L.GRU(4, **EACH)(x)), 1)),
    "masking": lambda: sequential(L.Embedding(9, 3), L.Masking(), L.LSTM(4), L.Dense(2)),
    "masked": lambda: functional(
        lambda x: L.Dense(9, "softmax")(L.LSTM(4)(L.Embedding(9, 3, mask_zero=True)(x))), (7,)
    ),
}
ONLY_IN_ARCHIVES = ("masked", "slice", "mean by ops")


@pytest.mark.parametrize("name", MODELS)
def test_both_containers_give_the_outputs_of_keras(name, tmp_path):
    theirs = MODELS[name]()
    inputs = IDS if len(theirs.input_shape) == 2 else NUMBERS
    expected = theirs(inputs[None])[0]
    # Keras 3 cannot write masks and operators into the older container.
    for file in ("model.keras", "model.h5")[: 1 if name in ONLY_IN_ARCHIVES else 2]:
        model = opened(theirs, tmp_path / file)
        outputs = run(model, inputs).outputs()
        assert_close(outputs if expected.ndim == 2 else outputs[-1], expected)
        assert model.about.summary.left_out == ()


def test_weights_alone_open_with_their_settings_assumed(tmp_path):
    lstm = L.LSTM(4, recurrent_activation="hard_sigmoid", **EACH)
    theirs = sequential(L.Embedding(9, 3), L.Bidirectional(lstm), L.Dense(2))
    path = tmp_path / "model.weights.h5"
    assert assumed(opened(theirs, path))["gates"] == "sigmoid"
    model = opened(theirs, path, gates="hard_sigmoid_6", **{"head-reads": "each-step"})
    assert_close(run(model, IDS).outputs(), theirs(IDS[None])[0])


@pytest.mark.parametrize(
    "layers",
    [
        lambda: [L.LSTM(4, **EACH), L.GlobalMaxPooling1D(), L.Dense(2)],
        lambda: [L.GRU(4, **EACH), L.GlobalAveragePooling1D(), L.Dense(5, "relu"), L.Dense(2)],
        lambda: [L.Bidirectional(L.LSTM(4)), L.Dropout(0.5), L.Dense(2)],
        lambda: [L.LSTM(4), L.Dense(5, "relu"), L.BatchNormalization(), L.Dense(2), L.Softmax()],
        lambda: [L.LSTM(4), L.Dense(5), L.LayerNormalization(), L.LeakyReLU(), L.Dense(2)],
        lambda: [L.LSTM(4, **EACH), L.BatchNormalization(), L.LSTM(5), L.Dense(2)],
        lambda: [L.Embedding(9, 4), L.LSTM(4, **EACH), L.LSTM(4), L.Dense(5, "relu"), L.Dense(1)],
    ],
)
def test_weights_alone_give_the_outputs_of_keras_under_the_usual_assumptions(layers, tmp_path):
    theirs = sequential(*layers())
    inputs = IDS if len(theirs.input_shape) == 2 else NUMBERS
    theirs.save(older := tmp_path / "older.h5")
    with h5py.File(older, "r+") as file:
        del file.attrs["model_config"]
    for model in (opened(theirs, tmp_path / "model.weights.h5"), lstmsim.load(older)):
        assert_close(run(model, inputs).outputs()[-1], theirs(inputs[None])[0])


@pytest.mark.parametrize(
    "layers",
    [
        lambda: [L.LSTM(4), L.RepeatVector(3), L.LSTM(5, **EACH), L.Dense(2)],
        lambda: [L.LSTM(4, **EACH), L.Lambda(lambda x: x[:, 0]), L.Dense(2)],
        lambda: [L.LSTM(4), twice := L.Dense(4), twice, L.Dense(2)],
    ],
)
def test_weights_alone_give_no_prediction_past_a_layer_that_cannot_be_run(layers, tmp_path):
    model = opened(sequential(*layers()), tmp_path / "model.weights.h5")
    assert (len(model.network.levels), model.network.head) == (1, None)


@pytest.mark.parametrize(
    "read",
    [lambda x: x[:, 0], lambda x: x[:, -2], lambda x: keras.ops.mean(x, 2), L.Softmax(axis=1)],
)
def test_another_way_to_read_the_states_gives_no_prediction(read, tmp_path):
    theirs = functional(lambda x: L.Dense(2)(read(L.LSTM(7, **EACH)(x))))
    assert opened(theirs, tmp_path / "m.keras").network.head is None


def test_what_a_lambda_does_is_for_the_user_to_say(tmp_path):
    mean = L.Lambda(lambda x: keras.ops.mean(x, 1), output_shape=(4,))
    theirs = sequential(L.LSTM(4, **EACH), mean, L.Dense(2, name="out"))
    assert opened(theirs, tmp_path / "m.keras").network.head is None
    model = opened(theirs, tmp_path / "m.keras", head="out", **{"head-reads": "mean"})
    assert_close(run(model).outputs()[-1], theirs(NUMBERS[None])[0])


def test_every_token_whose_vector_a_masking_layer_hides_is_padding(tmp_path):
    theirs = MODELS["masking"]()
    table = theirs.layers[0].get_weights()[0]
    table[[0, 6]] = 0
    theirs.layers[0].set_weights([table])
    ours = opened(theirs, tmp_path / "m.keras").run("3 6 1")
    assert ours.tokens == ("3", "1")
    assert_close(ours.outputs()[-1], theirs(np.array([[3, 6, 1]]))[0])


def test_a_whole_model_leaves_open_only_what_its_numbers_mean(tmp_path):
    model = opened(sequential(L.LSTM(4), L.Dense(1)), tmp_path / "m.keras")
    assert [each.topic for each in model.about.open_questions] == ["scaling", "output"]


def test_half_precision_weights_open(tmp_path):
    theirs = sequential(L.LSTM(4, dtype="float16", recurrent_initializer="zeros", **EACH))
    single = sequential(L.LSTM(4, **EACH))
    single.set_weights(theirs.get_weights())
    assert_close(top_states(opened(theirs, tmp_path / "half.keras")), single(NUMBERS[None])[0])


def test_layers_round_the_recurrent_part_are_left_out_by_name(tmp_path):
    lstm = L.LSTM(4, **EACH)
    ends = L.Conv1D(3, 1, name="front"), L.PReLU(name="a"), L.Dense(1, name="b")
    model = opened(sequential(ends[0], lstm, *ends[1:]), tmp_path / "model.keras")
    assert model.about.summary.left_out == ("front (Conv1D)", "a (PReLU)", "b (Dense)")
    assert notes(model) == {"fed-from-left-out", "no-prediction"}
    assert_close(top_states(model), lstm(NUMBERS[None])[0])


@pytest.mark.parametrize(
    "lower",
    [
        lambda: [L.LSTM(4, **EACH), L.LayerNormalization(axis=1)],
        lambda: [L.LSTM(4), L.RepeatVector(7)],
        lambda: [L.LSTM(4, go_backwards=True, **EACH)],
        lambda: [L.Bidirectional(L.LSTM(4, **EACH), merge_mode="sum")],
    ],
)
def test_layers_are_not_stacked_across_something_that_changes_the_states(lower, tmp_path):
    model = opened(sequential(*lower(), L.LSTM(4, name="upper"), L.Dense(1)), tmp_path / "m.keras")
    assert len(model.network.levels) == 1
    assert model.network.head is None
    assert "upper (LSTM)" in model.about.summary.left_out


def test_padding_alone_is_refused(tmp_path):
    model = opened(MODELS["masked"](), tmp_path / "model.keras")
    assert len(model.run(model.about.example)) == 7
    with pytest.raises(InputError, match="Step 1 is padding"):
        model.run("0 0")


def test_a_decoder_that_starts_from_its_encoder_is_not_offered_and_is_refused(tmp_path):
    def connect(x):
        _, *state = L.LSTM(4, return_state=True, name="encoder")(x)
        return L.LSTM(4, name="decoder")(x, initial_state=state)

    model = opened(functional(connect), tmp_path / "m.keras")
    assert model.about.summary.layers == ("encoder",)
    assert "layers" not in assumed(model)
    with pytest.raises(InputError, match="“decoder” uses initial_state"):
        lstmsim.load(tmp_path / "m.keras", assume={"layers": "decoder"})


def test_an_unknown_activation_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="“odd” uses activation=softsign"):
        opened(sequential(L.LSTM(4, "softsign", name="odd")), tmp_path / "model.keras")


def test_a_stateful_layer_is_said_to_start_from_zero(tmp_path):
    opened(sequential(L.LSTM(4)), path := tmp_path / "model.h5")
    with h5py.File(path, "r+") as file:
        config = json.loads(file.attrs["model_config"])
        config["config"]["layers"][1]["config"]["stateful"] = True
        file.attrs["model_config"] = json.dumps(config)
    assert notes(lstmsim.load(path)) == {"zero-start"}


@pytest.mark.parametrize("file", ["model.keras", "model.h5"])
@pytest.mark.parametrize("adapted", [True, False])
def test_a_normalization_layer_is_applied_to_the_input_and_not_undone_on_the_output(
    tmp_path, file, adapted
):
    front = L.Normalization() if adapted else L.Normalization(mean=[1, 2, 3], variance=[4, 1, 9])
    theirs = keras.Sequential([keras.Input((7, 3)), front, L.LSTM(4), L.Dense(1)])
    seeded(theirs.layers[1])
    seeded(theirs.layers[2])
    if adapted:
        front.adapt(3 * NUMBERS[None] + 5)
    model = opened(theirs, tmp_path / file, output="next-value")
    assert_close(run(model).outputs()[-1], theirs(NUMBERS[None])[0])
    assert model.about.summary.left_out == ()
