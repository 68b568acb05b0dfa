import math

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lstmsim.formats import model_file
from lstmsim.lessons.writing import add_scene
from lstmsim.model.by_hand import Blueprint
from lstmsim.model.gradients import gradients_of
from lstmsim.session.experiment import read_experiment
from lstmsim.what_if.interventions import SetWeight
from lstmsim_ui.models.by_hand_dialog import ByHandDialog
from lstmsim_ui.what_if.packed_dialog import PackedDialog
from lstmsim_ui.what_if.sheet_table import SheetTable


def new_model(app, **choices):
    app.press("Ctrl+N")
    dialog = app.dialog(ByHandDialog)
    for name, value in choices.items():
        control = getattr(dialog, name)
        (getattr(control, "show_key", None) or control.setValue)(value)
    QTest.keyClick(dialog, "\r")
    app.window.activateWindow()
    app.settle()
    return app.find("what-if").weights


def keys(app, text):
    for key in text:
        QTest.keyClick(QApplication.focusWidget(), key)
        app.settle()


def paste(app, text):
    QApplication.clipboard().setText(text)
    app.press("Ctrl+V")


def test_a_one_unit_lstm_is_typed_in_by_tab_with_its_start_state_and_target(app):
    new_model(app)
    keys(app, "0.1\t0.7\t0.15\t0.8\t0.95\t0.65\t0.15\t0.45\t0.2\t0.25\t0.6\t0.1\t0.5\t-1\t0.25\r")

    def sigmoid(a):
        return 1 / (1 + math.exp(-a))

    f, i, o = sigmoid(0.05 + 0.7 + 0.15), sigmoid(0.4 + 0.95 + 0.65), sigmoid(0.125 + 0.6 + 0.1)
    h = o * math.tanh(f * -1 + i * math.tanh(0.075 + 0.45 + 0.2))
    assert app.focus.reading["hidden_state"] == pytest.approx(h)
    assert gradients_of(app.workspace.simulation.trace).loss == pytest.approx((h - 0.25) ** 2)
    assert app.state.changes == ()


def test_the_run_follows_each_key_and_one_entry_is_one_undo(app):
    new_model(app)
    keys(app, "\t-1")
    assert app.focus.reading["forget_gate_input"] == -1
    keys(app, ".25\t")
    assert app.focus.reading["forget_gate_input"] == -1.25
    app.press("Ctrl+Z")
    assert app.focus.reading["forget_gate_input"] == 0
    app.press("Ctrl+Y")
    assert app.focus.reading["forget_gate_input"] == -1.25


def test_escape_or_a_slip_leaves_the_entry_as_it_was(app):
    form = new_model(app)
    keys(app, "\t2\r7")
    app.press("Esc")
    assert app.focus.reading["forget_gate_input"] == 2
    keys(app, "3.x\t4\r")
    assert app.focus.reading["forget_gate_input"] == 2
    assert "forget gate, unit 1, input weight: “3.x”" in form.problem.text()


def test_matrices_are_pasted_and_a_wrong_shape_changes_nothing(app):
    form = new_model(app, cell="rnn", units=2)
    paste(app, "1 2 3\n4 5 6\n7 8 9")
    assert "3 × 3, and this needs 2 × 2" in form.problem.text()
    assert not app.focus.cell.hidden_weights.any()
    paste(app, "[[1 2 3] [4 5 6]]")
    keys(app, "1\t2\t3\t")
    paste(app, "0.5 −0.5")
    cell = app.focus.cell
    assert np.hstack([cell.hidden_weights, cell.input_weights]).tolist() == [[1, 2, 3], [4, 5, 6]]
    assert (cell.input_bias + cell.hidden_bias).tolist() == [0.5, -0.5]


def test_symbols_are_typed_and_pasted_as_targets(app):
    form = new_model(app, cell="rnn", reads_symbols=True, output="softmax")
    form.table.setCurrentIndex(form.grid.index(form.grid.heading_rows[-1] + 1, 0))
    paste(app, "ell")
    keys(app, "\t\t\th\r")
    keys(app, "z\r")
    assert app.workspace.simulation.trace.model.about.targets == ("e", "l", "l", "h")
    assert app.state.side == "what-if"


def test_typing_is_unsaved_work_until_it_is_saved(app, tmp_path):
    new_model(app)
    app.press("Ctrl+S")
    app.name_file(path := tmp_path / "work.lstmsim")
    assert not app.workspace.document.unsaved
    app.find("what-if").weights.table.setFocus()
    keys(app, "0.5\r")
    assert app.workspace.document.unsaved
    app.press("Ctrl+S")
    saved = read_experiment(path)
    assert model_file.same_model(saved.library[saved.state.model], app.focus.run.trace.model)


def test_typing_on_a_model_from_a_file_makes_a_copy_that_is_unsaved_work(app, tmp_path):
    model_file.save(Blueprint().build(), path := tmp_path / "mine.safetensors")
    app.workspace.choose_model(str(path), side="what-if")
    app.settle()
    keys(app, "0.75\r")
    assert app.focus.cell.weights("hidden_weights", "forget_gate") == 0.75
    assert not app.workspace.library[str(path)].network.layers[0].hidden_weights.any()
    assert app.workspace.document.unsaved


def test_the_start_state_of_a_built_in_model_is_a_what_if_change(app):
    app.workspace.choose_model("hello-rnn", side="what-if")
    app.click("Weights")
    form = app.find("what-if").weights
    form.table.setFocus()
    form.table.setCurrentIndex(form.grid.index_of("hidden_state", "start", 1))
    keys(app, "0.5\r")
    assert app.state.changes == (SetWeight("hidden_state", "start", 0.5, row=2),)
    assert app.focus.layer.reading(0, 1)["previous_hidden_state"] == 0.5


def test_each_scene_of_a_lesson_keeps_the_weights_that_it_was_added_with(app, tmp_path):
    new_model(app)
    for typed in ("1\r", "2\r"):
        keys(app, typed)
        add_scene(tmp_path / "mine.toml", app.state, app.workspace.library)
    app.window.open_file(tmp_path / "mine.toml")
    app.settle()
    assert app.focus.cell.weights("hidden_weights", "forget_gate") == 1
    app.press("PgDown")
    assert app.focus.cell.weights("hidden_weights", "forget_gate") == 2


def test_the_headings_of_the_rows_in_view_stay_above_a_long_sheet(app):
    app.set(side="what-if")
    app.click("Weights")
    table = app.window.findChild(SheetTable)
    second = table.grid.heading_rows[1]
    assert table.top_heading_row == 0 and table.horizontalHeader().isVisible()
    table.scrollTo(table.grid.index(second + 5, 0), table.ScrollHint.PositionAtTop)
    assert table.top_heading_row == second


def test_another_models_sheet_keeps_no_tall_rows_from_the_last(app):
    app.set(model="hello-rnn", text="hello", side="what-if")
    app.click("Weights")
    app.set(model="agreement-lstm", text="The cats were")
    table = app.find("what-if").weights.table
    rows = set(range(table.grid.rowCount())) - set(table.grid.heading_rows)
    assert len({table.rowHeight(row) for row in rows}) == 1


def test_the_half_loss_is_chosen_for_a_new_model_and_changed_at_a_target(app):
    form = new_model(app, cell="rnn", loss=True)
    assert not form.loss.isVisible()
    keys(app, "\t1\t\t\t2\r")

    def loss():
        return gradients_of(app.workspace.simulation.trace, 0).loss

    assert loss() == pytest.approx((2 - math.tanh(1)) ** 2 / 2)
    assert form.loss.isVisible() and "½" in form.loss.currentText()
    form.loss.setFocus()
    app.press("Up")
    assert loss() == pytest.approx((2 - math.tanh(1)) ** 2)
    app.press("Ctrl+Z")
    assert loss() == pytest.approx((2 - math.tanh(1)) ** 2 / 2) and form.loss.key()


def answer_packed(app, **starts):
    """Choose, by the arrow keys, the entries that start with these words. Then click OK."""
    dialog = app.dialog(PackedDialog)
    for name, start in starts.items():
        choice = getattr(dialog, name)
        for _ in range(choice.count()):
            if not choice.currentText().startswith(start):
                QTest.keyClick(choice, Qt.Key.Key_Down)
        assert choice.currentText().startswith(start)
    app.click(dialog.buttons.button(dialog.buttons.StandardButton.Ok))
    if not app.dialog(PackedDialog):
        app.window.activateWindow()
        app.settle()


@pytest.mark.parametrize(
    ("cell", "order", "rows"),
    [
        ("lstm", "PyTorch", [0, 1, 2, 3]),
        ("lstm", "CS231n", [0, 1, 3, 2]),
        ("lstm", "candidate, input gate, forget", [1, 2, 0, 3]),
        ("gru", "Keras", [1, 0, 2]),
    ],
)
@pytest.mark.parametrize("transposed", [False, True])
def test_a_packed_matrix_is_pasted_in_the_order_that_is_chosen(app, cell, order, rows, transposed):
    new_model(app, cell=cell, units=2)
    packed = np.arange(1, 4 * len(rows) + 1).reshape(-1, 2, 2)
    matrix = np.vstack(packed)
    paste(app, str(matrix.T if transposed else matrix))
    answer_packed(app)
    assert "choose" in app.dialog(PackedDialog).refusal.text()
    assert not app.focus.cell.hidden_weights.any()
    answer_packed(app, order=order)
    assert np.array_equal(app.focus.cell.hidden_weights, np.vstack(packed[rows]))
    app.press("Ctrl+Z")
    assert not app.focus.cell.hidden_weights.any()


def test_the_largest_joined_matrix_is_not_pasted_until_its_columns_are_named(app):
    new_model(app, units=6, inputs=8)
    matrix = np.arange(360).reshape(24, 15) / 256
    paste(app, str(matrix.tolist()))
    answer_packed(app, order="PyTorch")
    assert not app.focus.cell.hidden_weights.any()
    answer_packed(app, packing="Gates one below the other: input weight")
    cell = app.focus.cell
    found = cell.input_weights, cell.hidden_weights, cell.input_bias + cell.hidden_bias
    assert np.array_equal(np.column_stack(found), matrix)


def test_a_row_that_fits_one_gate_and_all_gates_is_asked_about(app):
    new_model(app, inputs=2)
    paste(app, "1 2 3 4")
    QTest.keyClick(app.dialog(PackedDialog), Qt.Key.Key_Escape)
    app.window.activateWindow()
    app.settle()
    assert not app.focus.cell.hidden_weights.any()
    paste(app, "1 2 3 4")
    answer_packed(app, packing="This gate alone")
    assert app.focus.cell.input_weights.tolist() == [[0, 0], [2, 3], [0, 0], [0, 0]]
