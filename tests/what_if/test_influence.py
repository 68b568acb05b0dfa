"""Influence against plain runs of the altered text."""

import json
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lstmsim
from lstmsim import InputError, Model, influence
from lstmsim.model.about import About
from lstmsim.model.padding import Padding
from lstmsim.model.readers import Numbers, TokenIds
from lstmsim.model.readers.numbers import as_text
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates, MaxOverTime, MeanOverTime
from lstmsim.session.explanation import Explanation
from lstmsim.support.cancellation import on_pause
from lstmsim.tasks import TASKS
from lstmsim.what_if import influence as module
from lstmsim.what_if.interventions import Hold, SetWeight, Silence, run_changed
from lstmsim_ui.cli.main import main
from references import random_network

IDS = ["3", "1", "4", "8", "5", "2", "6"]
HEADS = {
    "last": (False, ()),
    "mean": (False, (MeanOverTime(),)),
    "max": (False, (MaxOverTime(),)),
    "two-way": (True, ()),
    "two-way max": (True, (MaxOverTime(),)),
    "final states": (True, (FinalStates(4),)),
}
PADDINGS = [None] + [
    Padding(length, side, cut, masked_levels=2 * masked, answers_each_step=each)
    for length in (5, 7, 9)
    for side, cut, masked, each in [
        ("front", "front", False, False),
        ("front", "back", True, False),
        ("back", "back", False, True),
        ("back", "front", True, False),
        ("back", "back", False, False),
        ("none", "front", False, False),
    ]
]
CHANGES = (Silence(unit=2), Hold("forget_gate", 0.9, layer=2), SetWeight("candidate", "bias", 2, 1))


@pytest.fixture(autouse=True)
def several_batches(monkeypatch):
    monkeypatch.setattr(module, "WIDEST_BATCH", 3)
    monkeypatch.setattr(module, "PIECE_STEPS", 2)


def model_of(head="last", reader=None, outputs=3, activation="softmax", **about):
    rng, (two_way, before) = np.random.default_rng(0), HEADS[head]
    weight = rng.normal(size=(outputs, 8 if two_way else 4))
    network = replace(
        random_network("lstm", 2, two_way),
        embedding=None if reader else rng.normal(size=(9, 3)),
        head=Head(weight, np.zeros(outputs), activation, before),
    )
    start = [{"cell_state": rng.normal(size=4).tolist()} for _ in network.layers]
    return Model(network, reader or TokenIds(9), About(**about)).with_start(start)


@pytest.mark.parametrize("changes", [(), CHANGES])
@pytest.mark.parametrize("head", HEADS)
def test_influence_is_the_answer_minus_that_of_the_text_typed_without_the_token(head, changes):
    for padding in PADDINGS:
        if head == "final states" and padding and padding.answers_each_step:
            continue
        model = model_of(head, padding=padding)

        def run(ids, model=model):
            return run_changed(model, model.read(" ".join(ids)), changes)

        trace = run(IDS)
        last, first = len(trace) - 1, trace.sequence.first
        for step in (2, last) if run(IDS[1:]).answers_at(1) else (last,):
            expected = []
            for place in range(first, first + step + 1):
                other = run(IDS[:place] + IDS[place + 1 :])
                ends = step == last and not (padding and padding.answers_each_step)
                at = len(other) - 1 if ends else first + step - 1 - other.sequence.first
                expected.append(trace.prediction(step)["1"] - other.prediction(at)["1"])
            found = influence(trace, step, "1")
            assert found.value == trace.prediction(step)["1"]
            assert_allclose(found.influence, expected, atol=1e-12, err_msg=f"{padding} {step}")


@pytest.mark.parametrize("padding", [None, Padding(4), Padding(9), Padding(9, "back")])
@pytest.mark.parametrize("head", HEADS)
def test_a_number_is_replaced_by_the_baseline_in_the_units_of_the_series(head, padding):
    reader = Numbers(3, (5.0, 50.0, 0.0), (2.0, 20.0, 1.0), ("rain", "wind", "sun"))
    model = model_of(head, reader, 2, "linear", goal="next-value", padding=padding)
    rows = np.random.default_rng(1).normal(reader.offset, reader.scale, (6, 3))
    trace = model.run(as_text(rows.tolist()))
    for step in (len(trace) - 1, *[0] * trace.answers_at(0)):
        found = influence(trace, step, "Wind")
        assert influence(trace, step, "2").value == found.value
        assert (found.target, found.influence.shape) == ("wind", (step + 1, 3))
        for t, column in np.ndindex(found.influence.shape):
            other = rows.copy()
            other[trace.sequence.first + t, column] = reader.offset[column]
            without = model.run(as_text(other.tolist())).prediction(step)[1]
            assert found.influence[t, column] == pytest.approx(found.value - without, abs=1e-10)


def test_a_change_at_one_step_stays_on_its_token():
    model = model_of()

    def answer(ids, held):
        hold = Hold("forget_gate", 0.0, first=held, last=held)
        return run_changed(model, model.read(" ".join(ids)), [hold])

    found = influence(answer(IDS, 5), target="0")
    assert found.influence[1] == pytest.approx(
        found.value - answer(IDS[:1] + IDS[2:], 4).prediction(-1)["0"]
    )


def test_one_sigmoid_output_is_two_classes_and_the_likelier_is_the_target():
    trace = model_of(outputs=1, activation="sigmoid", classes=("bad", "good")).run(" ".join(IDS))
    good, bad = influence(trace, target="good"), influence(trace, target="bad")
    assert good.value == trace.prediction(-1)[0] == pytest.approx(1 - bad.value)
    assert_allclose(good.influence, -bad.influence, atol=1e-15)
    assert influence(trace).value == max(good.value, bad.value)


def test_tokens_beyond_the_reach_and_a_lone_token_are_not_measured(monkeypatch):
    whole = influence(model_of().run(" ".join(IDS)))
    monkeypatch.setattr(module, "REACH", 4)
    near = influence(model_of().run(" ".join(IDS))).to_json()["influence"]
    assert near[:3] == [None] * 3
    assert_allclose(near[3:], whole.influence[3:], atol=1e-14)
    assert influence(model_of().run("3")).to_json()["influence"] == [None]


def test_the_work_can_be_abandoned():
    trace = model_of().run(" ".join(IDS))

    def abandon():
        raise TimeoutError

    token = on_pause.set(abandon)
    with pytest.raises(TimeoutError):
        influence(trace)
    on_pause.reset(token)


def test_what_cannot_be_explained_is_refused_with_the_reason():
    sentence = lstmsim.load("agreement-lstm").run("The cats")
    with pytest.raises(InputError, match="not one of this model's tokens"):
        influence(sentence, target="zebras")
    with pytest.raises(InputError, match="`step` must be"):
        influence(sentence, 2)
    with pytest.raises(InputError, match="no output layer"):
        influence(lstmsim.load("untrained-lstm").run("The cats"))
    with pytest.raises(InputError, match="only at the last step"):
        influence(model_of("final states").run("1 2 3"), 1)


def test_the_command_finds_that_the_subject_decides_the_verb(capsys):
    words = ["influence", "--model", "agreement-lstm", "--step", "7", "--target", "were"]
    words += ["--text", "The cats, which already ate, were full."]
    assert main([*words, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert list(printed) == ["tokens", "target", "value", "influence"]
    assert len(printed["tokens"]) == len(printed["influence"]) == 7
    assert printed["influence"][1] > 0.3
    assert main(words) == 0
    assert f"cats  {printed['influence'][1]:+.4g}" in " ".join(
        "  ".join(line.split()) for line in capsys.readouterr().out.splitlines()
    )


def test_a_forecasters_influence_is_measured_against_its_training_mean_whichever_rows_are_loaded():
    series = 100 + np.arange(200) + 20 * np.sin(np.arange(200))
    model = lstmsim.train(series, updates=2, units=4)
    for rows in (series[:12], series[-12:]):
        trace = model.run(rows)
        found = influence(trace)
        assert found.to_json()["baseline"] == pytest.approx([series[:160].mean()])
        without = model.run([*rows[:-1], series[:160].mean()]).prediction(-1)[0]
        assert found.influence[-1, 0] == pytest.approx(found.value - without)
        assert f"With {series[:160].mean():.4g} (the training mean)" in (
            Explanation(trace, found).sentence()
        )


def test_without_a_training_mean_or_an_offset_the_baseline_is_the_mean_of_the_sequence():
    found = influence(model_of(reader=Numbers(3)).run("[1, 2, 3] [3, 6, 3]"))
    assert found.baseline.values.tolist() == [2, 4, 3]
    assert found.baseline.name == "the mean of this sequence"


@pytest.mark.parametrize("name", ["adding", "wave"])
def test_a_task_knows_the_mean_of_its_batches(name):
    inputs = TASKS[name].batch(np.random.default_rng(0), 2000, 16).inputs
    assert_allclose(inputs.mean(axis=(0, 2)), TASKS[name].input_means(16), atol=0.01)
