import json
import math
import os
import time
from functools import partial
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

import lstmsim
from lstmsim.design import Design
from lstmsim.formats.model_file import same_model
from lstmsim.tasks import TASKS
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race_settings import RaceSettings
from lstmsim_ui.cli.main import main
from lstmsim_ui.core import worker
from lstmsim_ui.train.commands import Training
from lstmsim_ui.train.own_data_dialog import SeriesDialog
from lstmsim_ui.train.trainer import Trainer

SHORT = RaceSettings(recipe=Recipe(updates=30, gap=5, batch=8))
ENDLESS = RaceSettings(recipe=Recipe(updates=10**6, gap=3, batch=2))


@pytest.fixture
def trainer(app):
    app.set(race=SHORT)
    app.press("Ctrl+4")
    return app.workspace.service(Trainer)


def fill_in(app, field, text, enter=True):
    box = app.find(field)
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)
    if enter:
        QTest.keyClick(box, Qt.Key.Key_Return)


def start_without_waiting(app, trainer):
    QTest.mouseClick(app.window.view.controls.start, Qt.MouseButton.LeftButton)
    reached = trainer.progress.updates
    app.qtbot.waitUntil(lambda: trainer.progress.updates > reached)


def set_up_on(app, path, **choices):
    app.window.feature(Training).train_on(path)
    app.settle()
    dialog = next(each for each in app.window.findChildren(QDialog) if each.isVisible())
    for name, key in choices.items():
        choice = getattr(dialog, name, None) or dialog.settings.choices[name]
        choice.show_key(key)
        choice.activated.emit(choice.currentIndex())
        app.settle()
    app.click(dialog.buttons.buttons()[0])
    app.window.activateWindow()


def shorten(app, updates):
    app.set(race=replace(app.state.race, recipe=replace(app.state.race.recipe, updates=updates)))


@pytest.fixture
def sales(tmp_path):
    rows = [f"{2023 - year},{100 + 10 * math.sin(year):.3f},{year % 3}" for year in range(120)]
    (path := tmp_path / "sales.csv").write_text("\n".join(["year,sales,shops", *rows]))
    return path


def test_before_the_start_the_cards_show_the_untrained_models(app, trainer):
    view = app.window.view
    assert [line.label for line in view.accuracy.plot.lines] == ["baseline", "RNN", "LSTM", "GRU"]
    assert [len(line.y) for line in view.decay.plot.lines] == [6, 6, 6]
    assert "3,166 parameters" in view.racers.rows[1].standing.accessibleName()


def test_a_race_with_pauses_and_single_updates_ends_as_the_command_line_does(app, trainer, capsys):
    app.click("One update")
    app.press("Right")
    assert trainer.outcome.history.updates == 2
    app.click("Resume")
    options = "--task agreement-gap --cell gru --updates 30 --gap 5 --batch 8 --json"
    main(["train", *options.split()])
    loss = json.loads(capsys.readouterr().out)["last_loss"]
    assert trainer.outcome.history.lanes[2].points[-1].loss == loss
    assert 10 ** app.window.view.loss.plot.lines[-1].y[-1] == pytest.approx(loss)
    assert app.window.view.controls.start.text() == "Restart"


def test_the_rate_and_the_clipping_change_while_it_runs_and_space_pauses_it(app, trainer):
    app.set(race=ENDLESS)
    start_without_waiting(app, trainer)
    fill_in(app, "clip", "0.25")
    fill_in(app, "learning_rate", "0")
    changed_at = trainer.progress.updates
    app.qtbot.waitUntil(lambda: trainer.outcome.history.lanes[0].points[-1].clip == 0.25)
    assert "left" in app.window.view.controls.counter.text()
    app.press("Space")
    assert not trainer.running
    paused = trainer.shown.models[0].network.head.weight
    app.press("Right")
    assert trainer.progress.updates > changed_at
    np.testing.assert_array_equal(trainer.shown.models[0].network.head.weight, paused)


def test_a_number_counts_when_start_is_clicked_without_enter(app, trainer):
    fill_in(app, "gap", "3", enter=False)
    app.click("Start")
    assert (trainer.outcome.history.settings.recipe.gap, trainer.progress.updates) == (3, 30)


def test_undoing_a_change_of_setting_brings_the_finished_race_back(app, trainer):
    app.click("Start")
    finished = trainer.outcome
    fill_in(app, "gap", "7")
    app.settle()
    assert not trainer.trained
    app.press("Ctrl+Z")
    assert trainer.outcome is finished


def test_more_updates_let_a_finished_race_go_on(app, trainer):
    app.click("Start")
    shorten(app, 40)
    app.click("Resume")
    assert trainer.outcome.history.checkpoints == (0, 10, 20, 30, 40)


@pytest.mark.parametrize(
    ("entry", "view", "compared"), [("Step", "step", 0), ("Compare", "gradients", 2)]
)
def test_an_earlier_checkpoint_opens_in_another_view(app, trainer, entry, view, compared):
    app.click("Start")
    app.press("Left", "Left")
    app.choose(app.window.view.racers.rows[1].open.menu(), entry)
    trace = app.workspace.simulation.trace
    assert (app.state.view, len(app.state.compare)) == (view, compared)
    assert trace.model is trainer.outcome.models[1][1]
    assert " ".join(trace.tokens) == trainer.example


def test_a_click_on_a_curve_goes_back_to_that_checkpoint(app, trainer):
    app.click("Start")
    plot = app.window.view.accuracy.plot
    app.click(plot, QPoint(round(plot.x_at(11)), round(plot.y_at(0.5))))
    assert app.window.view.controls.counter.text() == "back at update 10 of 30"
    app.press("End")
    assert not trainer.shown.rewound


def test_every_task_races_from_the_menu(app, trainer):
    menu = app.window.view.controls.task.menu()
    for title in ("Agreement in", "Remember", "Adding", "Brackets", "Predict a wave"):
        app.choose(menu, title)
        app.click("One update")
        assert trainer.task.title.startswith(title)
        assert trainer.shown.models[0].about.facts["updates"] == 1
        assert np.isfinite(app.window.view.decay.plot.lines[1].y).all()


def test_the_example_can_be_edited_and_a_bad_one_is_named(app, trainer):
    view = app.window.view
    view.controls.example.setFocus()
    view.controls.example.selectAll()
    QTest.keyClicks(view.controls.example, "The dog ate was")
    app.settle()
    assert list(view.decay.plot.axis.tokens) == ["The", "dog", "ate"]
    app.set(race=RaceSettings("wave", example="1 two"))
    assert "“two”" in view.controls.problem.text()


def test_racers_are_added_changed_and_removed(app, trainer):
    racers = app.window.view.racers
    app.choose(app.button("Add a model").menu(), "LSTM")
    app.click(racers.rows[3].edit)
    fill_in(app, "forget_bias", "0")
    racers.rows[3].popup.hide()
    app.click(racers.rows[0].edit)
    app.click(racers.rows[0].remove)
    assert [(each.cell, each.forget_bias) for each in app.state.race.racers] == [
        ("lstm", 3),
        ("gru", 3),
        ("lstm", 0),
    ]
    assert [t.label for t in app.window.view.loss.plot.lines if t.label] == [
        "LSTM (forget bias 3)",
        "GRU",
        "LSTM (forget bias 0)",
    ]


def test_a_setting_that_would_not_fit_in_memory_is_refused_and_taken_back(app, trainer):
    app.set(race=RaceSettings(racers=(Design(units=64),), recipe=Recipe(gap=2, batch=4096)))
    fill_in(app, "gap", "9000")
    assert "GB of memory" in app.window.view.controls.problem.text()
    assert app.find("gap").value() == 2


def test_a_diverged_model_says_so(app, trainer):
    app.set(race=RaceSettings("adding", recipe=Recipe(optimizer="sgd", learning_rate=9, clip=0)))
    app.click("Start")
    assert "diverged" in app.window.view.controls.problem.text()
    assert "diverged after update" in app.window.view.racers.rows[0].standing.accessibleName()


def test_the_top_bar_tells_two_checkpoints_apart(app, trainer):
    app.click("Start")
    for _ in range(2):
        app.press("Ctrl+4", "Left")
        app.choose(app.window.view.racers.rows[1].open.menu(), "Step through")
    app.set(compare=tuple(app.workspace.library.own_names()[:1]))
    assert app.button("LSTM (update 10)") and app.button("Compare: LSTM (update 20)")


def test_a_text_is_learnt_and_goes_on_at_the_chosen_temperature(app, tmp_path):
    (path := tmp_path / "song.txt").write_text("<b> one two three. " * 20)
    set_up_on(app, path, unit="words")
    shorten(app, 30)
    app.click("Start")
    app.window.view.writing.temperature.setValue(0)
    app.settle()
    assert app.window.view.writing.page.toPlainText().count("< b > one two three.") > 15


def test_a_list_of_names_is_learnt_line_by_line(app, trainer, tmp_path):
    (path := tmp_path / "names.txt").write_text("Ada\nGrace\n" * 10)
    set_up_on(app, path, lines=True)
    shorten(app, 60)
    app.click("Start")
    assert trainer.task.name == "own-lines"
    assert app.window.view.writing.page.toPlainText().count("↵ Grace ↵") > 10


def test_a_texts_settings_show_only_for_a_text_and_reach_the_race(app, trainer, tmp_path):
    view = app.window.view
    assert not view.controls.settings.findChild(QWidget, "carry").isVisibleTo(
        view.controls.settings
    )
    (path := tmp_path / "song.txt").write_text("one two three. " * 8)
    set_up_on(app, path)
    app.click("More settings")
    fill_in(app, "mark_weight", "3")
    app.click(app.find("carry"), QPoint(8, 8))
    view.controls.settings.hide()
    app.click(view.racers.rows[1].edit)
    fill_in(app, "chrono", "0")
    fill_in(app, "forget_bias", "1")
    race = app.state.race
    assert (race.recipe.mark_weight, race.recipe.carry) == (3, False)
    assert [design.describe() for design in race.racers[1:]] == ["forget bias 1", "chrono 300"]
    assert view.writing.page.toPlainText().count("bits a token") == 3


def test_a_table_is_forecast_in_time_order_against_the_truth_and_the_last_value(app, sales):
    set_up_on(app, sales, target="sales", order=("newest-first", ""))
    shorten(app, 60)
    app.click("Start")
    header, *rows = app.window.view.forecast.table()
    _, truth, last, _, lstm, *_ = np.array(rows, float).T
    assert header[1:4] == ("truth", "last_value", "RNN")
    assert truth[-1] == 100
    assert abs(lstm - truth).mean() < abs(last - truth).mean() / 2


def test_a_word_in_a_column_is_named_with_its_row_and_the_race_stays(app, trainer, sales):
    sales.write_text(sales.read_text().replace("2020,101.411", "2020,closed"))
    set_up_on(app, sales, target="sales")
    assert "Row 5" in app.window.findChild(SeriesDialog).problem.text()
    assert app.state.race == SHORT


def test_a_file_that_the_settings_name_is_read_only_on_request(app, trainer, sales):
    app.set(race=RaceSettings(data=OwnData(str(sales), columns=("sales",)), page="result"))
    assert trainer.task is None and not app.window.view.forecast.plot.lines
    app.click("Read the file")
    assert len(app.window.view.forecast.plot.lines) == 6
    assert app.find("gap").accessibleName() == "Look-back window"


def test_the_race_goes_on_through_a_change_of_theme_and_ends_with_the_window(app, trainer):
    app.set(race=ENDLESS)
    start_without_waiting(app, trainer)
    app.window.prefer(theme="dark")
    reached = trainer.progress.updates
    app.qtbot.waitUntil(lambda: trainer.progress.updates > reached)
    assert app.window.view.controls.start.text() == "Pause"
    worker.stop_all()  # the fixture then checks that no thread is left


@pytest.mark.parametrize("seed", [0, 1])
def test_a_random_walk_during_a_race_leaves_it_in_step_with_its_settings(app, trainer, seed):
    random, view = Random(seed), app.window.view
    keys = ["Space", "Space", "Right", "Left", "Home", "End", "Ctrl+R", "Ctrl+Z", "Ctrl+Y"]
    moves = [partial(QTest.keySequence, app.window, QKeySequence(key)) for key in keys] + [
        lambda: app.find("gap").setValue(random.randint(2, 6)),
        lambda: app.find("learning_rate").setValue(random.choice([0.01, 1e6])),
        lambda: view.controls.slider.setValue(random.randrange(1000)),
        lambda: trainer.change(lambda race: race.on(TASKS[random.choice(["wave", "brackets"])])),
        lambda: trainer.change(
            lambda race: replace(race, racers=race.racers[:1] * random.randint(1, 3))
        ),
    ]
    for _ in range(int(os.environ.get("WALK", 60))):
        random.choice(moves)()
        time.sleep(random.choice([0, 0.02]))
        QApplication.processEvents()
    trainer.pause()
    app.settle()
    assert app.state.race.continues(trainer.outcome.history.settings)
    assert trainer.outcome.history.updates == trainer.progress.updates
    assert len(view.decay.plot.lines) == len(app.state.race.racers)


@pytest.mark.parametrize("give_up", ["reset", "another gap"])
def test_undo_brings_a_race_back_and_it_goes_on(app, trainer, give_up):
    app.press("Right", "Right")
    outcome = trainer.outcome
    if give_up == "reset":
        app.press("Ctrl+R")
    else:
        fill_in(app, "gap", "7")
        app.settle()
    assert not trainer.trained and "Race 1 is kept" in app.find("notice").text()
    app.press("Ctrl+Z")
    assert trainer.outcome is outcome
    app.click("Resume")
    assert [point.update for point in trainer.outcome.history.lanes[0].points][:3] == [0, 1, 2]


def test_the_model_that_is_saved_from_a_race_is_a_racer(app, trainer, tmp_path):
    app.press("Space")
    app.window.named_actions["save_model"].trigger()
    app.click("GRU · Long-distance agreement · update 30")
    box = app.find("fileNameEdit")
    box.setText(str(tmp_path / "racer"))
    QTest.keyClick(box, Qt.Key.Key_Return)
    app.settle()
    assert same_model(lstmsim.load(tmp_path / "racer.safetensors"), trainer.shown.models[2])


def test_a_task_without_a_cue_has_a_length_and_no_gap(app):
    app.set(view="train")
    assert app.find("gap").accessibleName() == "Distance"
    app.set(race=RaceSettings(task="wave"))
    assert app.find("gap").accessibleName() == "Sequence length" and app.button("Sweep the length")
