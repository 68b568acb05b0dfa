"""Run with `-s` to see each model's accuracy on the free sentences."""

from pathlib import Path

import numpy as np
import pytest

import lstmsim
from lstmsim import rebuild
from lstmsim.formats.catalogue import STORED
from lstmsim.tasks import TASKS
from lstmsim.tasks.agreement.info import AgreementInfo
from lstmsim.tasks.agreement.textbook import EXAMPLE, textbook_lstm
from lstmsim.training.loop import evaluate
from lstmsim.what_if.patching import rank_units

TASK = TASKS["agreement"]
CATS = "The cats, which already ate the fish, were full."
EXAMPLES = [
    CATS,
    "The cat, which already ate …, was full.",
    "The cats, which already ate the fox near the old dog, were full.",
    "The keys to the cabinet were on the table.",
    "The child who fed the dogs was happy.",
    "The children who fed the dog were happy.",
    EXAMPLE,
    "The cat, which already ate the fish and the bread and the cheese in the kitchen of the old "
    "house near the river, was full.",
]


def free_sentences():
    text = Path(__file__).with_name("free_sentences.txt").read_text("utf-8")
    blocks = [block.splitlines() for block in text.split("\n\n")[1:]]
    return {kind.strip("[]"): sentences for kind, *sentences in blocks}


def agrees(model, sentence):
    trace = model.run(sentence)
    said = trace.prediction(trace.asked_step)
    return max(("was", "were"), key=said.get) == trace.sequence.read_as[trace.asked_step + 1]


@pytest.mark.parametrize(
    ("name", "floor"),
    [("agreement-lstm", 0.95), ("agreement-gru", 0.9), ("agreement-rnn", 0.6), (STORED[3], 0.8)],
)
def test_accuracy_on_free_sentences(name, floor):
    model, kinds = lstmsim.load(name), free_sentences()
    right = {kind: [agrees(model, text) for text in texts] for kind, texts in kinds.items()}
    print(name, {kind: f"{sum(each)} of {len(each)}" for kind, each in right.items()})
    assert np.concatenate(list(right.values())).mean() >= floor


@pytest.mark.parametrize("name", ["agreement-lstm", "agreement-gru", "textbook-lstm"])
@pytest.mark.parametrize("sentence", EXAMPLES)
def test_the_gated_models_know_every_word_of_the_examples_and_get_them_right(name, sentence):
    model = lstmsim.load(name)
    assert not model.read(sentence).unknown
    assert agrees(model, sentence)


@pytest.mark.parametrize("name", AgreementInfo.compared)
def test_a_trained_model_comes_from_the_grid_and_scores_what_it_says(name):
    model = lstmsim.load(name)
    about, recipe = model.about, model.about.facts["recipe"]
    assert (about.design, recipe["learning_rate"], about.seed) in rebuild.AGREEMENT[name]
    assert about.facts["updates"] == TASK.recipe.updates
    score = evaluate(model.network, TASK, TASK.validation(TASK.recipe.gap))
    assert score.loss == pytest.approx(about.facts["loss"], rel=1e-3)


def test_one_lstm_unit_flips_with_the_subject_and_decides_the_verb():
    model = lstmsim.load("agreement-lstm")
    cats, cat = model.run(CATS), model.run(CATS.replace("cats", "cat"))
    best = rank_units(cats, cat, 0, cats.asked_step)[0]
    clause = slice(1, cats.asked_step + 1)
    plural, singular = (trace.layers[0]["cell_state"][clause, best.unit] for trace in (cats, cat))
    assert (plural * singular < 0).all()
    assert best.prediction[model.labels.index("was")] > 0.5


def test_the_textbook_forget_gate_shuts_at_each_subject_and_nowhere_else():
    trace = lstmsim.load("textbook-lstm").run(EXAMPLE)
    forget, number = (trace.layers[0][name][:, 0] for name in ("forget_gate", "cell_state"))
    assert [trace.tokens[step] for step in np.flatnonzero(forget < 0.9)] == ["cats", "dog"]
    dog = trace.tokens.index("dog")
    assert forget[dog] < 0.01
    assert (number[1:dog] > 0.9).all()
    assert (number[dog:] < -0.9).all()


def test_the_shipped_textbook_model_is_the_one_in_the_code():
    shipped, coded = lstmsim.load("textbook-lstm"), textbook_lstm()
    assert (shipped.reader, shipped.about) == (coded.reader, coded.about)
    np.testing.assert_equal(shipped.network.parameters(), coded.network.parameters())
