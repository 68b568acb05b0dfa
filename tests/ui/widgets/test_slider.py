from PySide6.QtCore import QPoint

from lstmsim_ui.widgets.slider import Slider


def test_a_click_takes_the_handle_straight_there(app):
    app.type("cats " * 101)
    slider = app.window.page.sequence.findChild(Slider)
    app.click(slider, QPoint(slider.width() // 2, slider.height() // 2))
    assert abs(app.focus.step - 50) <= 2
