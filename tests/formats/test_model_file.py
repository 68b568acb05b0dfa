import json

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import lstmsim
from import_checks import language_model
from lstmsim import InputError, Model
from lstmsim.formats import catalogue
from lstmsim.formats.model_file import describe
from lstmsim.model.readers import Numbers
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates
from lstmsim.nn.stack import Network
from references import random_network


def unusual():
    options = {"gate_activation": "hard_sigmoid", "activation": "relu", "reset_after": False}
    head = Head(np.arange(16.0).reshape(2, 8) / 20, np.ones(2), "sigmoid", (FinalStates(4),))
    levels = random_network("gru", 2, True, **options).levels
    return Model(Network(levels, head=head), Numbers(3, (1.0, 2.0, 3.0), (4.0,)))


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (unusual, "[1, 2, 3] [4, 5, 6] [0, 0, 1]"),
        (lambda: lstmsim.load("agreement-lstm"), "The zorbs were full."),
        (lambda: lstmsim.load("untrained-simplified:reads=characters"), "猫 cat"),
        (lambda: lstmsim.load(language_model(3), ["a", "b", "c"], {"output": "classes"}), "cab"),
    ],
)
def test_a_saved_model_reopens_to_the_same_numbers_and_summary(make, text, tmp_path):
    lstmsim.save(model := make(), tmp_path / "model.safetensors")
    reopened = lstmsim.load(tmp_path / "model.safetensors")
    assert reopened.run(text).to_json() == model.run(text).to_json()
    assert describe(reopened) == describe(model)
    assert bool(reopened.about.summary) == bool(model.about.summary)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda about, _: about.update(version=4, novelty=1), "A newer lstmsim"),
        (lambda about, _: about.update(levels=[]), "no recurrent layer"),
        (lambda about, _: about.update(output="cosine"), "damaged"),
        (lambda about, _: about["reader"].update(scale=[0]), "non-zero scale"),
        (lambda _, tensors: tensors.pop("head.bias"), "head.bias.* is missing"),
        (lambda _, tensors: tensors["rnn.bias_hh_l1"].fill(np.inf), "bias_hh_l1 holds NaN"),
        (
            lambda _, tensors: tensors.update({"head.weight": np.ones((2, 7))}),
            r"\(2, 8\) would fit",
        ),
    ],
)
def test_a_damaged_or_newer_file_names_its_fault(spoil, cause, tmp_path):
    lstmsim.save(unusual(), path := tmp_path / "model.safetensors")
    with safe_open(path, "numpy") as file:
        description, tensors = json.loads(file.metadata()["lstmsim"]), load_file(path)
    spoil(description, tensors)
    save_file(tensors, tmp_path / "spoilt", {"lstmsim": json.dumps(description)})
    with pytest.raises(InputError, match=cause):
        lstmsim.load(tmp_path / "spoilt")


def test_a_model_saved_with_token_ids_takes_a_vocabulary_later(tmp_path):
    lstmsim.save(lstmsim.load(language_model(3)), tmp_path / "ids")
    model = lstmsim.load(tmp_path / "ids", vocabulary=["one", "two", "six"])
    assert list(model.run("six two").prediction(1)) == ["one", "two", "six"]


def test_a_name_carries_a_vocabulary_and_assumptions_whatever_signs_they_hold(tmp_path):
    save_file(language_model(3), path := tmp_path / "a,b=c.safetensors")
    (words := tmp_path / "100% words, x=1.txt").write_text("one\ntwo\nsix\n")
    options = {"vocabulary": str(words), "head": "none"}
    name = catalogue.join_name(path, options)
    assert catalogue.split_name(name) == (path, options)
    assert lstmsim.load(name).run("six").prediction(0) is None


def test_a_name_carries_a_scaling_exactly(tmp_path):
    lstmsim.save(unusual(), path := tmp_path / "model")
    options = catalogue.scaling_options([-1e22, 0.1, 3.0], [1 / 3])
    assert lstmsim.load(catalogue.join_name(path, options)).reader == Numbers(
        3, (-1e22, 0.1, 3), (1 / 3,)
    )


def test_an_untrained_name_gives_its_size_and_the_same_weights_each_time():
    first, again, other = (lstmsim.load(f"untrained-gru:units=5,seed={n}") for n in (1, 1, 2))
    assert first.run("a b").layers[0]["update_gate"].shape == (2, 5)
    assert first.run("a b").to_json() == again.run("a b").to_json() != other.run("a b").to_json()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("agreement", "no file or built-in model.*agreement-lstm"),
        ("x" * 5000, "no file or built-in model"),
        ("untrained-lstm:units=5000", "from 1 to 1,024"),
        ("untrained-lstm:colour=red", "colour"),
    ],
    ids=range(4),
)
def test_a_wrong_name_says_what_would_do(name, cause):
    with pytest.raises(InputError, match=cause):
        lstmsim.load(name)
