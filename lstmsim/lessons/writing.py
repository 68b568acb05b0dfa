"""Adding a scene to the end of a lesson's file. What the author wrote stays as it is."""

from pathlib import Path

import tomli_w
from msgspec.structs import replace

from lstmsim.formats.files import naming, write_whole
from lstmsim.lessons.attachments import attach
from lstmsim.lessons.reading import parse_toml, read_script, shared_table
from lstmsim.lessons.tables import Table, differences, table_of
from lstmsim.session.library import Library
from lstmsim.state import State
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr


def add_scene(path: Path, state: State, library: Library) -> int:
    """Append a scene, to a new file if there is none. Returns the scene's number."""
    with naming(path):
        saved = path.read_bytes() if path.exists() else b""
    old = read_script(path) if saved.strip(b"\xef\xbb\xbf \r\n\t") else _opening(path)
    with naming(path):
        file = parse_toml(old)
        shared, scenes = shared_table(file.get("state", {})), file.get("scene", [])
        if not isinstance(scenes, list):
            raise InputError(tr("Each scene must begin with [[scene]], in double brackets."))
    state = attach(_what_shows(state, shared, library), library, path)
    fields = {
        "title": tr("Scene {number}", number=len(scenes) + 1),
        "highlight": [],
        **dict(differences(shared, table_of(state), "state")),
    }
    title, *rest = (f"{key} = {_toml(v)}" for key, v in fields.items() if v is not None)
    caption = f"caption = '''\n{tr('Say here what the class should notice.')}\n'''"
    new = "\n".join(
        [old if old.endswith("\n") else old + "\n", "[[scene]]", title, caption, *rest, ""]
    )
    with naming(path):
        parse_toml(new)
    write_whole(path, (new.replace("\n", "\r\n") if b"\r" in saved else new).encode())
    return len(scenes) + 1


def _what_shows(state: State, shared: Table, library: Library) -> State:
    """Without the settings of the views that the scene does not show."""
    plain = State()
    if state.view != "train":
        state = replace(state, race=plain.race, sweep=plain.sweep)
    if state.view != "gradients":
        state = replace(state, lab=plain.lab)
    if state.contrast is None and shared["contrast"] is not None:  # TOML cannot say None
        state = replace(state, contrast=library[state.model].task.contrast(state.text))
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
