"""Facts against the same numbers got another way, and the claims made of them."""

import math
import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from lstmsim.design import Design
from lstmsim.formats import catalogue
from lstmsim.lab.from_state import study_of
from lstmsim.lab.settings import Lab
from lstmsim.lessons.captions import fill_caption
from lstmsim.lessons.claims import Claim
from lstmsim.lessons.fact_labels import LABELS, SOURCE_LABELS
from lstmsim.lessons.facts import SOURCES, WORDS, Fact, fact_names
from lstmsim.lessons.markup import parse_words
from lstmsim.lessons.script import Beat
from lstmsim.lessons.sources import SceneResults
from lstmsim.lessons.values import Missing
from lstmsim.model.gradients import gradients_of
from lstmsim.session.library import Library
from lstmsim.session.simulation import simulate
from lstmsim.state import Predict, State
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings
from lstmsim.what_if.interventions import Hold

TEXT = "The cats, which already ate the fish, were full."
HALF = Hold(quantity="forget_gate", value=0.5, first=3)


def results_of(state, race=None):
    study = study_of(state) if state.view == "gradients" else None
    return SceneResults(state, simulate(state, Library()), study, race)


def value_of(name, results):
    with suppress(Missing):
        return Fact.parse(name).value(results)


def exact(name, results):
    value = value_of(name, results)
    return value and (value.exact if value.is_word else float(value.exact))


def test_a_fact_is_read_from_the_run_step_and_unit_that_it_names():
    results = results_of(State(compare=("agreement-gru",), changes=(HALF,), step=4, unit=3))
    lstm, gru = catalogue.load("agreement-lstm"), catalogue.load("agreement-gru")
    plain, singular = lstm.run(TEXT), lstm.run(TEXT.replace("cats", "cat"))
    chances = [plain.prediction(t)[plain.sequence.read_as[t + 1]] for t in range(11)]
    expected = {
        "token": "which",
        "subject": "cats",
        "contrast.subject": "cat",
        "gap@question": 7,
        "forget_gate": 0.5,
        "gate_product@question": 0.5**7,
        "before.forget_gate": plain.layers[0]["forget_gate"][3, 2],
        "before.previous_cell_state@6": plain.layers[0]["cell_state"][4, 2],
        "contrast.cell_state@subject": singular.layers[0]["cell_state"][1, 2],
        "compared.answer_chance@question": gru.run(TEXT).prediction(8)["were"],
        "compared_contrast.guess@question": "was",
        "weights": 4 * 16 * (16 + 16 + 2),
        "compared.forget_gate": None,
        "before.loss@question": -math.log(chances[8]),
        "before.total_loss": -sum(map(math.log, chances)),
        "before.perplexity": math.prod(chances) ** (-1 / 11),
        "loss@12": None,
        "token@13": None,
        "answer@12": None,
    }
    assert {name: exact(name, results) for name in expected} == pytest.approx(expected)


def test_what_is_left_of_a_gradient_is_its_ratio_to_the_loss_step():
    results = results_of(State(view="gradients", lab=Lab(relative=False, direct=True)))
    curves = gradients_of(catalogue.load("agreement-lstm").run(TEXT)).curves()
    for fact, curve in (("left", "log10_cell"), ("direct", "log10_direct")):
        ratio = 10 ** (curves[curve][1] - curves[curve][8])
        assert exact(f"gradient1.{fact}", results) == pytest.approx(ratio)
    assert (exact("gradient3.cell", results), exact("gradient3.direct", results)) == ("rnn", None)


def test_facts_of_the_predict_view_agree_with_a_plain_run():
    text = 'He said, "Go home, go." She went.'
    settings = Predict(follows="quotes", temperature=0.5)
    results = results_of(
        State("predict", model="english-lstm", text=text, step=4, predict=settings)
    )
    trace = catalogue.load("english-lstm").run(text)
    inside = [text.index('"') <= step < text.rindex('"') for step in range(len(text))]
    follows = np.corrcoef(inside, trace.layers[0]["cell_state"].T)[0, 1:]
    squares = np.square(list(trace.prediction(3).values()))
    expected = {
        "found1.best_unit": abs(follows).argmax() + 1,
        "found1.correlation": follows[abs(follows).argmax()],
        "draw.favourite_chance": squares.max() / squares.sum(),
        "words": 7,
        "different_words": 6,
    }
    assert {name: exact(name, results) for name in expected} == pytest.approx(expected, rel=1e-4)
    assert exact("found2.strength", results) is None


def test_the_chance_after_fillers_is_that_of_the_typed_long_sentence():
    results = results_of(State(view="gradients", lab=Lab(stretch=498, seeds=1)))
    typed = catalogue.load("agreement-lstm").run(" ".join(results.study.comparison.tokens))
    assert exact("gradient1.answer_chance", results) == pytest.approx(typed.prediction(-1)["were"])


def test_a_claim_tells_apart_gradients_that_no_float_could_hold():
    lab = Lab(curves=(Design("rnn", 4, gain=0.01),), random_steps=400, seeds=1)
    fact = Fact.parse("untrained1.left")
    found = {fact: fact.value(results_of(State(view="gradients", lab=lab)))}
    assert Claim.parse("0 < untrained1.left < 1e-400").holds(found)


@pytest.mark.parametrize(
    "state",
    [
        State(view="gradients", compare=("agreement-gru",), changes=(HALF,), lab=Lab(seeds=2)),
        State(view="gradients", model="untrained-rnn:reads=numbers", text="1", lab=Lab(seeds=2)),
        State(view="gradients", text="猫", lab=Lab("weights", seeds=1, random_steps=1)),
    ],
)
def test_every_fact_has_a_value_of_its_kind_or_none(state):
    settings = RaceSettings(recipe=Recipe(updates=60, gap=2, learning_rate=0.03))
    race = Race(settings.load_task(), settings)
    while not race.finished:
        race.advance()
    results = results_of(state, race.outcome().history)
    found = {name: value_of(name, results) for name in fact_names()}
    assert found["race.winner"] and found["racer1.solved"].exact == "yes"
    for name, value in found.items():
        if value:
            assert value.is_word == (name.rpartition(".")[2] in WORDS), name
            assert value.is_word or math.isfinite(value.exact), name


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("forget_gate == 50%", True),
        ("−1 < forget_gate <= .5 < gap", True),
        ("0 < forget_gate < 0.5", False),
        ("subject == 'Cats' != \"a<b\"", True),
        ("cell != “lstm”", False),
    ],
)
def test_words_are_told_only_while_their_claim_holds(claim, holds):
    state = State(changes=(HALF,), step=4)
    words = {"en": parse_words("It keeps {forget_gate}.")}
    told = fill_caption(Beat(state, words, (Claim.parse(claim),)), results_of(state), "zh")
    assert told.holds == holds
    assert str(told) == "It keeps 0.50." if holds else claim in told.for_author
    assert claim not in str(told)


def test_words_about_one_model_are_not_told_of_another():
    beat = Beat(State(model="agreement-rnn"), {"en": parse_words("The RNN says {guess}.")})
    told = fill_caption(beat, results_of(State()), "en")
    assert not told.holds and "RNN" not in str(told)


def test_every_source_and_fact_has_plain_words():
    assert SOURCE_LABELS.keys() == SOURCES.keys()
    assert LABELS.keys() == {name for source in SOURCES.values() for name in source.facts}


def test_the_manual_lists_every_source_and_fact():
    manual = (Path(__file__).parents[2] / "docs" / "lesson-files.md").read_text("utf-8")
    listed = set(re.findall(r"`([a-z_]+)1?\.?`", manual))
    assert {name for source in SOURCES.values() for name in source.facts} <= listed
    assert SOURCES.keys() - {""} <= listed


def test_the_facts_of_attention_and_of_reversing():
    text = "31415>51413"
    results = results_of(State(model="reverse-attention", compare=("reverse-lstm",), text=text))
    weights = catalogue.load("reverse-attention").run(text).attention[9]
    assert exact("attention", results) == weights.max() == weights[1]
    assert [exact(name, results) for name in ("attended_step", "digits", "length")] == [2, 5, 11]
    assert 0.9 < exact("compared.length_accuracy", results) < exact("length_accuracy", results)
    assert not (value_of("compared.attention", results) or value_of("scan_rounds", results))


def test_the_scan_differs_from_a_loop_whose_state_is_clamped():
    state = State(model="untrained-mingru", text="a b c d e")
    assert exact("scan_rounds", results_of(state)) == 3
    assert exact("scan_difference", results_of(state)) < 1e-14
    clamped = State(model=state.model, text=state.text, changes=(Hold("hidden_state", 9),))
    assert exact("scan_difference", results_of(clamped)) > 5


def test_fillers_never_become_the_subject():
    results = results_of(State(view="gradients", lab=Lab(stretch=500, alone=True, seeds=1)))
    assert exact("gradient1.steps", results) == 507 and not value_of("gradient2.left", results)


def test_the_number_of_weights_counts_a_cells_further_tensors():
    plain, peeping = (
        exact("weights", results_of(State(model=f"untrained-{cell}:units=5")))
        for cell in ("lstm", "peephole")
    )
    assert peeping == plain + 3 * 5
