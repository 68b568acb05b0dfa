"""A file of the user's, and how to read it as a task."""

from pathlib import Path

import msgspec

from lstmsim.formats.files import naming
from lstmsim.formats.tables import table
from lstmsim.formats.tables.layout import find_layout
from lstmsim.formats.text import read_text
from lstmsim.model.readers.tokens import Unit
from lstmsim.tasks.own_text import OwnLines, OwnText
from lstmsim.tasks.series import Series


class OwnData(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    path: str
    unit: Unit = "characters"
    """Of a text."""
    columns: tuple[str, ...] = ()
    """Of a table. The model reads them all and forecasts the first."""
    order: table.Order = "by-time"
    time: str = ""
    """The column to order by, if not the one that the table finds."""
    lines: bool = False
    """Whether each line of a text stands alone, as in a list of poems or names."""

    @property
    def is_table(self) -> bool:
        return bool(self.columns) or Path(self.path).suffix.lower() in table.SUFFIXES

    def text_task(self, text: str) -> OwnText | OwnLines:
        return OwnLines(text, self.unit) if self.lines else OwnText(text, self.unit)

    def task(self) -> OwnText | OwnLines | Series:
        """Read the file, which can take seconds."""
        text = read_text(Path(self.path))
        with naming(Path(self.path)):
            if not self.is_table:
                return self.text_task(text)
            found = table.Table(find_layout(text))
            return Series.from_table(found, self.columns, self.order, self.time)
