"""Each way in which work could go missing."""

import os
import subprocess
import sys
import time
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from driver import Driver
from lstmsim import load, save
from lstmsim.lessons.course import built_in_lessons
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race import Race
from lstmsim.training.race_settings import RaceSettings
from lstmsim.training.sweep import SweepSettings
from lstmsim.what_if.interventions import SetWeight, Silence
from lstmsim_ui.core import worker
from lstmsim_ui.files.recovery import Recovery
from lstmsim_ui.models.opener import Opener
from lstmsim_ui.train.trainer import Trainer

EDIT = SetWeight("forget_gate", "bias", -3, row=7)
SHORT = RaceSettings(recipe=Recipe(updates=10, gap=3, batch=2))
RACE_LESSON = """[[scene]]
title = 'Race'
caption = 'Look.'
state.view = 'train'
state.race.recipe = { updates = 10, gap = 4, batch = 2 }
"""


@pytest.fixture
def saved(app, tmp_path):
    app.press("Ctrl+S")
    app.name_file(tmp_path / "first")
    return tmp_path / "first.lstmsim"


@pytest.fixture
def trainer(app):
    app.set(view="train", race=SHORT)
    return app.workspace.service(Trainer)


def set_box(app, name, value):
    app.find(name).setValue(value)
    app.settle()


def listed(app):
    app.click(app.window.view.controls.races)
    return app.window.view.controls.race_list.rows


def back_to_window(app):
    app.window.view.controls.race_list.hide()
    app.window.activateWindow()
    app.settle()


def open_file(app, path):
    app.window.open_file(path)
    app.settle()


def assert_same_weights(ours, theirs):
    for one, other in zip(ours, theirs, strict=True):
        np.testing.assert_equal(one.network.parameters(), other.network.parameters())


@pytest.mark.parametrize(
    "begin_another", [lambda app: app.press("Ctrl+R"), lambda app: set_box(app, "gap", 4)]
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
    open_file(app, saved)
    app.answer("Don’t save")
    assert not app.workspace.document.entries and not app.workspace.document.unsaved


def test_undo_goes_back_through_every_race(app, trainer):
    outcomes = []
    for gap in (4, 5, 6):
        app.click("Start")
        outcomes.append(trainer.outcome)
        set_box(app, "gap", gap)
    for outcome in reversed(outcomes):
        app.press("Ctrl+Z")
        assert trainer.outcome is outcome


def test_races_are_reopened_renamed_and_deleted_in_their_list(app, saved, trainer):
    app.click("Start")
    first = trainer.outcome
    set_box(app, "gap", 5)
    app.click("Start")
    row = listed(app)[1]
    assert "gap 3" in row.settings.text() and "update 10 of 10" in row.standing.text()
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
    app.click("Sweep the gap")
    document = app.workspace.document
    finished = document.sweep(1)
    set_box(app, "learning_rate", 0.5)
    assert (document.sweep(1), len(document.sweep(2).trials)) == (finished, 2)
    app.click(listed(app)[1].reopen)
    assert app.window.view.sweep.sweeper.result is finished
    app.click(listed(app)[1].delete)
    back_to_window(app)
    assert list(document.entries) == [2]


def test_a_reopened_race_resumes_on_its_own_data_though_the_file_has_changed(app, saved, tmp_path):
    (path := tmp_path / "sales.csv").write_text("sales\n" + "1\n4\n2\n8\n" * 10)
    settings = replace(SHORT, data=OwnData(str(path)))
    unstopped = Race(settings.load_task(), settings)
    while not unstopped.finished:
        unstopped.advance()
    app.set(view="train", race=settings)
    app.click("Read the file")
    app.press("Right", "Right", "Right", "Ctrl+S")
    path.write_text("sales\n" + "5\n6\n" * 20)
    open_file(app, saved)
    app.click("Resume")
    assert_same_weights(app.workspace.service(Trainer).models, unstopped.outcome().models[-1])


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


@pytest.mark.parametrize("change", [EDIT, Silence(unit=1)])
def test_a_models_changes_wait_while_another_is_chosen(app, change):
    app.set(changes=(change,))
    app.choose(app.window.page.top_bar.model.menu(), "GRU · was")
    assert app.state.changes == () and not app.window.close()
    app.answer("Cancel")
    app.choose(app.window.page.top_bar.model.menu(), "LSTM · was / were · 16 units · changed")
    assert app.state.changes == (change,)


def test_saving_in_a_lesson_saves_the_users_work_and_not_the_scene(app, saved):
    app.set(text="My dogs were here.", changes=(EDIT,))
    own = app.state
    open_file(app, built_in_lessons()[2])
    app.press("PgDown", "Ctrl+S")
    assert app.state != own and read_experiment(saved).state == own


def test_opening_an_experiment_ends_the_lesson(app, saved):
    app.set(text="My dogs were here.")
    app.press("Ctrl+S")
    app.set(text="Other words.")
    open_file(app, built_in_lessons()[0])
    open_file(app, saved)
    app.press("Ctrl+W", "Ctrl+S")
    assert app.state.text == read_experiment(saved).state.text == "My dogs were here."


def test_the_users_race_goes_on_behind_a_lesson(app, trainer):
    app.set(race=replace(SHORT, recipe=replace(SHORT.recipe, updates=10**6)))
    own = app.workspace.document
    trainer.start()
    app.qtbot.waitUntil(lambda: trainer.trained)
    app.window.open_file(built_in_lessons()[0])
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


def test_of_a_lessons_races_only_the_users_own_are_kept(app, tmp_path):
    (path := tmp_path / "race.toml").write_text(RACE_LESSON)
    open_file(app, path)
    set_box(app, "gap", 6)
    app.click("Start")
    app.press("Ctrl+W")
    assert [e.settings.recipe.gap for e in app.workspace.document.entries.values()] == [6]


def make_work_in_a_lesson(app, tmp_path):
    """A race, a model and a weight edit. Returns the edited model's run."""
    (path := tmp_path / "race.toml").write_text(RACE_LESSON + "[[scene]]\ntitle = 'Cell'\n" * 2)
    open_file(app, path)
    set_box(app, "gap", 6)
    app.click("Start")
    app.press("PgDown")
    app.workspace.library.add("mine", app.workspace.library["agreement-gru"])
    app.set(changes=(EDIT,))
    return app.focus.run.trace.to_json()


def assert_holds_the_work(document, edited):
    assert sorted(document.library.own_names()) == ["mine", "was / were, edited"]
    assert document.library["was / were, edited"].run(document.state.text).to_json() == edited
    assert [entry.settings.recipe.gap for entry in document.entries.values()] == [6]


@pytest.mark.parametrize("keys", [(), ("PgDown",), ("Backspace",), ("Ctrl+W",)])
def test_what_is_made_in_a_lesson_is_kept_and_closing_asks(app, tmp_path, keys):
    edited = make_work_in_a_lesson(app, tmp_path)
    app.window.focus_player()
    app.press(*keys)
    assert not app.window.close() and "not been saved" in app.dialog(QMessageBox).text()
    assert_holds_the_work(app.workspace.document, edited)


def test_what_is_made_in_a_lesson_is_saved_once(app, saved, tmp_path):
    edited = make_work_in_a_lesson(app, tmp_path)
    app.press("Ctrl+S", "Ctrl+W")
    assert_holds_the_work(read_experiment(saved), edited)
    assert not app.workspace.document.unsaved


def test_what_is_made_in_a_lesson_is_safe_from_a_crash(app, tmp_path):
    edited = make_work_in_a_lesson(app, tmp_path)
    (recovery := Recovery(app.window)).copy_if_changed()
    app.settle()
    (copy,) = tmp_path.glob("*/recovery/*/work.lstmsim")
    assert_holds_the_work(read_experiment(copy), edited)
    recovery.finish()


def test_a_lessons_own_edits_and_races_are_not_work(app, tmp_path):
    edit = "state.changes = [{ type = 'update', text = 'The cats were', rate = 0.1 }]"
    (path := tmp_path / "a.toml").write_text(f"{RACE_LESSON}[[scene]]\ntitle = 'Edit'\n{edit}")
    open_file(app, path)
    app.press("PgDown")
    assert app.state.changes and app.window.close()


def test_keeping_a_lessons_view_keeps_its_race_and_the_users_edits(app, tmp_path):
    app.set(changes=(EDIT,))
    edited = app.focus.run.trace.to_json()
    (path := tmp_path / "race.toml").write_text(RACE_LESSON)
    open_file(app, path)
    app.window.named_actions["keep_view"].trigger()
    app.settle()
    library = app.workspace.library
    assert app.workspace.service(Trainer).outcome.history.updates == 10
    assert library[library.own_names()[0]].run(app.state.text).to_json() == edited
    app.press("Ctrl+Z")
    assert (app.state.view, app.state.changes) == ("step", (EDIT,))


def test_an_experiment_shows_its_own_model_where_the_last_had_one_of_that_name(app, saved):
    library = app.workspace.library
    app.set(model=library.add("mine", library["agreement-gru"]))
    other = read_experiment(saved)
    other.state = replace(app.state, model=other.library.add("mine", library["agreement-rnn"]))
    save_experiment(other, saved)
    open_file(app, saved)
    app.answer("Don’t save")
    assert app.focus.cell.name == "rnn"


def test_a_saved_model_is_not_read_anew_from_a_file_of_its_name(app, saved, monkeypatch):
    monkeypatch.chdir(saved.parent)
    save(load("agreement-gru"), "mine.safetensors")
    open_file(app, saved.with_name("mine.safetensors"))
    app.press("Ctrl+S")
    open_file(app, saved)
    assert app.state.model == "mine.safetensors"
    assert app.workspace.service(Opener).source() is None


def test_saving_over_a_file_that_has_changed_on_disk_asks_first(app, saved):
    app.press("Ctrl+S")
    assert not app.dialog()
    theirs = read_experiment(saved)
    theirs.state = replace(theirs.state, text="Their cats were.")
    save_experiment(theirs, saved)
    app.press("Ctrl+S")
    assert "changed on disk" in app.dialog(QMessageBox).text()
    app.answer("Cancel")
    assert read_experiment(saved).state == theirs.state
    app.press("Ctrl+S")
    app.answer("Replace")
    assert read_experiment(saved).state == app.state


KILLED = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QSettings
from driver import Driver
from lstmsim.what_if.interventions import Silence
from lstmsim_ui.core import worker
from lstmsim_ui.files.recovery import Recovery
from lstmsim_ui.shell.application import start_application

start_application()
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
app = Driver(None)
app.window.open_file(Path(sys.argv[2]))
app.settle()
app.set(changes=(Silence(unit=2),), view="train")
app.press("Right")
(recovery := Recovery(app.window)).copy_if_changed()
app.settle()
os._exit(0)
"""


def test_after_a_kill_the_work_is_offered_back_and_saves_to_its_file(app, saved, tmp_path):
    code = f"import sys; sys.path[:] = {sys.path!r}\n{KILLED}"
    subprocess.run([sys.executable, "-c", code, tmp_path, saved], check=True)
    recovery = Recovery(app.window)
    recovery.offer()
    assert "first.lstmsim" in app.dialog(QMessageBox).text()
    app.answer("Restore")
    assert app.state.changes == (Silence(unit=2),) and app.workspace.document.unsaved
    assert app.button("Resume")
    app.press("Ctrl+S")
    assert read_experiment(saved).race(1).history.updates == 1
    recovery.copy_if_changed()
    assert not list(tmp_path.glob("*/recovery/*"))


def test_an_open_windows_work_is_not_offered_to_another_and_closing_removes_it(app, tmp_path):
    app.set(changes=(EDIT,))
    recovery = Recovery(app.window)
    recovery.copy_if_changed()
    app.settle()
    assert list(tmp_path.glob("*/recovery/*/work.lstmsim"))
    second = Driver(app.qtbot)
    Recovery(second.window).offer()
    assert not second.dialog()
    second.window.deleteLater()
    recovery.finish()
    assert not list(tmp_path.glob("*/recovery/*"))
