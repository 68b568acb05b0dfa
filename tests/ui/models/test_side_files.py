import json
import pickle
from argparse import ArgumentParser

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QMessageBox
from safetensors.numpy import save_file

from import_checks import linear_tensors, lstm_tensors
from lstmsim.model.readers import Numbers
from lstmsim_ui.cli import window

WORDS = {"the": 1, "pie": 2, "was": 3, "good": 4}


@pytest.fixture
def classifier(tmp_path):
    embedding = linear_tensors("embed", 3, 5, bias=False)
    save_file(
        embedding | lstm_tensors("lstm.", 3, 4) | linear_tensors("fc", 4, 2), tmp_path / "m.bin"
    )
    (tmp_path / "word_index.json").write_text(json.dumps(WORDS))
    (tmp_path / "labels.txt").write_text("bad\ngood\n")
    return tmp_path / "m.bin"


def drop(app, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *nothing))
    app.settle()
    app.take_assumptions()


def enter(app, name, text):
    app.click(app.find(name))
    app.press("Ctrl+A")
    QTest.keyClicks(app.find(name), text)
    app.press("Return")


def set_length(app, text):
    app.click("Change the answers…")
    app.find("length").setFocus()
    QTest.keyClicks(app.find("length"), f"{text}\r")
    app.settle()
    app.take_assumptions()


def folded(app):
    return [(fold.side, fold.steps, fold.label) for fold in app.find("tokens").folds]


def test_a_model_dropped_with_its_side_files_reads_words_and_names_its_classes(app, classifier):
    drop(app, *sorted(classifier.parent.glob("*.*")))
    app.type("The pie was GOOD!")
    assert list(app.workspace.simulation.trace.prediction(3)) == ["bad", "good"]

    enter(app, "classes", "no, yes")
    assert list(app.workspace.simulation.trace.prediction(3)) == ["no", "yes"]


def test_words_without_a_vocabulary_say_what_to_do_and_one_click_reads_them(app, classifier):
    drop(app, classifier)
    app.type("The pie was good")
    assert "Drop its tokenizer" in app.find("problem").text()
    app.click("Use “word_index.json”")
    assert app.workspace.simulation.trace.tokens == ("The", "pie", "was", "good")


def test_a_typed_length_folds_the_padding_away_in_every_view(app, classifier):
    drop(app, classifier, classifier.with_name("word_index.json"))
    app.type("the pie was very good")
    unpadded = app.workspace.simulation.trace.prediction(3)
    set_length(app, "10")
    assert folded(app) == [("front", 6, "padding"), ("back", 1, "dropped")]
    assert app.workspace.simulation.trace.prediction(3) != unpadded
    set_length(app, "3")
    assert folded(app)[0] == ("front", 1, "cut off")
    set_length(app, "10")
    app.set(view="gradients", side="what-if")
    assert (app.workspace.problem, len(app.find("tokens").chips)) == ("", 4)


def test_a_dropped_scaler_brings_an_example_in_its_units(app, tmp_path):
    scaler = pytest.importorskip("sklearn.preprocessing").MinMaxScaler().fit([[100], [300]])
    (tmp_path / "s.xz").write_bytes(pickle.dumps(scaler))
    save_file(lstm_tensors("lstm.", 1, 4) | linear_tensors("fc", 4, 1), tmp_path / "m.bin")
    drop(app, tmp_path / "m.bin")
    drop(app, tmp_path / "s.xz")
    trace = app.workspace.simulation.trace
    assert (trace.model.reader, trace.tokens[0]) == (Numbers(1, (100,), (200,)), "200")


def test_a_model_named_as_the_file_takes_side_files_too(app, classifier):
    parser = ArgumentParser()
    window.add_arguments(parser)
    window.open_file(app.window, parser.parse_args([str(classifier), "--classes", "no,yes"]))
    app.settle()
    app.take_assumptions()
    assert app.workspace.simulation.trace.model.labels == ("no", "yes")


def test_two_models_at_once_get_a_message(app, classifier):
    drop(app, classifier, classifier.with_name("other.pt"))
    assert "one at a time" in app.window.findChild(QMessageBox).text()


def test_an_array_of_several_sequences_asks_which(app, tmp_path):
    app.set(model="untrained-gru:reads=numbers", text="1")
    np.save(tmp_path / "batch.npy", np.arange(12).reshape(4, 3, 1))
    drop(app, tmp_path / "batch.npy")
    box = app.window.findChild(QDialog).number
    QTest.keyClicks(box, "3")
    QTest.keyClick(box, Qt.Key.Key_Return)
    app.settle()
    assert app.state.text == "6 7 8"


def test_a_line_named_by_a_number_does_not_run_into_its_value(app):
    app.set(model="untrained-gru:reads=numbers", text="1 5", contrast="2 5", step=2)
    assert [curve.label for curve in app.find("unit").memory.lines] == ["“1”", "“2”"]


def test_a_dropped_classifier_shows_which_word_decides_and_which_it_never_saw(app, classifier):
    app.press("Ctrl+2")
    drop(app, *sorted(classifier.parent.glob("*.*")))
    app.type("The soggy pie was good")
    assert app.find("text").tint == "influence"
    assert app.find("text").folds.text() == "dropped: soggy"
