"""An experiment on the user's own data, from the file to the answer."""

from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

import lstmsim
from lstmsim.formats.model_file import same_model
from lstmsim.tasks.own_data import OwnData
from lstmsim.what_if.interventions import SetWeight
from lstmsim_ui.files.slide import on_a_slide
from lstmsim_ui.train.confusion import ScoreDialog
from lstmsim_ui.train.own_data_dialog import SeriesDialog, TextsDialog
from lstmsim_ui.train.trainer import Trainer
from lstmsim_ui.widgets.drawing import drawn_texts
from references import reviews, spam_table


@pytest.fixture
def trainer(app):
    return app.workspace.service(Trainer)


@pytest.fixture
def labelled(tmp_path):
    rows = [
        f"{n},{text},{label}" for n, (text, label) in enumerate(zip(*reviews(150), strict=True))
    ]
    (path := tmp_path / "reviews.csv").write_text("\n".join(["id,review,verdict", *rows]))
    return path


@pytest.fixture
def noise(tmp_path):
    values = np.random.default_rng(0).normal(size=120)
    rows = [f"{2000 + n // 12}-{n % 12 + 1:02},{value:.3f}" for n, value in enumerate(values)]
    (path := tmp_path / "noise.csv").write_text("\n".join(["month,level", *rows]))
    return path


def confirm(app):
    app.click(app.dialog().ok)
    app.window.activateWindow()
    app.settle()


def choose_file(app, path):
    app.press("Ctrl+T")
    app.name_file(path)


def run(app, updates):
    app.set(race=replace(app.state.race, recipe=replace(app.state.race.recipe, updates=updates)))
    app.press("Space")


def train_further(app):
    app.window.named_actions["train_further"].trigger()
    app.settle()


def test_a_click_on_a_mistake_shows_why_the_same_model_said_it(app, trainer, labelled):
    choose_file(app, labelled)
    dialog = app.dialog(TextsDialog)
    assert (dialog.text.key(), dialog.label.key()) == ("review", "verdict")
    confirm(app)
    run(app, 2)
    card = app.window.view.mistakes
    _, *mistakes = card.table()
    _, bad, good = app.window.view.confusion.table()
    assert len(mistakes) == bad[2] + good[1] > 1
    app.click(card.list, card.list.visualItemRect(card.list.topLevelItem(1)).center())
    assert (app.state.view, app.state.predict.tint) == ("predict", "influence")
    assert app.state.text == mistakes[1].text
    said = app.workspace.simulation.trace.prediction(-1)
    assert said[mistakes[1].said] == pytest.approx(mistakes[1].probability, abs=1e-5)
    assert app.find("why")


def test_a_class_of_duplicates_is_shown_as_too_small_to_tell(app, tmp_path):
    (path := tmp_path / "mail.csv").write_text(spam_table())
    choose_file(app, path)
    confirm(app)
    run(app, 10)
    view = app.window.view
    matrix = view.confusion.matrix
    spam = [matrix.item(1, column).text() for column in range(matrix.columnCount())]
    assert spam == ["spam", "1", "0", "0%", "1", "0", "1", "98"]
    assert view.lead().text.startswith("Balanced accuracy on the test: RNN 50%")
    assert view.lead().text.endswith("were scored for “spam”.")
    assert "balanced accuracy 50%" in view.racers.rows[1].standing.accessibleName()


def test_the_chosen_model_is_scored_on_a_whole_file_and_starts_no_race(app, labelled):
    model = lstmsim.train(labelled, label="verdict", updates=5, units=4)
    app.workspace.choose_model(app.workspace.library.add("mine", model))
    app.settle()
    app.window.named_actions["score_on_file"].trigger()
    app.settle()
    app.name_file(labelled)
    confirm(app)
    dialog = app.dialog(ScoreDialog)
    shown = [[int(dialog.matrix.item(true, 1 + said).text()) for said in (0, 1)] for true in (0, 1)]
    assert shown == lstmsim.score(model, labelled, label="verdict")["confusion"]
    assert np.sum(shown) == 150 and not app.state.race.data
    dialog.accept()


def test_without_a_label_the_models_learn_to_write_the_column(app, trainer, labelled):
    choose_file(app, labelled)
    QTest.keyClicks(app.dialog(TextsDialog).label, "None")
    app.settle()
    confirm(app)
    run(app, 10)
    assert trainer.task.text.splitlines() == reviews(150)[0]
    assert app.window.view.writing.page.toPlainText().count("perplexity") == 3
    assert "perplexity" in app.window.view.racers.rows[0].standing.accessibleName()


def test_a_table_of_texts_can_still_be_read_as_a_series(app, labelled):
    choose_file(app, labelled)
    app.click(app.dialog(TextsDialog).other)
    assert app.dialog(SeriesDialog)
    assert not app.dialog(TextsDialog)
    app.dialog().reject()


def test_the_best_checkpoint_is_ringed_and_opened_unless_the_user_picks_another(
    app, trainer, noise
):
    choose_file(app, noise)
    confirm(app)
    run(app, 120)
    points = trainer.outcome.history.lanes[1].points
    best, view = min(points[1:], key=lambda point: point.loss), app.window.view
    line = next(line for line in view.loss.plot.lines if line.label == "LSTM")
    assert line.ring == best.update < 120
    assert line.value == f"{points[-1].loss:.2f}"
    assert line.note == f"training {points[-1].training_loss:.2f}"
    assert view.loss.width() > 1.5 * view.norm.width()
    menu = view.racers.rows[1].open.menu()
    for choice, update in (("Use the best", best.update), ("Use the newest", 120)):
        app.set(view="train")
        app.choose(menu, choice)
        app.choose(menu, "See what it predicts")
        assert app.workspace.simulation.trace.model.about.facts["updates"] == update
        assert app.state.dates.labels[-1] == "2009-12"


def test_a_forecast_has_dates_and_errors_by_horizon_beside_both_rules(app, trainer, noise):
    choose_file(app, noise)
    confirm(app)
    card = app.window.view.forecast
    header, *rows = card.table()
    last = dict(zip(header, rows[-1], strict=True))
    assert (last["time"], last["last_value"]) == ("2009-12", rows[-2][1])
    assert "autoregression" in last
    assert {word.text[:3] for word in card.plot.axis_words.words} == {"200"}
    QTest.keyClicks(card.shown, "Error")
    header, *errors = card.table()
    assert (header[0], len(errors)) == ("steps_ahead", 12)
    assert errors[0][1] == pytest.approx(np.mean([abs(row[1] - row[2]) for row in rows]))


def test_the_chosen_model_is_trained_further_on_its_task_with_its_edits(app, trainer):
    app.set(changes=(SetWeight("forget_gate", "recurrent", 0.25, 1, 1),))
    shown = app.workspace.simulation.trace.model
    train_further(app)
    app.answer(lstmsim.TASKS["agreement"].title)
    assert (app.state.view, len(trainer.shown.models)) == ("train", 1)
    first = trainer.shown.models[0].network.parameters()
    np.testing.assert_equal(first, shown.network.map(np.float32).parameters())
    assert 0.25 in first["rnn.weight_hh_l0"]
    run(app, 2)
    assert trainer.outcome.history.updates == 2
    app.choose(app.window.view.controls.task.menu(), "Adding")
    assert (len(trainer.shown.models), app.state.race.origin) == (3, "")


def test_a_classifier_is_trained_further_on_a_table_as_the_library_does(app, trainer, labelled):
    first = lstmsim.train(labelled, label="verdict", updates=5, units=4)
    app.workspace.choose_model(app.workspace.library.add("mine", first))
    app.settle()
    train_further(app)
    app.name_file(labelled)
    confirm(app)
    run(app, 20)
    further = lstmsim.train(labelled, label="verdict", from_=first, updates=20)
    np.testing.assert_equal(
        trainer.shown.chosen[0].network.parameters(), further.network.parameters()
    )
    app.press("Ctrl+R")
    assert same_model(trainer.shown.models[0], first)


def test_a_table_that_does_not_fit_the_model_is_refused_in_the_dialog(app, labelled):
    app.workspace.choose_model(
        app.workspace.library.add("mine", lstmsim.train(np.arange(40), updates=1))
    )
    app.settle()
    labelled.write_text("v\n" + "\n".join(str(10**6 + n) for n in range(50)))
    train_further(app)
    app.name_file(labelled)
    assert "Open it with its scaler" in app.dialog().problem.text()
    assert not app.dialog().ok.isEnabled()
    app.dialog().reject()


@pytest.fixture
def story(app, tmp_path):
    (path := tmp_path / "story.txt").write_text("It rained.\n" * 900 + '"Go," she said.\n' * 50)
    app.set(view="train")
    data = OwnData(str(path))
    app.workspace.service(Trainer).race_on(data, data.task())
    app.window.focus_player()
    app.settle()


def test_a_finished_race_on_the_users_data_trains_on_from_where_it_ended(app, trainer, story):
    run(app, 2)
    ended, number = trainer.outcome.models[-1], trainer.number
    assert app.window.view.controls.start.text() == "Train on"
    app.press("Space")
    assert (trainer.number, trainer.outcome.history.checkpoints) == (number, (0, 2, 4))
    assert trainer.outcome.models[1] == ended


def test_a_model_of_a_book_opens_in_predict_on_held_out_speech(app, trainer, story):
    run(app, 1)
    app.choose(app.window.view.racers.rows[1].open.menu(), "See what it predicts")
    assert app.state.text in trainer.task.text[-1070:]
    assert app.state.text.count('"') >= 6


def test_space_starts_a_race_that_was_opened_while_another_window_was_active(app, trainer):
    app.qtbot.addWidget(other := QWidget())
    other.show()
    other.activateWindow()
    app.qtbot.waitUntil(other.isActiveWindow)
    app.set(view="train")
    app.window.activateWindow()
    app.qtbot.waitUntil(app.window.isActiveWindow)
    run(app, 1)
    assert trainer.trained


def test_a_race_on_a_series_forecasts_several_steps_and_has_no_accuracy(app, trainer, noise):
    choose_file(app, noise)
    QTest.keyClick(app.dialog(SeriesDialog).horizon, Qt.Key.Key_Up)
    app.settle()
    confirm(app)
    run(app, 10)
    view = app.window.view
    assert [model.network.head.outputs for model in trainer.shown.models] == [2, 2, 2]
    assert view.lead().text.startswith("Mean error on the test, one step ahead")
    assert view.forecast.isVisible() and not view.accuracy.isVisible()
    header, *rows = view.loss.table()
    assert {row[header.index("accuracy")] for row in rows} == {""}


def test_an_old_race_on_a_series_opens_on_its_forecast(app, trainer):
    app.open(Path(__file__).parents[2] / "fixtures" / "format-1-own-table.lstmsim")
    app.set(view="train")
    assert trainer.outcome.history.lanes[0].points[-1].accuracy is not None
    assert app.window.view.forecast.isVisible() and not app.window.view.accuracy.isVisible()


def test_a_picture_of_the_confusion_matrix_names_its_model_and_holds_every_class(app, tmp_path):
    rows = [f"word{n} is here,topic {n % 12}" for n in range(120)]
    (path := tmp_path / "topics.csv").write_text("\n".join(["text,label", *rows]))
    choose_file(app, path)
    confirm(app)
    card = app.window.view.confusion
    with on_a_slide(card):
        last = card.matrix.item(11, card.matrix.columnCount() - 1)
        assert card.matrix.viewport().rect().contains(card.matrix.visualItemRect(last))
        assert card.hint.text() == "LSTM · on the test"


def test_a_look_back_window_longer_than_the_series_is_not_cut_in_silence(app, noise):
    choose_file(app, noise)
    confirm(app)
    assert not app.window.view.controls.problem.isVisible()
    app.set(race=app.state.race.with_option("gap", 100))
    assert "is 83 rows, not 100" in app.window.view.controls.problem.text()


def test_the_forecasts_of_two_checkpoints_have_labels_that_differ(app):
    model = lstmsim.train(np.sin(np.arange(60)), units=2, updates=1)
    names = [f"/runs/my_long_experiment_checkpoint_epoch_{n}.safetensors" for n in (10, 20)]
    first, second = (app.workspace.library.add(name, model) for name in names)
    app.set(view="predict", model=first, compare=(second,), text="1 0 1 0")
    token = drawn_texts.set(texts := [])
    app.find("series").plot.grab()
    drawn_texts.reset(token)
    assert len({each.text for each in texts if "epoch" in each.text and not each.is_cut}) == 2
