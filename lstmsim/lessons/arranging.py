"""Moving or removing a scene in a lesson's file. Every scene keeps its own text and comments."""

import re

from lstmsim.formats.files import check_size, naming, write_whole
from lstmsim.formats.text import decode
from lstmsim.lessons.reading import MAX_BYTES, parse_toml
from lstmsim.lessons.rewording import find_scene
from lstmsim.lessons.script import Lesson
from lstmsim.lessons.splicing import spliced
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

_SCENE_START = re.compile(r"^(?:[ \t]*#.*\n)*[ \t]*\[\[ *scene *\]\]", re.MULTILINE)


def move_scene(lesson: Lesson, index: int, by: int | None) -> None:
    """By so many places. With None it leaves the lesson, and its text stays as a comment."""
    with naming(path := lesson.path):
        check_size(path, MAX_BYTES)
        text = decode(saved := path.read_bytes()).text
        wanted, starts = parse_toml(text), [each.start() for each in _SCENE_START.finditer(text)]
        index = find_scene(wanted, lesson.scenes[index].table, index)
        blocks = [text[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
        refusal = InputError(tr("Move or remove this scene in a text editor."))
        if len(blocks) != len(wanted["scene"]):
            raise refusal
        if by is None:
            blocks[index] = re.sub(r"(?m)^(?=[ \t]*[^#\s])", "# ", blocks[index])
            del wanted["scene"][index]
        else:
            for scenes in (blocks, wanted["scene"]):
                scenes.insert(max(index + by, 0), scenes.pop(index))
        arranged = "\n".join(block.rstrip("\n") + "\n" for block in blocks)
        content = spliced(saved, starts[0], len(text), [arranged])
        if parse_toml(decode(content).text) != wanted:  # another table stood among the scenes
            raise refusal
    write_whole(path, content, replacing=saved)
