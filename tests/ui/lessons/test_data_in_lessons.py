"""A lesson holds the user's data only if they say so, and opens whatever has become of it."""

import hashlib
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from canaries import KINDS, found_in, write_data
from lstmsim.design import Design
from lstmsim.lessons.reading import read_lesson
from lstmsim.tasks.own_data import OwnData
from lstmsim.tasks.recipe import Recipe
from lstmsim.training.race_settings import RaceSettings
from lstmsim.what_if.interventions import Update
from lstmsim_ui.lessons.commands import Lessons
from lstmsim_ui.train.own_data_dialog import SeriesDialog
from lstmsim_ui.train.trainer import Trainer

READ_AS = {
    "words": {"unit": "words"},
    "lines": {"lines": True},
    "labelled": {"columns": ("text",), "label": "label", "texts": True, "unit": "words"},
    "series": {"columns": ("level",)},
}
PLACEHOLDER = "Say here what the class should notice."
OLD_LESSON = Path(__file__).parents[2] / "fixtures" / "lesson-2" / "tables.toml"


@pytest.fixture
def lesson(app, tmp_path):
    (tmp_path / "course").mkdir()
    app.window.feature(Lessons).author.choose(path := tmp_path / "course" / "mine.toml")
    return path


def race_on(app, folder, kind="series"):
    path, _ = write_data(folder, kind)
    data, recipe = OwnData(str(path), **READ_AS.get(kind, {})), Recipe(updates=3, gap=5, batch=2)
    race = RaceSettings(data=data, racers=(Design("lstm", 2),), recipe=recipe, page="result")
    app.set(view="train", race=race)
    app.click("Read the file")
    app.press("Right")
    return path


def open_racer(app):
    app.choose(app.window.view.racers.rows[0].open.menu(), "See what it predicts")


def add_by_default(app):
    app.press("Ctrl+Shift+A")
    box = app.dialog(QMessageBox)
    asked = box.text()
    QTest.keyClick(box, Qt.Key.Key_Return)
    app.window.activateWindow()
    app.settle()
    return asked


def caption(app):
    return app.find("caption").accessibleDescription()


def last_point(app):
    return app.workspace.service(Trainer).outcome.history.lanes[0].points[-1]


@pytest.mark.parametrize("kind", KINDS)
def test_by_default_nothing_of_the_data_reaches_the_folder(app, lesson, tmp_path, kind):
    data = race_on(app, tmp_path, kind)
    excerpt = app.workspace.service(Trainer).example
    app.set(race=replace(app.state.race, example=excerpt))
    assert data.name in add_by_default(app)
    assert list(lesson.parent.iterdir()) == [lesson]
    assert hashlib.sha256(data.read_bytes()).hexdigest() in lesson.read_text()
    open_racer(app)
    updates = () if kind == "labelled" else (Update(text=app.state.text, rate=0.1),)
    app.set(contrast=app.state.text, changes=updates)
    assert "comes from your data" in add_by_default(app)
    assert len(read_lesson(lesson).scenes) == 2
    files = list(lesson.parent.rglob("*.*"))
    assert len(files) == 2 and not any(map(found_in, files))


def test_the_data_is_included_when_the_user_says_so_and_cancel_adds_nothing(app, lesson, tmp_path):
    data = race_on(app, tmp_path)
    app.press("Ctrl+Shift+A")
    app.answer("Cancel")
    assert not lesson.exists()
    for _ in range(2):
        app.press("Ctrl+Shift+A")
        app.answer("Include the data")
        if app.state.view == "train":
            open_racer(app)
    assert (lesson.parent / "mine-files" / data.name).read_bytes() == data.read_bytes()
    shown = read_lesson(lesson).scenes[1].beats[0].state
    assert (shown.text, shown.dates) == (app.state.text, app.state.dates)
    data.unlink()
    app.open(lesson)
    assert last_point(app).update == 3


def test_a_scene_without_the_data_says_when_its_file_has_gone_or_changed(app, lesson, tmp_path):
    data = race_on(app, tmp_path)
    add_by_default(app)
    lesson.write_text(lesson.read_text() + "[[scene]]\ntitle = 'Two'\ncaption = 'Fine.'")
    app.open(lesson)
    point, content = last_point(app), data.read_bytes()
    assert point.update == 3 and caption(app) == PLACEHOLDER
    for spoil in (lambda: data.write_bytes(content + b"\n1871-04-30,5"), data.unlink):
        spoil()
        app.press("Ctrl+W")
        app.open(lesson)
        app.press("Space")
        assert caption(app).startswith("patients.csv is missing or has changed")
        assert not app.workspace.service(Trainer).trained and not app.dialog()
        app.press("PgDown")
        assert caption(app) == "Fine."
    lesson.with_name(data.name).write_bytes(content)
    app.open(lesson)
    assert last_point(app) == point and caption(app) == PLACEHOLDER


def test_a_file_that_has_changed_since_the_race_read_it_is_not_copied(app, lesson, tmp_path):
    race_on(app, tmp_path).write_text("something else")
    app.press("Ctrl+Shift+A")
    app.answer("Include the data")
    assert "moved or changed" in app.dialog(QMessageBox).text()
    assert not list(lesson.parent.iterdir())


def test_a_lesson_opens_without_its_copy_of_the_data(app, lesson):
    lesson.write_bytes(OLD_LESSON.read_bytes())
    app.open(lesson)
    app.press("PgDown")
    with pytest.raises(FileNotFoundError) as missing:  # each system has its own words
        (lesson.parent / "tables-files" / "sensor.csv").stat()
    assert f"sensor.csv: {missing.value.strerror}" in caption(app)


def test_a_table_of_2_0_0_asks_in_its_scene_and_then_gives_the_race_that_it_gave(app):
    """lstmsim 2.0.0 wrote this lesson, and reached these losses. Never write the file anew."""

    def answer(option, key):
        choice = app.dialog(SeriesDialog).settings.choices[option]
        for _ in range(choice.count()):
            if choice.key() == key:
                break
            QTest.keyClick(choice, Qt.Key.Key_Down)
            app.settle()
        app.click("OK")
        app.window.activateWindow()
        app.settle()

    app.open(OLD_LESSON)
    assert caption(app) == PLACEHOLDER and not app.dialog()
    app.press("PgDown")
    assert "far outside the range" in caption(app)
    answer("far_values", "real")
    assert last_point(app).loss == pytest.approx(0.04507159, rel=1e-4)
    assert caption(app) == PLACEHOLDER
    app.press("PgDown")
    assert caption(app) == PLACEHOLDER and not app.dialog()
    app.press("PgDown")
    assert "The time goes back" in caption(app)
    answer("order", ("by-time", "year"))
    assert last_point(app).loss == pytest.approx(0.58583051, rel=1e-4)
