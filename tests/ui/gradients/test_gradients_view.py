import time

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import lstmsim
from lstmsim.design import Design
from lstmsim.lab.from_state import study_of
from lstmsim.lab.presets import PRESETS, settings_of
from lstmsim.lab.settings import Lab
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.support.language import from_log10
from lstmsim.what_if.interventions import Hold
from lstmsim_ui.core.player import Player
from lstmsim_ui.gradients.controls import Count
from lstmsim_ui.gradients.studies import Studies
from references import random_network

PAGES = ["curves", "backward", "weights", "exploding", "simplified"]
LEFT = Qt.MouseButton.LeftButton
TWO_LSTMS = "LSTM (forget bias 3)", "LSTM (forget bias 0)"


@pytest.fixture
def lab(app):
    app.click("Gradients")
    return app


def plot(app, name):
    return app.find(name).plots[0]


def expected_curve(name, text, step=None):
    curves = lstmsim.gradients_of(lstmsim.load(name).run(text), step).curves()
    sizes = curves.get("log10_cell", curves["log10_hidden"])
    return sizes - sizes[-1]


def test_it_opens_on_three_cells_before_and_after_training_on_one_scale(lab):
    before, after = plot(lab, "before"), plot(lab, "after")
    assert [each.label for each in before.lines] == [*TWO_LSTMS, "GRU", "RNN"]
    assert [(each.role, each.style) for each in before.lines[:2]] == [
        ("lstm", "solid"),
        ("simplified", "dashed"),
    ]
    assert [each.label for each in after.lines] == ["LSTM", "GRU", "RNN"]
    assert before.y_range == after.y_range
    assert after.axis.tokens[after.axis.marked] == "cats"
    assert "relative to the loss step" in after.caption
    assert "“were”" in lab.find("after").hint.text()
    for each in after.lines:
        expected = expected_curve(f"agreement-{each.role}", lab.state.text)
        np.testing.assert_allclose(each.y, expected)


def test_a_result_that_is_ready_before_the_wait_begins_is_painted_by_its_end(lab):
    lab.workspace.update(lab=Lab(side_by_side=True))
    time.sleep(0.1)
    lab.settle()
    (low, high), *others = (each.y_range for each in lab.find("after").plots)
    assert low < plot(lab, "after").bounds[0] and others == [(low, high)] * 2


def test_plots_side_by_side_have_one_scale_at_any_width(lab):
    lab.set(lab=Lab(side_by_side=True))
    for width in range(1268, 1274):
        lab.window.resize(width, 720)
        lab.settle()
        lab.settle()  # the layout's second pass
        assert len({(each.width(), each.y_range) for each in lab.find("after").plots}) == 1


def test_it_follows_typing_and_finds_the_new_subject(lab):
    lab.type("Yesterday the little girl who fed the dogs was tired.")
    after = plot(lab, "after")
    assert after.axis.tokens[after.axis.marked] == "girl"
    np.testing.assert_allclose(after.lines[0].y, expected_curve("agreement-lstm", lab.state.text))


def test_stepping_moves_only_the_cursor(lab):
    study = lab.workspace.service(Studies).study
    lab.press("Home", "Right", "Right", "Right")
    assert plot(lab, "after").cursor_step == 3
    assert lab.workspace.service(Studies).study is study
    factors = lab.find("factors").plot
    product = sum(factors.lines[2].y[4:])
    assert float(factors.lines[2].value[1:]) == pytest.approx(10**product, rel=0.1)


def test_the_loss_step_moves_by_its_box_and_to_the_cursor(lab):
    lab.find("lab-toolbar").loss_step.setFocus()
    lab.press("Down", "Return")
    assert len(plot(lab, "after").axis.tokens) == 8
    lab.press("Home", "Right", "Right", "Right")
    lab.click("Take the loss at the cursor")
    expected = expected_curve("agreement-lstm", lab.state.text, 3)
    np.testing.assert_allclose(plot(lab, "after").lines[0].y, expected)
    assert "“already”" in lab.find("after").hint.text()


def test_hover_gives_values_and_a_click_moves_the_cursor(lab):
    after = plot(lab, "after")
    assert from_log10(after.lines[2].y[4]) in after.describe_at(4, 0)
    lab.click(after, QPointF(after.x_at(4), after.area.center().y()))
    assert lab.focus.token == "already"


def test_play_walks_back_from_the_loss_with_its_arithmetic(lab):
    lab.click("Step by step")
    assert lab.focus.step == 8
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Space)
    lab.workspace.service(Player).pause()  # before any event, so the timer cannot add a step
    lab.settle()
    assert lab.focus.step == 7
    _, _, back = lab.find("back-step").sheet.columns[0]
    gate = lab.focus.layer["forget_gate"][8, lab.focus.unit]
    assert back.routes[0].factors == (gate,)
    lab.press("End")
    assert lab.find("back-step").sheet.columns[0][2] is None


def test_curves_follow_a_drag_before_it_ends(lab):
    slider, studies, drawn = lab.find("try-it").bias, lab.workspace.service(Studies), set()
    start = QPoint(round(slider.width() * slider.value() / slider.maximum()), slider.height() // 2)
    QTest.mousePress(slider, LEFT, pos=start)
    for moved in range(0, 90, 4):
        QTest.mouseMove(slider, start - QPoint(moved, 0))
        time.sleep(0.012)  # less than the time for which a change holds the worker back
        QApplication.processEvents()
        drawn.add(studies.study.designs[0].forget_bias)
    QTest.mouseRelease(slider, LEFT, pos=start - QPoint(88, 0))
    lab.settle()
    assert len(drawn) > 1
    assert lab.state.lab.curves[0].forget_bias == (slider.value() - 50) / 10 < 0
    newest = study_of(lab.state).untrained[0].median
    np.testing.assert_array_equal(plot(lab, "before").lines[0].y, newest)


def test_curves_are_copied_changed_and_removed(lab):
    lab.click("More…")
    lab.click("Copy")
    popup = lab.find("try-it").popup
    units = next(box for box in popup.findChildren(Count) if box.accessibleName() == "Units")
    QTest.keyClick(units, Qt.Key.Key_Up)
    lab.settle()
    assert [design.units for design in lab.state.lab.curves] == [16, 16, 16, 16, 17]
    lab.click("Remove")
    lab.click("Remove")
    assert [each.label for each in plot(lab, "before").lines] == [*TWO_LSTMS, "GRU"]
    lab.click("Reset")
    assert len(plot(lab, "before").lines) == 4
    popup.hide()


def test_a_stretched_gap_keeps_the_cursor_on_its_token(lab):
    lab.set(step=9)
    lab.find("try-it").length.setFocus()
    lab.press("Right", "Right")
    after = plot(lab, "after")
    assert (len(after.axis.tokens), after.cursor_step, after.axis.tokens[8]) == (11, 10, "…")
    assert len(lab.workspace.tints["gradients"].values) == 9


def test_a_preset_takes_one_click_and_can_be_undone(lab):
    lab.choose(lab.find("lab-toolbar").presets.menu(), "RNN explodes")
    assert from_log10(plot(lab, "before").lines[0].y[0]) in lab.find("lead").lead.text
    assert "32 lie outside" in lab.find("eigenvalues").sentence.text()
    lab.press("Ctrl+Z")
    assert lab.state.lab == Lab()


def test_a_what_if_change_leaves_the_original_as_a_ghost(lab):
    lab.set(changes=(Hold(quantity="forget_gate", value=0.2),), lab=Lab(side_by_side=True))
    changed, ghost = plot(lab, "after").lines
    np.testing.assert_allclose(ghost.y, expected_curve("agreement-lstm", lab.state.text))
    assert changed.y[0] < ghost.y[0] - 1
    assert len({each.y_range for each in lab.find("after").plots}) == 1


def test_an_overflow_and_a_dead_relu_are_named_under_the_plot(lab):
    designs = (Design("rnn", gain=10, activation="relu"), Design("rnn", 2, activation="relu"))
    lab.set(lab=Lab(curves=designs, random_steps=1000, seeds=5))
    warning = lab.find("before").warning.text()
    assert "overflows at step" in warning
    assert "dead ReLUs" in warning


def test_a_stretch_past_the_limit_is_refused_and_the_last_plots_stay(lab):
    model = "untrained-rnn:units=1,reads=numbers"
    lab.set(model=model, text="1 " * 10_001, contrast="", lab=Lab("backward"))
    lab.set(lab=Lab("backward", stretch=10_000))
    assert "too long" in lab.find("caption").problem.text()
    assert len(lab.find("chain").chain.curves[0]) == 10_001


def show_every_page(app, settings):
    for page in PAGES:
        app.set(lab=Lab(page, seeds=3, **settings))
        study = app.workspace.service(Studies).study
        assert study.lab == app.state.lab
        app.window.grab()
        for panel in app.window.page.visible_panels():
            header, *rows = panel.table() or [[]]
            assert all(len(row) == len(header) and "nan" not in map(str, row) for row in rows)


@pytest.mark.parametrize(
    "state",
    [
        {"model": "textbook-lstm", "compare": ("untrained-simplified", "agreement-lstm")},
        {"model": "untrained-gru:reads=numbers", "text": "1", "contrast": ""},
        {"changes": (Hold(quantity="hidden_state", value=0),), "loss_step": 1},
    ],
)
def test_every_page_draws_for_other_models(lab, state):
    lab.set(**state)
    show_every_page(lab, {"direct": True})


def test_every_page_draws_for_the_backward_layer_of_a_two_way_stack(lab):
    name = lab.workspace.library.add("two-way", Model(random_network("lstm", 2, True), Numbers(3)))
    lab.set(model=name, text="[1, 2, 3] [0, 1, 0] [3, 2, 1] [1, 1, 1]", layer=4, loss_step=2)
    assert np.isfinite(plot(lab, "after").lines[0].y).tolist() == [False, True, True, True]
    show_every_page(lab, {"explain": "untrained", "relative": False, "stretch": 2})


def test_every_preset_draws_with_its_caption(lab):
    for name in PRESETS:
        lab.set(lab=settings_of(name))
        lab.window.grab()
        assert lab.find("lead").lead.text == study_of(lab.state).caption != ""


def test_the_exploding_page_opens_on_an_explosion_and_gives_the_settings_back(lab):
    lab.set(lab=Lab(seeds=7))
    lab.click("Exploding")
    assert lab.workspace.service(Studies).caption.startswith("With its recurrent weights three")
    lab.click("Before training")
    assert lab.state.lab == Lab(seeds=7)


def test_random_input_hides_the_sentence_until_the_user_goes_back_to_it(lab):
    lab.set(lab=settings_of("rnn-vanishes"))
    assert not lab.window.page.sequence.strip.isVisible()
    lab.click("Back to the sequence")
    assert lab.window.page.sequence.strip.isVisible() and lab.find("after")


def test_a_click_beside_a_sliders_groove_takes_the_handle_there(lab):
    slider = lab.find("try-it").bias
    lab.click(slider, QPoint(slider.width() - 1, 1))
    assert lab.state.lab.curves[0].forget_bias == 10


def test_the_forget_bias_slider_takes_the_place_of_a_chrono_start(lab):
    lab.set(lab=Lab(curves=(Design(chrono=300),)))
    slider = lab.find("try-it").bias
    assert slider.reading.text() == "chrono"
    lab.click(slider, QPoint(slider.width() - 1, 1))
    assert lab.state.lab.curves == (Design(forget_bias=10),)


@pytest.mark.parametrize("preset", ["rnn-explodes", "simplified-vanishes"])
def test_a_presets_caption_lies_wholly_inside_its_card(lab, preset):
    lab.set(lab=settings_of(preset))
    assert lab.find("lead").laid_out().size().height() <= lab.find("lead").height()
    lab.set(panels=("caption", "before"))
    card = lab.find("caption")
    assert card.rect().contains(card.words.geometry())
    assert card.words.height() >= card.words.heightForWidth(card.words.width())
