"""What the user makes while a lesson plays is theirs, and the scene is not."""

import pytest
from PySide6.QtWidgets import QMessageBox

from lstmsim.lessons.course import built_in_lessons
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.what_if.interventions import SetWeight
from lstmsim_ui.files.recovery import Recovery
from lstmsim_ui.lessons.commands import Lessons
from lstmsim_ui.train.trainer import Trainer

EDIT = SetWeight("forget_gate", "bias", -3, row=7)
RACE_LESSON = """[[scene]]
title = 'Race'
caption = 'Look.'
state.view = 'train'
state.race.recipe = { updates = 10, gap = 4, batch = 2 }
"""


def test_saving_in_a_lesson_saves_the_users_work_and_not_the_scene(app, saved):
    app.set(text="My dogs were here.", changes=(EDIT,))
    own = app.state
    app.open(built_in_lessons()[2])
    app.press("PgDown", "Ctrl+S")
    assert app.state != own and read_experiment(saved).state == own


def test_opening_an_experiment_ends_the_lesson(app, saved):
    app.set(text="My dogs were here.")
    app.press("Ctrl+S")
    app.set(text="Other words.")
    app.open(built_in_lessons()[0])
    app.open(saved)
    app.press("Ctrl+W", "Ctrl+S")
    assert app.state.text == read_experiment(saved).state.text == "My dogs were here."


def test_of_a_lessons_races_only_the_users_own_are_kept(app, tmp_path):
    (path := tmp_path / "race.toml").write_text(RACE_LESSON)
    app.open(path)
    app.set_box("gap", 6)
    app.click("Start")
    app.press("Ctrl+W")
    assert [e.settings.recipe.gap for e in app.workspace.document.entries.values()] == [6]


def make_work_in_a_lesson(app, tmp_path):
    """A race, a model and a weight edit. Returns the edited model's run."""
    (path := tmp_path / "race.toml").write_text(RACE_LESSON + "[[scene]]\ntitle = 'Cell'\n" * 2)
    app.open(path)
    app.set_box("gap", 6)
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
    assert_holds_the_work(app.workspace.all_work(), edited)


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
    app.open(path)
    app.press("PgDown")
    assert app.state.changes and app.window.close()


def test_keeping_a_lessons_view_keeps_its_race_and_the_users_edits(app, tmp_path):
    app.set(changes=(EDIT,))
    edited = app.focus.run.trace.to_json()
    (path := tmp_path / "race.toml").write_text(RACE_LESSON)
    app.open(path)
    app.window.named_actions["keep_view"].trigger()
    app.settle()
    library = app.workspace.library
    assert app.workspace.service(Trainer).outcome.history.updates == 10
    assert library[library.own_names()[0]].run(app.state.text).to_json() == edited
    app.press("Ctrl+Z")
    assert (app.state.view, app.state.changes) == ("step", (EDIT,))


@pytest.mark.parametrize("action", ["close", "save_and_close", "open", "train_further"])
def test_cancelling_a_question_leaves_the_lesson_where_it_was(app, tmp_path, action):
    save_experiment(app.workspace.document, other := tmp_path / "other.lstmsim")
    app.set(changes=(EDIT,))
    app.open(built_in_lessons()[5])
    app.press("PgDown")
    lecture = app.window.feature(Lessons).lecture
    before = lecture.place, app.state
    if action == "open":
        app.open(other)
    else:
        app.window.named_actions["quit" if "close" in action else action].trigger()
    if action == "save_and_close":
        app.answer("Save")
    app.dialog().reject()
    app.settle()
    assert app.window.isVisible() and lecture.lesson and (lecture.place, app.state) == before
