import numpy as np
import pytest

from calculator import as_python
from lstmsim.what_if.interventions import Hold


@pytest.fixture
def attends(app):
    app.choose(app.window.page.top_bar.model.menu(), "LSTM · reversing digits · 32 units · att")
    return app


def test_the_sum_works_out_and_a_click_on_a_token_moves_the_cursor(attends):
    card = attends.find("attention")
    attends.click(card.lines, card.lines.places[15].center().toPoint())
    focus, (line,) = attends.focus, card.sum.lines
    states = focus.layer["hidden_state"][:, focus.unit]
    assert focus.step == 15 and line.value == pytest.approx(focus.run.trace.attention[15] @ states)
    assert eval(as_python(line.working)) == pytest.approx(line.value, abs=0.006)
    assert f"step {focus.run.trace.attention[15].argmax() + 1}," in attends.find("lead").lead.text


def test_the_matrix_is_painted_at_its_weights_and_hides_later_rows(attends):
    attends.set(step=18)
    matrix, weights = attends.find("attention-matrix").matrix, attends.focus.run.trace.attention
    image, left = matrix.grab().toImage(), 70 * 0.9
    width = (matrix.width() - left - 2) / len(weights)

    def darkness(row):
        y = round(matrix.places[row].center().y())
        xs = (round(left + (s + 0.5) * width) for s in range(len(weights)))
        return np.array([255 - image.pixelColor(x, y).red() for x in xs])

    assert darkness(14).argmax() == weights[14].argmax() and darkness(20).max() < 20


def test_a_clamp_changes_the_weights_and_every_picture_draws(attends):
    before = attends.focus.run.trace.attention
    attends.set(changes=(Hold("hidden_state", 0.0, first=5, last=8),))
    assert abs(attends.focus.run.trace.attention - before).max() > 0.5
    attends.click("Network")
    attends.set(network=type(attends.state.network)(quantity="head_0", row=40))
    assert "steps" in attends.find("arithmetic").sheet.lines[0].note
    attends.set(view="gradients", lab=type(attends.state.lab)(page="overview"), changes=(), step=0)
    curve = attends.find("chain").chain.curves[0]
    assert curve.shortcut == (before[23].argmax(), before[23].max())
    attends.click("Predict")
    assert [line.label for line in attends.find("lengths").plot.lines] == [
        "LSTM (attention)",
        "LSTM",
    ]
