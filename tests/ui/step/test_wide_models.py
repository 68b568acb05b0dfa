"""Step and Gradients with 128 units and a paragraph of characters."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

import lstmsim

TEXT = lstmsim.load("english-lstm").examples[0].text


def pick(app, choice, key):
    choice.showPopup()
    for each in (key, Qt.Key.Key_Return):
        QTest.keyClick(choice.view(), each)
    app.settle()


def test_the_heat_maps_show_the_page_of_the_followed_unit_or_all_on_request(app):
    app.set(model="english-lstm", text=TEXT, step=0, unit=40)
    app.click("All units")
    card = app.find("units")
    top = QPointF(card.plot.area.center().x(), card.plot.lane(0).top() + 1)
    app.click(card.plot, top)
    assert (card.pages.currentText(), app.state.unit) == ("33–48 of 128", 33)
    pick(app, card.pages, Qt.Key.Key_Down)
    assert app.state.unit == 49
    pick(app, card.pages, Qt.Key.Key_Home)
    app.click(card.plot, top)
    assert app.state.all_units
    assert app.state.unit < 8


def test_the_characters_read_as_text_in_the_strip_and_on_the_axis(app):
    app.set(model="english-lstm", text=TEXT, step=100)
    assert len(app.find("tokens").chips) > 50
    app.click("All units")
    plot = app.find("units").plot
    assert "Mary," in [word.text for word in plot.axis_words.words]
    assert 99 - plot.timeline.steps().start > 25


@pytest.mark.parametrize("step", [2, 5, 9])
def test_the_next_word_is_led_by_the_favourite_and_has_no_negligible_rows(app, step):
    app.set(step=step)
    said, rows = app.workspace.simulation.trace.prediction(step - 1), app.find("prediction").bars
    assert rows.guesses[0].label == max(said, key=said.get)
    assert min(row.value for row in rows.guesses) >= 0.005


def test_gradients_opens_on_the_three_english_models_between_the_quotes(app):
    app.set(model="english-lstm", text=TEXT, step=0, view="gradients")
    (plot,), opening = app.find("after").plots, TEXT.index('"Perhaps')
    assert [line.label for line in plot.lines] == ["LSTM", "GRU", "RNN"]
    assert (plot.axis.marked, plot.rules[0][0]) == (opening, len(TEXT) - 2)
    assert opening - 10 < plot.timeline.steps().start < opening


def test_gradients_leads_with_a_model_of_the_users_own(app):
    mine = app.workspace.library.add("mine", lstmsim.load("agreement-gru"))
    app.set(model=mine, view="gradients")
    after, before = app.find("after"), app.find("before")
    assert after.x() < before.x()
    assert after.width() > before.width()
