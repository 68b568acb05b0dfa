"""An experiment holds the user's data only if they say so, and never loses it in silence."""

import hashlib
import shutil
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QMessageBox

from canaries import ROWS, found_in, write_data
from lstmsim import load, save
from lstmsim.design import Design
from lstmsim.formats.files import DataFile
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.session.privacy import WouldLoseData, private_data
from lstmsim.session.race_data import usual_places
from lstmsim.session.recovery import read_copy, write_copy
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race import Race
from lstmsim.training.request import request
from lstmsim.what_if.interventions import Update
from lstmsim_ui.train.trainer import Trainer

FIXTURES = Path(__file__).parents[2] / "fixtures"


def race_on(app, folder, kind="series"):
    """A race that has made one of its three updates. Returns the file of its data."""
    folder.mkdir(exist_ok=True)
    path, options = write_data(folder, kind)
    settings = request(
        path, {"unit" if k == "read" else k: v for k, v in options.items()}
    ).race.settings
    recipe = Recipe(updates=3, gap=5, batch=2)
    race = replace(settings, racers=(Design("lstm", 2),), recipe=recipe, page="result")
    app.set(view="train", race=race)
    app.click("Read the file")
    app.press("Right")
    return path


def open_racer(app, how="See what it predicts"):
    app.choose(app.window.view.racers.rows[0].open.menu(), how)


def save_as(app, path, tick=False):
    app.press("Ctrl+Shift+S")
    if tick:
        box = app.dialog().findChild(QCheckBox)
        assert box.text() == "Include the data"
        box.click()
    app.name_file(path)
    return path.with_suffix(".lstmsim")


def question(app):
    return app.dialog(QMessageBox).text()


def assert_resumes_as_if_never_stopped(app, task):
    trainer = app.workspace.service(Trainer)
    unstopped = Race(task, trainer.settings)
    while not unstopped.finished:
        unstopped.advance()
    ours, theirs = (each.models[-1][0].network for each in (trainer.outcome, unstopped.outcome()))
    np.testing.assert_equal(ours.parameters(), theirs.parameters())


@pytest.mark.parametrize("kind", ["characters", "words", "lines", "labelled", "series"])
def test_by_default_no_byte_of_the_data_is_saved_and_the_screen_comes_back(app, tmp_path, kind):
    data = race_on(app, tmp_path, kind)
    if kind == "labelled":
        mistakes = app.window.view.mistakes.list
        app.click(mistakes, mistakes.visualItemRect(mistakes.topLevelItem(0)).center())
    else:
        open_racer(app)
    state = app.state
    path = save_as(app, tmp_path / "a")
    assert not app.dialog() and not found_in(path)
    found = read_experiment(path)
    assert found.state == state
    assert found.race(1).task.file.sha256 == hashlib.sha256(data.read_bytes()).hexdigest()
    app.open(path)
    app.press("Ctrl+S")
    assert not app.dialog() and not found_in(path)


def test_included_data_travels_and_stays_but_other_data_does_not_join_it(app, tmp_path):
    data = race_on(app, tmp_path)
    task = app.workspace.service(Trainer).task
    path = save_as(app, tmp_path / "a", tick=True)
    data.unlink()
    app.open(path)
    app.click("Resume")
    assert_resumes_as_if_never_stopped(app, task)
    race_on(app, tmp_path, "lines")
    app.press("Ctrl+S")
    for each in (path, save_as(app, tmp_path / "b")):
        assert task.values[0].tobytes() in (found := found_in(each))
        assert not any(piece.isalpha() for piece in found)


def test_an_experiment_and_its_data_can_be_moved_together(app, tmp_path):
    (tmp_path / "here").mkdir()
    race_on(app, tmp_path / "here" / "data")
    task = app.workspace.service(Trainer).task
    save_as(app, tmp_path / "here" / "a")
    shutil.move(tmp_path / "here", tmp_path / "there")
    app.open(tmp_path / "there" / "a.lstmsim")
    assert app.window.view.forecast.table()
    app.click("Resume")
    assert_resumes_as_if_never_stopped(app, task)


@pytest.mark.parametrize("is_changed", [False, True])
def test_without_its_file_all_opens_and_only_resuming_asks_for_it(app, tmp_path, is_changed):
    data = race_on(app, tmp_path)
    trainer = app.workspace.service(Trainer)
    task, history = trainer.task, trainer.outcome.history
    open_racer(app)
    app.set(view="train")
    path = save_as(app, tmp_path / "a")
    moved = data.rename(tmp_path / "moved.csv")
    (other := data if is_changed else tmp_path / "b.csv").write_text(moved.read_text() + "1")
    app.open(path)
    app.press("Ctrl+S")
    assert not (app.dialog() or app.workspace.problem) and trainer.outcome.history == history
    app.click("Resume")
    for offered in (other, moved):
        assert "not the file that this race learnt from" in question(app)
        app.answer("Find the file…")
        app.name_file(offered)
    assert_resumes_as_if_never_stopped(app, task)
    app.press("Ctrl+S")
    assert read_experiment(path).race(1).task.file.path == str(moved)


@pytest.mark.parametrize(("answer", "kept"), [("Include it", True), ("Save without it", False)])
def test_data_whose_file_has_changed_is_asked_about_once(app, tmp_path, answer, kept):
    data = race_on(app, tmp_path)
    data.write_text(data.read_text() + "1")
    path = save_as(app, tmp_path / "a")
    assert "patients.csv has been moved or changed" in question(app) and not path.exists()
    app.answer(answer)
    app.press("Ctrl+S")
    assert not app.dialog()
    assert bool(found_in(path)) == bool(read_experiment(path).race(1).task) == kept
    data.write_text(data.read_text()[:-1])
    assert read_experiment(path).race(1).task


def edit_the_example(app):
    QTest.keyClick(app.window.view.controls.example, Qt.Key.Key_A)


def edit_the_text(app):
    open_racer(app, "Step through it")
    app.type(f"My {app.state.text} too")


def pin_it(app):
    open_racer(app)
    app.press("P")


def update_on_it(app):
    open_racer(app, "Step through it")
    app.set(changes=(Update(app.state.text, 0.1),), text="mine")


def read_the_file(app):
    open_racer(app)
    app.open(Path(app.state.race.data.path))
    app.answer("Read it with this model")


def delete_its_race(app):
    open_racer(app)
    del app.workspace.document.entries[1]


@pytest.mark.parametrize(
    "work", [edit_the_example, edit_the_text, pin_it, update_on_it, read_the_file, delete_its_race]
)
def test_a_text_from_the_data_that_could_not_come_back_is_asked_about(app, tmp_path, work):
    race_on(app, tmp_path, "characters")
    work(app)
    state, path = app.state, save_as(app, tmp_path / "a")
    assert "comes from your data" in question(app)
    app.answer("Save without it")
    assert not found_in(path) and app.state == state
    assert read_experiment(save_as(app, tmp_path / "b", tick=True)).state == state


def test_what_the_user_typed_is_saved_unasked(app, tmp_path):
    race_on(app, tmp_path, "characters")
    open_racer(app)
    app.type("a text of my own")
    assert read_experiment(save_as(app, tmp_path / "a")).state.text == "a text of my own"


def test_a_recovery_copy_holds_the_data_but_does_not_pass_it_on(app, tmp_path):
    data = race_on(app, tmp_path, "lines")
    open_racer(app)
    write_copy(app.workspace.document, tmp_path / "copy")
    moved = data.rename(tmp_path / "moved")
    restored = read_copy(tmp_path / "copy")
    assert restored.state.text == ROWS[0] and restored.race(1).task
    moved.rename(data)
    app.workspace.open(restored, None)
    assert not found_in(save_as(app, tmp_path / "a"))


def test_the_data_of_an_old_experiment_is_kept_unless_the_box_is_cleared(app, tmp_path):
    app.open(FIXTURES / "format-2.lstmsim")
    assert len(read_experiment(save_as(app, tmp_path / "a")).own_data()) == 4
    path = save_as(app, tmp_path / "b", tick=True)
    for _ in range(4):
        app.answer("Save without it")
    assert not read_experiment(path).own_data()


def test_an_old_models_example_is_not_saved_with_the_text_box(app, tmp_path):
    old = read_experiment(FIXTURES / "format-2.lstmsim").race(1).models[-1][0]
    app.workspace.choose_model(app.workspace.library.add("old", old))
    app.settle()
    assert app.state.text == "51.5 56.1 59.1 60"
    save(old, tmp_path / "new.safetensors")
    text = read_experiment(save_as(app, tmp_path / "a")).state.text
    assert text == load(tmp_path / "new.safetensors").about.example != app.state.text


@pytest.mark.parametrize("path", [r"\\host\share\a.csv", "//host/share/a.csv"])
def test_a_path_on_another_computer_is_not_looked_at_unasked(tmp_path, path):
    assert usual_places(DataFile(path), tmp_path) == [tmp_path / "a.csv"]


def test_a_file_that_is_read_into_the_text_box_is_not_saved_unasked(app, tmp_path):
    data, _ = write_data(tmp_path, "words")
    app.open(data)
    app.click("Read it with this model")
    assert private_data(app.workspace.document) == [app.state.text]
    with pytest.raises(WouldLoseData):
        save_experiment(app.workspace.document, tmp_path / "a.lstmsim")
