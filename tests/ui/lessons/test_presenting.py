"""What a hall sees: questions, the room that the picture gets, and axes."""

import pytest
from PySide6.QtCore import QPoint

from lstmsim.lessons.script import ScenePosition
from lstmsim.what_if.interventions import Silence
from lstmsim_ui.files import figures
from lstmsim_ui.lessons.commands import Lessons
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.drawing import text_width

ASKING = "[[scene]]\ntitle = 'T'\nquestion = 'Well?'\ncaption = 'So.'\n"
STEP = "state.panels = ['prediction', 'unit']\nstate.curves = 'memory'\n"
GRADIENT = "state.view = 'gradients'\nstate.panels = ['after']\n"
HOLD = "state.changes = [{{ type = 'hold', quantity = 'forget_gate', value = {} }}]\n"


def play(app, path, text):
    path.write_text(text)
    app.window.open_file(path)
    app.settle()
    return app.window.feature(Lessons).lecture


@pytest.mark.parametrize("cards", [STEP, GRADIENT])
def test_a_question_looks_the_same_whatever_the_answer(app, tmp_path, cards):
    scenes = "".join(ASKING + cards + HOLD.format(value) for value in (0.1, 1))
    lecture, seen = play(app, tmp_path / "a.toml", scenes), {}
    for place in lecture.lesson.places:
        lecture.go(place)
        app.settle()
        figures.save_picture(app.window.view, tmp_path / "view.svg", 1)
        svg = (tmp_path / "view.svg").read_text("utf-8")
        seen[place] = app.window.view.grab().toImage(), app.find("tokens").grab().toImage()
        assert ">already<" in svg  # the axis is there
        assert ("%<" in svg) == (place.beat == 1)
    assert (
        seen[ScenePosition(0, 0)] == seen[ScenePosition(1, 0)]
        and seen[ScenePosition(0, 1)] != seen[ScenePosition(1, 1)]
    )


@pytest.mark.parametrize(
    "card",
    [
        "state.panels = ['arithmetic']\n",
        "state.panels = ['arithmetic']\nstate.picture = 'network'\n",
        "state.panels = ['write']\nstate.view = 'predict'\n",
        "state.panels = ['find']\nstate.view = 'predict'\n",
    ],
)
def test_a_question_leaves_blanks_to_fill_in_that_tell_nothing(app, tmp_path, card):
    scenes = "".join(ASKING + card + HOLD.format(value) for value in (0.1, 1))
    lecture, seen = play(app, tmp_path / "a.toml", scenes), []
    for scene in range(2):
        lecture.go(ScenePosition(scene, 0))
        app.settle()
        seen.append(app.window.view.grab().toImage())
    figures.save_picture(app.window.view, tmp_path / "view.svg", 1)
    assert "?<" in (tmp_path / "view.svg").read_text("utf-8") and seen[0] == seen[1]


def test_what_if_works_during_a_question_and_tells_no_answer(app, tmp_path):
    play(app, tmp_path / "a.toml", ASKING + STEP)
    app.press("W")
    panel = app.find("what-if")
    silence = app.button("Ablate")
    assert panel.childAt(silence.mapTo(panel, silence.rect().center())) is silence
    app.workspace.edit("Ablate", changes=(Silence(unit=7),))
    app.settle()
    figures.save_picture(app.window.content, tmp_path / "view.svg", 1)
    assert "%" in panel.changes.outcome.text()
    assert "%" not in (tmp_path / "view.svg").read_text("utf-8")
    assert "What will the model do" in app.find("caption").accessibleDescription()


def test_presenting_gives_four_fifths_of_the_height_to_the_cards(app, tmp_path):
    play(app, tmp_path / "a.toml", ASKING + STEP)
    app.window.presenting = True
    app.window.restyle()
    app.settle()
    assert app.window.view.mapTo(app.window, QPoint()).y() < 0.2 * app.window.height()
    assert not app.window.text_box.isVisible()
    app.press("Ctrl+L")
    assert app.window.text_box.isVisible()
    app.type("The dogs were here.")
    assert app.focus.token == "dogs" and not app.window.text_box.isVisible()


@pytest.mark.parametrize("clause", ["", ", the mice, the birds and the apples", " and more" * 40])
def test_axis_words_stand_in_the_order_of_the_text_and_do_not_touch(app, clause):
    app.type(f"The cats, which ate the fish{clause}, were full.")
    plot = app.find("unit").gates
    axis = plot.axis_words
    steps = [plot.step_at(plot.data_at(QPoint(round(word.x), 0))[0]) for word in axis.words]
    assert steps == sorted(set(steps)) and len(steps) > 3
    assert [word.text for word in axis.words] == [plot.axis.tokens[step] for step in steps]
    for left, right in zip(axis.words, axis.words[1:], strict=False):
        widths = text_width(left.text, axis.size) + text_width(right.text, axis.size)
        assert right.x - left.x >= (theme.px(axis.size) if axis.slant else widths / 2)
