import json
import pickle

import numpy as np
import pytest
from safetensors.numpy import save_file

import lstmsim
from import_checks import assert_close, language_model, linear_tensors, lstm_tensors, run
from lstmsim import InputError
from lstmsim.formats import catalogue, side_files

ROWS = np.random.default_rng(0).normal([500, -3, 40], [50, 1, 9], (7, 3))
SCALERS = [
    ("MinMaxScaler", {}),
    ("MinMaxScaler", {"feature_range": (-1, 1)}),
    ("StandardScaler", {}),
    ("StandardScaler", {"with_mean": False}),
    ("StandardScaler", {"with_std": False}),
    ("RobustScaler", {}),
    ("MaxAbsScaler", {}),
]


def tensors(inputs, outputs):
    return lstm_tensors("lstm.", inputs, 4) | linear_tensors("fc", 4, outputs)


def fitted(kind="MinMaxScaler", rows=ROWS, **options):
    return getattr(pytest.importorskip("sklearn.preprocessing"), kind)(**options).fit(rows)


def plain_outputs(outputs, rows):
    return run(lstmsim.load(tensors(rows.shape[1], outputs)), rows).outputs()


@pytest.mark.parametrize("how", ["object", "pickle", 0, 3, "gzip", "bz2", "xz", "lzma"])
@pytest.mark.parametrize(("kind", "options"), SCALERS)
def test_with_its_scaler_a_forecast_comes_in_the_series_own_units(kind, options, how, tmp_path):
    scaler, path = fitted(kind, **options), tmp_path / "fitted.bin"
    if how == "pickle":
        path.write_bytes(pickle.dumps(scaler))
    elif how != "object":
        pytest.importorskip("joblib").dump(scaler, path, compress=how)
    model = lstmsim.load(tensors(3, 3), scaler=scaler if how == "object" else path)
    expected = scaler.inverse_transform(plain_outputs(3, scaler.transform(ROWS)))
    assert_close(run(model, ROWS).outputs(), expected)
    assert how == "object" or side_files.sort_out([path]) == (None, {"scaler": str(path)})


def test_which_of_several_columns_is_forecast_is_asked_and_not_guessed(tmp_path):
    scaler = fitted()
    scaled = plain_outputs(1, scaler.transform(ROWS))
    scaler.feature_names_in_ = np.array(["Open", "Low", "Close"], object)
    pytest.importorskip("joblib").dump(scaler, path := tmp_path / "scaler.pkl")
    assert_close(run(lstmsim.load(tensors(3, 1), scaler=path), ROWS).outputs(), scaled)

    lstmsim.save(lstmsim.load(tensors(3, 1), None, {"units": "Close"}, scaler=path), path)
    expected = scaler.inverse_transform(scaled.repeat(3, axis=1))[:, 2:]
    assert_close(run(lstmsim.load(path), ROWS).outputs(), expected)


def test_several_steps_of_one_series_and_targets_with_a_scaler_of_their_own_are_unscaled():
    series, targets = fitted(rows=ROWS[:, :1]), fitted("StandardScaler", ROWS[:, 1:])
    scaled = plain_outputs(2, series.transform(ROWS[:, :1]))
    steps = lstmsim.load(tensors(1, 2), scaler=series)
    assert_close(run(steps, ROWS[:, :1]).outputs(), (scaled - series.min_) / series.scale_)
    own = lstmsim.load(tensors(1, 2), scaler=series, output_scaler=targets)
    assert_close(run(own, ROWS[:, :1]).outputs(), targets.inverse_transform(scaled))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: fitted(rows=ROWS[:, :2]), "2 column"),
        (lambda: fitted(clip=True), "clips"),
        (lambda: fitted("Normalizer"), "no scaler"),
        (lambda: type(fitted())(), "before it was fitted"),
        (lambda: {"x": fitted(), "y": fitted()}, "several scalers"),
    ],
)
def test_a_scaler_that_would_give_other_numbers_is_refused(make, cause, tmp_path):
    (tmp_path / "s.pkl").write_bytes(pickle.dumps(make()))
    with pytest.raises(InputError, match=cause):
        lstmsim.load(tensors(3, 3), scaler=tmp_path / "s.pkl")


NAMES = ("low", "mid/high", "猫")


@pytest.mark.parametrize(
    "extra",
    [
        {"classes": list(NAMES)},
        {"config": {"id2label": dict(enumerate(NAMES))}},
        {"class_to_idx": {name: NAMES.index(name) for name in sorted(NAMES)[::-1]}},
        {"idx_to_class": dict(enumerate(NAMES)), "labels": ["a", "a", "b"]},
    ],
)
def test_classes_in_a_checkpoint_name_the_outputs(extra):
    assert lstmsim.load({"model": tensors(3, 3)} | extra).labels == NAMES


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(NAMES).encode(),
        "\r\n".join(NAMES).encode("utf-16"),
        ", ".join(NAMES).encode(),
        pickle.dumps({"classes_": np.array(NAMES)}),
    ],
)
def test_classes_come_from_a_file_or_are_typed(content, tmp_path):
    (tmp_path / "labels").write_bytes(content)
    for given in (tmp_path / "labels", "low, mid/high，猫", NAMES):
        assert lstmsim.load(tensors(3, 3), classes=given).labels == NAMES


@pytest.mark.parametrize(
    ("mapping", "names"),
    [
        ({"pos": 1, "neg": 0}, ("neg", "pos")),
        ({1: "pos", 0: "neg"}, ("neg", "pos")),
        ({1: 0, 0: 1}, ("1", "0")),
        ({7: 1, 3: 0}, ("3", "7")),
        ({0: -1, 1: 1}, ("-1", "1")),
    ],
)
def test_a_mapping_of_classes_is_read_by_its_numbers(mapping, names, tmp_path):
    files = {"a.pkl": pickle.dumps(mapping), "a.json": json.dumps(mapping).encode()}
    files |= dict.fromkeys(("b.txt", "b.json"), str(mapping).encode())
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    of_numpy = {key: np.array(value)[()] for key, value in mapping.items()}
    for given in (mapping, of_numpy, str(mapping), *(tmp_path / name for name in files)):
        assert lstmsim.load(tensors(3, 2), classes=given).labels == names


@pytest.mark.parametrize("classes", [{"a": 1, "b": 2, "c": 3}, {0: 1, 1: 2, 2: 0}, {"a", "b", "c"}])
def test_classes_in_no_certain_order_are_refused(classes):
    with pytest.raises(InputError, match="ist"):
        lstmsim.load(tensors(3, 3), classes=classes)


class Dictionary:
    def __init__(self, words):
        self.idx2word, self.word2idx = words, {word: row for row, word in enumerate(words)}


@pytest.mark.parametrize(
    "wrap", [list, Dictionary, np.array, lambda w: (w, Dictionary(w).word2idx)]
)
def test_a_pickled_vocabulary_is_read(wrap, tmp_path):
    (tmp_path / "v.pkl").write_bytes(pickle.dumps(wrap(["<pad>", "the", "cat"])))
    model = lstmsim.load(language_model(3), tmp_path / "v.pkl", {"length": "4"})
    assert model.run("cat the").padded.inputs[:, 0].tolist() == [0, 0, 2, 1]


def test_a_pickled_set_is_no_vocabulary_as_it_has_no_order(tmp_path):
    (tmp_path / "v.pkl").write_bytes(pickle.dumps({"one", "two", "six"}))
    with pytest.raises(InputError, match="no vocabulary"):
        lstmsim.load(language_model(3), tmp_path / "v.pkl")


def test_only_files_that_fit_are_offered(tmp_path):
    save_file(language_model(3), path := tmp_path / "m.safetensors")
    files = {"vocab.json": '["a", "b", "c"]', "old_vocab.json": '["a"]', "words.pkl": "broken"}
    for name, content in (files | {"other.json": files["vocab.json"]}).items():
        (tmp_path / name).write_text(content)
    assert side_files.beside(path, lstmsim.load(path)) == [("vocabulary", tmp_path / "vocab.json")]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        (r"C:\logs\epoch=9-step=500.ckpt", "epoch=9-step=500.ckpt"),
        (r"C:\logs\epoch=9.ckpt:activation=relu", "epoch=9.ckpt (relu)"),
        ("/runs/12:30/epoch=9.ckpt", "epoch=9.ckpt"),
    ],
)
def test_an_equals_sign_in_a_path_is_no_option(name, short):
    assert catalogue.short_name(name) == short
