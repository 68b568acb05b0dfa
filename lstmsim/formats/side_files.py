"""What a training script saves beside its model: a vocabulary, scalers, names of classes."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, Literal

from lstmsim.formats import pickles, scaler_file, vocabulary_file
from lstmsim.formats.files import naming
from lstmsim.formats.pickles.objects import CLASS, MAX_BYTES
from lstmsim.formats.vocabulary_file import CLASSES_KEY, Listing
from lstmsim.model.answers import class_count
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers, TokenIds
from lstmsim.support.errors import InputError
from lstmsim.support.language import tr

Role = Literal["vocabulary", "scaler", "output-scaler", "classes"]
ROLES: tuple[Role, ...] = ("vocabulary", "scaler", "output-scaler", "classes")
SUFFIXES = (".json", ".txt", ".tsv", ".csv", ".vocab", *pickles.SUFFIXES)

_NAMED: dict[Role, re.Pattern[str]] = {
    "output-scaler": re.compile(r"(?=.*scaler)(.*(target|out|label)|(.*[\W_])?y[\W_]|.*scalery)"),
    "scaler": re.compile(r".*scaler"),
    "classes": re.compile(r".*(label|class(?!if)|categor)"),
    "vocabulary": re.compile(r".*(vocab|token|word|char|stoi|itos|dict)"),
}
_MOST_TRIED, _LARGEST_TRIED = 12, 50_000_000


@dataclass(frozen=True)
class SideFiles:
    vocabulary: Listing | None = None
    scaler: Numbers | None = None
    output_scaler: Numbers | None = None
    classes: tuple[str, ...] = ()
    typed: Numbers | None = None
    """An offset and a scale for the input. Unlike a scaler, they say nothing of the output."""

    @staticmethod
    def read(sources: Mapping[Role, Any], typed: Numbers | None = None) -> "SideFiles":
        """Each source is a file, or what a program would have saved in it."""
        vocabulary, scaler, output_scaler, classes = map(sources.get, ROLES)
        return SideFiles(
            None if vocabulary is None else vocabulary_file.read(vocabulary),
            None if scaler is None else scaler_file.read(scaler),
            None if output_scaler is None else scaler_file.read(output_scaler),
            () if classes is None else _class_names(classes),
            typed,
        )


def _class_names(source: str | Path | Iterable[object]) -> tuple[str, ...]:
    place = ""
    if isinstance(source, Path) or (isinstance(source, str) and os.path.isfile(source)):  # noqa: PTH113
        data, place = vocabulary_file.content(Path(source)), f"{Path(source).name}: "
        if isinstance(data, str):
            lines = [line.strip() for line in data.splitlines() if line.strip()]
            data = lines if len(lines) > 1 else list(_class_names(f"{data},"))
    elif isinstance(source, Mapping):
        data = source
    elif not isinstance(source, str):
        return tuple(map(str, source))
    elif (data := vocabulary_file.as_printed(source)) is None:
        parted = re.split("[,，、;；]" if re.search("[,，、;；]", source) else "/", source)
        return tuple(name.strip() for name in parted if name.strip())
    if not (names := next(classes_within({"classes": data}), ())):
        problem = tr(
            "It holds no list of classes, or does not show which class is output 0, 1, 2 and so "
            "on. List the names in the order of the outputs."
        )
        raise InputError(place + problem)
    return names


def classes_within(data: object, depth: int = 3) -> Iterator[tuple[str, ...]]:
    """The names under keys such as `classes` and `id2label`, however the data is nested."""
    if isinstance(data, Mapping) and depth:
        for key, value in data.items():
            if CLASSES_KEY.search(str(key)) and (names := _in_order(value)):
                yield names
            else:
                yield from classes_within(value, depth - 1)


def _in_order(classes: object) -> tuple[str, ...]:
    """From a list, or a mapping between names and outputs that reads in only one way."""
    if isinstance(classes, list | tuple) and all(isinstance(name, str | int) for name in classes):
        return tuple(map(str, classes))
    if not isinstance(classes, Mapping):
        return ()
    pairs = [pair for pair in classes.items() if pair[0] != CLASS]
    if not all(isinstance(each, str | Real) for pair in pairs for each in pair):
        return ()
    ways = [dict(pairs), {output: name for name, output in pairs}]
    for outputs in (range(len(pairs)), list(map(str, range(len(pairs))))):  # JSON's keys are text
        if found := {tuple(str(w[i]) for i in outputs) for w in ways if w.keys() == set(outputs)}:
            return found.pop() if len(found) == 1 else ()
    return ()


def sort_out(paths: Sequence[Path]) -> tuple[Path | None, dict[Role, str]]:
    """The model among some files, if there is one, and what each of the others is for."""
    found: dict[Role | None, Path] = {}
    for path in paths:
        if (role := _role_of(path)) in found:
            raise InputError(
                tr(
                    "{one} and {other} are of one kind. Open them one at a time.",
                    one=found[role].name,
                    other=path.name,
                )
            )
        found[role] = path
    return found.get(None), {role: str(path.absolute()) for role, path in found.items() if role}


def named_role(path: Path) -> Role | None:
    role = next((role for role, name in _NAMED.items() if name.match(path.name.lower())), None)
    return (
        role
        if role and (path.suffix.lower() in (*SUFFIXES, ".pt", ".pth") or is_pickled(path))
        else None
    )


def is_pickled(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and pickles.is_bare(path)
    return False


def _role_of(path: Path) -> Role | None:
    """None for what may be a model. A file's content counts before its name."""
    named = named_role(path)
    if not (named or path.suffix.lower() in SUFFIXES or is_pickled(path)):
        return None
    with naming(path):
        if not pickles.is_pickle(path):
            is_text = path.suffix.lower() in SUFFIXES
            return ("classes" if named == "classes" else "vocabulary") if is_text else None
        if path.stat().st_size > MAX_BYTES:
            return None
        data = pickles.read(path)
    if pickles.has_tensors(data):
        return None
    if any(scaler_file.within(data)):
        return "output-scaler" if named == "output-scaler" else "scaler"
    if any(vocabulary_file.within(data)):
        return "vocabulary"
    if named == "classes" or any(classes_within(data)):
        return "classes"
    return "vocabulary" if vocabulary_file.as_listing(data) else named


def beside(path: Path, model: Model) -> list[tuple[Role, Path]]:
    """Files in a model's folder that are named like something it lacks, and that would fit it."""
    found = []
    with suppress(OSError):
        named = ((named_role(file), file) for file in sorted(path.absolute().parent.iterdir()))
        wanted = [(role, file) for role, file in named if role and lacks(model, role)]
        for role, file in wanted[:_MOST_TRIED]:
            if file.name != path.name and file.is_file() and file.stat().st_size <= _LARGEST_TRIED:
                with suppress(InputError):
                    if _fits(model, SideFiles.read({role: file})):
                        found.append((role, file))
    return found


def lacks(model: Model, role: Role) -> bool:
    reader, about = model.reader, model.about
    if about.origin != "imported":
        return False
    answers = model.network.head is not None
    return {
        "vocabulary": isinstance(reader, TokenIds),
        "scaler": reader.is_series and not reader.is_scaled,
        "output-scaler": answers and not (model.labels or about.output_scaling),
        "classes": answers and not (about.goal or about.classes or about.output_scaling),
    }[role]


def _fits(model: Model, side: SideFiles) -> bool:
    reader, outputs = model.reader, model.network.head.outputs if model.network.head else 0
    if side.vocabulary and isinstance(reader, TokenIds):
        return bool(side.vocabulary.tokens(reader.size))
    if side.scaler and isinstance(reader, Numbers):
        return side.scaler.width == reader.width
    if side.output_scaler:
        return side.output_scaler.width in (1, outputs)
    return len(side.classes) == (class_count(model) or max(outputs, 2))
