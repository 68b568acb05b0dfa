import math
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QPushButton,
    QSlider,
    QToolButton,
    QWidget,
)

from lstmsim.lab.settings import Lab
from lstmsim_ui.files import figures
from lstmsim_ui.files.slide import on_a_slide
from lstmsim_ui.shell.top_bar import TopBar
from lstmsim_ui.shell.views import VIEWS


def save_as(app, path):
    dialog = app.find("QFileDialog", QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    app.settle()


@pytest.mark.parametrize("view", VIEWS)
def test_svg_and_pdf_hold_no_bitmap(app, tmp_path, view):
    app.set(view=view, step=9)
    for name in ("figure.svg", "figure.pdf"):
        figures.save_picture(app.window.page.content, tmp_path / name, 1)
    assert b"<path" in (svg := (tmp_path / "figure.svg").read_bytes()) and b"<image" not in svg
    assert b"/Subtype /Image" not in (tmp_path / "figure.pdf").read_bytes()


def test_a_figure_keeps_the_hints_that_explain_and_drops_those_that_ask_for_a_click(app):
    app.set(model="hello-rnn", text="hello")
    hints = [app.find(name).hint for name in ("cell", "matrices")]
    with on_a_slide(app.window.page.content):
        assert [hint.isVisible() for hint in hints] == [True, False]
    assert hints[1].isVisible()


def test_markup_in_the_text_stays_text_in_svg(app, tmp_path):
    app.type("<script>alert(1)</script> & co")
    figures.save_picture(app.window.page.content, tmp_path / "figure.svg", 1)
    elements = list(ElementTree.parse(tmp_path / "figure.svg").iter())
    assert not [element for element in elements if element.tag.endswith("script")]
    assert {"<", "&"} <= {element.text for element in elements}


def test_a_card_goes_to_the_clipboard_and_to_a_file(app, tmp_path):
    card = app.find("cell")
    app.choose(app.window.panel_menu(card), "Copy a picture")
    assert QApplication.clipboard().image().size() == card.size() * 2
    app.choose(app.window.panel_menu(card), "Save a picture")
    save_as(app, tmp_path / "cell")
    assert Image.open(tmp_path / "cell.png").size == (card.size() * 2).toTuple()


def test_a_gif_has_a_frame_for_each_step_and_leaves_the_cursor_alone(app, tmp_path):
    app.choose(app.window.panel_menu(app.find("unit")), "Save steps as a GIF")
    app.click("OK")
    save_as(app, tmp_path / "steps.gif")
    app.qtbot.waitUntil(
        lambda: "steps.gif" in app.window.findChild(QLabel, "notice").text(), timeout=60_000
    )
    assert app.focus.step == 1
    assert Image.open(tmp_path / "steps.gif").n_frames == 12


def test_control_characters_in_the_text_leave_an_svg_valid(app, tmp_path):
    app.set(model="untrained-lstm:reads=characters", text="a\x01b\x1b[0m\uffff", reveal=True)
    figures.save_picture(app.window.content, tmp_path / "figure.svg", 1)
    assert "\N{REPLACEMENT CHARACTER}" in "".join(
        ElementTree.parse(tmp_path / "figure.svg").getroot().itertext()
    )


@pytest.mark.parametrize("view", VIEWS)
def test_a_figure_holds_no_control_and_the_window_keeps_them_all(app, view):
    class Painted(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                painted.append(watched)
            return False

    def on_screen():
        return {w: w.geometry() for w in app.window.findChildren(QWidget) if w.isVisible()}

    app.set(view=view)
    app.press("Ctrl+L")
    before, focused, painted, spy = on_screen(), QApplication.focusWidget(), [], Painted()
    QApplication.instance().installEventFilter(spy)
    figures.picture(app.window.page, 1)
    QApplication.instance().removeEventFilter(spy)
    controls = QPushButton | QToolButton | QComboBox | QSlider | QLineEdit | TopBar
    assert painted and not [widget for widget in painted if isinstance(widget, controls)]
    assert on_screen() == before and QApplication.focusWidget() is focused


@pytest.mark.parametrize("panels", [(), ("unit",)])
def test_axis_words_fill_a_fortieth_of_a_figures_height(app, tmp_path, panels):
    """That is 13.5 points on a slide."""
    app.set(panels=panels)
    figures.save_picture(app.window.page, tmp_path / "figure.svg", 1)
    heights = []
    for group in ElementTree.parse(tmp_path / "figure.svg").iter():
        for text in (each for each in group if each.text == "already"):
            a, b = map(float, group.get("transform").removeprefix("matrix(").split(",")[:2])
            heights.append(float(text.get("font-size")) * math.hypot(a, b))
    assert heights and min(heights) >= app.window.height() / 40


@pytest.mark.parametrize(
    ("view", "page"), [("predict", "curves"), ("train", "curves"), ("gradients", "backward")]
)
def test_a_figure_gives_no_advice_on_what_to_click_or_press(app, tmp_path, view, page):
    app.set(view=view, step=0, lab=Lab(page=page))
    figures.save_picture(app.window.view, tmp_path / "view.svg", 1)
    words = (tmp_path / "view.svg").read_text("utf-8").lower()
    assert ">lstm" in words
    assert not [each for each in ("click", "press ", "open one", "r tints") if each in words]
