from dataclasses import replace

import numpy as np
import pytest

import lstmsim
from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.formats import model_file
from lstmsim.model.by_hand import Blueprint, symbols_of, with_targets
from lstmsim.model.gradients import gradients_of
from lstmsim.support.errors import InputError
from lstmsim.tasks.hello import hello_rnn
from lstmsim.tasks.own_data import OwnData


def drawn(blueprint):
    model, rng = blueprint.build(), np.random.default_rng(0)
    return replace(model, network=model.network.map(lambda w: rng.normal(size=w.shape).round(1)))


def test_hello_rnn_spells_hello_with_weights_of_one_decimal():
    model = lstmsim.load("hello-rnn")
    assert model.generate("h", steps=4, temperature=0) == "ello"
    assert model.one_hot
    assert all(np.array_equal(w, w.round(1)) for w in model.network.parameters().values())
    assert model_file.same_model(model, hello_rnn())


def test_a_symbol_picks_its_column_of_the_input_weights():
    model = drawn(Blueprint("rnn", 3, "helo"))
    cell = model.network.layers[0]
    expected = np.tanh(cell.input_weights[:, 2] + cell.input_bias + cell.hidden_bias)
    assert model.run("l").layers[0]["hidden_state"][0] == pytest.approx(expected)


@pytest.mark.parametrize("text", ["hello", "h e l o", "h, e, l, o", " h，e，l，o "])
def test_symbols_are_listed_as_people_type_them(text):
    assert symbols_of(text).tokens == tuple("helo")


def test_a_typed_symbol_is_the_target_and_the_question_stands_at_the_last_one():
    trace = with_targets(drawn(Blueprint("gru", 2, "ab", "softmax")), {1: "a"}).run("abbb")
    found = gradients_of(trace)
    assert (found.step, found.target.label) == (1, "a")
    assert found.probability == pytest.approx(trace.prediction(1)["a"])
    assert not gradients_of(trace, 0).target.typed


def test_with_no_output_layer_the_target_is_for_the_hidden_state():
    trace = with_targets(drawn(Blueprint("lstm", 2)), {2: (0.5, -1.0)}).run("1 2 3")
    error = trace.layers[0]["hidden_state"][2] - [0.5, -1]
    found = gradients_of(trace)
    assert found.loss == pytest.approx(np.mean(error**2))
    assert 10 ** found.curves()["log10_hidden"][2] == pytest.approx(np.linalg.norm(error))


@pytest.mark.parametrize("target", ["z", (1.0,)])
def test_a_target_that_the_model_cannot_give_is_refused(target):
    for output in ("softmax", "none"):
        with pytest.raises(InputError):
            with_targets(Blueprint("rnn", 2, "ab", output).build(), {0: target})


@pytest.mark.parametrize("cell", CELLS)
def test_symbols_and_targets_come_back_from_the_file(cell, tmp_path):
    model = with_targets(drawn(Blueprint(cell, 2, "the cat sat", "softmax")), {2: "cat"})
    model_file.save(model, tmp_path / "m.safetensors")
    back = lstmsim.load(tmp_path / "m.safetensors")
    assert model_file.same_model(model, back)
    assert back.about.targets == (None, None, "cat")


def test_training_further_leaves_the_typed_targets_behind(tmp_path):
    (path := tmp_path / "text.txt").write_text("hello" * 400)
    model = with_targets(drawn(Blueprint("rnn", 3, "helo", "softmax")), {0: "o"})
    task = OwnData(path=str(path), unit="characters").task(model)
    assert task.untrained(Design(), task.recipe).about.targets == ()
