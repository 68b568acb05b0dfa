"""The chosen model is the document's, whether or not it can run."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from lstmsim import load, save
from lstmsim.formats.model_file import same_model
from lstmsim.model.by_hand import Blueprint
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.what_if.interventions import SetWeight, Silence
from lstmsim_ui.models.opener import Opener

EDIT = SetWeight("forget_gate", "bias", -3, row=7)


@pytest.mark.parametrize("change", [EDIT, Silence(unit=1)])
def test_a_models_changes_wait_while_another_is_chosen(app, change):
    app.set(changes=(change,))
    app.choose(app.window.page.top_bar.model.menu(), "GRU · was")
    assert app.state.changes == () and not app.window.close()
    app.answer("Cancel")
    app.choose(app.window.page.top_bar.model.menu(), "LSTM · was / were · 16 units · changed")
    assert app.state.changes == (change,)


def test_an_experiment_shows_its_own_model_where_the_last_had_one_of_that_name(app, saved):
    library = app.workspace.library
    app.set(model=library.add("mine", library["agreement-gru"]))
    other = read_experiment(saved)
    other.state = replace(app.state, model=other.library.add("mine", library["agreement-rnn"]))
    save_experiment(other, saved)
    app.open(saved)
    app.answer("Don’t save")
    assert app.focus.cell.name == "rnn"


def test_a_saved_model_is_not_read_anew_from_a_file_of_its_name(app, saved, monkeypatch):
    monkeypatch.chdir(saved.parent)
    save(load("agreement-gru"), "mine.safetensors")
    app.open(saved.with_name("mine.safetensors"))
    app.press("Ctrl+S")
    app.open(saved)
    assert app.state.model == "mine.safetensors"
    assert app.workspace.service(Opener).opened().path is None


@pytest.fixture
def by_hand(app):
    model = Blueprint("rnn", output="linear", activation="relu").build()
    name = app.workspace.library.add("mine", model)
    app.workspace.choose_model(name, side="what-if", text="1 1 1")
    app.settle()
    return model


def sheet(app):
    return {row[1]: row[-1] for row in app.find("what-if").table() if row[0] != "output_layer"}


def enter(app, source, number):
    form = app.find("what-if").weights
    form.table.setCurrentIndex(form.grid.index_of(app.focus.cell.blocks[0], source, 0))
    form.table.setFocus()
    QApplication.clipboard().setText(number)
    app.press("Ctrl+V")


def test_a_model_saved_with_an_empty_text_is_shown_and_saved_again(app, saved, by_hand, tmp_path):
    app.type("")
    app.press("Ctrl+S")
    app.open(saved)
    assert app.state.text == "" and app.workspace.problem
    assert "mine" in app.window.page.top_bar.model.text() and app.focus.run.name == "mine"
    app.window.named_actions["save_model"].trigger()
    app.name_file(tmp_path / "out")
    assert same_model(load(tmp_path / "out.safetensors"), by_hand)


def test_the_sheet_and_the_cards_follow_an_edit_while_the_text_is_unreadable(app, by_hand):
    app.type("one")
    enter(app, "input", "2")
    assert app.workspace.problem and sheet(app)["input"] == 2
    assert app.focus.layer["hidden_state"][0, 0] == 2


def test_a_weight_that_overflows_is_shown_and_can_be_corrected(app, by_hand):
    enter(app, "input", "1")
    enter(app, "recurrent", "1e200")
    assert "overflows" in app.workspace.problem and sheet(app)["recurrent"] == 1e200
    app.find("what-if").weights.table.entered.emit("0")
    app.settle()
    assert not app.workspace.problem and sheet(app)["recurrent"] == 0
