"""Models by name: the built-in ones, untrained ones, and files."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote, unquote

import msgspec

from lstmsim.cells import CELLS, CellName
from lstmsim.design import Design
from lstmsim.formats import importers, model_file, vocabulary_file
from lstmsim.formats.files import naming
from lstmsim.formats.importers.meaning import with_vocabulary
from lstmsim.formats.vocabulary_file import Listing
from lstmsim.inspection.scaling import parse_scaling, scaled
from lstmsim.model.model import About, Model
from lstmsim.model.readers import AnyText, Numbers
from lstmsim.support.errors import InputError
from lstmsim.support.language import quoted, tr
from lstmsim_assets import FOLDER

STORED = ("agreement-lstm", "agreement-gru", "agreement-rnn", "textbook-lstm")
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

    @staticmethod
    def parse(name: str) -> "Untrained":
        kind, _, options = name.partition(":")
        chosen = _options(options)
        try:
            cell = kind.removeprefix("untrained-")
            return msgspec.convert(chosen | {"cell": cell}, Untrained, strict=False)
        except msgspec.ValidationError as error:
            raise InputError(f"{name}: {error}") from error

    @property
    def name(self) -> str:
        options = [f"{k}={v}" for k, v in msgspec.to_builtins(self).items() if k != "cell"]
        return f"untrained-{self.cell}:{','.join(options)}".rstrip(":")

    def build(self) -> Model:
        design = Design(self.cell, self.units, self.layers)
        reader = (
            Numbers(self.inputs) if self.reads == "numbers" else AnyText(self.reads, seed=self.seed)
        )
        about = About("untrained", design=design, seed=self.seed)
        return Model(design.build(self.seed, reader.width), reader, about)


def is_built_in(name: str) -> bool:
    return name in STORED or name.partition(":")[0] in UNTRAINED


def load(
    source: str | Path | Mapping[str, Any],
    vocabulary: str | Path | Sequence[str] | Mapping[str, int] | None = None,
    assume: Mapping[str, str] | None = None,
) -> Model:
    """A model by its built-in name, from its file, or from a PyTorch state dict.

    `assume` changes what an import assumes, and takes an input's `offset` and `scale`. So does
    a name such as `rnn.pt:activation=relu,scale=100`. `model.about.summary` lists the choices.
    """
    if isinstance(source, str) and is_built_in(source):
        if vocabulary or assume:
            raise InputError(tr("A built-in model takes no vocabulary and no assumptions."))
        return _stored(source) if source in STORED else Untrained.parse(source).build()
    given, answers = (source, {}) if isinstance(source, Mapping) else split_name(source)
    answers |= assume or {}
    named = answers.pop("vocabulary", None)
    vocabulary = named if vocabulary is None else vocabulary
    listing = None if vocabulary is None else vocabulary_file.read(vocabulary)
    offset, scale = (parse_scaling(str(answers.pop(key, ""))) for key in ("offset", "scale"))
    if isinstance(given, Path):
        with naming(given):
            model = _read(given, listing, answers)
    else:
        model = importers.read(given, listing, answers)
    return scaled(model, offset, scale) if offset or scale else model


def _read(path: Path, listing: Listing | None, answers: Mapping[str, str]) -> Model:
    saved = model_file.read(path) if importers.is_safetensors(path) else None
    if saved is None:
        return importers.read(path, listing, answers)
    if answers:
        raise InputError(
            tr("This model's structure is settled. To assume otherwise, open its original file.")
        )
    return with_vocabulary(saved, listing) if listing else saved


def split_name(name: str | Path) -> tuple[Path, dict[str, str]]:
    """The file in a name such as `rnn.pt:activation=relu`, and what to assume about it."""
    for file, options in ((str(name), ""), str(name).rpartition(":")[::2]):
        if file and os.path.exists(file):  # noqa: PTH110  Path's raises where a name is too long.
            return Path(file), _options(options)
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
    if not file or "=" not in text:
        return Path(name).name
    options = _options(text)
    hints = {"vocabulary": tr("vocabulary"), "offset": tr("scaled"), "scale": tr("scaled")}
    shown = dict.fromkeys(hints.get(key, value) for key, value in options.items())
    return f"{Path(file).name} ({', '.join(shown)})"


def scaling_options(offset: Sequence[float], scale: Sequence[float]) -> dict[str, str]:
    """A scaling as `load` takes it."""
    values = {"offset": offset, "scale": scale}
    return {key: "/".join(repr(v).removesuffix(".0") for v in values[key]) for key in values}


def _options(text: str) -> dict[str, str]:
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
    model = load(stored_path(name))
    for network in (model.network, model.precise):
        for weights in network.parameters().values():
            weights.flags.writeable = False
    return model
