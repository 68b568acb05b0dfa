"""A control for each of a table's options. The rare ones appear when they are needed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from lstmsim.formats.tables.options import Order, TableOptions
from lstmsim.support import limits
from lstmsim.support.language import tr
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.number_box import NumberBox

AUTOMATIC = -1
LAST_ROW = 10**7


def narrow_choice(
    title: str, options: Mapping[Any, str], chosen: Callable[[Any], object]
) -> Choice[Any]:
    """A drop-down list that a long column name does not widen."""
    choice = Choice(title, options, chosen)
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return choice


class TableForm(QFormLayout):
    def __init__(self, change: Callable[..., object]) -> None:
        super().__init__()
        self._change, self._options = change, TableOptions()
        self._pickers = 0
        self._shown = {"order", "missing"}
        self._useless: set[str] = set()
        self._series: dict[str, Sequence[str]] = {}
        """For each column that tells series apart, the conditions that pick one."""
        automatic = {None: tr("Automatic")}
        self.choices: dict[str, Choice[Any]] = {}
        self.rows: dict[str, NumberBox] = {}
        self._add_choice("sheet", tr("Sheet"), {})
        self._add_choice("where", tr("Series"), {})
        self._add_choice("order", tr("Time order"), {})
        gaps = {
            "stop": tr("Stop reading"),
            "previous": tr("Repeat the value before"),
            "skip": tr("Drop the row"),
        }
        far = {None: tr("Not decided"), "missing": tr("Missing values"), "real": tr("Real values")}
        self._add_choice("far_values", tr("Far-out values are"), far)
        self._add_choice("missing", tr("At a missing value"), gaps)
        dates = {
            "day-first": tr("Day first"),
            "month-first": tr("Month first"),
            "year-first": tr("Year first"),
        }
        self._add_choice("dates", tr("Dates"), automatic | dates)
        marks = {"point": tr("Point: 1,234.5"), "comma": tr("Comma: 1.234,5")}
        self._add_choice("decimal", tr("Decimal mark"), automatic | marks)
        quotes = {"plain": tr("Are ordinary characters"), "enclosing": tr("Enclose cells")}
        self._add_choice("quotes", tr("Quotation marks"), automatic | quotes)
        newest = {
            count: tr("The newest {count:,}", count=count)
            for count in (100, 1_000, limits.MAX_TOKENS)
        }
        self._add_choice("newest", tr("Rows"), {None: tr("All rows")} | newest)
        self._add_row_number("header", tr("Header row (0: none)"))
        self._add_row_number("last_row", tr("Last row of data"))
        self.offer((), (), ())

    def add_picker(self, title: str, control: QWidget) -> None:
        """A control for picking columns. These stand above the rest."""
        self.insertRow(self._pickers, title, control)
        self._pickers += 1

    def hide_time_options(self) -> None:
        """For rows that are not steps in time."""
        self._useless = {"order", "missing", "far_values", "dates", "decimal"}
        self.show_options(self._options, "")

    def remove_pickers(self) -> None:
        for _ in range(self._pickers):
            self.removeRow(0)
        self._pickers = 0

    def offer(self, columns: Sequence[str], sheets: Sequence[str], series: Sequence[str]) -> None:
        orders: dict[tuple[Order, str], str] = {
            ("by-time", ""): tr("Automatic"),
            ("oldest-first", ""): tr("The top row is the oldest"),
            ("newest-first", ""): tr("The top row is the newest"),
        }
        by_column = {("by-time", name): tr("By the column “{name}”", name=name) for name in columns}
        self.choices["order"].set_options(orders | by_column)
        self.choices["sheet"].set_options({name: name for name in sheets})
        if series:
            self._series[series[0].partition("=")[0]] = series
        conditions = [each for offered in self._series.values() for each in offered]
        self.choices["where"].set_options({"": tr("All rows")} | {c: c for c in conditions})

    def show_options(self, options: TableOptions, needed: str) -> None:
        """`needed` names the option that would let the reading go on."""
        self._options = options
        self._shown.add(needed)
        keys = {"order": (options.order, options.time), "where": "".join(options.where[-1:])}
        for name, choice in self.choices.items():
            choice.show_key(keys.get(name, getattr(options, name)))
        for name, box in self.rows.items():
            box.show_value(AUTOMATIC if (value := getattr(options, name)) is None else value)
        controls: dict[str, QWidget] = {**self.choices, **self.rows}
        for name, control in controls.items():
            self.setRowVisible(control, name in self._shown - self._useless)
        if needed in controls:
            controls[needed].setFocus()

    def show_all(self) -> None:
        self._shown |= {*self.choices, *self.rows} - {"sheet", "where"}
        self.show_options(self._options, "")

    def _add_choice(self, name: str, title: str, options: Mapping[Any, str]) -> None:
        self.choices[name] = narrow_choice(title, options, lambda key: self._choose(name, key))
        self.addRow(title, self.choices[name])
        self.setRowVisible(self.choices[name], name in self._shown)

    def _add_row_number(self, name: str, title: str) -> None:
        def chosen(number: int) -> None:
            self._change(**{name: None if number == AUTOMATIC else number})

        self.rows[name] = box = NumberBox(title, AUTOMATIC, LAST_ROW, chosen)
        box.setSpecialValueText(tr("Automatic"))
        box.show_value(AUTOMATIC)
        self.addRow(title, box)
        self.setRowVisible(box, False)

    def _choose(self, name: str, key: Any) -> None:
        if name == "order":
            self._change(order=key[0], time=key[1])
        elif name == "where":
            # A condition on one column replaces only an earlier one on that column.
            column = key.partition("=")[0]
            others = [each for each in self._options.where if each.partition("=")[0] != column]
            self._change(where=(*others, key) if key else ())
        else:
            self._change(**{name: key})
