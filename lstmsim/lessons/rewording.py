"""Changing the words of one scene in a lesson's file. Every other byte stays as it is.

tomlkit will not do: it moves a `[state]` table that stands between two scenes.
"""

import re
from collections.abc import Mapping
from copy import deepcopy

from lstmsim.formats.files import check_size, naming, write_whole
from lstmsim.formats.text import decode
from lstmsim.lessons.reading import MAX_BYTES, Screen, parse_lesson, parse_toml
from lstmsim.lessons.script import Lesson, in_language
from lstmsim.lessons.splicing import spliced
from lstmsim.lessons.tables import Table
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

_COMMENT_OR_STRING = re.compile(
    r"#[^\n]*|(?P<equals>=[ \t]*)?(?P<string>"
    r"'''.*?'{3,5}|'[^'\n]*'|"
    r'"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\\n])*")',
    re.DOTALL,
)


def wording(lesson: Lesson, index: int, field: str, language: str) -> str:
    """A scene's title, question or caption, as it is written for a reader of `language`."""
    written: str | dict[str, str] = lesson.scenes[index].table.get(field, "")
    return written if isinstance(written, str) else in_language(written, language)


def reword(
    lesson: Lesson,
    index: int,
    fields: Mapping[str, str],
    language: str,
    screen: Screen | None = None,
) -> None:
    """Set fields of a scene. The rest of the file may have changed since `lesson` was read."""
    path = lesson.path
    with naming(path):
        check_size(path, MAX_BYTES)
        content = saved = path.read_bytes()
        index = find_scene(parse_toml(decode(saved).text), lesson.scenes[index].table, index)
        for field, words in fields.items():
            content = _with_field(content, index, field, words, language)
        if len(content) > MAX_BYTES:
            raise InputError(
                tr("The lesson is full: its limit is {most} MB.", most=MAX_BYTES // 10**6)
            )
    parse_lesson(decode(content).text, path, screen)
    write_whole(path, content, replacing=saved)


def find_scene(file: Table, scene: Table, index: int) -> int:
    scenes = file.get("scene")
    same = [n for n, each in enumerate(scenes if isinstance(scenes, list) else ()) if each == scene]
    if index not in same and len(same) != 1:
        raise InputError(
            tr("Another program has changed this scene. Copy your words, and edit it again.")
        )
    return index if index in same else same[0]


def _with_field(content: bytes, index: int, field: str, words: str, language: str) -> bytes:
    text = decode(content).text
    wanted = deepcopy(parse_toml(text))
    scene, spans = wanted["scene"][index], _string_spans(text, index)
    if field not in scene:
        scene[field] = words
        title = spans["title"]
        last = title if isinstance(title, range) else max(title.values(), key=max)
        start = stop = (text + "\n").index("\n", last.stop)
        before = f"\n{field} = "
    else:
        if isinstance(scene[field], dict):  # by language
            scene, spans = scene[field], spans[field]
            field = language if language in scene else next(iter(scene))
        scene[field] = words
        start, stop, before = spans[field].start, spans[field].stop, ""
    spellings = [before + each for each in (_literal(words), _escaped(words)) if each]
    content = spliced(content, start, stop, spellings)
    try:
        as_wanted = parse_toml(decode(content).text) == wanted
    except InputError:
        as_wanted = False
    if not as_wanted:
        raise InputError(tr("Add “{field}” to this scene in a text editor first.", field=field))
    return content


def _string_spans(text: str, index: int) -> Table:
    """A scene's table, with the place of each string in the text where the string was."""
    spans: list[range] = []

    def numbered(match: re.Match[str]) -> str:
        if not match["equals"]:
            return match[0]
        spans.append(range(*match.span("string")))
        return f"= {len(spans) - 1}"

    def placed(number: object) -> object:
        if isinstance(number, dict):
            return {name: placed(each) for name, each in number.items()}
        return spans[int(str(number))]

    scene = parse_toml(_COMMENT_OR_STRING.sub(numbered, text))["scene"][index]
    return {name: placed(scene[name]) for name in scene.keys() & {"title", "question", "caption"}}


def _literal(words: str) -> str:
    """As it is typed, backslashes too. Nothing, if TOML cannot hold it that way."""
    if "'''" in words or re.search(r"[\x00-\x08\x0b-\x1f\x7f]", words):
        return ""
    if "\n" in words:
        return f"'''\n{words}'''"
    return f"'''{words}'''" if re.search(r'["\\]', words) else f'"{words}"'


def _escaped(words: str) -> str:
    """In ASCII alone, which every encoding has."""
    return '"' + re.sub(r"[^ !#-\[\]-~]", lambda found: f"\\U{ord(found[0]):08X}", words) + '"'
