import csv
import threading

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from lstmsim import load
from lstmsim.formats import catalogue
from lstmsim.session.experiment import read_experiment
from lstmsim.state import Predict
from lstmsim.what_if.interventions import SetWeight, Silence
from lstmsim_ui.core.preferences import recent_paths
from lstmsim_ui.files import experiments, writer
from lstmsim_ui.train.trainer import Trainer

EDIT = SetWeight("forget_gate", "bias", -3, row=7)


def drop(app, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(app.window, QDragEnterEvent(QPoint(9, 9), *how))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(9, 9), *how))
    app.settle()


def run(app, action):
    app.window.named_actions[action].trigger()
    app.settle()


def race_a_little(app):
    race = app.state.race
    app.set(view="train", race=replace(race, recipe=replace(race.recipe, updates=10, gap=3)))
    run(app, "play")
    return app.workspace.service(Trainer)


def test_saved_work_reopens_to_the_same_screen_and_numbers(app, saved):
    app.type("The dogs by the door were wet.")
    app.set(changes=(EDIT, Silence(unit=2)), step=4, compare=("agreement-rnn",))
    state, numbers = app.state, app.focus.run.trace.to_json()
    app.press("Ctrl+S")
    app.set(text="a", compare=())
    app.press("Ctrl+O")
    app.name_file(saved)
    assert (app.state, app.focus.run.trace.to_json()) == (state, numbers)
    assert app.window.text_box.text() == state.text
    assert recent_paths("recent") == [saved]


def test_a_race_is_asked_about_saved_and_reopened(app, saved, tmp_path):
    trainer = race_a_little(app)
    history = trainer.outcome.history
    assert not app.window.close()
    app.answer("Cancel")
    app.press("Ctrl+Shift+S")
    app.name_file(tmp_path / "race 1.5")
    drop(app, saved)
    assert not trainer.trained
    drop(app, tmp_path / "race 1.5.lstmsim")
    assert trainer.outcome.history == history
    assert app.window.close()


def test_looking_round_does_not_make_closing_ask(app):
    app.set(text="The dogs were.", step=1, model="untrained-gru", view="train")
    assert app.window.close()


@pytest.mark.parametrize(
    ("choice", "closes", "kept"),
    [("Save", True, (EDIT,)), ("Don’t save", True, ()), ("Cancel", False, ())],
)
def test_closing_with_an_edited_model_asks_first(app, saved, choice, closes, kept):
    app.set(changes=(EDIT,))
    assert not app.window.close()
    app.answer(choice)
    assert app.window.isVisible() != closes
    assert read_experiment(saved).state.changes == kept


def test_a_save_that_fails_keeps_the_window_open(app, saved):
    saved.unlink()
    saved.mkdir()
    app.set(changes=(EDIT,))
    app.window.close()
    app.answer("Save")
    assert "Nothing was saved" in app.dialog(QMessageBox).text()
    assert app.window.isVisible()


def test_closing_waits_for_a_save_that_is_under_way(app, saved, monkeypatch):
    go, save = threading.Event(), experiments.save_experiment
    monkeypatch.setattr(experiments, "save_experiment", lambda *given: go.wait(5) and save(*given))
    app.set(step=7)
    app.window.named_actions["save"].trigger()
    assert not app.window.close()
    go.set()
    app.settle()
    assert not app.window.isVisible()
    assert read_experiment(saved).state.step == 7


def test_opening_over_unsaved_work_asks_and_a_damaged_file_does_not_touch_it(app, saved, tmp_path):
    app.set(changes=(EDIT,))
    (tmp_path / "cut.lstmsim").write_bytes(saved.read_bytes()[:-50])
    drop(app, tmp_path / "cut.lstmsim")
    assert "damaged" in app.dialog(QMessageBox).text()
    app.answer("OK")
    drop(app, saved)
    assert app.state.changes == (EDIT,)
    app.answer("Don’t save")
    assert app.state.changes == ()


def test_a_made_model_is_saved_with_its_own_experiment_only(app, saved, tmp_path):
    app.workspace.library.add("mine", load("untrained-rnn"))
    app.press("Ctrl+Shift+S")
    app.name_file(tmp_path / "second")
    for path, has_it in ((saved, False), (tmp_path / "second.lstmsim", True)):
        drop(app, path)
        app.press("Ctrl+S")
        assert ("mine" in read_experiment(path).library) == has_it


@pytest.mark.parametrize("action", ["save_model", "export_pytorch"])
def test_a_model_goes_out_with_its_edited_weights(app, tmp_path, action):
    app.set(changes=(EDIT,))
    run(app, action)
    app.name_file(tmp_path / "mine")
    found = load(tmp_path / "mine.safetensors").run(app.state.text)
    assert found.to_json() == app.focus.run.trace.to_json()


def test_the_built_in_models_folder_is_never_written_to(app, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "FOLDER", tmp_path)
    run(app, "save_model")
    app.name_file(tmp_path / catalogue.stored_path("agreement-lstm").name)
    assert "built-in" in app.dialog(QMessageBox).text()
    assert not list(tmp_path.glob("*.safetensors"))


def test_a_model_that_pytorch_cannot_run_is_refused_before_a_file_is_asked_for(app):
    app.set(model="untrained-simplified")
    run(app, "export_pytorch")
    assert "simplified cell" in app.dialog(QMessageBox).text().lower()


def test_a_plot_exports_its_numbers(app, tmp_path):
    app.type("The = cats")
    app.click("All units")
    app.choose(app.window.panel_menu(app.find("units")), "Export the numbers")
    app.name_file(tmp_path / "units")
    with (tmp_path / "units.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert {row["token"] for row in rows} == {"The", "'=", "cats"}
    exported = [float(row["cell_state"]) for row in rows]
    assert exported == app.focus.layer["cell_state"].ravel().tolist()


def test_an_export_waits_for_numbers_that_are_on_their_way(app, tmp_path):
    app.set(view="predict", predict=Predict(tint="influence"))
    app.set(text="the cats near the dog " * 10, step=49)
    app.workspace.update(step=50)
    menu = app.window.panel_menu(app.find("why"))
    next(each for each in menu.actions() if each.text().startswith("Export the numbers")).trigger()
    app.qtbot.waitUntil(lambda: app.dialog(QFileDialog) is not None)
    app.name_file(tmp_path / "why")
    with (tmp_path / "why.csv").open(encoding="utf-8-sig") as file:
        assert [int(row["step"]) for row in csv.DictReader(file)] == list(range(1, 51))


def test_a_second_save_knows_what_the_first_wrote(app, tmp_path):
    app.press("Ctrl+S")
    app.name_file(tmp_path / "twice")
    for step in range(3, 9):
        app.workspace.update(step=step)
        app.window.named_actions["save"].trigger()
    app.settle()
    assert not app.dialog() and read_experiment(tmp_path / "twice.lstmsim").state.step == 8


def test_a_dropped_text_is_read_and_undo_brings_the_old_one_back(app, tmp_path):
    (tmp_path / "a.txt").write_text("The dog\r\nwas wet.\r\n", "utf-16")
    before = app.state.text
    drop(app, tmp_path / "a.txt")
    app.answer("Read it with this model")
    assert app.focus.run.trace.tokens == ("The", "dog", "was", "wet", ".")
    app.press("Ctrl+Z")
    assert app.state.text == before


def test_a_dropped_table_asks_for_its_column(app, tmp_path):
    (tmp_path / "a.csv").write_text("day;low;high\n2.1.2024;3,5;4\n1.1.2024;1;2\n")
    app.set(model="untrained-rnn:reads=numbers", text="7 8")
    drop(app, tmp_path / "a.csv")
    app.answer("Read it with this model")
    app.click("OK")
    assert app.state.text == "1 3.5"
    np.save(tmp_path / "a.npy", np.zeros((3, 2, 4)))
    drop(app, tmp_path / "a.npy")
    assert "(3, 2, 4)" in app.dialog(QMessageBox).text()
