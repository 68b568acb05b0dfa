"""The paragraph, writing, and finding a unit, through keys and clicks."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import lstmsim
from lstmsim.session.experiment import read_experiment, save_experiment
from lstmsim.state import Predict
from lstmsim.what_if.interventions import run_changed
from lstmsim_ui.files.figures import save_picture
from lstmsim_ui.predict.bands import SHADES
from lstmsim_ui.predict.writer import Writer

LONG = 'She said, "It is late," and went in.\n' * 500


@pytest.fixture
def english(app):
    app.workspace.choose_model("english-lstm")
    app.press("Ctrl+2")
    return app


def click_token(app, step, band=0):
    app.click(app.find("paragraph"), app.find("paragraph").token_box(step, band).center())


def click_row(app, bars, row):
    app.click(bars, bars.row_boxes()[row].center())


def write(app, count):
    """Keep writing until about `count` more characters stand there."""
    wanted = len(app.state.text) + count
    app.press("K")
    app.qtbot.waitUntil(lambda: len(app.state.text) >= wanted, timeout=30_000)
    app.press("K")


def colour_under(app, step):
    paragraph = app.find("paragraph")
    return paragraph.grab().toImage().pixelColor(paragraph.token_box(step).center().toPoint())


def test_a_click_on_either_models_text_moves_the_cursor_of_every_view(english):
    english.set(compare=("english-rnn",))
    click_token(english, 100, band=1)
    assert english.focus.step == 100
    click_token(english, 7)
    english.press("Ctrl+1")
    assert english.focus.step == 7


def test_the_tint_has_the_sign_of_the_unit_and_stops_at_the_cursor(english):
    memory, text = english.focus.layer["cell_state"][:, english.focus.unit], english.state.text
    spaces = [t for t in range(english.focus.step) if text[t] == " " and abs(memory[t]) > 0.25]
    assert {np.sign(memory[t]) for t in spaces} == {-1, 1}
    for step in spaces:
        colour = colour_under(english, step)
        assert (colour.blue() > colour.red()) == (memory[step] > 0)
    click_token(english, 0)
    assert colour_under(english, spaces[-1]).name() == "#ffffff"
    english.press("R")
    assert colour_under(english, spaces[-1]).name() != "#ffffff"


def test_a_few_peaks_of_a_unit_do_not_wash_out_the_rest(english):
    english.type(" ".join(each.text for each in english.focus.run.trace.model.examples))
    band = english.find("paragraph").bands[0]
    shades = band.shades(slice(0, len(band.values)))
    assert min(np.median(shades[shades > 0]), -np.median(shades[shades < 0])) >= SHADES / 4
    assert band.ends[1].startswith("≥") == (band.values.max() > band.scale[1])


def test_surprise_and_influence_tint_by_the_engines_numbers(english):
    trace = english.workspace.simulation.trace
    english.click("Surprisal")
    bits = english.find("paragraph").bands[0].values
    assert 2 ** -bits[5] == pytest.approx(trace.prediction(4)[trace.tokens[5]])
    click_token(english, 20)
    english.click("Influence")
    values = english.find("paragraph").bands[0].values
    np.testing.assert_allclose(values[:21], lstmsim.influence(trace, step=20).influence, atol=1e-12)


def test_a_long_text_scrolls_to_the_cursor_and_breaks_at_its_line_ends(english):
    english.type(LONG)
    english.press("End")
    paragraph = english.find("paragraph")
    assert len(paragraph.lines) == 500
    assert paragraph.rect().contains(paragraph.token_box(len(LONG) - 1).toRect())
    click_token(english, len(LONG) - 40)
    assert english.focus.step == len(LONG) - 40


@pytest.mark.parametrize(
    ("model", "text"),
    [("english-lstm", "a long word " * 30 + "x" * 300), ("tang-lstm", "明月照高楼，" * 60)],
)
def test_lines_fit_and_are_the_same_after_edits_as_when_laid_out_afresh(english, model, text):
    english.set(model=model, text=text[:100] + "zz" + text[100:])
    english.set(text=text)
    lines = english.find("paragraph").lines
    fresh = type(lines)(lines.size, lines.width, lines.spaced)
    fresh.set_tokens(lines.tokens)
    assert list(map(lines.steps, range(len(lines)))) == list(map(fresh.steps, range(len(fresh))))
    for steps in map(lines.steps, range(len(lines))):
        assert sum(lines.token_width(text[t]) for t in steps) <= lines.width
        assert text[steps[0]] not in " ，"


def test_the_figure_is_all_vectors_and_holds_the_text_as_text(english, tmp_path):
    english.type("<b>&猫")
    save_picture(english.find("text"), tmp_path / "text.svg", 1)
    parts = list(ElementTree.parse(tmp_path / "text.svg").iter())
    assert not [part for part in parts if part.tag.endswith("image")]
    assert "<b>&猫" in "".join((part.text or "").strip() for part in parts)
    assert "unknown" in english.find("text").hint.text()


def test_the_window_writes_what_generate_does_and_one_undo_takes_it_back(english):
    english.type("It was a dark and")
    english.press("End")
    english.set(predict=Predict(temperature=0.7, seed=5))
    write(english, 12)
    added = english.state.text[17:]
    assert added == lstmsim.load("english-lstm").generate("It was a dark and", len(added), 0.7, 5)
    assert english.find("paragraph").written.tolist() == [False] * 17 + [True] * len(added)
    english.press("Left", "Ctrl+1", "Up")
    assert english.focus.token == added[-2]
    english.press("Ctrl+Z")
    assert (english.state.text, english.state.written) == ("It was a dark and", ())


def test_a_model_that_reverses_digits_stops_at_the_end_of_its_answer(app):
    assert lstmsim.load("reverse-attention").generate("31415>5", temperature=0) == "1413"
    app.set(model="reverse-attention", view="predict", text="31415>", step=6)
    app.press("K")
    app.qtbot.waitUntil(lambda: not app.workspace.service(Writer).writing)
    assert app.state.text == "31415>51413"


def test_a_click_on_a_bar_chooses_its_token_and_keeps_the_users_text(app):
    text = app.state.text
    app.press("Ctrl+2")
    click_token(app, 6)
    bars = app.find("write").bars
    word = bars.rows[1].label
    click_row(app, bars, 1)
    assert (app.state.text, app.focus.token) == (text.replace("ate the", f"ate the {word}"), word)
    app.press("Ctrl+Z")
    assert app.state.text == text


def test_writing_in_the_middle_keeps_the_rest_and_a_second_try_replaces_only_the_first(english):
    text = english.state.text
    click_token(english, 40)
    english.press(*"DDDDD")
    first = english.state.text
    assert (first[:41] + first[46:], english.state.written) == (text, ((42, 46),))
    english.press("Left", "Left", "Left", "D")
    assert english.state.text[:43] + english.state.text[44:] == first[:43] + text[41:]
    assert (english.state.written, english.focus.step) == (((42, 44),), 43)


def test_the_list_leaves_out_tokens_with_no_real_chance_and_names_the_small_marks(english):
    rows = english.find("write").bars.rows
    assert {"space", "quote mark"} <= {row.label for row in rows}
    assert min(row.bars[0][0] for row in rows) >= 0.005


def test_keys_select_a_span_from_the_cursor(english):
    click_token(english, 10)
    english.press(*["Ctrl+Shift+Right"] * 4, "Ctrl+Shift+Left")
    assert np.flatnonzero(english.find("paragraph").matched).tolist() == [10, 11, 12, 13]


def test_the_temperature_sharpens_the_bars(english):
    card = english.find("write")
    usual = card.bars.rows[0].bars[0][0]
    card.temperature.setValue(5)
    assert usual < card.bars.rows[0].bars[0][0] < 1
    card.temperature.setValue(0)
    assert [row.bars[0][1] for row in card.bars.rows[:2]] == ["100%", "0%"]


def test_writing_stops_when_the_user_moves_the_cursor_and_cuts_nothing(english):
    english.press("End", "K")
    click_token(english, 3)
    text = english.state.text
    english.qtbot.waitUntil(lambda: not english.workspace.service(Writer).writing)
    assert english.state.text == text


def test_writing_stops_at_the_token_limit(app):
    app.set(view="predict", text="the " * 19_999, step=19_999)
    app.press("K")
    app.qtbot.waitUntil(lambda: not app.workspace.service(Writer).writing, timeout=30_000)
    assert (len(app.workspace.simulation.trace), app.workspace.problem) == (20_000, "")


def test_new_lines_and_marks_survive_typing_saving_and_undoing_an_example(english, tmp_path):
    english.type("One.\nTwo.")
    english.press("End")
    english.workspace.service(Writer).choose(english.focus.run.trace.model.reader.ids["\n"])
    english.press("Ctrl+L", "Home", "A", "Return")
    assert (english.state.text, english.state.written) == ("aOne.\nTwo.\n", ((11, 11),))
    english.choose(english.find("examples").menu(), "No quotes")
    assert english.state.written == ()
    english.press("Ctrl+Z")
    save_experiment(english.workspace.document, tmp_path / "a.lstmsim")
    state = read_experiment(tmp_path / "a.lstmsim").state
    assert (state.text, state.written) == ("aOne.\nTwo.\n", ((11, 11),))


def test_the_quote_unit_is_followed_from_the_start_and_a_click_follows_another(english):
    bars = english.find("find").lists[0]
    assert bars.rows[0].key == english.focus.unit
    assert bars.rows[0].bars[0][0] > 0.8
    click_row(english, bars, 1)
    assert english.focus.unit == bars.rows[1].key
    english.click("Place in the word")
    assert english.focus.unit == bars.rows[0].key


def test_holding_the_quote_unit_off_takes_the_closing_quote_away_until_it_is_let_go(english):
    def chance():
        return dict(list(english.find("write").table())[1:])['"']

    usual, ranking = chance(), english.find("find").lists[0].rows
    english.click(f"Clamp unit {english.focus.unit + 1} off")
    assert chance() < usual / 3
    assert english.find("find").lists[0].rows == ranking
    english.click("Remove the clamp")
    assert chance() == pytest.approx(usual)


def test_what_is_written_under_a_hold_is_the_held_models_likeliest_text(english):
    english.click(f"Clamp unit {english.focus.unit + 1} off")
    english.set(text='"It is', step=6, predict=Predict(temperature=0))
    write(english, 15)
    model, text = lstmsim.load("english-lstm"), english.state.text
    held = run_changed(model, model.read(text), english.state.changes)
    assert "".join(model.labels[each] for each in held.outputs()[5:-1].argmax(axis=1)) == text[6:]


def test_a_drag_selects_the_span_to_look_for(english):
    paragraph = english.find("paragraph")
    start, end = (paragraph.token_box(step).center().toPoint() for step in (20, 4))
    QTest.mousePress(paragraph, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(paragraph, end)
    QTest.mouseRelease(paragraph, Qt.MouseButton.LeftButton, pos=end)
    english.settle()
    assert np.flatnonzero(paragraph.matched).tolist() == list(range(4, 21))
    assert english.focus.unit == english.find("find").lists[0].rows[0].key


def test_a_typed_pattern_is_searched_and_a_hopeless_one_gets_a_message(english):
    card = english.find("find")
    english.click("Pattern")
    QTest.keyClicks(card.pattern, "Mary")
    english.settle()
    assert english.find("paragraph").matched.sum() == 4
    assert english.focus.unit == card.lists[0].rows[0].key
    assert "too short" in card.note.text()
    english.set(text="a" * 200 + "!", predict=Predict(follows="pattern", pattern="(a|aa)+$"))
    assert "takes too long" in card.lists[0].accessibleDescription()


def test_a_model_without_an_output_says_so_and_offers_one_that_writes(app):
    app.set(view="predict", model="untrained-lstm")
    text = app.state.text
    app.press("D")
    assert app.state.text == text
    app.click("A model that generates English")
    assert app.find("write").bars.rows


def test_a_paragraph_that_redo_replaces_comes_back_with_undo(english):
    english.press("D", "Ctrl+Z")
    english.type("A new paragraph.")
    english.press("Ctrl+Y", "Ctrl+Z")
    assert english.state.text == "A new paragraph."


def test_going_to_the_text_box_stops_the_writing_and_keeps_the_caret(english):
    english.type("It was")
    english.press("End", "K", "Ctrl+L", "Home", "Right")
    english.qtbot.waitUntil(lambda: not english.workspace.service(Writer).writing)
    english.press("1")
    assert english.state.text.startswith("I1t was")


def test_typing_while_the_model_writes_goes_on_at_the_end(english):
    english.type("It was")
    english.press("End", "Ctrl+L")
    english.click("Generate  K")
    english.qtbot.waitUntil(lambda: len(english.state.text) > 8)
    before = english.state.text
    QTest.keyClicks(english.window.text_box, "12")
    assert english.state.text == before + "12"
