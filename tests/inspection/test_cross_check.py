import numpy as np
import pytest

import lstmsim
from import_checks import language_model, linear_tensors, lstm_tensors
from lstmsim import InputError
from lstmsim.inspection import outline
from lstmsim.inspection.cross_check import Pasted, check, network_input

STATE = lstm_tensors("lstm.", 1, 4) | linear_tensors("fc1", 4, 6) | linear_tensors("fc2", 6, 2)
TEXT = "0.3 -1 2 0.5"


def opened(answers):
    return lstmsim.load(STATE, assume=answers)


def printed(answers):
    return np.array2string(opened(answers).run(TEXT).outputs()[-1], precision=4)


@pytest.mark.parametrize(
    "text",
    [
        "tensor([[ 0.2623, -0.1456]], device='cuda:0', grad_fn=<AddmmBackward0>)",
        "tensor([0.2623, -0.1456], dtype=torch.float64)",
        "<tf.Tensor: shape=(1, 2), dtype=float32, numpy=array([[0.2623, -0.1456]], dtype=float32)>",
        "1/1 ━━━━━━━━━━━━━━━━━━━━ 0s 120ms/step\nOut[3]: array([[ 2.623e-01, -1.456e-01]])",
        "[np.float32(0.2623), np.float32(−0.1456)]",
        "0.2623\t-.1456",
        ">>> model(x)[0]\ntorch.Size([2])\nUp 26.23%, down -0.1456.",
        "In [12]: model.predict(x[:1])\nOut[12]: array([[0.2623, -0.1456]])",
    ],
)
def test_the_values_are_found_in_whatever_a_framework_prints(text):
    assert Pasted.parse(text).values.tolist() == [0.2623, -0.1456]


@pytest.mark.parametrize(("text", "cause"), [("[1, 2, ..., 9]", "in part"), ("nan", "no number")])
def test_output_that_cannot_be_compared_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Pasted.parse(text)


def test_it_matches_to_the_digits_pasted_and_no_further():
    values = (model := opened({})).run(TEXT).outputs()[-1]
    assert check(model, TEXT, str(values.round(2))).matches
    assert not check(model, TEXT, str(values + 0.001)).matches
    assert not check(model, TEXT, str(values.round())).matches


def test_the_logits_of_every_step_match_a_model_that_shows_probabilities():
    logits = lstmsim.load(language_model(9), assume={"output": "numbers"}).run("1 2 3").outputs()
    assert check(lstmsim.load(language_model(9)), "1 2 3", str(logits.tolist())).matches


@pytest.mark.parametrize(
    "answers",
    [
        {"head-reads": "max"},
        {"output": "classes"},
        {"head-reads": "mean", "head-activation": "tanh"},
    ],
)
def test_it_finds_the_assumptions_that_make_it_match(answers):
    verdict = check(opened({}), TEXT, printed(answers), opened)
    assert not verdict.matches
    assert [remedy.options for remedy in verdict.remedies] == [answers]


def test_it_says_when_no_assumption_helps():
    verdict = check(opened({}), TEXT, "[70.1234, 80.5678]", opened)
    assert (verdict.matches, verdict.remedies) == (False, ())
    assert f"Nor do {verdict.tried} other sets" in verdict.lines()[1]


def test_the_input_is_handed_over_as_a_batch_of_one():
    assert network_input(opened({}).run("1 2")) == "[[[1.0], [2.0]]]"
    assert network_input(lstmsim.load(language_model(9)).run("1 2")) == "[[1, 2]]"


def test_the_outline_lists_the_chain_and_no_embedding_for_one_hot_input():
    model = lstmsim.load(STATE, assume={"head-reads": "mean"})
    assert outline.parts(model)[2:] == [
        ("", "Mean over time"),
        ("fc1", "Dense layer, 6 wide, through ReLU"),
        ("fc2", "Dense layer, 2 wide"),
    ]
    one_hot = lstmsim.load(lstm_tensors("lstm.", 3, 4), vocabulary=list("abc"))
    assert [name for name, _ in outline.parts(one_hot)] == ["Input", "lstm"]


def test_it_finds_the_length_that_a_file_of_weights_has_lost():
    verdict = check(opened({}), TEXT, printed({"length": "3"}), opened)
    assert [remedy.options for remedy in verdict.remedies] == [{"length": "3"}]
