"""Large text in a small window leaves cards little room. Qt's test plug-in reports any error."""

from itertools import product
from typing import get_args

import pytest

from lstmsim.lab.settings import Lab, Page
from lstmsim.state import NetworkPicture
from lstmsim_ui.core.preferences import LARGEST_ZOOM
from lstmsim_ui.plots.base import Plot
from lstmsim_ui.shell.views import VIEWS
from lstmsim_ui.widgets.drawing import Canvas

PLOT_SIZES = list(product((1, 30, 300), (1, 40, 70, 110)))
# A font's size can round to zero at a single height.
CANVAS_SIZES = [*PLOT_SIZES, *((300, height) for height in range(1, 170, 2))]
SCREENS = [
    *({"view": view} for view in VIEWS),
    *({"view": "gradients", "lab": Lab(page=page)} for page in get_args(Page)),
    {"picture": "cell", "gate": "forget_gate", "side": "model"},
    {"picture": "network"},
    {"model": "hello-rnn", "text": "hello", "network": NetworkPicture(backward=True)},
    {"model": "untrained-gru:reads=numbers", "text": "1 2 3", "stage": 1},
]


def clipped_tabs(app):
    tabs = app.window.page.top_bar.tabs.buttons.values()
    return [tab.text() for tab in tabs if tab.width() < tab.sizeHint().width()]


@pytest.mark.parametrize("size", [(1366, 768), (800, 540)])
def test_a_lesson_in_large_text_shows_all_cards_and_whole_tabs(app, size):
    app.window.resize(*size)
    app.press(*["Ctrl+="] * 5, "Ctrl+5", "PgDown")
    assert app.state.panels and not clipped_tabs(app)
    app.press("Esc")
    assert not app.state.panels and not clipped_tabs(app)


@pytest.mark.parametrize("fields", SCREENS)
def test_every_plot_and_diagram_paints_in_any_room(app, fields):
    app.window.prefer(zoom=LARGEST_ZOOM)
    app.set(**fields)
    for kind, sizes in ((Plot, PLOT_SIZES), (Canvas, CANVAS_SIZES)):
        pictures = [each for each in app.window.findChildren(kind) if each.isVisible()]
        for picture, (width, height) in product(pictures, sizes):
            picture.setFixedSize(width, height)
            assert picture.grab().width() == width
