import shutil
import subprocess

import pytest
from PySide6.QtWidgets import QMessageBox


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext")
def test_the_exercise_has_the_weights_of_the_solution_and_none_of_its_results(app, tmp_path):
    app.workspace.choose_model("hello-rnn")
    texts = []
    for kind in ("solution", "exercise"):
        app.window.named_actions[f"export_{kind}"].trigger()
        app.name_file(path := tmp_path / f"{kind}.pdf")
        texts.append(subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8"))
    first = app.focus.layer["hidden_state"][0, 0]
    assert [f"{first:.2f}" in text for text in texts] == [True, False]
    assert ["≈" in text for text in texts] == [True, False]
    assert all("0.7" in text and "Step 4" in text for text in texts)


def test_a_large_run_is_refused_before_a_file_is_asked_for(app):
    app.window.named_actions["export_solution"].trigger()
    assert "too large" in app.dialog(QMessageBox).text()
