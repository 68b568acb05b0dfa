"""The Network picture, through clicks and keys. tests/worked checks the arithmetic itself."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtTest import QTest

from lstmsim.cells import CELLS
from lstmsim.design import Design
from lstmsim.model.about import About
from lstmsim.model.backward_pass import BackwardPass
from lstmsim.model.gradients import gradients_of
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.nn.head import Head
from lstmsim.nn.operations import Activate, Dense
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.session.simulation import simulate
from lstmsim.state import NetworkPicture
from lstmsim.what_if.interventions import Hold, SetWeight, Update
from lstmsim.worked.forward import lines_at
from lstmsim.worked.products import Place
from lstmsim_ui.diagrams import number_grids
from lstmsim_ui.widgets.equations import equation

H = "hidden_state"


@pytest.fixture
def hello(app):
    app.set(model="hello-rnn", text="hello", step=3, unit=2)
    return app


def click(app, card, key, row=0, column=0):
    diagram = app.find(card).diagram
    app.click(diagram, diagram.spot(key).entry_box(row, column).center())


def shown(app, *key):
    spot = app.find("cell").diagram.spot(key)
    return spot and spot.values[:, 0]


def steps_shown(app):
    return [spot.key[1] for spot in app.find("cell").diagram.spots if spot.key[0] == "step"]


def trace_of(app):
    return app.workspace.simulation.trace


def test_the_numbers_are_the_traces_as_far_as_the_cursor(hello):
    trace = trace_of(hello)
    assert np.array_equal(shown(hello, H, 0, -1), [0, 0, 0])
    for step, target in enumerate("ell"):
        assert np.array_equal(shown(hello, H, 0, step), trace.layers[0][H][step])
        assert np.array_equal(shown(hello, "embedding", 0, step), np.eye(4)[step])
        outputs = [shown(hello, "output_layer", row, step)[0] for row in range(4)]
        np.testing.assert_allclose(outputs, trace.outputs()[step])
        assert shown(hello, "loss", step) == pytest.approx(
            -math.log(trace.prediction(step)[target])
        )
    later = (H, 0, 3), ("embedding", 0, 3), ("output_layer", 0, 3), ("loss", 3)
    assert all(shown(hello, *key) is None for key in later)
    hello.press("R")
    assert all(shown(hello, *key) is not None for key in later)
    hello.choose(hello.find("cell").options.menu(), "Logits")
    assert shown(hello, "output_layer", 1, 2) == trace.logits(slice(2, 3))[0, 1]


def test_what_is_painted_in_each_box_is_its_number(hello, monkeypatch):
    painted = {}
    monkeypatch.setattr(
        number_grids, "draw_fitted", lambda _, text, box, *__: painted.update({box.getRect(): text})
    )
    for backward in (False, True):
        hello.set(step=1 if backward else 5, network=NetworkPicture(backward=backward))
        for diagram in (hello.find("cell").diagram, hello.find("matrices").diagram):
            diagram.grab()
            grids = [spot for spot in diagram.spots if spot.shape != (1, 1)]
            assert len(grids) >= 6
            for spot in grids:
                for entry, value in np.ndenumerate(spot.values):
                    text = painted[spot.entry_box(*entry).getRect()]
                    assert float(text.replace("−", "-")) == pytest.approx(value, abs=0.005)


def test_clicks_follow_a_number_back_to_where_it_came_from(hello):
    trace, sheet = trace_of(hello), hello.find("arithmetic").sheet
    click(hello, "cell", ("loss", 1))
    assert sheet.lines[-1].value == pytest.approx(-math.log(trace.prediction(1)["l"]))
    click(hello, "matrices", 1, row=2)  # the hidden state that the output layer reads
    assert sheet.lines == lines_at(trace, Place(H, 0, 1, 2))
    click(hello, "matrices", 1, row=0)  # the state before it
    assert sheet.lines == lines_at(trace, Place(H, 0, 0, 0))
    assert (hello.focus.step, hello.focus.unit) == (0, 0)


def test_a_weight_is_typed_over_and_undone_and_escape_leaves_it(hello):
    card, old = hello.find("matrices"), hello.focus.cell.input_weights[0, 2]
    for key in ("Esc", "Return"):
        assert not hello.state.changes
        click(hello, "matrices", 2, row=0, column=2)
        QTest.keyClicks(card.weight_box, "-1,25")
        hello.press(key)
        assert not card.weight_box.isVisible()
    assert hello.state.changes == (SetWeight(H, "input", -1.25, row=1, column=3),)
    assert card.diagram.grids[2].values[0, 2] == hello.focus.cell.input_weights[0, 2] == -1.25
    hello.press("Ctrl+Z", "Left")
    assert card.diagram.grids[2].values[0, 2] == old and hello.focus.step == 1


def test_a_click_on_the_next_weight_takes_what_was_typed(hello):
    for column, typed in enumerate("34"):
        click(hello, "matrices", 0, row=0, column=column)
        QTest.keyClicks(hello.find("matrices").weight_box, typed)
    click(hello, "cell", (H, 0, 0))
    assert hello.focus.cell.hidden_weights[0, :2].tolist() == [3, 4]


def test_opening_a_weight_without_typing_does_not_round_it(app):
    app.set(picture="network", network=NetworkPicture(quantity="embedding"))
    click(app, "matrices", 0, row=3, column=5)
    app.press("Return")
    assert not app.state.changes
    click(app, "matrices", 0, row=3, column=5)
    QTest.keyClicks(app.find("matrices").weight_box, "7")
    app.press("Return")
    # A token's column is less than a pixel wide here, so the click may choose its neighbour.
    assert 7 in trace_of(app).run.network.embedding[4:7, 3]


def test_the_backward_pass_adds_a_term_at_each_step_and_an_update_lowers_the_loss(hello, tmp_path):
    hello.click("Backward pass")
    card, backward = hello.find("matrices"), BackwardPass(trace_of(hello))
    assert hello.focus.step == 3 and shown(hello, H, 0, 2) is None
    running = 0
    for step in (3, 2, 1, 0):
        assert np.array_equal(
            shown(hello, H, 0, step), backward.flow.layers[0].states[H][step].at(0)[:, 0]
        )
        assert shown(hello, "output_layer", 2, step) == backward.d_logits[step, 2]
        _, term, so_far, _, total, new = card.diagram.grids
        np.testing.assert_allclose(so_far.values, running := running + term.values)
        assert total.hidden == new.hidden == (step > 0)
        hello.press("Left")
    np.testing.assert_allclose(running, backward.gradients["rnn.weight_hh_l0"])
    click(hello, "cell", (H, 0, 1), row=2)
    assert hello.find("arithmetic").sheet.lines[-1].value == shown(hello, H, 0, 1)[2]

    promised = card.outcome.text()
    hello.click("Apply one update")
    np.testing.assert_allclose(hello.focus.cell.hidden_weights, new.values)
    after = BackwardPass(trace_of(hello)).loss
    assert promised == f"loss {backward.loss:.2f} → {after:.2f}" and after < backward.loss

    hello.click("Apply one update")
    assert hello.state.changes == (Update("hello", 0.1, times=2),)
    hello.press("Ctrl+Z")
    hello.type("hole")
    assert hello.workspace.document.unsaved
    save_experiment(hello.workspace.document, tmp_path / "updated.lstmsim")
    opened = read_experiment(tmp_path / "updated.lstmsim")
    layer = simulate(opened.state, opened.library).trace.layers[0].cell
    np.testing.assert_allclose(layer.hidden_weights, new.values)


def test_the_network_and_the_matrices_export_their_numbers(hello):
    trace = trace_of(hello)
    header, *rows = hello.find("cell").table()
    third = dict(zip(header, rows[2], strict=True))
    assert (third["token"], third["hidden_state_2"]) == ("l", trace.layers[0][H][2, 1])
    assert third["loss"] == pytest.approx(-math.log(third["output_l"])) and rows[4][-1] == ""
    _, *rows = hello.find("matrices").table()
    assert rows[1] == ["W_h", 2, *hello.focus.cell.hidden_weights[1], ""]
    assert [row[0] for row in rows if row[1] == 1] == [
        "W_h",
        "h_t-1",
        "W_x",
        "x_t",
        "b",
        "sum",
        "h_t",
    ]
    hello.click("Backward pass")
    header, *rows = hello.find("cell").table()
    assert rows[3][header.index("d_hidden_state_1")] == shown(hello, H, 0, 3)[0]
    assert rows[3][header.index("d_logit_o")] == shown(hello, "output_layer", 3, 3)


def test_a_long_backward_pass_comes_from_a_worker(app):
    app.type("The cats were full. " * 120)
    app.set(picture="network")
    app.button("Backward pass").click()
    assert app.find("cell").hint.text() == "Working…"
    assert not app.button("Apply one update").isEnabled()
    app.settle()
    assert shown(app, "cell_state", 0, 598).any() and app.button("Apply one update").isEnabled()


def test_the_cue_stays_in_view_and_the_columns_roll_up(app):
    app.set(picture="chain", step=9)  # as files of 1.0.0 call it
    assert 1 not in steps_shown(app)
    app.choose(app.find("cell").options.menu(), "Keep “cats”")
    assert {1, 8} <= set(steps_shown(app))
    app.click("Rolled")
    assert steps_shown(app) == [8]


@pytest.mark.parametrize("cell", CELLS)
def test_every_stage_of_every_cell_shows_its_own_numbers_under_a_change(app, cell):
    app.window.prefer(notation="ng" if len(cell) % 2 else "olah")
    hold = Hold(quantity=H, value=0.5, unit=1)
    model = Model(Design(cell, 5).build(0, 1, outputs=1), Numbers(), About(goal="next-value"))
    name = app.workspace.library.add(cell, model)
    app.set(picture="network", model=name, text="1 -2 3 0", step=3, unit=2, changes=(hold,))
    layer = trace_of(app).layers[0]
    for number, stage in enumerate(layer.cell.stages, 1):
        app.set(stage=number)
        result = app.find("matrices").diagram.grids[-1].values[:, 0]
        assert any(np.array_equal(result, layer[f.result][2]) for f in stage.formulas)
        assert app.find("arithmetic").sheet.lines[-1].value == result[1]
        assert (shown(app, H, 0, 2) is None) == (number < len(layer.cell.stages))
    assert shown(app, H, 0, 2)[0] == 0.5
    app.click("Backward pass")
    assert app.find("matrices").outcome.text().startswith("loss")


def test_ngs_notation_names_the_recurrent_matrices_after_a(app):
    app.window.prefer(notation="ng")
    assert equation("W_{fh}") is equation("W_{fa}") and equation("W_h") is equation("W_a")


def test_a_stacked_two_way_network_has_a_row_for_each_layer(app):
    model = "untrained-gru:units=3,layers=2,bidirectional=true,reads=numbers"
    app.set(picture="network", model=model, text="1 2 3", step=2)
    layers = trace_of(app).layers
    for index, layer in enumerate(layers):
        assert np.array_equal(shown(app, H, index, 1), layer[H][1])
    assert shown(app, H, 1, 3) is not None  # the start state, at the right
    assert shown(app, H, 2, 2) is None
    click(app, "cell", (H, 1, 2), row=1)
    assert app.find("arithmetic").sheet.lines[-1].value == layers[1][H][2, 1]
    assert shown(app, H, 1, 1) is None  # leftward, that is still to come


@pytest.mark.parametrize("output", [None, "linear", "softmax"])
def test_with_no_target_the_gradient_is_that_of_the_gradients_view_and_nothing_is_updated(
    app, output
):
    network = Design("lstm", 2).build(0, 1)
    head = output and Head(np.array([[1.0, -2], [0.5, 1]]), np.zeros(2), output)
    name = app.workspace.library.add("mine", Model(replace(network, head=head), Numbers()))
    app.set(picture="network", model=name, text="1 -2 3")
    app.click("Backward pass")
    expected = gradients_of(trace_of(app))
    assert app.focus.step == expected.step and shown(app, "loss", 2) == pytest.approx(expected.loss)
    app.press("Left", "Left")
    found = expected.flow.layers[0].states[H][0].at(0)[:, 0]
    np.testing.assert_allclose(shown(app, H, 0, 0), found)
    assert len(app.find("matrices").diagram.grids) == 3
    assert not app.find("matrices").outcome.isVisible()


def test_clicks_lead_from_the_output_through_a_heads_chain_to_the_state(app):
    dense = Dense(np.array([[1.0, -2], [0.5, 1], [3, 0]]), np.ones(3))
    head = Head(np.ones((1, 3)), np.zeros(1), before=(dense, Activate("relu")))
    network = replace(Design("gru", 2).build(0, 1), head=head)
    app.set(picture="network", model=app.workspace.library.add("mine", Model(network, Numbers())))
    app.set(text="1 -2 3", step=2)
    state, sheet = trace_of(app).layers[0][H][1], app.find("arithmetic").sheet
    click(app, "cell", ("output_layer", 0, 1))
    click(app, "matrices", 1, row=2)
    assert sheet.lines[-1].working.startswith("ReLU(")
    click(app, "matrices", 0, row=2)
    assert sheet.lines[-1].value == pytest.approx(3 * state[0] + 1)
    click(app, "matrices", 1, row=1)
    assert sheet.lines[-1].value == state[1] and app.focus.unit == 1
    click(app, "cell", ("chain", 1))
    assert app.find("matrices").quantities.currentText() == "ReLU"


def test_a_compared_model_gets_its_own_picture(app):
    app.set(picture="network", compare=("agreement-rnn",), step=4)
    cards = [card for card in app.window.view.shown_cards() if card.name == "cell"]
    for card, run in zip(cards, app.workspace.simulation.runs, strict=True):
        assert np.array_equal(card.diagram.spot((H, 0, 3)).values[:, 0], run.trace.layers[0][H][3])
    assert len(app.window.view.shown_cards()) == 2
    click(app, "cell", (H, 0, 3))
    assert [card.name for card in app.window.view.shown_cards()].count("matrices") == 2


def test_a_scene_of_1_0_0_keeps_the_cards_that_it_names(app):
    app.set(picture="chain", panels=("cell", "unit"))
    assert [card.name for card in app.window.view.shown_cards()] == ["cell", "unit"]
    assert app.find("cell").title.text() == "The whole network"
