"""No race or sweep leaves the list unless the user deletes it."""

import os
import time
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from lstmsim.lessons.course import built_in_lessons
from lstmsim.session.experiment import read_experiment
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.sweep import SweepSettings
from lstmsim_ui.core import worker
from lstmsim_ui.train.trainer import Trainer

SHORT = RaceSettings(recipe=Recipe(updates=10, gap=3, batch=2))
RACE_LESSON = """[[scene]]
title = 'Race'
caption = 'Look.'
state.view = 'train'
state.race.recipe = { updates = 10, gap = 4, batch = 2 }
"""


@pytest.fixture
def trainer(app):
    app.set(view="train", race=SHORT)
    return app.workspace.service(Trainer)


def listed(app):
    app.click(app.window.view.controls.races)
    return app.window.view.controls.race_list.rows


def back_to_window(app):
    app.window.view.controls.race_list.hide()
    app.window.activateWindow()
    app.settle()


@pytest.mark.parametrize(
    "begin_another", [lambda app: app.press("Ctrl+R"), lambda app: app.set_box("gap", 4)]
)
def test_a_race_that_gave_way_is_asked_about_and_saved(app, saved, trainer, begin_another):
    app.click("Start")
    history = trainer.outcome.history
    begin_another(app)
    assert not trainer.trained and not app.window.close()
    app.answer("Save")
    assert not app.window.isVisible()
    assert read_experiment(saved).race(1).history == history


def test_saving_a_running_race_keeps_every_update_shown(app, saved, trainer, qtbot, monkeypatch):
    monkeypatch.setattr(Race, "_stride", lambda _: 10**6)
    app.set(race=replace(SHORT, recipe=replace(SHORT.recipe, updates=10**6)))
    document, before = app.workspace.document, app.workspace.document.file
    trainer.start()
    qtbot.waitUntil(lambda: trainer.progress.updates > 0)
    shown = trainer.progress.updates
    QTest.keySequence(app.window, QKeySequence("Ctrl+S"))
    qtbot.waitUntil(lambda: document.file != before)
    kept = read_experiment(saved).race(1).history.updates
    assert kept >= shown and trainer.running
    qtbot.waitUntil(lambda: trainer.progress.updates > kept)
    assert not app.window.close() and "not been saved" in app.dialog(QMessageBox).text()


def test_opening_an_experiment_from_the_sweep_page_starts_no_sweep(app, saved, tmp_path):
    app.set(view="train", race=replace(SHORT, task="wave"))
    app.press("Ctrl+S")
    app.set(race=replace(SHORT, page="sweep"), sweep=SweepSettings((2,), 1))
    app.open(saved)
    assert not app.workspace.document.entries and not app.workspace.document.unsaved


def test_undo_goes_back_through_every_race(app, trainer):
    outcomes = []
    for gap in (4, 5, 6):
        app.click("Start")
        outcomes.append(trainer.outcome)
        app.set_box("gap", gap)
    for outcome in reversed(outcomes):
        app.press("Ctrl+Z")
        assert trainer.outcome is outcome


def test_races_are_reopened_renamed_and_deleted_in_their_list(app, saved, trainer):
    app.click("Start")
    first = trainer.outcome
    app.set_box("gap", 5)
    app.click("Start")
    row = listed(app)[1]
    assert "distance 3" in row.settings.text() and "update 10 of 10" in row.standing.text()
    row.name.selectAll()
    QTest.keyClicks(row.name, "<b>short")
    QTest.keyClick(row.name, Qt.Key.Key_Return)
    app.click(row.reopen)
    assert (trainer.outcome, app.find("gap").value()) == (first, 3)
    app.click(listed(app)[2].delete)
    QTest.keySequence(race_list := app.window.view.controls.race_list, QKeySequence("Ctrl+Z"))
    app.click(race_list.rows[2].delete)
    back_to_window(app)
    app.press("Ctrl+S")
    assert [entry.title for entry in read_experiment(saved).entries.values()] == ["<b>short"]
    app.click(listed(app)[1].delete)
    back_to_window(app)
    assert not trainer.trained and app.workspace.document.unsaved
    app.press("Ctrl+Z")
    assert trainer.outcome is first and not app.workspace.document.unsaved
    app.press("Ctrl+Z")
    assert list(app.workspace.document.entries) == [1, 2]


def test_a_sweep_outlasts_a_new_learning_rate_and_can_be_reopened_and_deleted(app, trainer):
    app.set(sweep=SweepSettings((2, 3), 1))
    app.click("Sweep the distance")
    app.click("Start")
    document = app.workspace.document
    finished = document.sweep(1)
    app.set_box("learning_rate", 0.5)
    app.click("Start")
    assert (document.sweep(1), len(document.sweep(2).trials)) == (finished, 2)
    app.click(listed(app)[1].reopen)
    assert app.window.view.sweep.sweeper.result is finished
    app.click(listed(app)[1].delete)
    back_to_window(app)
    assert list(document.entries) == [2]


def test_a_race_that_is_reset_while_it_runs_keeps_its_last_update(app, trainer):
    app.set(race=replace(SHORT, recipe=replace(SHORT.recipe, updates=10**6)))
    trainer.start()
    app.qtbot.waitUntil(lambda: trainer.trained)
    seen = trainer.progress.updates
    app.press("Ctrl+R", "Ctrl+Z")
    assert (reached := trainer.outcome.history.updates) >= seen
    app.press("Right")
    assert trainer.outcome.history.updates == reached + 1


def test_a_race_goes_on_though_the_thread_that_restored_it_is_slow_to_end(
    app, trainer, monkeypatch
):
    app.press("Right", "Ctrl+R", "Ctrl+Z")
    run = worker._Request.run
    monkeypatch.setattr(worker._Request, "run", lambda request: (run(request), time.sleep(0.1)))
    app.press("Right")
    assert trainer.outcome.history.updates == 2


def test_the_users_race_goes_on_behind_a_lesson(app, trainer):
    app.set(race=replace(SHORT, recipe=replace(SHORT.recipe, updates=10**6)))
    own = app.workspace.document
    trainer.start()
    app.qtbot.waitUntil(lambda: trainer.trained)
    app.window.open_file(built_in_lessons()[0])
    app.qtbot.waitUntil(lambda: app.workspace.document is not own)
    before = own.race(1).history.updates
    app.qtbot.waitUntil(lambda: own.race(1).history.updates > before)
    assert not trainer.trained
    app.window.named_actions["leave_lesson"].trigger()
    assert trainer.running and trainer.number == 1


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2))))
def test_no_order_of_actions_takes_a_race_out_of_the_list(app, saved, trainer, tmp_path, seed):
    (lesson := tmp_path / "race.toml").write_text(RACE_LESSON)
    random, workspace, document = Random(seed), app.workspace, app.workspace.document

    def reopen():
        if entries := list(workspace.document.entries):
            app.window.view.controls.race_list.reopen(random.choice(entries))

    commands = ["play", "play", "step_forward", "reset_race", "undo", "undo", "redo", "save"]
    commands += ["leave_lesson", "keep_view"]
    moves = [app.window.named_actions[name].trigger for name in commands] + [
        lambda: app.find("gap").setValue(random.randint(2, 4)),
        lambda: app.find("learning_rate").setValue(random.choice([0.01, 0.02])),
        lambda: app.window.open_file(lesson),
        reopen,
        app.settle,
    ]
    reached = {}
    for _ in range(70):
        random.choice(moves)()
        app.qtbot.wait(random.choice([1, 20]))
        for number, entry in (now := document.entries).items():
            assert entry.result.history.updates >= reached.get(number, 0)
            reached[number] = entry.result.history.updates
        assert reached.keys() == now.keys()
        if trainer.trained:
            assert app.state.race.continues(trainer.outcome.history.settings)
    app.settle()
    assert reached and not app.dialog(), app.dialog().text()
