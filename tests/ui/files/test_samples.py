import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu


def open_sample(app, title):
    app.window._fill_menu("file", menu := QMenu(app.window))
    app.choose(menu, title)


@pytest.mark.parametrize(
    ("title", "genre"), [("A table of daily", "series"), ("A table of labelled", "labels")]
)
def test_a_sample_table_sets_up_a_race_with_the_default_answers(app, title, genre):
    open_sample(app, title)
    QTest.keyClick(app.dialog(), Qt.Key.Key_Return)
    app.settle()
    assert (app.state.view, app.state.race.genre) == ("train", genre)


def test_the_sample_model_forecasts_the_sample_table_in_visitors(app):
    open_sample(app, "A PyTorch model")
    app.take_assumptions()
    open_sample(app, "A table of daily")
    app.answer("Read it with this model")
    QTest.keyClick(app.dialog(), Qt.Key.Key_Return)
    app.settle()
    trace = app.workspace.simulation.trace
    assert len(trace) == 21  # its look-back window
    # The next day is a Wednesday in winter, for which the sample's recipe gives 72.
    assert trace.prediction(20) == [pytest.approx(72, abs=8)]
