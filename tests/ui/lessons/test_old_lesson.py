"""A lesson written for 1.0.0 must go on playing. Never write its file anew."""

from pathlib import Path

from PySide6.QtWidgets import QLabel

from lstmsim_ui.lessons.commands import Lessons
from lstmsim_ui.lessons.screen import TOKENS

LESSON = Path(__file__).parents[2] / "fixtures" / "lesson-1" / "week-3.toml"


def test_a_lesson_with_every_field_card_and_fact_of_the_first_release_plays(app):
    app.window.open_file(LESSON)
    app.settle()
    lessons = app.window.feature(Lessons)
    lesson = lessons.lecture.lesson
    assert len(lesson.scenes) == 21
    for index, place in enumerate(lesson.places):
        if index:
            app.press("PgDown")
        beat, told = lesson.beat(place), lessons.banner.caption_text.caption
        title = lesson.scenes[place.scene].title["en"]
        assert lessons.lecture.place == place, title
        assert not app.workspace.problem, title
        assert not app.window.findChild(QLabel, "notice").isVisible(), title
        assert told.holds, (title, str(told))
        assert len(told.pieces) == len(beat.words["en"]), (title, str(told))
        cards = {card.name: card for card in app.window.page.visible_panels()}
        assert cards.keys() >= set(beat.state.panels), title
        framed = {name for name, card in cards.items() if card.property("highlighted")}
        assert framed == set(beat.highlight) - {TOKENS}, title
