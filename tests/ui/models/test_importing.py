import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QMessageBox
from safetensors.numpy import save_file

import lstmsim
from import_checks import language_model, linear_tensors, lstm_tensors
from lstmsim.formats import importers
from lstmsim.inspection import health
from lstmsim.model.readers import Numbers


@pytest.fixture
def saved(tmp_path):
    def save(tensors):
        save_file(tensors, path := tmp_path / "own.safetensors")
        return path

    return save


def drop(app, path, wait=True):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *nothing))
    if wait:
        app.settle()
        app.take_assumptions()


def shown_model(app):
    return app.workspace.simulation.trace.model


def panel_text(app):
    labels = app.find("health").findChildren(QLabel)
    return "\n".join(label.text() for label in labels if label.isVisible())


def pick(app, name, text):
    choice = app.find(name)
    app.click(choice)
    view = choice.view()
    view.setCurrentIndex(view.model().index(choice.findText(text), 0))
    QTest.keyClick(view, Qt.Key.Key_Return)
    app.window.activateWindow()
    app.settle()


def answer(app, choice):
    app.click("Change the answers…")
    app.click(app.find(choice), QPointF(6, app.find(choice).height() / 2))
    app.take_assumptions()


def test_a_dropped_model_steps_at_once_and_shows_what_was_left_out(app, saved):
    drop(app, saved(lstm_tensors("lstm.", 3, 4) | linear_tensors("<b>front", 7, 3)))
    assert (shown_model(app).reader, app.workspace.problem) == (Numbers(3), "")
    assert "Left out\n<b>front" in panel_text(app)
    app.press("Home", "Right")
    assert app.focus.step == 1


def test_the_menu_opens_a_model_through_a_file_dialog(app, saved):
    path = saved(language_model(9))
    app.press("Ctrl+M")
    dialog = app.window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.close()
    app.settle()
    assert app.state.model == str(path)


def test_the_window_steps_on_while_a_file_is_being_read(app, saved, monkeypatch):
    load, go_on = importers.read, threading.Event()
    monkeypatch.setattr(importers, "read", lambda *given: go_on.wait(5) and load(*given))
    step = app.focus.step
    drop(app, saved(language_model(9)), wait=False)
    QTest.keyClick(app.window, Qt.Key.Key_Right)
    assert (app.state.model, app.focus.step) == ("agreement-lstm", step + 1)
    go_on.set()
    app.settle()
    app.take_assumptions()
    assert shown_model(app).about.summary.head == "fc"


def test_an_assumption_changes_the_numbers_and_keeps_the_vocabulary_and_can_be_undone(app, saved):
    drop(app, path := saved(language_model(3)))
    (words := path.with_name("words.json")).write_text('["one", "two", "six"]')
    drop(app, words)
    app.type("six one")
    before = app.workspace.simulation.trace.prediction(1)
    assert list(before) == ["one", "two", "six"]

    answer(app, "output=numbers")
    logits = np.exp(app.workspace.simulation.trace.prediction(1))
    assert logits / logits.sum() == pytest.approx(list(before.values()))
    app.press("Ctrl+Z")
    assert app.workspace.simulation.trace.prediction(1) == before
    assert "the next token" in panel_text(app)


def test_a_file_that_was_saved_again_is_read_again(app, saved):
    drop(app, saved(lstm_tensors("", 3, 4)))
    drop(app, saved(lstm_tensors("", 3, 5) | linear_tensors("fc", 5, 2)))
    assert app.focus.cell.units == 5
    answer(app, "head=none")
    assert (shown_model(app).network.head, app.focus.cell.units) == (None, 5)


def test_a_bad_file_gets_a_message_and_the_open_model_stays(app, tmp_path):
    (tmp_path / "model.h5").write_text("version https://git-lfs.github.com/spec/v1\n")
    drop(app, tmp_path / "model.h5")
    assert "Git LFS" in app.window.findChild(QMessageBox).text()
    assert app.state.model == "agreement-lstm"


def test_raw_numbers_bring_a_warning_that_one_click_mends(app, saved):
    drop(app, saved(lstm_tensors("", 1, 4)))
    app.type("100 300 200")
    assert "Inputs as large as 300" in panel_text(app)
    app.click("Scale the input to the range 0 to 1")
    assert app.workspace.simulation.trace.sequence.inputs.ravel().tolist() == [0, 1, 0.5]
    assert "Inputs as large" not in panel_text(app)

    for name, text, key in (("offset", "50", "Tab"), ("scale", "100", "Return")):
        app.click(app.find(name))
        app.press("Ctrl+A")
        QTest.keyClicks(app.find(name), text)
        app.press(key)
    assert shown_model(app).reader == Numbers(1, (50,), (100,))
    assert len(app.workspace.library.own_names()) == 1


def test_a_saved_import_keeps_its_summary(app, tmp_path):
    lstmsim.save(lstmsim.load(language_model(9)), tmp_path / "kept.safetensors")
    drop(app, tmp_path / "kept.safetensors")
    assert "Output layers\nfc" in panel_text(app)
    assert "open the original file" in panel_text(app)


def test_sorting_by_memory_orders_the_heat_maps_and_a_click_follows_a_unit(app):
    app.press("H")
    app.click("Health")
    pick(app, "unit_order", "Longest memory first")
    half_life = health.check(app.focus.run.trace)[0].half_life
    assert half_life[np.array(app.state.unit_order) - 1].tolist() == sorted(half_life)[::-1]

    table = app.find("health").layer.units
    app.click(table, table.visualRect(table.model().index(2, 1)).center())
    assert app.focus.unit + 1 == app.state.unit_order[2]

    app.type("The dogs were full.")
    assert app.state.unit_order == tuple(
        health.check(app.focus.run.trace)[0].order("half-life") + 1
    )
