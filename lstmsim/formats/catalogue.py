"""Models by name: the built-in ones, untrained ones, and files."""

import os
import re
import warnings
from collections.abc import Mapping, Sequence
from functools import cache, partial
from numbers import Number
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Literal
from urllib.parse import quote, unquote

import msgspec
import numpy as np

from lstmsim.cells import CELLS, CellName
from lstmsim.design import Design
from lstmsim.formats import importers, model_file
from lstmsim.formats.files import naming
from lstmsim.formats.importers.meaning import with_side_files
from lstmsim.formats.side_files import ROLES, Role, SideFiles
from lstmsim.inspection import live_module
from lstmsim.inspection.scaling import parse_scaling
from lstmsim.model.about import About
from lstmsim.model.model import Model
from lstmsim.model.readers import AnyText, Numbers
from lstmsim.support.arguments import check_type, wrong
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim_assets import FOLDER

FAMILIES = (
    ("verb-lstm", "verb-gru", "verb-rnn"),
    ("agreement-lstm", "agreement-gru", "agreement-rnn", "textbook-lstm"),
    ("english-lstm", "english-gru", "english-rnn"),
    ("chinese-lstm",),
    ("tang-lstm", "tang-rnn"),
    ("reverse-lstm", "reverse-attention"),
    ("hello-rnn",),
)
STORED = tuple(name for family in FAMILIES for name in family)
UNTRAINED = tuple(f"untrained-{cell}" for cell in CELLS)


class Untrained(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The choices in a name such as `untrained-gru:units=8,seed=3,reads=numbers`."""

    cell: CellName
    units: int = 16
    layers: int = 1
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0
    reads: Literal["words", "characters", "numbers"] = "words"
    inputs: Annotated[int, msgspec.Meta(ge=1, le=1024)] = 1
    """Numbers a step, where it reads numbers."""
    bidirectional: bool = False
    attention: bool = False
    """Attention belongs to the head, so such a model also gets one output."""

    @staticmethod
    def parse(name: str) -> "Untrained":
        kind, _, options = name.partition(":")
        chosen = options_in(options)
        try:
            cell = kind.removeprefix("untrained-")
            return msgspec.convert(chosen | {"cell": cell}, Untrained, strict=False)
        except msgspec.ValidationError as error:
            raise InputError(f"{name}: {error}") from error

    @property
    def name(self) -> str:
        options = [f"{k}={v}".lower() for k, v in msgspec.to_builtins(self).items() if k != "cell"]
        return f"untrained-{self.cell}:{','.join(options)}".rstrip(":")

    def build(self) -> Model:
        shape = {"bidirectional": self.bidirectional, "attention": self.attention}
        design = msgspec.structs.replace(Design(self.cell, self.units, self.layers), **shape)
        reader = (
            Numbers(self.inputs) if self.reads == "numbers" else AnyText(self.reads, seed=self.seed)
        )
        about = About("untrained", design=design, seed=self.seed)
        return Model(design.build(self.seed, reader.width, 0, int(self.attention)), reader, about)


def is_built_in(name: str) -> bool:
    return name in STORED or name.partition(":")[0] in UNTRAINED


def load(
    source: object,
    vocabulary: object = None,
    assume: Mapping[str, str] | None = None,
    *,
    scaler: object = None,
    output_scaler: object = None,
    classes: str | Path | Sequence[str] | Mapping[Any, Any] | None = None,
) -> Model:
    """A model by its built-in name, from its file, or from a PyTorch module or state dict.

    The vocabulary, the scalers and the classes are each a file, or what would be saved in it.
    `assume` changes what an import assumes, and takes an input's `offset` and `scale`. So does
    a name such as `rnn.pt:activation=relu,scale=100`. `model.about.summary` lists the choices,
    and a warning names those that change the prediction and are still open.
    """
    if source is None or isinstance(source, Model | Number | bytes | list | tuple | np.ndarray):
        raise wrong("source", "a built-in name, a path, a PyTorch module or a state dict", source)
    check_type("assume", assume, Mapping | None, "a dict such as {'activation': 'relu'}")
    is_ordered = np.iterable(classes) and not isinstance(classes, set | frozenset)
    if not (classes is None or isinstance(classes, Path) or is_ordered):
        raise wrong("classes", "a list of names or a file", classes)
    given = zip(ROLES, (vocabulary, scaler, output_scaler, classes), strict=True)
    model = opened(source, assume, {role: each for role, each in given if each is not None})
    if summary := model.about.summary:
        differs = [str(note) for note in summary.notes if note.kind == "forward-differs"]
        for warning in differs + [summary.warning()] * bool(model.about.open_questions):
            warnings.warn(warning, stacklevel=2)
    return model


def opened(
    source: object,
    assume: Mapping[str, str] | None = None,
    sources: Mapping[Role, object] | None = None,
) -> Model:
    """As `load`, for a caller that has its own way to tell of open questions."""
    if isinstance(source, str) and is_built_in(source):
        if sources or assume:
            raise InputError(tr("A built-in model takes no vocabulary and no assumptions."))
        return _stored(source) if source in STORED else Untrained.parse(source).build()
    source, answers = split_name(source) if isinstance(source, str | Path) else (source, {})
    answers |= {str(topic): str(answer) for topic, answer in (assume or {}).items()}
    source_name = _without_folders(source, answers, sources or {})
    files = {role: answers.pop(role, None) for role in ROLES} | dict(sources or {})
    side = SideFiles.read(files, parse_scaling(answers.pop("offset", ""), answers.pop("scale", "")))
    if isinstance(source, Path):
        with naming(source):
            return _read(source, side, answers, source_name)
    if isinstance(source, Model):
        return _settled(source, side, answers)
    if hasattr(source, "named_modules"):
        return live_module.matched(source, partial(importers.read, source, side), answers)
    return importers.read(source, side, answers)


def _read(path: Path, side: SideFiles, answers: Mapping[str, str], name: str) -> Model:
    if saved := model_file.read(path) if importers.is_safetensors(path) else None:
        return _settled(saved, side, answers)
    model = importers.read(path, side, answers)
    summary = model.about.summary
    assert summary
    return model.with_about(
        summary=msgspec.structs.replace(summary, source=name * bool(summary.open))
    )


def _settled(model: Model, side: SideFiles, answers: Mapping[str, str]) -> Model:
    """Its answers can be confirmed, but not changed."""
    summary = model.about.summary
    own: dict[str, str] = (
        {each.topic: each.answer for each in summary.assumptions} if summary else {}
    )
    if not answers.items() <= own.items():
        raise InputError(
            tr("This model's structure is settled. To assume otherwise, open its original file.")
        )
    if summary and answers:
        model = model.with_about(summary=summary.confirmed(but=own.keys() - answers.keys()))
    return with_side_files(model, side)


def _without_folders(
    source: object, answers: Mapping[str, str], given: Mapping[Role, object]
) -> str:
    files = {str(role): str(each) for role, each in given.items() if isinstance(each, str | Path)}
    options = {
        key: Path(value).name if key in ROLES and os.path.isfile(value) else value  # noqa: PTH113
        for key, value in {**answers, **files}.items()
    }
    return join_name(Path(source.name), options) if isinstance(source, Path) else ""


def opened_with(path: Path, options: Mapping[str, str]) -> Model:
    return opened(join_name(path, options))


def split_name(name: str | Path) -> tuple[Path, dict[str, str]]:
    """The file in a name such as `rnn.pt:activation=relu`, and what to assume about it."""
    for file, options in ((str(name), ""), str(name).rpartition(":")[::2]):
        if file and os.path.exists(file):  # noqa: PTH110  Path's raises where a name is too long.
            return Path(file), options_in(options)
    raise InputError(
        tr(
            "There is no file or built-in model called {name}. Built in: {names}.",
            name=quoted(str(name), 200),
            names=", ".join(STORED + UNTRAINED),
        )
    )


def join_name(path: Path, answers: Mapping[str, str]) -> str:
    options = ",".join(f"{topic}={quote(answer, '/+')}" for topic, answer in answers.items())
    return f"{path}:{options}" if options else str(path)


def short_name(name: str) -> str:
    """A file's name with a hint of its options, such as "rnn.pt (relu, scaled)"."""
    file, _, text = name.rpartition(":")
    # A colon and an equals sign are also in C:\logs\epoch=9.ckpt.
    if not (file and re.match(r"[\w-]+=", text)) or os.path.exists(name):  # noqa: PTH110
        return PureWindowsPath(name).name
    hints = {"vocabulary": tr("vocabulary"), "classes": tr("named classes")}
    hints |= dict.fromkeys(("offset", "scale", "scaler", "output-scaler"), tr("scaled"))
    shown = dict.fromkeys(hints.get(key, value) for key, value in options_in(text).items())
    return f"{PureWindowsPath(file).name} ({', '.join(shown)})"


def scaling_options(offset: Sequence[float], scale: Sequence[float]) -> dict[str, str]:
    """A scaling as `load` takes it."""
    values = {"offset": offset, "scale": scale}
    return {key: "/".join(repr(v).removesuffix(".0") for v in values[key]) for key in values}


def options_in(text: str) -> dict[str, str]:
    pairs = (option.partition("=")[::2] for option in text.split(",") if option)
    return {key: unquote(value) for key, value in pairs}


def siblings(name: str) -> tuple[str, ...]:
    """The built-in models that Gradients shows beside one that is compared with nothing."""
    compared = _stored(name).task.compared if name in STORED else ()
    return tuple(other for other in compared if other != name) if name in compared else ()


def stored_path(name: str) -> Path:
    return FOLDER / "models" / f"{name}.safetensors"


@cache
def _stored(name: str) -> Model:
    """Every caller gets this one model, so none may change its weights."""
    model = opened(stored_path(name))
    for network in (model.network, model.precise):
        for weights in network.parameters().values():
            weights.flags.writeable = False
    return model
