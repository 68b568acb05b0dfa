"""The pages on which a race runs with several seeds."""

import csv

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QMenu, QMessageBox

import lstmsim
from lstmsim.design import Design
from lstmsim.session.experiment import read_experiment
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.sweep import SweepSettings
from lstmsim_ui.files.commands import Files
from lstmsim_ui.files.slide import on_a_slide
from lstmsim_ui.train.sweeper import Sweeper

RACERS = Design(units=3, forget_bias=0.0), Design(units=3, forget_bias=3.0)
SHORT = RaceSettings(racers=RACERS, recipe=Recipe(updates=10, gap=3, batch=2))
SCENE = """[[scene]]
title = 'Seeds'
caption = 'Look.'
state.view = 'train'
state.race.recipe = { updates = 2, gap = 3, batch = 2 }
state.sweep = { gaps = [2, 3], seeds = 1 }
"""


@pytest.fixture
def sweeper(app):
    app.set(view="train", race=SHORT, sweep=SweepSettings((2, 3), 3))
    app.click("Several seeds")
    return app.workspace.service(Sweeper)


def type_into(app, name, text):
    box = app.find(name, QAbstractSpinBox)
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)
    app.press("Return")


def test_looking_and_editing_start_nothing(app, sweeper):
    type_into(app, "seeds", "4")
    app.click("Sweep the distance")
    type_into(app, "longest", "5")
    type_into(app, "learning_rate", "0.1")
    assert app.state.sweep == SweepSettings((2, 5), 4)
    assert not app.workspace.document.entries and not app.workspace.document.unsaved
    app.press("Space")
    assert len(sweeper.result.trials) == 8 and list(app.workspace.document.entries) == [1]


def test_the_plot_the_table_and_the_csv_hold_the_spread_of_single_runs(app, sweeper, tmp_path):
    app.click("Start")
    options = {"units": 3, "forget_bias": 3.0, "updates": 10, "gap": 3, "batch": 2}
    runs = [lstmsim.train("agreement-gap", seed=seed, **options) for seed in range(3)]
    x, view = np.array([run.about.facts["loss"] for run in runs]), app.window.view
    view.seeds.measure.setFocus()
    app.press("Down")
    line = view.seeds.plot.lines[1]
    assert line.label == "LSTM (forget bias 3)"
    drawn = 10 ** np.array([line.y[-1], line.band[0][-1], line.band[1][-1]])
    assert drawn == pytest.approx([np.median(x), x.min(), x.max()])
    shown = view.results.page.toPlainText()
    assert f"{np.median(x):.3g} ({x.min():.3g}–{x.max():.3g})" in shown
    assert "Learning rate 0.003" in shown
    app.window.feature(Files).extend_panel_menu(view.results, menu := QMenu(app.window))
    app.choose(menu, "Export the numbers")
    app.name_file(path := tmp_path / "results.csv")
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    row = next(r for r in rows if (r["Score"], r["Forget bias"]) == ("Validation loss", "3.0"))
    names = "Median", "Mean", "Standard deviation", "seed 2", "Learning rate"
    expected = [np.median(x), x.mean(), x.std(ddof=1), x[2], 0.003]
    assert [float(row[name]) for name in names] == pytest.approx(expected)


def test_results_outlast_a_new_setting_and_are_asked_about_and_saved(app, sweeper, tmp_path):
    app.click("Start")
    first, notices = sweeper.result, []
    app.workspace.noticed.connect(notices.append)
    type_into(app, "learning_rate", "0.1")
    assert not sweeper.result.trials and notices == ["Repeated race 1 is kept under Races."]
    app.press("Ctrl+Z")
    type_into(app, "seeds", "4")
    app.click("Resume")
    assert sweeper.result.trials[:3] == first.trials and len(sweeper.result.trials) == 4
    result = sweeper.result
    assert not app.window.close()
    app.answer("Save")
    app.name_file(saved := tmp_path / "seeds.lstmsim")
    opened = read_experiment(saved)
    assert list(opened.entries) == [1] and opened.sweep(opened.sweep_on_show) == result


def test_a_race_under_way_is_not_given_up_in_silence(app, sweeper):
    app.set(race=replace(app.state.race, recipe=replace(SHORT.recipe, updates=10**6)))
    QTest.mouseClick(app.button("Start"), Qt.MouseButton.LeftButton)
    assert not app.window.close()
    app.dialog(QMessageBox).reject()
    with app.qtbot.waitSignal(app.workspace.noticed, check_params_cb=lambda t: "given up" in t):
        app.set_box("gap", 4)
    assert not sweeper.busy and not app.workspace.document.entries


def test_seeds_on_ones_own_file_are_scored_on_its_test_and_never_mix_two_versions(
    app, sweeper, tmp_path
):
    def write(period):
        path.write_text("level\n" + "".join(f"{n % period}\n" for n in range(90)))

    path = tmp_path / "level.csv"
    write(7)
    app.set(race=replace(app.state.race, data=OwnData(str(path), columns=("level",))))
    app.click("Start")
    options = {"units": 3, "forget_bias": 0.0, "updates": 10, "gap": 3, "batch": 2, "decay": False}
    alone = lstmsim.train(path, seed=2, learning_rate=0.003, **options).about.facts["report"]
    assert sweeper.result.trials[2].value(0, "error") == alone["error"]
    assert app.window.view.lead().text.startswith("Mean error on the test")
    write(5)
    type_into(app, "seeds", "4")
    app.click("Resume")
    assert [len(entry.result.trials) for entry in app.workspace.document.entries.values()] == [3, 4]


@pytest.mark.parametrize(("page", "kept"), [("sweep", 0), ("accuracy", 1)])
def test_a_lesson_runs_its_own_sweep_and_hands_over_the_users(app, tmp_path, page, kept):
    (path := tmp_path / "lesson.toml").write_text(f"{SCENE}state.race.page = '{page}'\n")
    app.open(path)
    if kept:
        app.click("Sweep the distance")
        app.click("Start")
    assert len(app.workspace.service(Sweeper).result.trials) == 2
    assert len(app.workspace.all_work().entries) == kept


def test_a_picture_holds_the_rows_and_settings_that_are_out_of_sight(app, sweeper):
    app.set(race=replace(app.state.race, racers=tuple(Design(units=n) for n in range(1, 7))))
    card = app.window.view.results
    scrolling, size = card.page.verticalScrollBar(), card.size()
    assert scrolling.maximum() > 0
    for widget in (card, app.window.content):
        with on_a_slide(widget):
            assert scrolling.maximum() == 0
    assert card.size() == size


def test_the_lead_says_that_runs_diverged(app, sweeper):
    recipe = Recipe(updates=10, gap=3, batch=2, optimizer="sgd", learning_rate=1000, clip=0)
    app.set(race=replace(app.state.race, task="adding", recipe=recipe))
    app.click("Start")
    assert "6 runs diverged" in app.window.view.lead().text


def test_a_model_that_is_trained_further_is_listed_with_its_own_settings(app, tmp_path):
    values = np.sin(np.arange(100))
    np.savetxt(path := tmp_path / "wave.csv", values, header="level", comments="")
    model = lstmsim.train(values, horizon=3, units=2, updates=1)
    app.set(model=app.workspace.library.add("mine", model))
    app.window.named_actions["train_further"].trigger()
    app.name_file(path)
    app.click(app.dialog().ok)
    app.click("Several seeds")
    card = app.window.view.results
    assert "Columns level · Steps at once 3" in card.page.toPlainText()
    assert "Initialisation" not in next(iter(card.table()))
