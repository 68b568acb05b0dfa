"""A lesson's models and data files, in its folder.

The user's data goes there only if they say so. Otherwise a scene has its path and its hash.
"""

import os
import re
from collections.abc import Callable, Collection
from functools import cache, partial
from itertools import count
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from lstmsim.formats import catalogue, model_file
from lstmsim.formats.files import DataFile, naming, write_whole
from lstmsim.lessons.facts import with_suggestion
from lstmsim.session import privacy
from lstmsim.session.document import Document
from lstmsim.session.library import Library
from lstmsim.session.model_bundle import is_file
from lstmsim.session.race_data import usual_places
from lstmsim.state import State
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim.tasks.own_data import OwnData, hashed

MODEL_SUFFIX, IMAGE_SUFFIXES = ".safetensors", (".png", ".jpg", ".jpeg")


class Folder:
    """Turns a lesson's names for its files into names that the app can open."""

    def __init__(self, path: Path) -> None:
        self.path, self.library = path, Library()
        self._hashed = cache(hashed)

    def model(self, name: str) -> str:
        if catalogue.is_built_in(name):
            self.library[name]
            return name
        if not name.lower().endswith(MODEL_SUFFIX):
            problem = tr(
                "{name} is neither a built-in model nor a .safetensors file that lstmsim saved.",
                name=quoted(name, 60),
            )
            raise InputError(with_suggestion(problem, name, catalogue.STORED + catalogue.UNTRAINED))
        if str(path := self._existing(name)) not in self.library:
            # Only lstmsim's own format: other frameworks' files can point at further files.
            with naming(path):
                if (model := model_file.read(path)) is None:
                    raise InputError(tr("Open it in lstmsim, and save it from there."))
            self.library.add(str(path), model)
        return str(path)

    def data(self, data: OwnData) -> OwnData:
        """A file that has gone or changed stops only the race that reads it."""
        if not data.sha256:
            return replace(data, path=str(self._file(data.path)))
        places = usual_places(DataFile(data.path), self.path) or [self.path]
        files = filter(None, map(self._hashed, places))
        same = (file.path for file in files if file.sha256 == data.sha256)
        return replace(data, path=next(same, str(places[0])))

    def image(self, name: str) -> str:
        if not name.lower().endswith(IMAGE_SUFFIXES):
            endings = ", ".join(IMAGE_SUFFIXES)
            raise InputError(tr("The name must end in one of {endings}.", endings=endings))
        return str(self._existing(name))

    def _existing(self, name: str) -> Path:
        if not os.access(path := self._file(name), os.F_OK):
            problem = tr(
                "{name} is missing. A lesson travels with its folder of files.",
                name=quoted(name, 60),
            )
            raise InputError(problem)
        return path

    def _file(self, name: str) -> Path:
        written = PureWindowsPath(name)  # it takes both kinds of slash
        if not (written.anchor or ".." in written.parts or "\0" in name):
            path = Path(os.path.realpath(self.path.joinpath(*written.parts)))
            if path.is_relative_to(self.path):
                return path
        raise InputError(tr("{name} is outside the lesson’s folder.", name=quoted(name, 60)))


def quoting_texts(state: State, library: Library, excerpts: Collection[str]) -> list[str]:
    """Those of the state that come from the user's data, of which the app has shown `excerpts`."""
    document = Document(state, library)
    return privacy.quoting_texts(document, {*excerpts, *privacy.old_examples(document)})


def attach(state: State, library: Library, lesson: Path, include_data: bool) -> State:
    """Put what the state needs beside a lesson's file, and return the state that names it there."""
    folder, race = lesson.with_name(f"{lesson.stem}-files"), state.race
    if race.data:
        race = replace(race, data=_attach_data(race.data, folder, include_data))
    if race.origin:
        race = replace(race, origin=_attach_model(race.origin, library, folder))
    model, *compare = (
        _attach_model(name, library, folder) for name in (state.model, *state.compare)
    )
    return replace(state, model=model, compare=tuple(compare), race=race)


def _attach_model(name: str, library: Library, folder: Path) -> str:
    if catalogue.is_built_in(name):
        return name
    model = library[name]

    def is_same(path: Path) -> bool:
        saved = model_file.read(path)
        return saved is not None and model_file.same_model(saved, model)

    stem = catalogue.split_name(name)[0].stem if is_file(name) else name
    return _write_once(folder, stem, MODEL_SUFFIX, is_same, partial(model_file.save, model))


def _attach_data(data: OwnData, folder: Path, include: bool) -> OwnData:
    file = hashed(source := Path(data.path).absolute())
    if file is None or data.sha256 not in ("", file.sha256):
        raise InputError(
            tr("{name} has been moved or changed since the race read it.", name=source.name)
        )
    if not include:
        return replace(data, path=file.path, sha256=file.sha256)
    with naming(source):
        content = source.read_bytes()
    write = partial(write_whole, content=content)
    copy = _write_once(
        folder, source.stem, source.suffix, lambda p: p.read_bytes() == content, write
    )
    return replace(data, path=copy, sha256="")


def _write_once(
    folder: Path,
    stem: str,
    suffix: str,
    is_same: Callable[[Path], bool],
    write: Callable[[Path], None],
) -> str:
    """It never overwrites a file, which an earlier scene may need."""
    stem = re.sub(r"\W+", "-", stem).strip("-")[:60] or "model"
    paths = (folder / (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix) for n in count(1))
    with naming(folder):
        folder.mkdir(exist_ok=True)
        path = next(path for path in paths if not path.exists() or is_same(path))
    if not path.exists():
        write(path)
    return f"{folder.name}/{path.name}"
