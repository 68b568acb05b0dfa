"""Writing and forecasting, against plain runs that start afresh at every step."""

from dataclasses import replace

import msgspec
import numpy as np
import pytest

import lstmsim
from lstmsim import InputError
from lstmsim.design import Design
from lstmsim.model.about import About
from lstmsim.model.generation import chances
from lstmsim.model.padding import Padding
from lstmsim.model.readers.keras_text import KerasVocabulary
from lstmsim.model.readers.numbers import Numbers, as_text
from lstmsim.tasks.series import Series

START = "The cats, which already ate the fish,"


def with_about(model, **fields):
    return replace(model, about=msgspec.structs.replace(model.about, **fields))


def variants():
    model = lstmsim.load("agreement-lstm")
    tokens = ("<id 0>", *model.reader.tokens[1:])
    yield model
    yield lstmsim.load("agreement-gru")
    yield with_about(model, padding=Padding(12))
    yield with_about(model, padding=Padding(12, side="back"))
    yield replace(model, reader=KerasVocabulary(tokens))


@pytest.mark.parametrize("model", list(variants()))
def test_a_cold_model_writes_the_likeliest_token_of_each_plain_run(model):
    text = START
    for _ in range(10):
        said = model.run(text).prediction(-1)
        text += " " + max((t for t in said if t[0] != "<" and model.reader.cut(t)), key=said.get)
    added = model.generate(START, steps=10, temperature=0)
    assert model.reader.read(START + added).read_as == model.reader.read(text).read_as


def test_marks_follow_their_word_without_a_space():
    model = lstmsim.load("agreement-lstm")
    assert model.generate("The cats, which already ate, were full", 1, temperature=0) == "."
    assert model.generate(START, 1, temperature=0) == " were"
    assert model.generate(START + " ", 1, temperature=0) == "were"


@pytest.mark.parametrize("temperature", [1, 3])
def test_tokens_are_drawn_as_often_as_their_tempered_probabilities_say(temperature):
    model = lstmsim.load("textbook-lstm")
    said = model.run("cats").prediction(0)
    tempered = {word: p ** (1 / temperature) for word, p in said.items() if word[0] != "<"}
    share = tempered["were"] / sum(tempered.values())
    assert chances(model.run("cats"), 0, temperature)[model.reader.ids["were"]] == pytest.approx(
        share
    )
    drawn = [model.generate("cats", 1, temperature, seed) for seed in range(400)]
    assert drawn.count(" were") / 400 == pytest.approx(share, abs=0.07)


def test_a_seed_decides_the_text_and_no_unknown_token_is_written_however_hot():
    model = lstmsim.load("agreement-lstm")
    added = model.generate(START, 600, temperature=100, seed=1)
    assert "<" not in added
    assert len(model.read(START + added)) == len(model.read(START)) + 600
    assert added.startswith(model.generate(START, 20, temperature=100, seed=1))
    assert not added.startswith(model.generate(START, 20, temperature=100, seed=2))


@pytest.mark.parametrize(("columns", "outputs"), [(1, 1), (2, 2), (2, 1)])
def test_a_forecast_is_that_of_plain_runs_on_its_own_answers_in_the_series_units(columns, outputs):
    values = 500 + 40 * np.random.default_rng(0).normal(size=(60, columns))
    task = Series(values, ["a", "b"][:columns])
    model, rows = task.untrained(Design(units=5, layers=2), task.recipe), values[:20].tolist()
    model = replace(model, network=Design(units=5, layers=2).build(0, columns, 0, outputs))
    found = model.generate(as_text(rows), steps=6)
    for _ in range(6):
        rows.append(model.run(as_text(rows)).prediction(-1) + rows[-1][outputs:])
    np.testing.assert_allclose(found, np.array(rows)[20:, :outputs], rtol=1e-12)


def test_a_model_of_unknown_purpose_forecasts_only_once_it_is_said_to():
    unknown = lstmsim.Model(Design(units=3).build(0, 1, 0, 1), Numbers())
    model = replace(unknown, about=About(goal="next-value"))
    first, second = model.generate("1 2", steps=2)[:, 0]
    assert [second] == pytest.approx(model.run(f"1 2 {first}").prediction(-1))
    with pytest.raises(InputError, match="next value"):
        unknown.generate("1 2")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("untrained-lstm", {}, "predicts the next token"),
        ("agreement-lstm", {"temperature": -1}, "temperature"),
        ("agreement-lstm", {"temperature": float("nan")}, "temperature"),
        ("agreement-lstm", {"seed": -1}, "seed"),
        ("agreement-lstm", {"steps": 0}, "steps"),
        ("agreement-lstm", {"steps": 19_999}, "too long"),
    ],
)
def test_what_cannot_be_generated_is_refused_with_the_reason(name, options, message):
    with pytest.raises(InputError, match=message):
        lstmsim.load(name).generate(START, **options)
