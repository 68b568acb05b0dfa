"""Why this answer, a classifier's classes and a series' chart, in the window."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

import lstmsim
from lstmsim import Model
from lstmsim.model.about import About
from lstmsim.model.padding import Padding
from lstmsim.model.readers import Numbers, Vocabulary
from lstmsim.model.readers.numbers import as_text
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.state import Predict
from lstmsim.support.language import percent
from lstmsim.what_if.interventions import Silence, run_changed
from lstmsim_ui.core.table_dialog import TableDialog
from lstmsim_ui.predict.measures import Measures
from references import random_network

RNG = np.random.default_rng(0)
VALUES = RNG.normal((300, 15), (50, 5), (30, 2)).round(1)
WORDS = ("not", "good", "bad", "film")


def classifier(two_way):
    before = (FinalStates(4),) * two_way
    head = Head(RNG.normal(size=(1, 4 + 4 * two_way)), np.zeros(1), "sigmoid", before)
    network = replace(
        random_network("gru", 1, two_way), embedding=RNG.normal(size=(4, 3)), head=head
    )
    return Model(network, Vocabulary(WORDS), About(classes=("pan", "praise")))


def open_in_predict(app, model, **fields):
    app.set(model=app.workspace.library.add("mine", model), view="predict", step=0, **fields)


@pytest.fixture
def forecaster(app, tmp_path):
    """It reads two columns and forecasts the first. Their table has been read."""
    network = replace(
        random_network("lstm", inputs=2), head=Head(RNG.normal(size=(1, 4)), np.zeros(1))
    )
    reader = Numbers(2, (300.0, 15.0), (50.0, 5.0), ("Sales", "Heat"))
    model = Model(network, reader, About(goal="next-value"))
    open_in_predict(app, model, text="[1, 2]")
    rows = (f"{2020 + t // 12}-{t % 12 + 1:02},{a},{b}\n" for t, (a, b) in enumerate(VALUES))
    (path := tmp_path / "sales.csv").write_text("Month,Sales,Heat\n" + "".join(rows))
    app.window.open_file(path)
    app.settle()
    app.answer("Read it with this model")
    app.window.findChild(TableDialog).accept()
    app.window.activateWindow()
    app.settle()
    return model


def test_the_sentence_says_what_the_model_answers_once_the_subject_is_deleted(app):
    app.set(view="predict", predict=Predict(tint="influence"), step=9)
    without = lstmsim.load("agreement-lstm").run("The, which already ate the fish,").prediction(-1)
    said = app.find("why").reasons.accessibleDescription()
    assert said.startswith(f"Without “cats” (step 2), it would be {percent(without['were'])}")
    (tint,) = app.find("text").paragraph.bands
    assert tint.values[1] / tint.scale[1] > 0.9
    assert np.isnan(tint.values[9:]).all()


def test_a_target_can_be_typed_and_one_that_the_model_lacks_is_refused(app):
    app.set(view="predict", predict=Predict(tint="influence"), step=9, compare=("agreement-rnn",))
    why = app.find("why")
    for typed in ("Was", "zebras"):
        QTest.keyClicks(why.typed, typed)
        QTest.keyClick(why.typed, Qt.Key.Key_Return)
        app.settle()
        assert [each.explanation.found.target for each in why.reasons.columns] == ["was", "was"]
    assert "zebras" in why.problem.text()
    assert why.reasons.columns[0].explanation.found.influence[1] < 0


def test_a_long_text_is_measured_in_the_background_and_only_the_last_request_counts(app):
    app.set(view="predict", predict=Predict(tint="influence"), text="the cats were full . " * 20)
    measures = app.workspace.service(Measures)
    app.workspace.update(step=80)
    assert measures.influence() is None
    app.set(step=62)
    expected = lstmsim.influence(app.workspace.simulation.trace, 61)
    assert_allclose(measures.influence().influence, expected.influence)


@pytest.mark.parametrize("two_way", [False, True])
def test_the_classes_over_time_are_the_answers_to_the_text_so_far(app, two_way):
    model = classifier(two_way)
    open_in_predict(app, model, text=" ".join(WORDS))
    curves = {curve.label: curve.y for curve in app.find("classes").plot.lines}
    praise = [model.run(" ".join(WORDS[: n + 1])).prediction(-1)[0] for n in range(4)]
    assert_allclose(curves["praise"], praise)
    assert_allclose(curves["pan"], 1 - np.array(praise))
    assert app.find("why").targets.count() == 3


def test_the_exported_forecast_is_the_models_own_under_the_next_dates(app, forecaster):
    app.set(predict=Predict(horizon=3))
    card = app.find("series")
    header, *rows = card.table()
    assert header[:5] == ["step", "date", "Sales", "Heat", "forecast of Sales"]
    assert [row[1] for row in rows[-4:]] == ["2022-06", "2022-07", "2022-08", "2022-09"]
    assert [row[2:4] for row in rows[:30]] == VALUES.tolist()
    assert_allclose([row[4:5] for row in rows[30:]], forecaster.generate(app.state.text, steps=3))
    influence = lstmsim.influence(forecaster.run(app.state.text)).influence
    assert_allclose([row[5:] for row in rows[:30]], influence)
    assert "does not forecast Heat" in card.note.text()


def test_a_click_forecasts_from_that_date_with_the_changes_in_force(app, forecaster):
    app.set(changes=(Silence(unit=1),))
    card = app.find("series")
    app.click(card.plot, QPointF(card.plot.x_at(9), card.plot.area.center().y()))
    known = forecaster.read(app.state.text).part(0, 10)
    assert card.forecasts[0][0] == pytest.approx(
        run_changed(forecaster, known, app.state.changes).prediction(-1)
    )
    assert max(len(line.y) for line in card.plot.lines) == 13
    app.click("Show what happened")
    truth = next(line for line in card.plot.lines if line.label == "what happened")
    assert_allclose(truth.y, VALUES[9:22, 0])


@pytest.mark.usefixtures("forecaster")
def test_the_dates_are_saved_and_are_shown_only_with_their_own_numbers(app, tmp_path):
    text, plot = app.state.text, app.find("series").plot
    save_experiment(app.workspace.document, tmp_path / "kept.lstmsim", whole=True)
    saved = read_experiment(tmp_path / "kept.lstmsim").state
    assert saved.dates.belong_to(saved.text)
    assert saved.dates.labels[0] == plot.axis.tokens[0] == "2020-01"
    app.type(text.replace("[", "[1", 1))
    assert plot.axis.tokens[0] == "1"
    assert "date" not in next(iter(app.find("series").table()))
    app.type(text)
    assert plot.axis.tokens[0] == "2020-01"


def test_influences_too_small_to_matter_leave_the_text_pale(app):
    model = classifier(two_way=False)
    deaf = replace(model.network, embedding=model.network.embedding * 1e-8)
    open_in_predict(
        app, replace(model, network=deaf), text="good bad " * 100, predict=Predict(tint="influence")
    )
    (tint,) = app.find("text").paragraph.bands
    assert 0 < abs(tint.values).max() < 1e-7
    assert not tint.shades(slice(0, 200)).any()


def test_a_forecast_that_ends_after_its_model_has_gone_is_dropped(app, forecaster):
    card = app.find("series")
    app.workspace.update(predict=Predict(horizon=1000))
    app.workspace.update(model="english-lstm", text="Hello")
    app.settle()
    assert not card.isVisible() and not card.forecasts


@pytest.fixture
def at_once(app):
    """It reads a window of 8 steps of two columns, and forecasts 15 steps of the second."""
    head = Head(RNG.normal(size=(15, 4)), np.zeros(15))
    reader = Numbers(2, (300.0, 15.0), (50.0, 5.0), ("Sales", "Heat"))
    about = About(goal="next-value", horizon=15, first_forecast=1, padding=Padding(8, "none"))
    model = Model(replace(random_network("lstm", inputs=2), head=head), reader, about)
    open_in_predict(app, model, text=as_text(VALUES.tolist()))
    return model


def test_a_click_moves_a_fixed_window_and_any_step_ahead_is_explained(app, at_once):
    card, why = app.find("series"), app.find("why")
    app.click(card.plot, QPointF(card.plot.x_at(11), card.plot.area.center().y()))
    why.targets.setFocus()
    app.press(*["Down"] * 13)
    window = at_once.run(VALUES[4:12])
    header, *rows = card.table()
    assert header[3] == "forecast of Heat" and np.isnan(rows[26][3])
    assert_allclose([row[3] for row in rows[12:26]], window.prediction(-1)[:14])
    influence = lstmsim.influence(window, target="+14").influence
    assert_allclose([row[4:] for row in rows[4:12]], influence)
    assert why.reasons.columns[0].explanation.answer().startswith("Heat · 14 steps ahead")
    assert f"{window.prediction(-1)[0]:.4g} for the next step" in app.window.view.lead().text
    app.type(as_text(VALUES[:20].tolist()))
    assert_allclose(card.forecasts[0], at_once.generate(VALUES[:20], 14))


def test_a_compared_model_forecasts_from_where_the_window_ends(app, at_once):
    other = replace(at_once, reader=Numbers(2, (280.0, 12.0), (40.0, 6.0), ("Sales", "Heat")))
    app.set(compare=(app.workspace.library.add("other", other),), predict=Predict(origin=12))
    expected = other.generate(VALUES[:12], 12)
    assert_allclose(app.find("series").forecasts[1], expected)
    assert app.find("why").reasons.columns[1].explanation.found.value == pytest.approx(
        expected[0, 0]
    )
