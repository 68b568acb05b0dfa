"""What a user can say about a table where the file leaves a doubt."""

from typing import Annotated, Literal

import msgspec

from lstmsim.support.errors import InputError, advised

Order = Literal["by-time", "oldest-first", "newest-first"]
Missing = Literal["stop", "previous", "skip"]
DateOrder = Literal["day-first", "month-first", "year-first"]
Decimal = Literal["point", "comma"]
FarValues = Literal["missing", "real"]
Quotes = Literal["enclosing", "plain"]
RowNumber = Annotated[int, msgspec.Meta(ge=0)]


class TableOptions(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """Each field is also an option of the command line. None leaves it to the file."""

    columns: tuple[str, ...] = ()
    order: Order = "by-time"
    """How the rows stand in the file. "by-time" leaves it to the times, if there are any."""
    time: str = ""
    """The column to sort by, if not the one that the table finds."""
    missing: Missing = "stop"
    far_values: FarValues | None = None
    """What a value such as −200 is, if it repeats far outside its column's range."""
    where: tuple[str, ...] = ()
    """Conditions such as "Ticker=AAPL", which pick one of several series."""
    dates: DateOrder | None = None
    decimal: Decimal | None = None
    sheet: str | None = None
    header: RowNumber | None = None
    """The row of column names, counted as a spreadsheet does. 0 says that there is none."""
    last_row: RowNumber | None = None
    newest: RowNumber | None = None
    """How many rows to keep, counted back from the newest."""
    quotes: Quotes | None = None
    """Whether quotation marks enclose cells, or are characters like any other."""

    @property
    def layout(self) -> tuple[object, ...]:
        """The options whose change means reading the file again."""
        return self.sheet, self.header, self.last_row, self.quotes


ADVICE = {
    "columns": "Pick with `column=NAME`.",
    "order": "Name the column to sort by with `time=`, or take the rows as they stand with "
    '`order="oldest-first"` or `order="newest-first"`.',
    "missing": '`missing="previous"` repeats the value before a gap, and `missing="skip"` drops '
    "its row.",
    "far_values": 'Say which with `far_values="missing"` or `far_values="real"`.',
    "where": 'Pick one with `where="COLUMN=VALUE"`, or take the rows as they stand with '
    '`order="oldest-first"`.',
    "dates": 'Say which with `dates="day-first"`, `dates="month-first"` or `dates="year-first"`.',
    "decimal": 'Name the decimal mark with `decimal="point"` or `decimal="comma"`.',
    "sheet": "Pick one with `sheet=NAME`.",
    "header": "Give the row of names with `header=ROW`, or `header=0` if there is none.",
    "last_row": "Give the last row of data with `last_row=ROW`.",
    "newest": "`newest=N` keeps the newest N rows.",
    "quotes": '`quotes="plain"` reads quotation marks as ordinary characters, and '
    '`quotes="enclosing"` lets them enclose several lines.',
}


class Doubt(InputError):
    """The reading stopped, and the field `option` of `TableOptions` can settle it."""

    def __init__(self, cause: str, option: str, row: int = 0, column: str = "") -> None:
        super().__init__(advised(cause, ADVICE[option]))
        self.cause, self.option = cause, option
        self.row = row
        """The number of the row that raised it, if one did."""
        self.column = column
        """The column that tells several series apart."""
