"""Models by name: the built-in ones, untrained ones, and files."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from lstmsim.cells import CELLS, CellName
from lstmsim.design import Design
from lstmsim.errors import InputError
from lstmsim.formats import model_file
from lstmsim.formats.files import naming
from lstmsim.language import quoted, tr
from lstmsim.model import About, Model
from lstmsim.readers import AnyText, Numbers
from lstmsim_assets import FOLDER

AGREEMENT = ("agreement-lstm", "agreement-gru", "agreement-rnn")
STORED = (*AGREEMENT, "textbook-lstm")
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
        chosen = dict(option.partition("=")[::2] for option in options.split(",") if option)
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


def load(source: str | Path) -> Model:
    """A model by its built-in name or its file's path."""
    if isinstance(source, str) and is_built_in(source):
        return _stored(source) if source in STORED else Untrained.parse(source).build()
    path = Path(source)
    if not path.exists():
        raise InputError(
            tr(
                "There is no file or built-in model called {name}. Built in: {names}.",
                name=quoted(str(source), 200),
                names=", ".join(STORED + UNTRAINED),
            )
        )
    with naming(path):
        model = model_file.read(path)
        if model is None:
            raise InputError(tr("The model has no recurrent layer."))
        return model


def stored_path(name: str) -> Path:
    return FOLDER / "models" / f"{name}.safetensors"


@cache
def _stored(name: str) -> Model:
    return load(stored_path(name))
