"""Rewording a scene changes its words, and no other byte of the file."""

import pytest

from lstmsim import InputError
from lstmsim.formats import files
from lstmsim.lessons import rewording
from lstmsim.lessons.markup import keeping_breaks, unwrapped
from lstmsim.lessons.reading import read_lesson
from lstmsim.lessons.rewording import reword, wording

LESSON = """# 遗忘门与细胞状态的入门课程 caption = 'a comment'
title = "Week 3"

[[scene]]
title = 'Same'
caption = '''Same words.'''

[state]
text = "The cats = 'were' # here"

[[scene]]
"title"   =   'Same'   # reword this
caption.en = '''Same words.'''
state.step = 2
caption.zh = \"""
细胞状态 \\"记住\\" 了主语\"""

[[scene]]
title = "Bare"  # no caption yet
[scene.state]
step = 3
"""


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "a.toml").write_text(LESSON, "utf-8")
    return path


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig", "utf-16"])
def test_only_the_fields_of_that_scene_change(path, encoding, line_end):
    path.write_bytes(LESSON.replace("\n", line_end).encode(encoding))
    reword(read_lesson(path), 1, {"title": "新的标题", "caption": "$\\tanh$\n- {loss}"}, "en")
    wanted = LESSON.replace("=   'Same'", '=   "新的标题"').replace(
        "en = '''Same words.", "en = '''\n$\\tanh$\n- {loss}"
    )
    assert path.read_bytes() == wanted.replace("\n", line_end).encode(encoding)


@pytest.mark.parametrize("words", ["🐟 'a'", "'''", 'say "\\"', "a\x01b", "", "it's'\n''"])
@pytest.mark.parametrize(("scene", "language"), [(0, "zh"), (1, "zh"), (2, "en")])
def test_any_words_read_back_as_typed(path, words, scene, language):
    path.write_bytes(LESSON.encode("gbk"))
    reword(read_lesson(path), scene, {"caption": words}, language)
    lesson = read_lesson(path)
    assert wording(lesson, scene, "caption", language) == words
    assert wording(lesson, 1, "caption", "en") == "Same words."
    assert "# no caption yet" in path.read_bytes().decode("gb18030")


def test_the_scene_is_found_where_an_editor_has_moved_it(path):
    lesson = read_lesson(path)
    path.write_text(LESSON.replace("[[scene]]", "[[scene]]\ntitle = 'New'\n[[scene]]", 1), "utf-8")
    reword(lesson, 2, {"title": "Mine"}, "en")
    titles = [scene.title["en"] for scene in read_lesson(path).scenes]
    assert titles == ["New", "Same", "Same", "Mine"]


def test_a_scene_that_an_editor_has_changed_is_not_overwritten(path):
    lesson = read_lesson(path)
    path.write_text(theirs := LESSON.replace("Bare", "Theirs"), "utf-8")
    with pytest.raises(InputError, match="changed this scene"):
        reword(lesson, 2, {"title": "Mine"}, "en")
    assert path.read_text("utf-8") == theirs


def test_what_an_editor_saves_during_the_write_is_kept(path, monkeypatch):
    def save_in_the_editor_first(*arguments, **options):
        path.write_text("# theirs")
        files.write_whole(*arguments, **options)

    monkeypatch.setattr(rewording, "write_whole", save_in_the_editor_first)
    with pytest.raises(InputError, match="just saved"):
        reword(read_lesson(path), 0, {"title": "Mine"}, "en")
    assert path.read_text() == "# theirs" and len(list(path.parent.iterdir())) == 1


def test_words_with_a_mistake_are_not_written(path):
    with pytest.raises(InputError, match="scene 1, caption: There is no fact"):
        reword(read_lesson(path), 0, {"caption": "{los}"}, "en")
    assert path.read_text("utf-8") == LESSON


@pytest.mark.parametrize("text", ["One\nTwo", "long " * 20 + "line\nnext", "记" * 40 + "\n- 住"])
def test_every_line_break_typed_in_the_window_is_kept(text):
    assert unwrapped(keeping_breaks(text)) == text
