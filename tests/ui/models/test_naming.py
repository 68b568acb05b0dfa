"""The model menu, and renaming and removing the user's models."""

import pytest
from PySide6.QtTest import QTest

import lstmsim
from lstmsim.formats import catalogue
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.what_if.interventions import Hold
from lstmsim_ui.gradients.studies import Studies
from lstmsim_ui.models.naming import RenameDialog

CHANGES = (Hold("forget_gate", 0.0),)


def model_menu(app):
    return app.window.page.top_bar.model.menu()


def entries(menu):
    menu.aboutToShow.emit()
    return [action.text() for action in menu.actions() if action.text()]


def rename(app, label):
    app.choose(model_menu(app), "Rename")
    dialog = app.dialog(RenameDialog)
    QTest.keyClicks(dialog.box, label + "\r")
    app.settle()
    return dialog


@pytest.fixture
def mine(app):
    """The user's own model, chosen and changed."""
    name = app.workspace.library.add("cats", lstmsim.load(catalogue.stored_path("agreement-lstm")))
    app.choose(model_menu(app), "LSTM · cats")
    app.set(changes=CHANGES)
    return name


def test_the_menu_is_short_and_leads_to_every_built_in_model(app):
    menu = model_menu(app)
    assert len(entries(menu)) <= 17 and not any("Rename" in text for text in entries(menu))
    below = [text for action in menu.actions() if action.menu() for text in entries(action.menu())]
    titles = map(app.workspace.library.title, catalogue.STORED + catalogue.UNTRAINED)
    assert set(titles) <= {*entries(menu), *below}
    before = entries(menu)
    app.choose(menu, "GRU · English books")
    assert app.state.model == "english-gru"
    assert entries(menu) == before


def test_a_new_name_shows_everywhere_is_saved_and_can_be_undone(app, mine, tmp_path):
    workspace, button = app.workspace, app.window.page.top_bar.model
    app.set(view="gradients", compare=("agreement-lstm",))
    workspace.document.mark_saved(None, workspace.document.work())
    rename(app, "R&D / <b>dogs")
    assert button.text() == "LSTM (R&&D / <b>dogs)"
    curves = workspace.service(Studies).study.comparison.entries
    assert [each.name for each in curves] == ["LSTM (R&D / <b>dogs)", "LSTM (was / were)"]
    assert app.state.changes == CHANGES and workspace.document.unsaved

    save_experiment(workspace.document, tmp_path / "e.lstmsim")
    opened = read_experiment(tmp_path / "e.lstmsim")
    assert opened.library.label(opened.state.model) == "R&D / <b>dogs"

    app.window.activateWindow()
    app.settle()
    app.press("Ctrl+Z")
    assert button.text() == "LSTM (cats)" and not workspace.document.unsaved


def test_two_models_cannot_get_one_name(app, mine):
    app.workspace.library.add("dogs", lstmsim.load("untrained-rnn"))
    assert "Another model" in rename(app, "dogs").refusal.text()
    assert app.workspace.library.label(mine) == "cats"


def test_a_removed_model_is_not_saved_and_undo_brings_it_back_with_its_changes(app, mine, tmp_path):
    app.set(compare=("agreement-gru", "agreement-rnn"))
    before = app.state
    app.choose(model_menu(app), "Remove")
    assert (app.state.model, app.state.compare) == ("agreement-gru", ("agreement-rnn",))
    assert not any("cats" in text for text in entries(model_menu(app)))
    save_experiment(app.workspace.document, tmp_path / "e.lstmsim")
    assert read_experiment(tmp_path / "e.lstmsim").library.own_names() == []
    app.press("Ctrl+Z")
    assert app.state == before and app.workspace.library.own_names() == [mine]
    app.press("Ctrl+Y")
    assert not app.workspace.document.unsaved


def test_health_opens_from_the_model_menu_beside_the_heat_maps(app):
    app.set(view="gradients", picture="cell")
    app.choose(model_menu(app), "About this model")
    assert app.find("health") and app.find("units")
    app.click("Close")
    assert app.state.side == ""
