"""Every scene of the course, played with the clicker in both languages."""

import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from lstmsim.lessons.course import PARTS, SHORT_PATH, built_in_lessons
from lstmsim.lessons.facts import Fact
from lstmsim.lessons.markup import Maths
from lstmsim.lessons.reading import read_lesson
from lstmsim_ui.lessons.caption_text import PITCH
from lstmsim_ui.lessons.commands import Lessons
from lstmsim_ui.lessons.screen import TOKENS, screen
from lstmsim_ui.shell.views import card_names
from lstmsim_ui.widgets import theme

ALL = [*built_in_lessons(), SHORT_PATH]
each_lesson = pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)


def is_chinese(text):
    return bool(re.search("[\u4e00-\u9fff]", text))


def right_answers(quiz, results):
    """Of those that the student is offered."""
    values = {fact: fact.value(results) for fact in quiz.facts}
    offered = options = [choice.words["en"] for choice in quiz.choices]
    if quiz.answer and quiz.answer.is_word:
        offered = set(results.simulation.trace.tokens)
    elif quiz.answer:
        offered = [values[quiz.answer].shown, "77"]
    return [given for given in offered if quiz.mark(given, values, options).is_right]


def test_each_lesson_is_short_and_each_part_has_some():
    counts = [len(read_lesson(path).scenes) for path in built_in_lessons()]
    assert all(5 <= count <= 12 for count in counts) and min(PARTS) == 1 < max(PARTS) <= len(counts)


@each_lesson
def test_both_languages_say_everything_with_the_same_facts_and_equations(path):
    lesson = read_lesson(path, screen(card_names()))
    assert lesson.scenes[-1].title["en"] == "Recap"
    notes = [scene.notes for scene in lesson.scenes if any(scene.notes.values())]
    for words in (lesson.title, lesson.summary, *(scene.title for scene in lesson.scenes), *notes):
        assert is_chinese(words["zh"]) and not is_chinese(words["en"])
    for place in lesson.places:
        en, zh = (lesson.beat(place).words[language] for language in ("en", "zh"))
        assert is_chinese("".join(piece for piece in zh if isinstance(piece, str)))
        live = [{p for p in words if isinstance(p, Fact | Maths)} for words in (en, zh)]
        assert live[0] == live[1], place


@each_lesson
@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_claim_holds_and_every_caption_fits(app, path, language):
    app.window.presenting = True
    app.window.prefer(language=language)
    app.window.open_file(path)
    app.settle()
    lessons = app.window.feature(Lessons)
    lesson, banner = lessons.lecture.lesson, lessons.banner
    for index, place in enumerate(lesson.places):
        if index:
            app.press("PgDown")
        beat, told = lesson.beat(place), banner.narrator.caption
        assert lessons.lecture.place == place
        assert not app.window.findChild(QLabel, "notice").isVisible(), place
        assert told.holds, (place, str(told))
        assert len(told.pieces) == len(beat.words[language]), (place, str(told))
        assert is_chinese(str(told)) == (language == "zh")
        if beat.text_alone:
            assert banner.slide.words.height() < banner.slide.height(), place
            continue
        if beat.asks:
            assert beat.quiz, place
        elif beat.quiz:
            assert len(right_answers(beat.quiz, banner.narrator.results)) == 1, place
        assert banner.caption_text.height() < 3 * theme.px(PITCH), place
        cards = {card.name: card for card in app.window.page.visible_panels()}
        top = min(card.mapTo(app.window, QPoint()).y() for card in cards.values())
        assert top / app.window.height() < (0.31 if beat.state.view == "train" else 0.25), place
        assert cards.keys() == set(beat.state.panels), place
        framed = {name for name, card in cards.items() if card.property("highlighted")}
        assert framed == set(beat.highlight) - {TOKENS}, place
