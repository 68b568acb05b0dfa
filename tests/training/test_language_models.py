"""The built-in language models. With `-s`, they print the figures of docs/developing/models.md."""

from functools import cache

import numpy as np
import pytest
import regex

import lstmsim
from lstmsim import rebuild
from lstmsim.formats.catalogue import siblings, stored_path
from lstmsim.inspection.properties import quoted_spans
from lstmsim.nn.activations import log_softmax
from lstmsim.session.library import Library
from lstmsim.tasks import English, Tang
from lstmsim.tasks.own_data import OwnData
from lstmsim.training.loop import Learner, Score, evaluate, train
from lstmsim.training.race_settings import usual_design
from references import public_file

FAMILIES = {English: rebuild.ENGLISH, Tang: rebuild.TANG}
NAMES = [*English.compared, *Tang.compared]


@cache
def task_on_the_texts(kind):
    return kind(public_file("../texts"))


def inside_quotes(tokens):
    inside = np.zeros(len(tokens), bool)
    for span in quoted_spans(tokens):
        inside[span] = True
    return inside


def read_held_out(model, held_out, passages=64):
    """All of a held-out text, as long passages that each start at a paragraph, in a zero state."""
    network, ids = model.network, model.reader.ids
    paragraphs = np.flatnonzero(held_out == ids["\n"]) + 1
    length = len(held_out) // passages
    starts = paragraphs[paragraphs.searchsorted(length * np.arange(passages))]
    text = held_out.take(starts + np.arange(length + 1)[:, None], mode="wrap")
    tokens = np.array(model.reader.tokens, object)[text[:-1]]
    inside = np.column_stack([inside_quotes(column.tolist()) for column in tokens.T])
    signal = (inside - inside.mean()) / inside.std()
    state, surprise, closing, moments = None, [], [], 0
    for at in range(0, length, 32):
        piece = text[at : at + 33]
        run = network.run(piece[:-1], start=state)
        state, log_p = run.last(), log_softmax(network.head.logits(run.top))
        surprise.append(-np.take_along_axis(log_p, piece[1:, None], axis=1)[:, 0])
        closing.append(np.exp(log_p[:, ids['"']]))
        memory = getattr(run.layers[0].record, network.layers[0].memory)[1:].astype(float)
        memory = np.stack([memory, np.tanh(memory)])
        factors = memory, memory * memory, memory * signal[at : at + 32, None]
        moments += np.array([each.sum(axis=(1, 3)) for each in factors]) / inside.size
    mean, square, covariance = moments
    correlations, squashed = np.abs(covariance) / np.sqrt(square - mean**2 + 1e-12)
    closing, full_stop = np.concatenate(closing), tokens == "."
    return {
        "bits": float(np.concatenate(surprise).mean() / np.log(2)),
        "unit": int(correlations.argmax()) + 1,
        "correlation": float(correlations.max()),
        "after tanh": float(squashed[correlations.argmax()]),
        "closes inside": float(closing[full_stop & inside].mean()),
        "closes outside": float(closing[full_stop & ~inside].mean()),
    }


@cache
def on_held_out_books(name):
    model, task = lstmsim.load(name), task_on_the_texts(English)
    assert model.reader.tokens == task.reader.tokens
    found = read_held_out(model, task.held_out)
    print(f"\n{name}:", {key: round(value, 4) for key, value in found.items()})
    return found


@pytest.mark.parametrize(("name", "most"), list(zip(English.compared, (2, 2.1, 2.2), strict=True)))
def test_held_out_books_cost_about_two_bits_a_character(name, most):
    assert on_held_out_books(name)["bits"] <= most


def test_after_a_full_stop_the_lstm_is_ten_times_likelier_to_close_a_quote_inside_one():
    found = on_held_out_books("english-lstm")
    assert found["closes inside"] >= 10 * found["closes outside"]


def test_one_unit_of_the_lstm_follows_the_quotes_of_all_the_held_out_books():
    # The cell state itself also drifts in size, which the tanh before the output gate takes away.
    found = on_held_out_books("english-lstm")
    assert found["after tanh"] >= 0.8
    assert found["correlation"] >= 0.75


def test_on_its_first_example_the_lstm_follows_the_quotes_and_expects_the_closing_one():
    model = lstmsim.load("english-lstm")
    text = model.examples[0].text
    trace = model.run(text)
    correlations = np.corrcoef(trace.layers[0]["cell_state"].T, inside_quotes(text))[-1, :-1]
    assert np.abs(correlations).max() >= 0.8
    assert (text[trace.cue()], text[trace.asked_step :]) == ('"', '."')
    outside = trace.prediction(text.index("answered.") + len("answered"))['"']
    assert trace.prediction(trace.asked_step)['"'] >= 10 * outside


def test_curly_quotes_read_as_straight_ones_and_an_unknown_character_is_marked():
    model = lstmsim.load("english-lstm")
    curly, straight = model.run("“It’s 猫”"), model.run('"It\'s 猫"')
    assert curly.prediction(7) == straight.prediction(7)
    assert curly.sequence.unknown == {6}


def opens_with_four_even_lines(poem):
    return bool(regex.match(r"(\w{5}[，。]){4}|(\w{7}[，。]){4}", poem))


def even_poems(name, temperature):
    """Of 100, one from each of the commonest characters."""
    model = lstmsim.load(name)
    firsts = [token for token in model.reader.tokens if regex.fullmatch(r"\p{Lo}", token)][:100]
    poems = [
        first + model.generate(first, 31, temperature, seed) for seed, first in enumerate(firsts)
    ]
    even = sum(map(opens_with_four_even_lines, poems))
    bits = Score(model.about.facts["loss"], 0).bits
    print(f"\n{name} at {temperature}: {even} of 100, {bits:.2f} bits; {poems[0]}")
    assert len(set(poems)) == 100
    return even


@pytest.mark.parametrize("temperature", [0.7, 1])
def test_given_one_character_the_lstm_writes_four_lines_of_one_length(temperature):
    lstm, rnn = (even_poems(name, temperature) for name in Tang.compared)
    assert lstm >= 90
    assert lstm > rnn


@pytest.mark.parametrize("kind", FAMILIES)
def test_a_family_had_the_same_updates_and_each_model_is_a_candidate_of_its_grid(kind):
    for name, candidates in FAMILIES[kind].items():
        about = lstmsim.load(name).about
        recipe = about.facts["recipe"]
        assert (about.design, recipe["learning_rate"], about.seed) in candidates
        assert about.facts["updates"] == kind.recipe.updates
        assert {name, *siblings(name)} == set(FAMILIES[kind])


@pytest.mark.parametrize("name", NAMES)
def test_a_stored_loss_is_the_loss_on_the_held_out_text(name):
    model = lstmsim.load(name)
    task = task_on_the_texts(model.task)
    found = evaluate(model.network, task, task.validation(task.recipe.gap))
    assert found.loss == pytest.approx(model.about.facts["loss"], rel=1e-4)


@pytest.mark.parametrize("name", NAMES)
def test_a_model_knows_every_character_of_its_examples(name):
    model = lstmsim.load(name)
    assert len(model.examples) > 3
    assert not any(model.read(example.text).unknown for example in model.examples)


def test_the_five_models_have_titles_and_take_at_most_5_mb():
    assert Library().title("english-lstm") == "LSTM · English books · 128 units"
    assert sum(stored_path(name).stat().st_size for name in NAMES) <= 5e6


@pytest.mark.skipif("not os.environ.get('SLOW')", reason="it trains for a minute; set SLOW=1")
def test_128_units_on_one_novel_learn_a_quote_unit_with_the_defaults():
    data = OwnData(str(public_file("../texts/the-secret-garden.txt")))
    task = data.task()
    learner = Learner(task, usual_design("lstm", data.genre), task.recipe)
    list(train(learner))
    found = read_held_out(learner.model(), task.held_out, passages=4)
    print(f"\nThe Secret Garden: {found}")
    assert found["correlation"] >= 0.8
