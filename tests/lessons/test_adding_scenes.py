"""Adding a scene never changes what was there, and never leaves a lesson unreadable."""

import pytest

from lstmsim import InputError, load
from lstmsim.formats.model_file import same_model
from lstmsim.lessons import writing
from lstmsim.lessons.reading import MAX_SCENES, read_lesson
from lstmsim.session.library import Library
from lstmsim.state import State
from lstmsim.training.race_settings import RaceSettings, design_of

TEXT = "The 猫 ate 🐟 , was"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *[("LSTM 入门", name) for name in ("gbk", "utf-8", "utf-8-sig", "utf-16")],
        ("LSTM 入门", "utf-16-be"),
        ("遺忘門與細胞狀態", "big5"),
        ("Première leçon", "cp1252"),
        ("Plain", "ascii"),
    ],
)
def test_the_old_bytes_stay_and_the_new_ones_match_them(tmp_path, title, encoding, line_end):
    text = "\ufeff" * (encoding == "utf-16-be") + f'title = "{title}"\n[[scene]]\ntitle = "One"'
    (path := tmp_path / "a.toml").write_bytes(old := text.replace("\n", line_end).encode(encoding))
    assert writing.add_scene(path, State(text=TEXT), Library()) == 2
    assert path.read_bytes().startswith(old)
    assert not {"\r", "\n"} & set(
        path.read_bytes().decode(encoding, "replace").replace(line_end, "")
    )
    lesson = read_lesson(path)
    assert (lesson.title["en"], lesson.scenes[1].beats[0].state.text) == (title, TEXT)


def test_a_model_that_a_scene_trains_further_travels_with_the_lesson(tmp_path):
    library = Library({"mine": (model := load("agreement-gru"))})
    state = State("train", race=RaceSettings(racers=(design_of(model),), origin="mine"))
    writing.add_scene(tmp_path / "a.toml", state, library)
    origin = read_lesson(tmp_path / "a.toml").scenes[0].beats[0].state.race.origin
    assert same_model(load(origin), model)


def test_a_scene_cannot_train_a_model_from_outside_its_folder(tmp_path):
    scene = '[[scene]]\ntitle = "a"\nstate.race.origin = "../mine.safetensors"\n'
    (tmp_path / "a.toml").write_text(scene)
    with pytest.raises(InputError, match="outside the lesson"):
        read_lesson(tmp_path / "a.toml")


def test_what_an_editor_saves_meanwhile_is_kept(tmp_path, monkeypatch):
    def save_in_the_editor(state, *_):
        path.write_text('[[scene]]\ntitle = "Reworded"\n')
        return state

    (path := tmp_path / "a.toml").write_text('[[scene]]\ntitle = "One"\n')
    monkeypatch.setattr(writing, "attach", save_in_the_editor)
    with pytest.raises(InputError, match="just saved"):
        writing.add_scene(path, State(), Library())
    assert path.read_text() == '[[scene]]\ntitle = "Reworded"\n'


@pytest.mark.parametrize(
    ("old", "text", "cause"),
    [
        ('[[scene]]\ntitle = "a"\n' * MAX_SCENES, "The cat", "500 scenes"),
        ('[[scene]]\ntitle = "a"\n#' + "x" * 9_999_950, "The cat", "10 MB"),
        ('scene = [{ title = "a" }]\n', "The cat", "scene"),
        ('[[scene]]\ntitle = "a"\n', "", "scene 2, state.text"),
    ],
    ids=["too many scenes", "too large", "inline scenes", "a scene that cannot play"],
)
def test_a_scene_that_would_make_the_lesson_unreadable_is_refused(tmp_path, old, text, cause):
    (path := tmp_path / "a.toml").write_text(old)
    with pytest.raises(InputError, match=cause):
        writing.add_scene(path, State(text=text), Library())
    assert path.read_text() == old


def test_a_full_disk_leaves_the_lesson_as_it_was(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "a.toml").write_text(old := '[[scene]]\ntitle = "One"\n')
    monkeypatch.setattr(writing.os, "fsync", fail)
    with pytest.raises(InputError, match="No space"):
        writing.add_scene(path, State(), Library())
    assert path.read_text() == old
