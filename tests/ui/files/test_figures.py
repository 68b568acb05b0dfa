from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit

from lstmsim_ui.files import figures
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
