import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QInputMethodEvent, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDoubleSpinBox,
    QLineEdit,
    QPushButton,
    QToolTip,
)

import lstmsim
from lstmsim.formats import catalogue
from lstmsim.support.language import exact
from lstmsim_ui.core.panel import RunPanel
from lstmsim_ui.core.player import Player
from lstmsim_ui.plots.scales import linear_ticks


def likeliest(app):
    return app.find("prediction").bars.guesses[0].label


def test_the_first_minute(app):
    assert app.window.text_box.text() == "The cats, which already ate the fish, were full."
    app.press(*["Right"] * 7)
    assert (app.focus.step, likeliest(app)) == (8, "were")
    unit, plural = app.focus.unit, app.focus.reading["cell_state"]

    app.click(app.window.text_box)
    app.window.text_box.setCursorPosition(len("The cats"))
    app.press("Backspace")

    assert (app.focus.step, app.focus.unit, likeliest(app)) == (8, unit, "was")
    assert plural * app.focus.reading["cell_state"] < 0
    assert [curve.label for curve in app.find("unit").memory.lines] == ["cat", "cats"]


def test_keys_move_by_steps_and_stages_and_stop_at_the_ends(app):
    def after(*keys):
        app.press(*keys)
        return app.focus.step, app.focus.stage

    assert after("Home", "Left") == (0, None)
    assert after("Down") == (1, 0)
    assert after("Down", "Down") == (1, 2)
    assert after("Up", "Up", "Up") == (0, 4)
    assert after("Right") == (1, None)
    assert after("Shift+Right") == (6, None)
    assert after("End", "Right") == (11, None)


def test_the_future_and_the_prediction_stay_hidden_until_their_turn(app):
    app.click("3 Update")
    app.click("All units")
    plot = app.find("units").plot
    lanes = {strip.quantity.name: plot.lane(i) for i, strip in enumerate(plot.strips)}

    def hover(name, step):
        return plot.describe_at(*plot.data_at(QPointF(plot.x_at(step), lanes[name].center().y())))

    assert hover("cell_state", 1) and not hover("output_gate", 1) and not hover("forget_gate", 2)
    app.click("This unit")
    assert app.find("prediction").bars.guesses == []
    app.click("5 Hidden")
    assert likeliest(app) == "were"
    app.click("All units")
    app.press("R")
    assert hover("forget_gate", 11)


def test_play_pauses_at_the_answer_and_then_runs_to_the_end(app):
    player = app.workspace.service(Player)
    app.press(".", ".", ".", ".", "Space")
    app.qtbot.waitUntil(lambda: not player.playing)
    assert (player.speed, app.focus.step) == (60, 8)
    app.press("Space")
    app.qtbot.waitUntil(lambda: not player.playing)
    assert app.focus.step == 11


def test_a_heat_map_shows_the_exact_value_and_a_click_follows_it(app):
    app.press("End")
    app.click("All units")
    plot = app.find("units").plot
    lane = plot.lane(3)
    point = QPointF(plot.x_at(4), lane.top() + lane.height() * 6.5 / 16)
    QTest.mouseMove(plot.viewport(), point.toPoint())
    value = lstmsim.load("agreement-lstm").run(app.state.text).layers[0]["cell_state"][4, 6]
    assert f"cell state = {exact(value)}" in QToolTip.text()
    app.click(plot, point)
    assert (app.focus.step, app.focus.unit) == (4, 6)


def test_a_heat_map_paints_each_value_at_its_own_step_and_unit(app):
    app.set(model="textbook-lstm", step=12)
    app.click("All units")
    plot = app.find("units").plot
    picture, strip, lane = plot.viewport().grab().toImage(), plot.strips[0], plot.lane(0)
    low, high = (colour.green() for colour in strip.ramp())
    for (step, unit), value in np.ndenumerate(strip.values):
        y = lane.top() + lane.height() * (unit + 0.5) / strip.values.shape[1]
        painted = picture.pixelColor(round(plot.x_at(step)), round(y)).green()
        assert painted == pytest.approx(low + (high - low) * value, abs=3)


def test_chips_gates_and_chain_cells_take_clicks(app):
    strip = app.find("tokens")
    app.click(strip, strip.chips[5].center())
    assert app.focus.token == "ate"
    card = app.find("cell")
    app.click(
        card.diagram, card.diagram.to_widget().map(card.diagram.targets["input_gate"].center())
    )
    assert app.find("arithmetic").title.text() == "Preactivation"
    assert app.state.gate == "input_gate"


def test_long_sequences_pan_and_zoom_together(app):
    app.type("The cats were full. " * 2000)
    app.press("End")
    app.set(panels=("units", "unit"))
    maps, curves = app.find("units").plot, app.find("unit").memory
    assert maps.x_range == curves.x_range == (9959.5, 9999.5)
    at = maps.area.center()
    wheel = QWheelEvent(
        at, at, QPoint(), QPoint(0, -600), Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False,
    )  # fmt: skip
    QApplication.sendEvent(maps.viewport(), wheel)
    app.settle()
    assert maps.x_range == curves.x_range and maps.x_range[0] < 9800
    QTest.mouseDClick(maps.viewport(), Qt.MouseButton.LeftButton, pos=at.toPoint())
    app.settle()
    assert curves.x_range == (-0.5, 9999.5)


@pytest.mark.parametrize(
    ("model", "text", "cause"),
    [
        ("agreement-lstm", "", "empty"),
        ("agreement-lstm", "cat " * 20_001, "20,000 tokens"),
        ("untrained-lstm:reads=numbers", "1 two 3", "“two”"),
        ("untrained-lstm:reads=numbers", "1 NaN", "“NaN”"),
        ("untrained-lstm:reads=numbers", "0,5 1,5", "decimal comma"),
        ("untrained-lstm:units=1024", "cat " * 19_000, "memory"),
    ],
    ids=["empty", "long", "word", "nan", "comma", "memory"],
)
def test_bad_text_is_named_and_the_last_good_view_stays(app, model, text, cause):
    app.workspace.choose_model(model)
    app.settle()
    good, good_text = app.workspace.simulation, app.state.text
    app.type(text)
    assert cause in app.find("problem").text()
    assert app.workspace.simulation is good
    app.type(good_text)
    assert not app.window.page.sequence.problem.isVisible()


def test_a_damaged_model_is_named_and_the_chosen_one_stays(app, tmp_path):
    path = tmp_path / "cut.safetensors"
    path.write_bytes(catalogue.stored_path("agreement-gru").read_bytes()[:500])
    app.workspace.choose_model(str(path))
    app.settle()
    assert "cut.safetensors" in app.find("problem").text()
    assert app.state.model == "agreement-lstm"
    assert app.find("tokens").isVisible()


def test_an_input_method_types_chinese(app):
    app.choose(app.window.page.top_bar.model.menu(), "GRU · untrained")
    app.press("Ctrl+L")
    event = QInputMethodEvent()
    event.setCommitString("猫吃鱼。")
    QApplication.sendEvent(app.window.text_box, event)
    app.settle()
    assert app.workspace.simulation.trace.tokens == ("猫", "吃", "鱼", ".")


def test_an_untrained_model_takes_its_units_and_seed(app):
    app.choose(app.window.page.top_bar.model.menu(), "Untrained model of your choice")
    dialog = app.window.findChild(QDialog)
    for name, value in (("units", "5"), ("seed", "7")):
        dialog.findChild(QDoubleSpinBox, name).selectAll()
        QTest.keyClicks(dialog.findChild(QDoubleSpinBox, name), value)
    app.click("OK")
    assert (app.state.model, app.focus.cell.units) == ("untrained-lstm:units=5,seed=7", 5)


def test_a_contrast_can_be_pinned_or_typed(app):
    app.press("P")
    app.type("The dog was full.")
    assert app.focus.run.contrast.tokens[1] == "cats"
    app.window.panel_menu(app.find("unit")).actions()[0].trigger()
    box = app.find("contrast", QLineEdit)
    box.selectAll()
    QTest.keyClicks(box, "The dogs were")
    app.settle()
    assert [len(curve.y) for curve in app.find("unit").memory.lines] == [5, 3]


def test_a_second_model_steps_beside_the_first(app):
    app.choose(app.window.page.top_bar.compare.menu(), "RNN · was")
    app.press("Right")
    cards = [card for card in app.window.page.visible_panels() if card.name == "cell"]
    shown = [(card.diagram.focus.cell.name, card.diagram.focus.step) for card in cards]
    assert shown == [("lstm", 2), ("rnn", 2)]


def test_an_example_replaces_the_text_and_undo_brings_it_back(app):
    app.type("My own sentence")
    app.choose(app.find("examples").menu(), "An irregular plural")
    assert app.focus.run.contrast.tokens[1] == "child"
    app.press("Ctrl+Z")
    assert app.window.text_box.text() == "My own sentence"


@pytest.mark.parametrize("model", [*catalogue.UNTRAINED, "textbook-lstm"])
def test_every_stage_and_sum_of_every_cell_paints_differently(app, model):
    app.set(model=model)
    cell, pictures = app.focus.cell, []
    for fields in [{"stage": n + 1} for n in range(len(cell.stages))] + [
        {"gate": b} for b in cell.blocks
    ]:
        app.set(**fields)
        image = app.find("arithmetic").sheet.grab().toImage()
        pictures.append(bytes(image.constBits()))
    assert len(set(pictures)) == len(pictures)


def test_a_low_plot_still_has_a_scale():
    assert [text for _, text in linear_ticks(-4, 4, 2)] == ["−4", "−2", "0", "2", "4"]


def test_the_units_curve_shows_nothing_of_the_step_after_the_cursor(app):
    def picture(noun):
        text = f"The cats were full. The {noun} was"
        app.set(model="textbook-lstm", unit=1, step=6, curves="memory", text=text, contrast="")
        plot = app.find("unit").memory
        return plot.grab(plot.area.toAlignedRect()).toImage()

    assert picture("dog") == picture("dogs")


def test_the_pointer_never_meets_a_token_that_has_gone_but_is_still_drawn(app):
    strip = app.find("tokens")
    last = strip.chips[len(app.focus.run.trace) - 1].center().toPoint()
    app.workspace.update(text="The cats", step=1)
    press = QEvent.Type.MouseButtonPress, last, last, *[Qt.MouseButton.LeftButton] * 2
    QApplication.sendEvent(strip, QMouseEvent(*press, Qt.KeyboardModifier.NoModifier))
    assert app.state.step == 1


@pytest.mark.parametrize("picture", ["cell", "units"])
def test_two_models_beside_a_side_panel_keep_their_titles_and_buttons_whole(app, picture):
    app.set(model="verb-lstm", compare=("agreement-lstm",), side="what-if", picture=picture)
    for card in app.window.view.findChildren(RunPanel):
        parts = [card.title, *card.findChildren(QPushButton)]
        assert all(each.width() >= each.sizeHint().width() for each in parts if each.isVisible())
    app.click("Network")
    assert app.state.picture == "network"
