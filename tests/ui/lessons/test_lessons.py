"""Playing and writing lessons in the window."""

import math
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from lstmsim.formats import catalogue
from lstmsim.lessons.captions import FilledCaption
from lstmsim.lessons.course import SHORT_PATH, built_in_lessons
from lstmsim.lessons.markup import Maths
from lstmsim.lessons.reading import read_lesson
from lstmsim.lessons.script import ScenePosition
from lstmsim.support.language import number, percent
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race_settings import RaceSettings
from lstmsim.what_if.interventions import SetWeight
from lstmsim_ui.core.preferences import Preferences
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.lessons.caption_text import CaptionText
from lstmsim_ui.lessons.commands import Lessons
from lstmsim_ui.lessons.scene_dialog import SceneDialog
from lstmsim_ui.shell.features import FEATURES
from lstmsim_ui.shell.window import Window
from lstmsim_ui.train.trainer import Trainer

ONE = "[[scene]]\ntitle = 'One'\ncaption = '<b>{token}</b>'\nstate.step = 1\n"
TWO = "[[scene]]\ntitle = 'Two'\ncaption = 'It reads {token}.'\nstate.step = 2\n"
RACE = """[[scene]]
title = 'Race'
question = 'Who wins?'
caption = 'After {race.updates} updates.'
state.view = 'train'
state.race.recipe = { updates = 10, gap = 3 }
"""
EDIT = SetWeight("forget_gate", "bias", -2, 1)


def lecture(app):
    return app.window.feature(Lessons).lecture


def caption(app):
    return app.find("caption").accessibleDescription()


def shown(window, name):
    return [each for each in window.findChildren(QWidget, name) if each.isVisible()]


def play(app, path, scene=1, beat=0):
    app.window.open_file(path)
    app.settle()
    lecture(app).go(ScenePosition(scene - 1, beat))
    app.settle()


def save(path, text):
    """As editors do: a new file takes the old one's place."""
    (draft := path.with_suffix(".tmp")).write_text(text, "utf-8")
    draft.replace(path)
    return path


def test_the_hint_starts_the_short_lesson_and_is_not_shown_again(app):
    app.click("The LSTM in 5 min")
    assert lecture(app).lesson.path == SHORT_PATH
    assert not shown(app.window, "lesson_hint")
    app.press("Ctrl+W", "Ctrl+D")
    assert not shown(app.window, "lesson_hint")


def test_the_hint_stays_out_of_figures_and_can_be_dismissed(app):
    figure = Window(Workspace(), Preferences("light", "en"), FEATURES, (1280, 720))
    figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    figure.show()
    assert not shown(figure, "lesson_hint") and shown(app.window, "lesson_hint")
    figure.deleteLater()
    app.click("Dismiss")
    app.press("Ctrl+D")
    assert not shown(app.window, "lesson_hint")


def test_starting_up_loads_no_lesson():
    code = "import sys, lstmsim_ui.shell.window; sys.exit('lstmsim.lessons' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_clicker_goes_from_the_list_through_one_lesson_into_the_next(app):
    app.press("Ctrl+5")
    app.click("A language model")
    app.press("PgUp")
    first = lecture(app).lesson
    assert (first.path, lecture(app).place) == (built_in_lessons()[0], first.places[-1])
    app.press("PgDown")
    assert (lecture(app).lesson.path, lecture(app).place) == (
        built_in_lessons()[1],
        ScenePosition(),
    )


def test_a_question_gives_nothing_away_until_it_is_revealed(app):
    play(app, built_in_lessons()[2], scene=4)
    chance = percent(app.workspace.simulation.trace.prediction(app.focus.step)["were"])
    cards = [*app.window.page.visible_panels(), app.find("tokens")]
    for card in cards:
        assert card.childAt(card.rect().center()).objectName() == "cover"
    assert chance not in caption(app)
    app.click("Reveal")
    assert chance in caption(app) and not shown(app.window, "cover")


def test_the_answer_is_about_the_step_to_which_its_question_has_moved(app):
    play(app, built_in_lessons()[4], scene=4)
    app.press("Right")
    reading = app.focus.reading
    assert f"f_t = {number(reading['forget_gate'])}" in caption(app)
    app.click("Reveal")
    assert f"c_t = {number(reading['cell_state'])}" in caption(app)
    assert (app.state.step, app.state.stage) == (3, 3) and not lecture(app).on_script


def test_the_answer_is_about_the_sentence_that_was_typed_during_its_question(app):
    play(app, built_in_lessons()[2], scene=3)
    app.type("The dog near the river was full.")
    app.click("Reveal")
    assert "With “dogs” in place of “dog”" in caption(app)


def test_a_question_whose_answer_moves_the_cursor_keeps_its_words(app):
    play(app, built_in_lessons()[1], scene=4)
    asked = caption(app)
    app.press("Right")
    assert app.state.step == 16 and caption(app) == asked


def test_the_numbers_follow_a_students_sentence(app):
    play(app, built_in_lessons()[2], scene=7)
    app.type(text := "Yesterday the boys near the river were very tired.")
    trace = catalogue.load("agreement-rnn").run(text)
    assert app.focus.token == "river"
    assert (
        f"3 steps after “boys”, the RNN chooses “were” ({percent(trace.prediction(5)['were'])})"
        in caption(app)
    )


def test_a_scene_about_the_subject_finds_the_students_subject(app):
    play(app, built_in_lessons()[4], scene=2)
    app.type("The old black horses were tired.")
    assert "Now it reads “horses”" in caption(app) and app.state.stage == 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The cat was full.", "the model prefers “was” after “cat” (71%)."),
        ("", "The sequence is empty"),
        ("It rains.", "a sentence with was / were"),
    ],
)
def test_words_that_no_longer_hold_are_withdrawn_until_one_click(app, text, reason):
    play(app, built_in_lessons()[2], scene=4, beat=1)
    scripted = caption(app), app.state
    app.type(text)
    assert reason in caption(app) and "@" not in caption(app)
    assert "That is wrong" not in caption(app)
    app.click("Back to the script")
    assert (caption(app), app.state) == scripted


def test_a_scene_survives_a_change_of_language_and_look(app):
    play(app, built_in_lessons()[2], scene=4)
    app.window.prefer(language="zh", theme="dark")
    app.settle()
    assert "它会选" in caption(app) and shown(app.window, "cover")


def test_leaving_gives_back_the_users_view_history_and_race(app, tmp_path):
    app.set(view="train", race=RaceSettings(recipe=Recipe(updates=10, gap=3)))
    app.press("Space")
    app.workspace.edit("Edit", changes=(EDIT,), text="My cats were here.")
    trainer = app.workspace.service(Trainer)
    before, race = app.state, trainer.outcome
    play(app, save(tmp_path / "race.toml", RACE))
    assert not trainer.trained
    app.press("Ctrl+Z", "PgDown")
    assert caption(app) == "After 10 updates." and trainer.outcome is not race
    app.click("Leave the lesson")
    assert (app.state, trainer.outcome) == (before, race)
    assert not shown(app.window, "lesson_banner")
    app.press("Ctrl+Z")
    assert app.state.changes == ()


def test_a_view_can_be_kept_with_the_users_own_one_undo_behind(app):
    before = app.state
    play(app, built_in_lessons()[5])
    app.choose(app.button("Scenes").menu(), "Leave the lesson, but")
    assert app.state.model == "textbook-lstm" and lecture(app).lesson is None
    app.press("Ctrl+Z")
    assert app.state == before


def test_closing_in_a_lesson_asks_about_the_work_that_was_set_aside(app):
    app.workspace.edit("Edit", changes=(EDIT,))
    play(app, built_in_lessons()[0])
    assert not app.window.close()
    assert app.workspace.own_document.state.changes == (EDIT,)
    assert "not been saved" in app.window.findChild(QMessageBox).text()


def test_a_saved_file_is_reloaded_and_its_mistake_shown_in_place(app, qtbot, tmp_path):
    play(app, path := save(tmp_path / "mine.toml", ONE + TWO), scene=2)
    banner = app.window.feature(Lessons).banner
    save(path, ONE + TWO.replace("{token}", r"$\frac{$"))
    qtbot.waitUntil(banner.mistake.isVisible)
    assert "scene 2, caption: The equation" in banner.mistake.text()
    assert caption(app) == "It reads cats."
    save(path, TWO.replace("reads", "sees") + ONE)
    qtbot.waitUntil(lambda: caption(app) == "It sees cats.")
    assert banner.counter.text() == "1 / 2" and not banner.mistake.isVisible()
    app.press("PgDown")
    assert caption(app) == "<b>The</b>"


def test_a_file_with_a_mistake_is_refused_and_nothing_changes(app, tmp_path):
    before = app.state
    app.window.open_file(save(tmp_path / "bad.toml", ONE + "highlight = ['nothing']"))
    app.settle()
    assert "scene 1, highlight" in app.window.findChild(QMessageBox).text()
    assert app.state == before


def test_a_scene_is_reworded_in_the_window_with_a_fact_from_the_list(app, tmp_path):
    play(app, path := save(tmp_path / "mine.toml", "# mine\n" + ONE + TWO), scene=2)
    app.click("Edit the scene")
    dialog = app.dialog(SceneDialog)
    assert dialog.focusWidget() is dialog.words
    QTest.keyClicks(dialog.title, " words")
    QTest.keyClick(dialog.words, Qt.Key.Key_Return)
    QTest.keyClicks(dialog.words, "- loss: ")
    dialog.facts.menu().aboutToShow.emit()
    app.choose(dialog.facts.menu().actions()[0].menu(), "loss\t")
    loss = -math.log(app.focus.run.trace.prediction(1)[","])
    assert str(dialog.preview.caption) == f"It reads cats.\n- loss: {loss:.2f}"
    app.click("Save")
    assert not app.dialog() and caption(app) == f"It reads cats.\n- loss: {loss:.2f}"
    assert path.read_text().startswith(f'# mine\n{ONE}[[scene]]\ntitle = "Two words"\n')


def test_words_that_cannot_be_saved_stay_in_the_dialog(app, tmp_path):
    play(app, path := save(tmp_path / "mine.toml", ONE))
    app.press("F2")
    dialog = app.dialog(SceneDialog)
    QTest.keyClicks(dialog.words, "Mine ")
    save(path, theirs := ONE.replace("One", "Theirs"))
    app.click("Save")
    assert "Another program" in dialog.problem.text() and path.read_text() == theirs
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert dialog.isVisible() and "Save your words" in app.dialog(QMessageBox).text()


def test_the_author_sees_the_claim_that_failed(app, tmp_path):
    play(app, save(tmp_path / "mine.toml", TWO + "claims = ['cell_state > 99']"))
    banner = app.window.feature(Lessons).banner
    assert "Cell state (at “cats”): −" in caption(app) and "99" not in caption(app)
    assert banner.for_author.isVisible() and "cell_state > 99" in banner.for_author.text()


def test_views_become_scenes_of_a_lesson_that_plays_from_the_list(app, tmp_path):
    name = app.workspace.library.add("my GRU", catalogue.load("agreement-gru"))
    app.set(model=name, step=5)
    app.press("Ctrl+Shift+A")
    dialog = app.window.findChild(QFileDialog)
    dialog.findChild(QWidget, "fileNameEdit").setText(str(tmp_path / "week 3"))
    dialog.accept()
    app.window.activateWindow()
    app.settle()
    app.press("Right", "Ctrl+Shift+A")
    scenes = read_lesson(tmp_path / "week 3.toml").scenes
    assert [scene.beats[0].state.step for scene in scenes] == [5, 6]
    app.press("Ctrl+5")
    app.click("Play")
    assert (app.focus.cell.name, app.focus.token) == ("gru", "already")


def test_equations_too_deep_or_too_many_to_typeset_at_once_stay_as_they_are_typed(app):
    def nested(depth):
        return r"\frac{1}{" * depth + "x" + "}" * depth

    text = CaptionText()
    for depths, typeset in (((2, 30, 3), 2), ((6,) * 10, 1)):
        text.show_caption(FilledCaption(tuple(Maths(nested(depth)) for depth in depths)))
        assert len(text._equations) == typeset
        assert nested(depths[1]) in text._layout.text()
