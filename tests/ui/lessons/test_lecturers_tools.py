"""Notes, images, the pointer, and making a lesson one's own."""

import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from lstmsim import InputError
from lstmsim.lessons.course import built_in_lessons
from lstmsim.lessons.reading import read_lesson
from lstmsim.lessons.script import ScenePosition
from lstmsim_ui.lessons.commands import Lessons


def lessons(app):
    return app.window.feature(Lessons)


def titles(path):
    return [scene.title["en"] for scene in read_lesson(path).scenes]


def in_scenes_menu(app, text):
    app.choose(lessons(app).banner._scenes.menu(), text)


def test_an_image_or_text_takes_the_place_of_the_cards(app, week):
    app.open(week)
    lessons(app).lecture.go(ScenePosition(3))
    app.settle()
    slide = app.find("slide")
    assert slide.grab().toImage().pixelColor(slide.rect().center()).getRgb()[:3] == (0, 200, 0)
    app.press("PgDown")
    assert "keeps the memory" in app.find("slide_words").accessibleDescription()
    assert not app.window.page.visible_panels()
    app.press("Ctrl+W")
    assert app.window.page.visible_panels()


@pytest.mark.parametrize("name", ["../green.png", "missing.png", "week.toml"])
def test_an_image_must_be_one_in_the_lessons_folder(week, name):
    week.write_text(week.read_text("utf-8").replace("green.png", name), "utf-8")
    with pytest.raises(InputError, match="image"):
        read_lesson(week)


def test_the_notes_show_this_scene_and_the_next(app, week):
    app.open(week)
    in_scenes_menu(app, "Show the notes")
    notes = lessons(app).notes
    assert notes.notes.text() == "Say this." and "0 min" in notes.clock.text()
    app.press("PgDown")
    assert "Which word is the subject?" in notes.next.accessibleDescription()
    app.press("Ctrl+W")
    assert not notes.isVisible()


def test_a_clicker_blanks_the_screen_and_a_key_enlarges_the_pointer(app):
    app.press("F5", ".")
    app.window.restyle(force=True)  # as happens a moment after the window has grown
    app.settle()
    assert app.window.childAt(50, 50) is app.find("blank")
    app.press(".", "L")
    assert QApplication.overrideCursor().pixmap().width() > 40
    app.press("Esc")
    assert QApplication.overrideCursor() is None


def test_scenes_are_moved_and_removed_with_their_comments(app, week):
    app.open(week)
    in_scenes_menu(app, "Move this scene later")
    assert titles(week)[:3] == ["A word", "A number", "A choice"]
    assert 'first scene.\n[[scene]]\ntitle = "A number"' in week.read_text("utf-8")
    assert lessons(app).lecture.place.scene == 1
    in_scenes_menu(app, "Remove this scene")
    assert len(titles(week)) == 5
    app.answer("Remove")
    assert titles(week) == ["A word", "A choice", "A picture", "Recap"]
    assert 'first scene.\n# [[scene]]\n# title = "A number"' in week.read_text("utf-8")


def test_a_moved_scene_is_followed_among_scenes_of_one_title(app, tmp_path):
    scenes = (f'[[scene]]\ntitle = "Same"\ncaption = "{word}"\n' for word in "abc")
    (path := tmp_path / "same.toml").write_text('title = "T"\n' + "".join(scenes), "utf-8")
    app.open(path)
    for _ in range(2):
        in_scenes_menu(app, "Move this scene later")
    assert [scene.table["caption"] for scene in read_lesson(path).scenes] == ["b", "c", "a"]


def test_a_long_text_fits_its_slide(app, week):
    many = "\\n".join(f"- Point {number}" for number in range(24))
    week.write_text(week.read_text("utf-8").replace("- The gate $f_t$", many), "utf-8")
    app.open(week)
    lessons(app).lecture.go(ScenePosition(4))
    app.settle()
    slide = app.find("slide")
    assert "Point 23" in slide.words.accessibleDescription()
    assert slide.rect().contains(slide.words.geometry()) and slide.height() < app.window.height()


def test_a_class_sees_a_cards_buttons_only_under_the_pointer(app):
    app.open(built_in_lessons()[1])
    app.press("PgDown")
    sample = app.button("Sample one  D").text()
    app.press("F5")
    QApplication.sendEvent(card := app.find("write"), QEvent(QEvent.Type.Leave))
    assert sample not in [
        each.text() for each in card.findChildren(QPushButton) if each.isVisible()
    ]
    QApplication.sendEvent(card, QEnterEvent(*[QPointF(5, 5)] * 3))
    assert app.button(sample)


def test_a_built_in_lesson_is_copied_and_gets_a_question(app, tmp_path):
    app.open(original := built_in_lessons()[0])
    in_scenes_menu(app, "Copy this lesson")
    app.name_file(mine := tmp_path / "mine.toml")
    assert mine.read_bytes() == original.read_bytes() and lessons(app).lecture.own_file == mine
    plain = next(n for n, scene in enumerate(read_lesson(mine).scenes) if len(scene.beats) == 1)
    lessons(app).lecture.go(ScenePosition(plain))
    app.settle()
    app.press("F2")
    QTest.keyClicks(app.find("scene_question"), "Why?")
    app.dialog().accept()
    app.settle()
    assert read_lesson(mine).scenes[plain].beats[0].words["en"] == ("Why?",)
