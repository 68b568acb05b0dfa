"""Forecast the next value of the user's own series."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lstmsim.formats.tables.options import Doubt, TableOptions
from lstmsim.formats.tables.selection import Selection, check_is_series, select_numbers
from lstmsim.formats.tables.table import Table, listed_columns
from lstmsim.formats.tables.time_columns import number_columns
from lstmsim.formats.tables.timeline import Timeline
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.model.readers.numbers import as_text
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr
from lstmsim.tasks.base import Batch, Task
from lstmsim.tasks.recipe import Recipe

FEWEST_ROWS = 20
MAX_COLUMNS = 64
LARGEST_VALUE = 1e100
VALIDATION_SHARE = 0.2
VALIDATION_FORECASTS = 1_024
# Forecasts are made in pieces of about this many values for each quantity.
PIECE_VALUES = 2**18


@dataclass(frozen=True, eq=False)
class Forecast:
    """One-step forecasts of the later part, in the column's own units."""

    column: str
    start: int
    """The step (from 0) of the whole series that the first forecast is for."""
    truth: Array
    predicted: Array
    repeated: Array
    """The forecast that repeats the last value."""

    @property
    def error(self) -> float:
        """The mean absolute error."""
        return float(abs(self.predicted - self.truth).mean())

    @property
    def repeating_error(self) -> float:
        return float(abs(self.repeated - self.truth).mean())


def only_column(table: Table) -> str:
    """The column to forecast, where the user has picked none."""
    check_is_series(table)
    if len(columns := number_columns(table)) != 1:
        names = listed_columns(columns or table.numeric)
        raise Doubt(tr("Pick the column to forecast: {names}.", names=names), "columns")
    return columns[0]


def select_series(table: Table, options: TableOptions) -> Selection:
    columns = options.columns or (only_column(table),)
    if len(columns) > MAX_COLUMNS:
        raise InputError(tr("Pick at most {most} columns.", most=MAX_COLUMNS))
    return select_numbers(table, columns, options)


class Series(Task):
    """It reads all its columns and forecasts the first. It learns from the first four fifths."""

    name = "series"
    title = phrase("Your series")
    description = phrase("Forecast the next value of your series. Its last fifth is the test.")
    measure = phrase("forecasts closer than repeating the last value")
    reader: Numbers
    goal = "next-value"
    chance = 0.5
    solved = math.inf

    def __init__(
        self,
        values: Array,
        columns: Sequence[str],
        timeline: Timeline | None = None,
        account: str = "",
    ) -> None:
        """`values` is (steps, columns), oldest first."""
        if len(values) < FEWEST_ROWS:
            raise InputError(
                tr(
                    "The series has {count} rows, and learning needs at least {fewest}.",
                    count=len(values),
                    fewest=FEWEST_ROWS,
                )
            )
        if not (abs(values) < LARGEST_VALUE).all():
            raise InputError(tr("A series needs numbers between −1e100 and 1e100."))
        self.values = values
        self.timeline = timeline
        self.account = account
        """How the table was read, in one line."""
        self.cut = len(values) - round(VALIDATION_SHARE * len(values))
        """How many steps are for training. Nothing after them shapes the scaling or the weights."""
        earlier = values[: self.cut]
        offset = earlier.mean(axis=0)
        scale = np.where(np.ptp(earlier, axis=0) > 0, earlier.std(axis=0), 0)
        scale[scale == 0] = 1
        self.reader = Numbers(
            len(columns), tuple(offset.tolist()), tuple(scale.tolist()), tuple(columns)
        )
        self._scaled = ((values - offset) / scale).astype(np.float32)
        self.recipe = Recipe(gap=min(24, self.cut // 2), learning_rate=0.01, decay=True)

    @staticmethod
    def of(selection: Selection) -> "Series":
        return Series(selection.values, selection.columns, selection.timeline, selection.account)

    def example(self, gap: int) -> str:
        return as_text(self.values[self.cut :][: min(gap, 200)].tolist())

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        steps = min(gap, self.cut - 1)
        windows = self._windows(rng.integers(steps, self.cut, size), steps)
        return Batch(windows[:-1], windows[1:, :1])

    def validation(self, gap: int) -> Batch:
        count = min(VALIDATION_FORECASTS, len(self.values) - self.cut)
        ends = np.linspace(self.cut, len(self.values) - 1, count).round().astype(int)
        windows = self._windows(ends, min(gap, self.cut - 1))
        return Batch(windows[:-1], windows[-1:, :1])

    def right(self, logits: Array, batch: Batch) -> Array:
        repeated = batch.inputs[-len(logits) :, :1]
        closer: Array = abs(logits - batch.targets) < abs(repeated - batch.targets)
        return closer[:, 0]

    def forecast(self, model: Model, gap: int) -> Forecast:
        """Forecast each later value from the `gap` true values before it."""
        network, steps = model.network, min(gap, self.cut - 1)
        assert network.head is not None
        width = sum(layer.units for layer in network.layers) + self.reader.width
        ends, size = np.arange(self.cut, len(self.values)), PIECE_VALUES // (steps * width) + 1
        scaled = [
            network.head(network.run(self._windows(ends[at : at + size], steps)[:-1]).top, -1)[0]
            for at in range(0, len(ends), size)
        ]
        predicted = np.hstack(scaled, dtype=float) * self.reader.scale[0] + self.reader.offset[0]
        truth, repeated = self.values[ends, 0], self.values[ends - 1, 0]
        return Forecast(self.reader.columns[0], self.cut, truth, predicted, repeated)

    def _windows(self, ends: Array, steps: int) -> Array:
        """(steps + 1, columns, batch): the steps up to each of `ends`, and that one."""
        return np.ascontiguousarray(self._scaled[ends + np.arange(-steps, 1)[:, None]].mT)
