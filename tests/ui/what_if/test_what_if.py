import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lstmsim import load
from lstmsim.support.language import percent
from lstmsim.what_if.interventions import Copy, Hold, SetWeight, Silence


@pytest.fixture
def panel(app):
    app.press("W")
    return app.find("what-if")


def enter(app, box, text):
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)
    app.press("Return")
    app.window.focus_player()


def drag(app, slider, *shares):
    """Take the handle where it is, and move it through these shares of the way."""
    y, reach = slider.height() // 2, slider.width() - 14
    start = QPoint(7 + reach * slider.value() // slider.maximum(), y)
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=start)
    for share in shares:
        QTest.mouseMove(slider, QPoint(7 + round(reach * share), y))
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton)
    app.settle()


def test_a_number_counts_when_a_click_follows_it_without_enter(app, panel):
    panel.overrides.first.setFocus()
    panel.overrides.first.selectAll()
    QTest.keyClicks(panel.overrides.first, "4")
    app.click("Clamp it at 0.00")
    assert [change.first for change in app.state.changes] == [4]


def test_a_gate_is_held_for_all_units_over_a_range_of_steps(app, panel):
    form = panel.overrides
    app.click(form.all_units, QPoint(6, form.all_units.height() // 2))
    enter(app, form.first, "4")
    enter(app, form.last, "6")
    app.click("Clamp it at 0.00")
    assert app.state.changes == (Hold("forget_gate", 0, first=4, last=6),)
    shut = (app.focus.layer["forget_gate"] == 0).all(axis=1)
    assert np.flatnonzero(shut).tolist() == [3, 4, 5]
    run = app.focus.run
    before, after = (t.prediction(t.asked_step)["were"] for t in (run.original, run.trace))
    assert f"were {percent(before)} → {percent(after)}" in panel.changes.outcome.text()


def test_one_drag_of_the_slider_is_one_change_and_one_undo(app, panel):
    drag(app, panel.overrides.value.slider, 0.3, 0.6, 1.2)
    assert app.state.changes == (Hold("forget_gate", 1, unit=app.focus.unit + 1),)
    app.press("Ctrl+Z")
    assert app.state.changes == ()
    app.press("Ctrl+Y")
    assert app.focus.reading["forget_gate"] == 1


def test_changes_are_removed_one_by_one(app, panel):
    app.click("Ablate")
    for unit in "123":
        enter(app, panel.overrides.unit, unit)
        app.click("Ablate it")
    app.click(panel.changes.lines[1].remove)
    assert app.state.changes == (Silence(unit=1), Silence(unit=3))
    assert [line.isVisible() for line in panel.changes.lines] == [True, True, False]
    app.click("Remove all")
    app.press("Ctrl+Z")
    assert len(app.state.changes) == 2


def test_a_change_past_the_end_of_a_shorter_text_waits_and_says_so(app, panel):
    enter(app, panel.overrides.first, "8")
    app.click("Clamp it at 0.00")
    text, line = app.state.text, panel.changes.lines[0]
    app.type("The cat was")
    assert "ends before step 8" in line.problem.text()
    app.type(text)
    assert not line.problem.isVisible()
    assert app.focus.layer["forget_gate"][7, app.state.changes[0].unit - 1] == 0


def test_copying_the_unit_that_decides_turns_were_into_was(app, panel):
    app.click("Ranking")
    ranked = [effect.unit for effect in panel.ranking.effects]
    app.click(panel.ranking.bars, panel.ranking.bars.row_boxes()[1].center())
    assert app.focus.unit == ranked[1]
    app.click(panel.ranking.bars, panel.ranking.bars.row_boxes()[0].center())
    app.click(panel.ranking.button)
    assert app.state.changes == (Copy(unit=ranked[0] + 1),)
    trace = app.focus.run.trace
    assert trace.prediction(trace.asked_step)["was"] > trace.prediction(trace.asked_step)["were"]
    assert [effect.unit for effect in panel.ranking.effects] == ranked


def test_without_a_contrast_there_is_nothing_to_copy_or_rank(app, panel):
    app.set(contrast="")
    app.click("Copy")
    assert not panel.overrides.button.isEnabled()
    app.click("Ranking")
    assert "needs another text" in panel.ranking.hint.text()


def type_in_table(app, table, row, text):
    table.scrollTo(index := table.grid.index_of("forget_gate", "bias", row))
    app.click(table, table.visualRect(index).center())
    table.setFocus()
    app.press("F2")
    QTest.keyClicks(QApplication.focusWidget(), text)
    app.press("Return")


def test_a_bias_is_typed_into_the_table_and_the_built_in_model_stays(app, panel):
    before = load("agreement-lstm").run(app.state.text).to_json()
    app.click("Weights")
    for text in ("", "two", "1.5x"):
        type_in_table(app, panel.weights.table, 2, text)
    assert app.state.changes == ()
    type_in_table(app, panel.weights.table, 2, "-2.5")
    assert app.state.changes == (SetWeight("forget_gate", "bias", -2.5, row=3),)
    assert app.focus.layer.reading(0, 2)["forget_gate_bias"] == -2.5
    drag(app, panel.weights.value.slider, 0.7, 0.9)
    assert app.state.changes[0].value == panel.weights.value.box.value() > 0
    assert load("agreement-lstm").run(app.state.text).to_json() == before


@pytest.mark.parametrize(
    "name",
    ["untrained-simplified:units=1", "untrained-gru:layers=2,reads=numbers", "agreement-rnn"],
)
def test_every_form_and_table_works_after_a_switch_of_model(app, panel, name):
    app.click("Weights")
    app.workspace.choose_model(name)
    app.settle()
    form = panel.weights
    tables = [table for section in form.grid.sections for table in section.tables]
    for table in tables:
        form.table.setCurrentIndex(form.grid.index_of(table.block, table.source, 0))
        form.value.box.setValue(0.125)
    app.click("Clamp")
    app.click(panel.overrides.button)
    app.click("Ranking")
    assert len(app.state.changes) == len(tables) + 1
    assert not any(line.problem.text() for line in panel.changes.lines)


def test_leaving_a_form_gives_the_keys_back_to_the_player(app, panel):
    app.click("Weights")
    type_in_table(app, panel.weights.table, 2, "1")
    app.click("Clamp")
    assert QApplication.focusWidget() is None
