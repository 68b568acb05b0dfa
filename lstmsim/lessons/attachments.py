"""A lesson's models and data files, named by paths that stay inside its folder."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from lstmsim.formats import catalogue, model_file
from lstmsim.formats.files import check_size, naming, write_whole
from lstmsim.formats.tables import table
from lstmsim.lessons.facts import with_suggestion
from lstmsim.session.library import Library
from lstmsim.session.model_bundle import is_file
from lstmsim.state import State
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim.training.race_settings import RaceSettings

MODEL_SUFFIX = ".safetensors"


class Folder:
    """Turns a lesson's names for its files into names that the app can open."""

    def __init__(self, path: Path) -> None:
        self.path, self.library = path, Library()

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
        path = self._file(name)
        if str(path) not in self.library:
            # Only lstmsim's own format: other frameworks' files can point at further files.
            with naming(path):
                if (model := model_file.read(path)) is None:
                    raise InputError(tr("Open it in lstmsim, and save it from there."))
            self.library.add(str(path), model)
        return str(path)

    def race(self, race: RaceSettings) -> RaceSettings:
        if race.data is None:
            return race
        return replace(race, data=replace(race.data, path=str(self._file(race.data.path))))

    def _file(self, name: str) -> Path:
        outside = InputError(tr("{name} is outside the lesson’s folder.", name=quoted(name, 60)))
        written = PureWindowsPath(name)  # it takes both kinds of slash
        if written.anchor or ".." in written.parts or "\0" in name:
            raise outside
        try:
            path = self.path.joinpath(*written.parts).resolve(strict=True)
        except (OSError, RuntimeError) as error:
            problem = tr(
                "{name} is missing. A lesson travels with its folder of files.",
                name=quoted(name, 60),
            )
            raise InputError(problem) from error
        if not path.is_relative_to(self.path):
            raise outside
        return path


def attach(state: State, library: Library, lesson: Path) -> State:
    """Put what the state needs beside a lesson's file, and return the state that names it there."""
    folder = lesson.with_name(f"{lesson.stem}-files")
    model, *compare = (
        _attach_model(name, library, folder) for name in (state.model, *state.compare)
    )
    race = state.race
    if race.origin:
        race = replace(race, origin=_attach_model(race.origin, library, folder))
    if race.data:
        race = replace(
            race, data=replace(race.data, path=_attach_data(Path(race.data.path), folder))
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


def _attach_data(source: Path, folder: Path) -> str:
    with naming(source):
        check_size(source, table.MAX_BYTES)
        content = source.read_bytes()
    write = partial(write_whole, content=content)
    return _write_once(
        folder, source.stem, source.suffix, lambda p: p.read_bytes() == content, write
    )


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
