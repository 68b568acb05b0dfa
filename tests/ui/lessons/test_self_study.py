"""Answering a lesson's questions, and coming back to it."""

from decimal import Decimal

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import lstmsim
from driver import Driver
from lstmsim.lessons.course import built_in_lessons
from lstmsim.lessons.quiz import typed_number
from lstmsim.lessons.script import ScenePosition
from lstmsim_ui.lessons.commands import Lessons
from lstmsim_ui.lessons.shelf import is_finished, place_in


def lecture(app):
    return app.window.feature(Lessons).lecture


def ask(app, week, scene):
    app.open(week)
    lecture(app).go(ScenePosition(scene))
    app.settle()


def type_answer(app, text):
    app.click(box := app.find("answer"))
    QTest.keyClicks(box, text)
    app.press("Return")


@pytest.mark.parametrize(
    ("typed", "is_right"),
    [
        ("0.9", True),
        ("0,92", True),
        ("92%", True),
        ("9.2e-1", True),
        ("0.5", False),
        ("-0.9", False),
    ],
)
def test_a_number_is_marked_against_the_computed_one(app, week, typed, is_right):
    ask(app, week, 0)
    type_answer(app, typed)
    gate = lstmsim.load("verb-lstm").run(app.state.text).layers[0]["output_gate"][8, 0]
    verdict = app.find("verdict").text()
    assert verdict.startswith("✓" if is_right else "✗") and f"{gate:.2f}" in verdict
    assert "What is the output gate" in app.find("question").accessibleDescription()


def test_words_in_place_of_a_number_do_not_reveal_the_answer(app, week):
    ask(app, week, 0)
    type_answer(app, "about half")
    assert lecture(app).beat.asks


def test_a_click_on_a_word_is_marked_for_the_sentence_that_was_typed(app, week):
    ask(app, week, 1)
    app.type("The keys to the cabinet are here.")
    app.click("cabinet")
    assert "“cabinet”, but the computed answer is “keys”" in app.find("verdict").text()


@pytest.mark.parametrize(("choice", "sign"), [("Open", "✓"), ("Shut", "✗")])
def test_a_choice_is_right_if_its_claim_holds(app, week, choice, sign):
    ask(app, week, 2)
    app.click(choice)
    assert app.find("verdict").text().startswith(sign)
    app.press("PgUp", "PgDown")
    assert not app.window.feature(Lessons).banner.verdict.isVisible()


def test_a_lesson_resumes_after_leaving_and_after_a_restart(app, week, qtbot):
    app.open(week)
    app.press(*["PgDown"] * 4, "Ctrl+W")
    app.open(week)
    assert lecture(app).place == ScenePosition(2)
    again = Driver(qtbot)
    again.open(week)
    assert lecture(again).place == ScenePosition(2)
    again.window.hide()
    again.window.deleteLater()


def test_a_finished_lesson_has_a_tick_and_starts_anew(app):
    app.open(path := built_in_lessons()[0])
    lecture(app).go(lecture(app).lesson.places[-2])
    assert not is_finished(path)
    app.press("PgDown", "Ctrl+W")
    assert is_finished(path)
    app.open(path)
    assert lecture(app).place == ScenePosition(0)


def test_stepping_back_into_a_lesson_neither_finishes_it_nor_loses_its_place(app):
    first, second = built_in_lessons()[:2]
    app.open(first)
    app.press("PgDown", "PgDown", "Ctrl+W")
    app.open(second)
    app.press("PgUp")
    assert lecture(app).lesson.path == first
    assert not is_finished(first) and place_in(first) == 1


def test_a_number_is_typed_without_a_click_and_page_down_marks_it(app, week):
    app.open(week)
    QTest.keyClicks(QApplication.focusWidget(), "0.92")
    app.press("PgDown")
    assert app.find("verdict").text().startswith("✓")


@pytest.mark.parametrize("typed", ["10^-2", "10⁻²", "1×10⁻²", "0。01", "1,0e–2", "１％"])
def test_a_number_is_read_as_people_type_it(typed):
    assert typed_number(typed) == Decimal("0.01")


def test_a_class_sees_the_choices(app, week):
    ask(app, week, 2)
    app.press("F5")
    assert app.find("choices").text().split() == ["(A)", "Open", "(B)", "Shut"]
