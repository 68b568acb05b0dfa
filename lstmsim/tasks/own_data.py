"""A file of the user's, and how to read it as a task."""

from pathlib import Path

from msgspec.structs import replace

from lstmsim.formats.files import naming
from lstmsim.formats.tables.options import TableOptions
from lstmsim.formats.tables.table import TABLE_SUFFIXES, read_table
from lstmsim.formats.text import read_text
from lstmsim.model.readers.tokens import Unit
from lstmsim.tasks.own_text import OwnLines, OwnText
from lstmsim.tasks.series import Series, only_column, select_series


class OwnData(TableOptions, frozen=True):
    """Of a table, the model reads all the `columns` and forecasts the first."""

    path: str
    unit: Unit = "characters"
    """Of a text."""
    lines: bool = False
    """Whether each line of a text stands alone, as in a list of poems or names."""

    @property
    def is_table(self) -> bool:
        return bool(self.columns) or Path(self.path).suffix.lower() in TABLE_SUFFIXES

    def text_task(self, text: str) -> OwnText | OwnLines:
        return OwnLines(text, self.unit) if self.lines else OwnText(text, self.unit)

    def task(self) -> OwnText | OwnLines | Series:
        """Read the file, which can take seconds."""
        path = Path(self.path)
        if self.is_table:
            table = read_table(path, self)
            with naming(path):
                return Series.of(select_series(table, self))
        text = read_text(path)
        with naming(path):
            return self.text_task(text)

    def as_table(self) -> "OwnData":
        """For a table in a file that is named like a text."""
        if self.is_table:
            return self
        table = read_table(path := Path(self.path), self)
        with naming(path):
            return replace(self, columns=(only_column(table),))
