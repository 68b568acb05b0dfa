import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel
from safetensors.numpy import save_file

import lstmsim
from import_checks import linear_tensors, lstm_tensors
from lstmsim_ui.models.opener import Opener


@pytest.fixture
def path(app, tmp_path):
    tensors = lstm_tensors("lstm.", 1, 4) | linear_tensors("fc", 4, 2)
    save_file(tensors, path := tmp_path / "own.safetensors")
    app.workspace.service(Opener).open(path)
    app.settle()
    app.take_assumptions()
    return path


def paste(app, text):
    app.click(app.find("check_model"))
    QTest.keyClicks(app.find("pasted_output"), text)
    verdict = app.dialog().findChild(QLabel, "verdict")
    app.qtbot.waitUntil(lambda: verdict.text() != "Checking…", timeout=30_000)
    return verdict.text()


def test_pasted_output_finds_the_assumption_and_one_click_applies_it(app, path):
    theirs = lstmsim.load(f"{path}:head-reads=mean").run(app.state.text).prediction(-1)
    assert "Output layers read: the mean over time" in paste(app, f"tensor([{theirs}])")
    app.click("Use these assumptions")
    assert app.workspace.simulation.trace.prediction(-1) == theirs
    assert paste(app, str(theirs)).startswith("It matches,")


def test_text_without_numbers_is_answered_and_the_input_can_be_copied(app, path):
    assert "no number" in paste(app, "hello")
    app.click("Copy the input")
    assert QApplication.clipboard().text().startswith("[[[0.")
