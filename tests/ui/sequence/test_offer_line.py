from PySide6.QtWidgets import QApplication

from lstmsim_ui.sequence.offer_line import OfferLine


def line(app):
    return app.window.findChild(OfferLine)


def test_one_click_switches_the_model_and_keeps_the_text_and_undo_goes_back(app):
    assert not line(app).isVisible()
    app.type("床前明月光")
    app.click(line(app).button)
    assert (app.state.model, app.state.text) == ("chinese-lstm", "床前明月光")
    assert not line(app).isVisible()
    app.press("Ctrl+Z")
    assert (app.state.model, app.state.text) == ("agreement-lstm", "床前明月光")


def test_one_key_in_the_text_box_rescues_a_text_that_the_model_refuses(app):
    app.set(model="untrained-rnn:reads=numbers", text="1 2")
    QApplication.clipboard().setText("Good morning")
    app.press("Ctrl+L", "Ctrl+V")
    assert app.workspace.problem
    app.press("Ctrl+Return")
    assert (app.state.model, app.state.text) == ("english-lstm", "Good morning")
    assert not app.workspace.problem
