"""Adding a scene to the end of a lesson's file. The bytes that were there never change."""

import os
import re
from collections.abc import Collection
from pathlib import Path

import tomli_w
from msgspec.structs import replace

from lstmsim.formats.files import check_size, check_writable, naming
from lstmsim.formats.text import decode
from lstmsim.lessons.attachments import attach, quoting_texts
from lstmsim.lessons.reading import MAX_BYTES, MAX_SCENES, parse_lesson, parse_toml, shared_table
from lstmsim.lessons.splicing import spliced
from lstmsim.lessons.tables import Table, differences, table_of
from lstmsim.session.document import Document
from lstmsim.session.library import Library
from lstmsim.session.privacy import without_texts
from lstmsim.state import State
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr


def question_about_data(state: State, library: Library, excerpts: Collection[str]) -> str:
    """What to ask before a scene is added, if it shows any of the user's data."""
    state = _what_shows(state)
    texts = quoting_texts(state, library, excerpts)
    if state.race.data:
        return tr(
            "This race reads {name}. If you include the data, whoever gets the lesson also gets "
            "that whole file. If you do not, the scene holds the file’s path and hash, and its "
            "race runs only for those who have the file.",
            name=Path(state.race.data.path).name,
        )
    if texts:
        return tr(
            "The text {text} comes from your data. If you include it, whoever gets the lesson can "
            "read it. If you do not, the scene leaves out that text and any weight update on it.",
            text=quoted(" ".join(texts[0][:100].split()), 60),
        )
    return ""


def add_scene(
    path: Path,
    state: State,
    library: Library,
    excerpts: Collection[str] = (),
    include_data: bool = False,
) -> int:
    """Append a scene, to a new file if there is none. Returns the scene's number."""
    with naming(path):
        check_writable(path)
        saved = _content(path)
        old = decode(saved).text
        opening = "" if old.strip() else _opening(path)
        file = parse_toml(old + opening)
        shared, scenes = shared_table(file.get("state", {})), file.get("scene", [])
        if not isinstance(scenes, list):
            raise InputError(tr("Each scene must begin with [[scene]], in double brackets."))
        if len(scenes) >= MAX_SCENES:
            raise InputError(tr("The lesson is full: it has {most} scenes.", most=MAX_SCENES))
    state = _what_shows(state)
    if not include_data and (texts := quoting_texts(state, library, excerpts)):
        state = without_texts(Document(state, library), texts).state
    if state.contrast is None and shared["contrast"] is not None:  # TOML cannot say None
        state = replace(state, contrast=library[state.model].task.contrast(state.text))
    state = attach(state, library, path, include_data)
    gap = "\n" if opening or old.endswith("\n") else "\n\n"
    with naming(path):
        new = opening + gap + _scene(len(scenes) + 1, state, shared)
        addition = spliced(saved, len(old), len(old), (new, _escaped(new)))[len(saved) :]
        if len(saved + addition) > MAX_BYTES:
            raise InputError(
                tr("The lesson is full: its limit is {most} MB.", most=MAX_BYTES // 10**6)
            )
    parse_lesson(decode(saved + addition).text, path)
    with naming(path):
        _append(path, saved, addition)
    return len(scenes) + 1


def _content(path: Path) -> bytes:
    if not path.exists():
        return b""
    check_size(path, MAX_BYTES)
    return path.read_bytes()


def _scene(number: int, state: State, shared: Table) -> str:
    fields = {
        "title": tr("Scene {number}", number=number),
        "highlight": [],
        **dict(differences(shared, table_of(state), "state")),
    }
    title, *rest = (f"{key} = {_toml(v)}" for key, v in fields.items() if v is not None)
    caption = f"caption = '''\n{tr('Say here what the class should notice.')}\n'''"
    return "\n".join(["[[scene]]", title, caption, *rest, ""])


def _escaped(scene: str) -> str:
    """In ASCII alone. TOML knows escapes only between double quotation marks."""
    scene = re.sub(r"(?m)^(caption = )?'''$", r'\1"""', scene)
    return re.sub(r"[^\x00-\x7f]", lambda found: f"\\U{ord(found[0]):08X}", scene)


def _append(path: Path, expected: bytes, addition: bytes) -> None:
    """Appending, unlike replacing, cannot undo what an editor saves at the same moment."""
    with path.open("a+b", buffering=0) as file:
        file.seek(0)
        if file.read() != expected:
            raise InputError(tr("Another program has just saved the file. Try again."))
        written = 0
        try:
            while written < len(addition):
                written += file.write(addition[written:])
            os.fsync(file.fileno())
        except OSError:
            file.truncate(len(expected))  # half a scene would make the lesson unreadable
            raise


def _what_shows(state: State) -> State:
    """Without the settings of the views that the scene does not show."""
    plain = State()
    if state.view != "train":
        state = replace(state, race=plain.race, sweep=plain.sweep)
    else:  # the text is out of sight, and may be a piece of the user's data
        state = replace(
            plain, view="train", panels=state.panels, race=state.race, sweep=state.sweep
        )
    if state.view != "predict":
        state = replace(state, predict=plain.predict)
    if state.view != "predict" or not state.dates.belong_to(state.text):
        state = replace(state, dates=plain.dates)
    if state.view != "gradients":
        state = replace(state, lab=plain.lab)
    return state


def _opening(path: Path) -> str:
    advice = tr(
        "A lesson for lstmsim. Word and reorder its scenes here: the app reloads as you save.\n"
        "In a caption, $c_t$ is an equation, and {token} or {forget_gate} comes from the run.\n"
        "To ask the class first, give a scene a question = '''…'''."
    )
    comments = "".join(f"# {line}\n" for line in advice.splitlines())
    return f"{comments}\ntitle = {_toml(path.stem)}\n"


def _toml(value: object) -> str:
    """On one line, so that a scene is one block that can be moved whole."""
    if isinstance(value, dict):
        pairs = (f"{key} = {_toml(each)}" for key, each in value.items() if each is not None)
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").rstrip("\n")
