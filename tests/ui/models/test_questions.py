import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QRadioButton
from safetensors.numpy import save_file

import lstmsim
from import_checks import linear_tensors, lstm_tensors
from lstmsim.session.experiment import save_experiment
from lstmsim.support.language import significant
from lstmsim_ui.models.questions import QuestionsDialog

TEXT = "120 150 180 140 160"


@pytest.fixture
def path(app, tmp_path):
    (tmp_path / "models").mkdir()
    tensors = lstm_tensors("lstm.", 1, 4) | linear_tensors("fc", 4, 1)
    path = tmp_path / "models" / "own.safetensors"
    save_file(tensors, path, {"seq_len": "3", "mean": "150", "std": "20"})
    app.set(model="untrained-gru:reads=numbers", text=TEXT)
    app.window.open_file(path)
    app.settle()
    return path


def prediction(app):
    return app.workspace.simulation.trace.prediction(-1)


def expected(path, **answers):
    return lstmsim.load(path, assume=answers).run(TEXT).prediction(-1)


def choose(app, name):
    choice = app.find(name)
    app.click(choice, QPoint(6, choice.height() // 2))


def type_into(app, name, text):
    box = app.dialog().findChild(type(app.find(name)), name)
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)


def test_it_asks_first_and_shows_what_each_choice_would_predict(app, path):
    assert prediction(app) is None
    choices = [each.objectName() for each in app.dialog().findChildren(QRadioButton)]
    topics = {choice.partition("=")[0] for choice in choices}
    assert topics == {"head-reads", "head-input", "scaling", "output", "length"}
    for choice in ("length=3", "length=any", "scaling=none", "head-reads=mean"):
        (value,) = expected(path, **dict([choice.split("=")]))
        assert app.find(f"result of {choice}", QLabel).text() == significant(value, 5)


def test_the_answers_change_that_model_and_can_be_undone(app, path):
    choose(app, "head-reads=mean")
    type_into(app, "length", "4")
    app.click("Use these answers")
    assert app.dialog() is None
    assert prediction(app) == expected(path, length="4", **{"head-reads": "mean"})
    assert app.workspace.library.own_names() == [str(path)]
    app.workspace.undo_stack.undo()
    app.settle()
    assert (prediction(app), app.dialog()) == (None, None)


def test_a_length_that_is_no_number_is_refused_and_nothing_is_accepted(app, path):
    type_into(app, "length", "many")
    app.click("Use these answers")
    assert "whole number" in app.dialog().problem.text()
    assert prediction(app) is None


@pytest.mark.parametrize("view", ["step", "predict", "gradients"])
def test_unanswered_it_shows_gates_and_no_prediction_and_can_be_answered_later(app, path, view):
    app.click("Not now")
    app.set(view=view)
    assert (app.workspace.problem, prediction(app), len(app.focus.run.trace)) == ("", None, 3)
    assert "answer 5 questions" in app.find("question_bar").reason.text()
    app.click("Answer the questions…")
    app.click("Use these answers")
    assert prediction(app) == expected(path)
    with pytest.raises(StopIteration):
        app.find("question_bar")


def reopen(app, file):
    save_experiment(app.workspace.document, file)
    app.window.open_file(file)
    app.settle()


def test_the_answers_are_saved(app, path):
    choose(app, "length=any")
    app.click("Use these answers")
    reopen(app, path.with_name("saved.lstmsim"))
    assert (app.dialog(), prediction(app)) == (None, expected(path, length="any"))


@pytest.mark.parametrize("beside", [True, False])
def test_open_questions_are_saved_and_answered_from_the_original_file(app, path, beside):
    app.click("Not now")
    reopen(app, (path if beside else path.parent).with_name("saved.lstmsim"))
    assert prediction(app) is None
    assert path.parent.name not in app.workspace.model.about.summary.source
    if not beside:
        app.click("Find the original file…")
        app.name_file(path)
    choose(app, "length=any")
    app.click("Use these answers")
    assert prediction(app) == expected(path, length="any")


def test_the_same_file_is_not_asked_about_twice(app, path):
    app.click("Use these answers")
    app.window.open_file(path)
    app.settle()
    assert (app.dialog(QuestionsDialog), app.workspace.library.own_names()) == (None, [str(path)])


def test_an_exported_picture_has_the_prediction_and_a_warning(path):
    options = "--model", path, "--panel", "prediction", "-o", path.with_name("p.svg")
    command = [sys.executable, "-m", "lstmsim_ui", "export", *options]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "length=3 (or: any" in done.stderr
