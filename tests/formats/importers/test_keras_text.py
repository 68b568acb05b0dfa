"""Tokens and padding, against Keras's own."""

import json
import os
import pickle
import zipfile

import numpy as np
import pytest

import lstmsim
from import_checks import assert_close, assumed, language_model
from lstmsim import InputError
from lstmsim.model.padding import folds

os.environ["KERAS_BACKEND"] = "torch"
pytest.importorskip("torch")
keras = pytest.importorskip("keras")
Tokenizer = pytest.importorskip("keras.src.legacy.preprocessing.text").Tokenizer
L = keras.layers
pytestmark = pytest.mark.filterwarnings("ignore")

CORPUS = ["The pie was half-baked, and the soup wasn't warm.", "The staff was KIND; the café too"]
TEXTS = ["The pie wasn't half-baked!", "Café\tstaff,was İ kind… the END", "the  pie’s\nsoup"]
SAVERS = {
    "t.pkl": pickle.dumps,
    "t.json": lambda tokenizer: tokenizer.to_json().encode(),
    "twice.json": lambda tokenizer: json.dumps(tokenizer.to_json()).encode(),
}


def fitted(**options):
    tokenizer = Tokenizer(**options)
    tokenizer.fit_on_texts(CORPUS)
    return tokenizer


def saved(path, *layers, length=6):
    model, rng = keras.Sequential([keras.Input((length,)), *layers]), np.random.default_rng(0)
    for weight in model.weights:
        weight.assign(rng.normal(0, 0.6, weight.shape))
    model.save(path)
    return model


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"num_words": 6},
        {"num_words": 6, "oov_token": "??"},
        {"lower": False, "filters": ",;", "oov_token": "<OOV>"},
        {"char_level": True},
    ],
    ids=str,
)
def test_a_saved_tokenizer_gives_its_own_ids(options, name, tmp_path):
    (tmp_path / name).write_bytes(SAVERS[name](tokenizer := fitted(**options)))
    lstmsim.save(lstmsim.load(language_model(40), tmp_path / name), tmp_path / "kept")
    model = lstmsim.load(tmp_path / "kept")
    ours = [model.read(text).inputs[:, 0].tolist() for text in TEXTS]
    assert ours == tokenizer.texts_to_sequences(TEXTS)


@pytest.mark.parametrize("oov_token", [None, "<OOV>"])
def test_a_bare_word_index_is_cut_to_the_embedding_as_num_words_does(oov_token):
    tokenizer = fitted(num_words=6, oov_token=oov_token)
    for given in (tokenizer.word_index, tokenizer):
        model = lstmsim.load(language_model(6), given)
        ours = [model.read(text).inputs[:, 0].tolist() for text in TEXTS]
        assert ours == tokenizer.texts_to_sequences(TEXTS)


def test_dropped_words_are_named():
    model = lstmsim.load(language_model(20), fitted())
    assert model.read("The Zebra was kind").dropped == ("Zebra",)
    with pytest.raises(InputError, match="knows none of: Zebra"):
        model.read("Zebra")


STACKS = {
    "last": lambda: [L.LSTM(4)],
    "stack": lambda: [L.LSTM(4, return_sequences=True), L.GRU(3)],
    "two-way stack": lambda: [L.Bidirectional(L.LSTM(4, return_sequences=True)), L.GRU(3)],
    "two-way": lambda: [L.Bidirectional(L.GRU(4))],
    "mean": lambda: [L.LSTM(4, return_sequences=True), L.GlobalAveragePooling1D()],
    "max": lambda: [L.LSTM(4, return_sequences=True), L.GlobalMaxPooling1D()],
    "two-way max": lambda: [
        L.Bidirectional(L.LSTM(4, return_sequences=True)),
        L.GlobalMaxPooling1D(),
    ],
}


@pytest.mark.parametrize("mask_zero", [False, True])
@pytest.mark.parametrize("stack", STACKS)
def test_a_fixed_length_is_padded_and_cut_as_pad_sequences_does(stack, mask_zero, tmp_path):
    layers = L.Embedding(9, 3, mask_zero=mask_zero), *STACKS[stack](), L.Dense(2)
    theirs = saved(path := tmp_path / "m.keras", *layers)
    for side, assume in (("pre", {}), ("post", {"padding": "back", "cut": "back"})):
        repeats_a_state = mask_zero and stack in ("stack", "mean") and side == "post"
        if repeats_a_state and not L.LSTM(1).supports_masking:
            with pytest.raises(InputError, match="mask=all-layers"):
                lstmsim.load(path, assume=assume)
            continue
        ours = lstmsim.load(path, assume=assume)
        for ids in ([3, 1], [1, 2, 3, 4, 5, 6, 7, 8]):
            padded = keras.utils.pad_sequences([ids], 6, padding=side, truncating=side)
            assert_close(ours.run(" ".join(map(str, ids))).outputs()[-1], theirs(padded)[0])


@pytest.mark.parametrize("stack", ["stack", "mean", "two-way stack"])
def test_a_mask_that_reaches_every_layer_makes_padding_vanish(stack, tmp_path):
    layers = L.Embedding(9, 3, mask_zero=True), *STACKS[stack](), L.Dense(2)
    theirs = saved(tmp_path / "m.keras", *layers, length=None)
    ours = lstmsim.load(tmp_path / "m.keras", assume={"length": "6", "mask": "all-layers"})
    assert_close(ours.run("3 1").outputs()[-1], theirs(np.array([[3, 1]]))[0])


@pytest.mark.parametrize("length", [6, None])
@pytest.mark.parametrize("stack", STACKS)
def test_masked_tokens_anywhere_give_the_answer_of_keras_or_are_refused(stack, length, tmp_path):
    layers = L.Embedding(9, 3, mask_zero=True), *STACKS[stack](), L.Dense(2)
    theirs, ids = saved(path := tmp_path / "m.keras", *layers, length=length), [0, 3, 0, 1, 4, 0]
    reaches_all = L.LSTM(1).supports_masking and "max" not in stack
    if stack in ("last", "two-way") or reaches_all:
        trace = lstmsim.load(path).run(ids)
        assert_close(trace.outputs()[-1], theirs(np.array([ids]))[0])
        assert [(fold.label, fold.steps) for fold in folds(trace)] == [("masked", 3)]
    else:
        with pytest.raises(InputError, match="Step 1 is padding"):
            lstmsim.load(path).run(ids)


def test_a_tagger_padded_behind_answers_at_each_token(tmp_path):
    layers = L.Embedding(9, 3), L.Bidirectional(L.GRU(4, return_sequences=True)), L.Dense(2)
    theirs = saved(tmp_path / "m.keras", *layers)
    ours = lstmsim.load(tmp_path / "m.keras", assume={"padding": "back"})
    assert_close(ours.run("3 1 4").outputs(), theirs(np.array([[3, 1, 4, 0, 0, 0]]))[0, :3])


def test_a_length_that_the_file_does_not_fix_is_an_assumption(tmp_path):
    layers = L.Embedding(9, 3), L.LSTM(4), L.Dense(2)
    theirs = saved(path := tmp_path / "m.keras", *layers, length=None)
    assert assumed(lstmsim.load(path))["length"] == "any"
    ours = lstmsim.load(f"{path}:length=4").run("3 1").outputs()[-1]
    assert_close(ours, theirs(np.array([[0, 0, 3, 1]]))[0])
    with pytest.raises(InputError, match="whole number"):
        lstmsim.load(f"{path}:length=4.5")


def with_vectorizer(path, words, **settings):
    """Put the layer into an archive as Keras does, which itself needs TensorFlow for that."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    config = json.loads(members["config.json"])
    defaults = {
        "name": "words",
        "standardize": "lower_and_strip_punctuation",
        "split": "whitespace",
    }
    layer = {"class_name": "TextVectorization", "config": defaults | settings}
    config["config"]["layers"].insert(1, layer)
    members["config.json"] = json.dumps(config)
    members["assets/layers/text_vectorization/vocabulary.txt"] = "\n".join(["", "[UNK]", *words])
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return lstmsim.load(path)


def test_a_vectorizer_inside_deletes_punctuation_and_pads_behind(tmp_path):
    theirs = saved(path := tmp_path / "m.keras", L.Embedding(9, 3), L.LSTM(4), L.Dense(2))
    ours = with_vectorizer(path, ["the", "halfbaked", "wasnt", "café"], output_sequence_length=6)
    answer = ours.run("The café wasn't Half-Baked, no!").outputs()[-1]
    assert_close(answer, theirs(np.array([[2, 5, 4, 3, 1, 0]]))[0])
    assert not {"length", "padding", "cut"} & set(assumed(ours))


def test_a_vectorizer_with_code_of_its_own_leaves_token_ids(tmp_path):
    saved(path := tmp_path / "m.keras", L.Embedding(9, 3), L.LSTM(4), L.Dense(2))
    ours = with_vectorizer(path, ["the"], standardize={"class_name": "function"})
    with pytest.raises(InputError, match="`vocabulary=`"):
        ours.read("the")
