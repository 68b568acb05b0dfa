"""Each leading sentence says what the engine's numbers say."""

import math
import re

import numpy as np
import pytest
from msgspec.structs import replace

import lstmsim
from calculator import as_python
from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.inspection.properties import OF_TOKENS
from lstmsim.lab.from_state import study_of
from lstmsim.lab.settings import Lab
from lstmsim.leads.gradients import gradients_lead
from lstmsim.leads.predict import predict_lead
from lstmsim.leads.step import step_lead
from lstmsim.leads.train import train_lead
from lstmsim.model.surprise import surprise
from lstmsim.session.library import Library
from lstmsim.session.meanings import MEANINGS
from lstmsim.session.simulation import simulate
from lstmsim.state import OPENING, State
from lstmsim.support.language import percent
from lstmsim.tasks import TASKS
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings
from lstmsim.what_if.interventions import Hold, Update

NUMBER = r"(−?[\d.]*\d(?:×10[⁻⁰¹²³⁴-⁹]+)?)"


def said(state, library=None):
    return step_lead([simulate(state, library or Library()).focus(state)], True).text


def number_after(words, text):
    return float(as_python(re.search(f"{words} {NUMBER}", text)[1]))


def test_the_opening_sentence():
    assert said(OPENING) == (
        "Unit 1 stored plural at “cats”, and still holds it 7 steps later. "
        "The model expects plural (>99.9%). That is right. Try “cat”."
    )
    assert said(replace(OPENING, step=2)).startswith("Unit 1 has just stored plural, at “cats”.")
    assert "holds neither" in said(replace(OPENING, step=1))
    at_were = said(replace(OPENING, step=10))  # its forget gate keeps 5.7%, but the sign stays
    assert at_were.startswith("Unit 1 has just stored plural, at “were”.")
    assert "has lost plural" in said(replace(OPENING, step=12))


def test_a_wrong_answer_is_called_wrong_and_an_unknown_word_keeps_its_spelling():
    text = said(replace(OPENING, text="The blorfs near the door is open."))
    assert "stored plural at “blorfs”" in text and "But the text has “is”." in text


def test_no_meaning_is_claimed_for_another_unit_or_for_other_weights():
    assert "stored plural" not in said(replace(OPENING, unit=2))
    assert "stored plural" not in said(replace(OPENING, changes=(Update(OPENING.text, rate=0.1),)))


def test_a_clamp_is_named_and_the_answer_is_that_of_the_changed_run():
    state = replace(OPENING, changes=(Hold("cell_state", 3.0, unit=1),))
    share = percent(max(simulate(state, Library()).trace.prediction(8).values()))
    assert said(state).startswith("A what-if change sets the cell state of unit 1 to 3.00.")
    assert f"({share})" in said(state)


@pytest.mark.parametrize("cell", CELLS)
def test_what_a_unit_did_agrees_with_its_gate_and_its_memory(cell):
    state = State(model=f"untrained-{cell}:units=4")
    layer = simulate(state, library := Library()).trace.layers[0]
    memory = np.vstack([np.zeros(4), layer[layer.cell.memory]])
    for step, unit in np.ndindex(12, 4):
        text = said(replace(state, step=step + 1, unit=unit + 1), library)
        old, new = memory[step : step + 2, unit]
        if not layer.cell.memory_gate:
            assert number_after("from", text) == pytest.approx(old, abs=0.005)
            assert number_after(" to", text) == pytest.approx(new, abs=0.005)
            continue
        gate = layer[layer.cell.memory_gate][step, unit]
        new = np.arctanh(new) if cell == "simplified" else new
        if "kept" in text:
            assert percent(gate) in text
        if "almost nothing" in text or "faded" in text or "erased" in text:
            assert abs(new - gate * old) < 0.1
        else:
            assert number_after("stored", text) == pytest.approx(new - gate * old, abs=0.005)


def test_an_imported_model_gets_a_sentence_about_its_own_output():
    torch = pytest.importorskip("torch")
    module = torch.nn.ModuleDict({"rnn": torch.nn.GRU(1, 3), "fc": torch.nn.Linear(3, 1)})
    model = lstmsim.load(module.state_dict())
    model = model.with_about(summary=model.about.summary.confirmed())
    text = said(State(model="mine", text="1 2 3"), Library({"mine": model}))
    right = model.run("1 2 3").prediction(2)[0]
    assert number_after("outputs", text) == pytest.approx(right, rel=1e-3)


@pytest.mark.parametrize("name", ["agreement-lstm", "textbook-lstm", "english-lstm"])
def test_a_named_unit_holds_what_its_name_says(name):
    model, meaning, memory, positive = lstmsim.load(name), MEANINGS[name], [], []
    for example in model.examples[:2] if name == "english-lstm" else model.examples:
        trace = model.run(example.text)
        own = trace.layers[0]["cell_state"][:, meaning.unit]
        if name == "english-lstm":
            memory, positive = [*memory, *own], [*positive, *OF_TOKENS["quotes"](trace.tokens)]
        else:
            is_plural = trace.tokens[trace.asked_step + 1] == "were"
            memory.append(own[trace.asked_step])
            positive.append(is_plural == (meaning.positive == "plural"))
    assert np.corrcoef(memory, positive)[0, 1] > 0.85


@pytest.mark.parametrize("model", ["verb", "agreement"])
def test_gradients_quotes_what_reaches_the_cue_in_each_model(model):
    text = gradients_lead(study_of(replace(OPENING, model=f"{model}-lstm"))).text
    for cell in ("LSTM", "GRU", "RNN"):
        trace = lstmsim.load(f"{model}-{cell.lower()}").run(OPENING.text)
        memory = lstmsim.gradients_of(trace).flow.layers[0].states[trace.layers[0].cell.memory]
        sizes = np.linalg.norm(np.asarray(memory)[..., 0], axis=1)
        assert number_after(cell, text) == pytest.approx(sizes[1] / sizes[8], rel=0.05)


@pytest.mark.parametrize(
    "text", ["The man who owns the dogs is tall.", "The list of items is long."]
)
def test_gradients_blames_no_model_for_a_distance_that_it_has_not_measured(text):
    short = replace(OPENING, text=text)
    assert "that is enough to learn from" in gradients_lead(study_of(short)).text
    long = gradients_lead(study_of(replace(short, lab=replace(short.lab, stretch=30)))).text
    assert number_after("RNN", long) < 1e-4 < 0.1 < number_after("LSTM", long)
    assert "teaches the RNN little" in long and "It is right all the same" in long


def test_the_question_is_asked_where_the_subject_is_distant():
    text = "The students who took the exam have passed, but the teacher is angry."
    assert "reaches “students”" in gradients_lead(study_of(replace(OPENING, text=text))).text


def test_a_change_to_many_units_or_to_an_earlier_step_is_named():
    every_unit = replace(OPENING, changes=(Hold("forget_gate", 0.0),))
    assert "and that of 15 other units too" in said(every_unit)
    earlier = Hold("cell_state", 0.9, unit=1, first=5, last=5)
    assert "change gave unit 1 singular at “already”" in said(replace(OPENING, changes=(earlier,)))


def test_the_baseline_counts_every_answer_and_a_decoder_only_its_own():
    hello = lstmsim.load("hello-rnn").run("hello")
    assert "2.0 bits of a blind guess" in predict_lead(hello, 3, surprise(hello)).text
    trace = lstmsim.load("reverse-attention").run("31415>51413")
    bits = [-math.log2(trace.prediction(t)[trace.tokens[t + 1]]) for t in range(5, 10)]
    assert surprise(trace).mean() == pytest.approx(np.mean(bits))


def test_the_lstm_without_a_forget_bias_is_explained_only_where_it_is_the_lowest():
    assert (
        "forget bias 0 is the lowest" in gradients_lead(study_of(replace(OPENING, lab=Lab()))).text
    )
    lab = Lab(curves=(Design(forget_bias=0), Design("rnn", gain=0.1)))
    assert "lowest" not in gradients_lead(study_of(replace(OPENING, lab=lab))).text


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("It was a dark night.", ", better than"), ("qzxj wvkq", "no better than")],
)
def test_predict_holds_a_language_model_against_a_blind_guess(text, verdict):
    trace = lstmsim.load("english-lstm").run(text)
    bits = [-math.log2(trace.prediction(t)[token]) for t, token in enumerate(text[1:])]
    lead = predict_lead(trace, 3, surprise(trace)).text
    assert verdict in lead and number_after("text is", lead) == round(np.mean(bits), 1)


def test_predict_holds_a_forecaster_against_the_last_value():
    series = np.sin(np.arange(300) / 3)
    trace = lstmsim.train(series, updates=60).run(series[:50])
    lead, error = predict_lead(trace, 49, None).text, trace.outputs()[:-1, 0] - series[1:50]
    assert number_after("series is", lead) == pytest.approx(abs(error).mean(), rel=0.01)
    assert number_after("than the", lead) == pytest.approx(
        abs(np.diff(series[:50])).mean(), rel=0.01
    )


def test_train_names_the_models_that_do_not_beat_the_baseline():
    racers = Design("lstm", forget_bias=3), Design("rnn", gain=0.01)
    settings = RaceSettings(racers=racers, recipe=Recipe(updates=60, gap=12, learning_rate=0.03))
    race = Race(TASKS[settings.task], settings)
    while not race.finished:
        race.advance()
    history, models = race.outcome().history, race.outcome().models
    lstm, rnn = (percent(model.about.facts["accuracy"]) for model in models[-1])
    text = train_lead(history, models[-1], ["A", "B"]).text
    assert f"A {lstm}, B {rnn}" in text and text.endswith("than the baseline: B.")
    assert "untrained" in train_lead(history, models[0], ["A", "B"]).text
