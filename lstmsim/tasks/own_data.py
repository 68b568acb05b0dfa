"""A file of the user's, and how to read it as a task."""

import dataclasses
import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Annotated, Literal

from msgspec.structs import replace

from lstmsim.formats.files import DataFile, naming
from lstmsim.formats.tables.options import Doubt, TableOptions
from lstmsim.formats.tables.selection import Selection, labelled_text_column, select_texts
from lstmsim.formats.tables.table import (
    MAX_BYTES,
    TABLE_SUFFIXES,
    Table,
    listed_columns,
    read_table,
)
from lstmsim.formats.text import read_text
from lstmsim.model.model import Model
from lstmsim.model.readers import Vocabulary
from lstmsim.model.readers.tokens import Unit, split
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, quoted, tr
from lstmsim.support.options import Option, check_options
from lstmsim.tasks.base import Task
from lstmsim.tasks.genres import GENRES, Genre
from lstmsim.tasks.labelled import Labelled
from lstmsim.tasks.own_text import LONGEST_USUAL_GAP, OwnLines, OwnText, ends_lines
from lstmsim.tasks.series import Series, select_series

Kind = Literal["text", "series", "labelled"]
UNITS: dict[Unit, str] = {"characters": phrase("Characters"), "words": phrase("Words")}


class OwnData(TableOptions, frozen=True):
    """Of a series, the model reads all the `columns` and is scored on the first."""

    path: str
    unit: Annotated[
        Unit,
        Option(
            "Read it as",
            "What a token is. The default is characters, or words for labelled sentences.",
            choices=UNITS,
            needs="a file",
        ),
    ] = "characters"
    lines: Annotated[
        bool, Option("Lines", "Each line stands alone, as poems or names do.", needs="a text")
    ] = False
    texts: bool = False
    """Whether its one column holds texts."""
    label: Annotated[
        str, Option("Label", "The column with each text's class.", typed="COLUMN", needs="a file")
    ] = ""
    """Without one, the models learn to write such texts."""
    horizon: Annotated[
        int,
        Option(
            "Steps at once",
            "How many steps the output layer forecasts at once.",
            (1, 1_000),
            needs="a series",
        ),
    ] = 1
    sha256: str = ""
    """Set by a lesson that holds no copy of the file. Then no other file will do."""
    has_test: bool = True
    """False in a race of texts from before format 3, which must resume on the split that it had."""

    def __post_init__(self) -> None:
        check_options(self)

    @property
    def is_table(self) -> bool:
        return bool(self.columns) or Path(self.path).suffix.lower() in TABLE_SUFFIXES

    @property
    def kind(self) -> Kind:
        if self.label:
            return "labelled"
        return "series" if self.is_table and not self.texts else "text"

    @property
    def genre(self) -> Genre:
        if self.kind == "text":
            return "lines" if self.lines else self.unit
        return "labels" if self.label else "series"

    @property
    def traits(self) -> tuple[str, ...]:
        return GENRES[self.genre].traits

    def text_task(
        self, text: str, origin: Model | None = None, reader: Vocabulary | None = None
    ) -> OwnText | OwnLines:
        return (OwnLines if self.lines else OwnText)(text, self.unit, origin, reader, self.has_test)

    def task(self, origin: Model | None = None) -> Task:
        """Read the file, which can take seconds. `origin` is a model to train further."""
        file = hashed(path := Path(self.path))
        if self.sha256 and file != DataFile(str(path), self.sha256):
            problem = tr(
                "{name} is missing or has changed, and the lesson holds no copy of it. Put the "
                "original file beside the lesson, and open the lesson again.",
                name=path.name,
            )
            raise InputError(problem)
        read = read_table(path, self) if self.is_table else read_text(path)
        with naming(path):
            if isinstance(read, str):
                task: Task = self.text_task(read, origin)
            else:
                task = self.task_in(read, origin)[0]
        task.file = file
        return task

    def task_in(self, table: Table, origin: Model | None = None) -> tuple[Task, Selection]:
        task: Task
        if self.kind == "series":
            selection = select_series(table, self)
            values, columns, filled = selection.values, selection.columns, selection.filled[:, 0]
            task = Series(values, columns, selection.timeline, origin, filled, self.horizon)
        elif self.kind == "labelled":
            selection = select_texts(table, (self.columns[0], self.label), self)
            texts, labels = selection.values.T.tolist()
            task = Labelled(texts, labels, self.unit, origin, has_test=self.has_test)
            if task.unreadable:
                note = tr(
                    "{count:,} left out, with no word that the model knows", count=task.unreadable
                )
                selection = dataclasses.replace(selection, account=f"{selection.account} · {note}")
        else:
            selection = select_texts(table, self.columns, self)
            rows = (" ".join(text.split()) for text in selection.values[:, 0])
            task = self.text_task("\n".join(rows), origin)
        return task, selection

    def as_texts(self, table: Table, unit: Unit | None, origin: Model | None = None) -> "OwnData":
        """With its column of texts found, and read as suits their length unless `unit` says how."""
        label = self.label and table.find(self.label)
        if len(self.columns) > 1:
            raise InputError(tr("Pick one column of texts, not {count}.", count=len(self.columns)))
        column = table.find(self.columns[0]) if self.columns else _text_column(table, label)
        if column == label:
            raise InputError(tr("{name} cannot be both text and label.", name=quoted(column)))
        cells = [cell for cell in table.cells(column) if cell] or [""]
        sample = cells[:: len(cells) // 200 + 1]
        unit = unit or ("words" if label and _usual_length(sample, "words") > 2 else "characters")
        # Training reads only the start of a line, so long texts are joined into running text.
        short = not label and _usual_length(sample, unit) <= LONGEST_USUAL_GAP
        lines = self.lines or (short and (origin is None or ends_lines(origin)))
        return replace(self, columns=(column,), label=label, texts=True, unit=unit, lines=lines)


def hashed(path: Path) -> DataFile | None:
    """Take it before reading the file, so that a change in between shows as a change."""
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= MAX_BYTES:
            with path.open("rb") as file:
                return DataFile(str(path), hashlib.file_digest(file, "sha256").hexdigest())
    return None


def _text_column(table: Table, label: str) -> str:
    others = [name for name in table.text_columns if name != label]
    if (likely := labelled_text_column(table)) in others:
        return likely
    if len(others) != 1:
        names = listed_columns(others or table.names)
        raise Doubt(tr("Pick the column of texts: {names}.", names=names), "columns")
    return others[0]


def _usual_length(texts: Sequence[str], unit: Unit) -> float:
    return median(len(split(text, unit, 2 * LONGEST_USUAL_GAP)) for text in texts)
