"""What a newcomer finds without the manual."""

from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QLabel, QTextBrowser, QToolTip

import lstmsim
from lstmsim.cells import CELLS
from lstmsim.inspection.parameters import parameter_counts
from lstmsim.state import OPENING
from lstmsim.support.terms import glossary, terms_in
from lstmsim_ui.widgets.definitions import _texts_of


@pytest.fixture
def opening(app):
    app.click("lstmsim")
    return app


def cards(app):
    return {card.name for card in app.window.page.visible_panels()}


def lead(app):
    return app.find("lead").accessibleDescription()


def point_at(widget, text=None):
    """The tip that resting the pointer on a widget, or on a text that it draws, brings up."""
    boxes = (each.box.center().toPoint() for each in _texts_of(widget) if text in each.text)
    point = next(boxes) if text else widget.rect().center()
    QApplication.sendEvent(
        widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point))
    )
    return QToolTip.text()


def test_the_logo_goes_to_the_opening_screen_and_undo_comes_back(app):
    app.type("My own words were here.")
    before = app.state
    app.click("lstmsim")
    assert app.state == OPENING
    app.press("Ctrl+Z")
    assert app.state == before


def test_four_cards_with_the_rest_one_click_away_and_all_in_a_large_window(opening):
    assert cards(opening) == {"cell", "arithmetic", "prediction", "unit"}
    opening.click("All units")
    assert cards(opening) == {"path", "units"}
    opening.click("This unit")
    opening.window.resize(1920, 1080)
    opening.window.restyle()
    opening.settle()
    assert cards(opening) == {"cell", "arithmetic", "prediction", "unit", "units"}


def test_every_view_leads_with_a_sentence_that_fits_even_on_a_small_scaled_screen(opening):
    opening.window.resize(903, 440)  # what 1366 × 768 leaves at 150%
    assert opening.window.size().toTuple() == (903, 440)
    for view in ("Step", "Predict", "Gradients", "Train"):
        opening.click(view)
        line = opening.find("lead")
        assert len(lead(opening)) > 40 and line.laid_out().size().height() <= line.height()


def test_the_sentence_follows_what_is_typed(opening):
    opening.type("The laptop near those books is new.")
    opening.press("Home", "Right")
    assert lead(opening).startswith("Unit 1 has just stored singular, at “laptop”.")


def test_gradients_opens_on_the_whole_chain_and_its_tabs_stay_put(opening):
    opening.click("Gradients")
    assert cards(opening) == {"chain", "after"}
    assert list(opening.find("chain").chain.columns) == list(range(1, 9))
    place = opening.button("Exploding").mapTo(opening.window, QPoint())
    opening.click("Exploding")
    assert opening.button("Exploding").mapTo(opening.window, QPoint()) == place
    opening.click("Backward pass")
    opening.type(lstmsim.load("verb-lstm").examples[-1].text)
    columns, trace = opening.find("chain").chain.columns, opening.focus.run.trace
    assert (min(columns), max(columns)) == (1, trace.asked_step) and len(columns) < 12


def test_pointing_at_a_term_defines_it(opening):
    diagram = opening.find("cell").diagram
    assert "how much of the old cell state is kept" in point_at(diagram, "forget")
    assert "long-term memory of an LSTM" in point_at(diagram, "c_t")
    assert "unit by unit" in point_at(opening.find("arithmetic").sheet, r"\odot")
    assert "hidden unit is" in point_at(opening.find("unit").title)
    opening.window.prefer(language="zh")
    opening.settle()
    assert "决定保留多少旧的细胞状态" in point_at(opening.find("cell").diagram, "遗忘")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Forget gate and gates", ["forget gate", "gate"]),
        ("median of 30 seeds, orthogonal", ["seed", "orthogonal"]),
        ("again in the community", []),
        ("困惑度 36", ["perplexity"]),
    ],
)
def test_terms_are_found_as_whole_words(text, names):
    assert [term.en[0] for term in terms_in(text)] == names


def test_help_and_the_manual_list_the_whole_glossary(app):
    app.window.named_actions["glossary"].trigger()
    shown = app.dialog().findChild(QTextBrowser).toPlainText()
    manual = (Path(__file__).parents[3] / "docs" / "glossary.md").read_text("utf-8")
    for term in glossary():
        assert term.en[1] in shown and f"| {term.en[0]} | {term.zh[0]} | {term.en[1]} |" in manual


def test_about_this_model_works_out_its_parameters(opening):
    opening.choose(opening.window.page.top_bar.model.menu(), "About this model")
    text = " ".join(label.text() for label in opening.find("health").findChildren(QLabel))
    for part in (
        "fifteen books",
        "121,826 parameters",
        "4 × 16 × (10 + 16 + 2) = 1,792",
        "64 fewer",
    ):
        assert part in text


@pytest.mark.parametrize("cell", CELLS)
def test_each_line_of_the_count_works_out_and_they_add_up(cell):
    model = lstmsim.load(f"untrained-{cell}:layers=2,bidirectional=true,units=5")
    for each in (model, lstmsim.load("english-gru")):
        counts = parameter_counts(each)
        assert sum(count.total for count in counts) == each.network.parameter_count()
        for count in counts:
            assert eval(count.working.replace("×", "*").replace(",", "")) == count.total


def test_step_and_predict_give_a_word_the_same_probability(app):
    app.set(step=7, view="predict")
    row = app.find("write").bars.rows[0]
    assert row.bars[0][0] == pytest.approx(max(app.focus.run.trace.outputs()[6][:-2]))


def test_find_a_unit_waits_for_a_text_that_is_long_enough(app):
    app.set(view="predict")
    assert "find" not in cards(app)
    app.type("The cats were full. " * 30)
    assert "find" in cards(app)


def test_the_cursor_waits_at_the_answer_of_a_typed_sentence(app):
    app.set(model="verb-lstm", step=0)
    app.press("Ctrl+L")
    app.qtbot.keyClicks(app.window.text_box, "The keys to the cabinet are on the table.")
    app.press("Return")
    assert app.focus.token == "cabinet"
    assert "That is right." in app.window.view.lead().text
