"""A file is replaced only where that loses nothing."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QMessageBox

from lstmsim import InputError, load, save
from lstmsim.lessons.writing import add_scene
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim_ui.cli.main import main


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


def test_a_read_only_experiment_stays_and_another_name_is_offered(app, saved, tmp_path):
    saved.chmod(0o444)
    before = saved.read_bytes()
    app.set(step=5)
    app.press("Ctrl+S")
    assert "read-only" in app.dialog(QMessageBox).text()
    app.answer("Save under another name…")
    app.name_file(tmp_path / "mine")
    assert saved.read_bytes() == before
    assert read_experiment(tmp_path / "mine.lstmsim").state.step == 5


def test_no_writer_changes_a_read_only_file(app, tmp_path, capsys):
    model, lesson = tmp_path / "a.safetensors", tmp_path / "a.toml"
    save(load("hello-rnn"), model)
    add_scene(lesson, app.state, app.workspace.library)
    before = {path: path.read_bytes() for path in (model, lesson)}
    for path in before:
        path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        save(load("agreement-rnn"), model)
    with pytest.raises(InputError, match="read-only"):
        add_scene(lesson, app.state, app.workspace.library)
    assert main(["train", "--task", "adding", "--updates", "9999999", "-o", str(model)]) == 1
    assert "read-only" in capsys.readouterr().err
    assert before == {path: path.read_bytes() for path in before}
