"""Forecast the next value of the user's own series."""

import copy
import math
from collections.abc import Sequence

import numpy as np

from lstmsim.design import Design
from lstmsim.formats.sequence_dates import SequenceDates
from lstmsim.formats.tables.options import Doubt, TableOptions
from lstmsim.formats.tables.selection import Selection, check_is_series, select_numbers
from lstmsim.formats.tables.table import Table, listed_columns
from lstmsim.formats.tables.time_columns import number_columns
from lstmsim.formats.tables.timeline import TimeIndex
from lstmsim.model.model import Model
from lstmsim.model.readers import Numbers
from lstmsim.model.readers.numbers import as_text
from lstmsim.support.arrays import Array
from lstmsim.support.errors import InputError
from lstmsim.support.language import phrase, tr
from lstmsim.tasks import origin as origins
from lstmsim.tasks.base import Batch, Excerpt, Task
from lstmsim.tasks.genres import GENRES
from lstmsim.tasks.recipe import Recipe

FEWEST_ROWS = 20
MAX_COLUMNS = 64
LARGEST_VALUE = 1e100
VALIDATION_SHARE, TEST_SHARE = 0.1, 0.2
FARTHEST_SCALED = 30
VALIDATION_FORECASTS = 1_024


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
    """It is scored on the first column, but forecasts all, since it needs them to look further.

    Models learn from the oldest rows. The next, the validation part, pick the best checkpoint.
    The newest are the test, on which nothing depends.
    """

    name = "series"
    title = phrase("Your series")
    description = phrase(
        "Forecast your series. A tenth is for validation; the last fifth is the test."
    )
    measure = ""
    gap_label = phrase("Look-back window")
    reader: Numbers
    goal = "next-value"
    solved = math.inf
    has_test = True

    def __init__(
        self,
        values: Array,
        columns: Sequence[str],
        timeline: TimeIndex | None = None,
        origin: Model | None = None,
        filled: Array | None = None,
        horizon: int = 1,
    ) -> None:
        """`values` is (steps, columns), oldest first. `filled` marks the first column's gaps.

        A new model forecasts `horizon` steps at once, and an `origin` as many as it did.
        """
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
        self.values, self.columns = values, tuple(columns)
        self.timeline, self.origin = timeline, origin
        self.test_start = len(values) - round(TEST_SHARE * len(values))
        self.validation_start = self.test_start - round(VALIDATION_SHARE * len(values))
        self.filled = np.zeros(len(values), bool) if filled is None else filled.astype(bool)
        self.truth = np.where(self.filled, np.nan, values[:, 0])
        """What forecasts are scored against. A gap that was filled in is no truth."""
        self.horizon = origin.about.horizon if origin else horizon
        if not origin:  # a model that is only scored needs no validation
            self._whole_horizons()
        self.test_rows = self._measured(self.test_start, len(values))
        if origin:
            self.reader = origins.scaling_of(origin, self.columns)
            self.outputs = origins.head_of(origin).outputs
        else:
            self.reader = _standardising(values[: self.test_start], self.columns)
            self.outputs = len(columns) * horizon
        with np.errstate(over="ignore"):
            self._scaled = (values - self.reader.offset) / self.reader.scale
        if origin:
            _check_scale(self._scaled[: self.validation_start])
        if (steps := self.steps(1)) + self.horizon > self.validation_start:
            raise InputError(
                tr("This model reads {count} rows, and the series is too short.", count=steps)
            )
        usual = GENRES["series"].recipe
        self.recipe = origins.adapted(usual, origin, gap=min(usual.gap, self.validation_start // 2))

    @classmethod
    def input_means(cls, steps: int) -> tuple[float, ...]:
        return (0,)

    def _measured(self, start: int, stop: int) -> Array:
        if self.filled[start:stop].all():
            raise InputError(
                tr(
                    "Rows {first:,} to {last:,} of the series are all missing values, so no "
                    "forecast can be scored there. Drop those rows instead.",
                    first=start + 1,
                    last=stop,
                )
            )
        return start + np.flatnonzero(~self.filled[start:stop])

    def _whole_horizons(self) -> Array:
        """The validation rows at which a forecast can start, and be scored at all its steps."""
        rows = self._measured(self.validation_start, self.test_start)
        last = rows[self.horizon - 1 :]
        starts: Array = rows[: len(last)][last - rows[: len(last)] < self.horizon]
        if not len(starts):
            raise InputError(
                tr(
                    "To forecast {horizon:,} steps at once, the validation tenth of the series "
                    "needs that many rows in a row, with no missing value. It has {count:,} rows.",
                    horizon=self.horizon,
                    count=len(rows),
                )
            )
        return starts

    @property
    def forecast_columns(self) -> int:
        return self.outputs // self.horizon

    def untrained(self, design: Design, recipe: Recipe) -> Model:
        return super().untrained(design, recipe).with_about(horizon=self.horizon)

    def steps(self, gap: int) -> int:
        """How many rows a forecast is made from."""
        padding = self.origin.about.padding if self.origin else None
        return padding.length if padding else min(gap, self.validation_start - self.horizon)

    def gap_warning(self, gap: int) -> str:
        text = phrase(
            "The look-back window is {steps:,} rows, not {gap:,}: the series is too short."
        )
        if self.origin and self.origin.about.padding:
            text = phrase(
                "The look-back window is {steps:,} rows, not {gap:,}: the model fixes it."
            )
        return tr(text, steps=self.steps(gap), gap=gap) * (self.steps(gap) != gap)

    def excerpts(self, gap: int) -> list[Excerpt]:
        """The start of the test, and the newest rows, from which a forecast is of the future."""
        newest = slice(-self.steps(gap), None)
        text = as_text(self.values[newest].tolist())
        return [
            Excerpt(
                as_text(self.values[self.test_start :][: min(gap, 200) + self.horizon - 1].tolist())
            ),
            Excerpt(text, SequenceDates.of(text, self.timeline, newest)),
        ]

    def batch(self, rng: np.random.Generator, size: int, gap: int) -> Batch:
        steps = self.steps(gap)
        starts = rng.integers(steps, self.validation_start - self.horizon + 1, size)
        return self._batch(starts, steps, 1 if origins.answers_only_at_end(self.origin) else steps)

    def validation(self, gap: int) -> Batch:
        rows = self._whole_horizons()
        spread = np.linspace(0, len(rows) - 1, min(VALIDATION_FORECASTS, len(rows)))
        return self._batch(rows[spread.round().astype(int)], self.steps(gap), 1)

    def _batch(self, starts: Array, steps: int, answers: int) -> Batch:
        """The steps before each of `starts`. After each of the last few, the next rows are due."""
        rows = self.windows(starts + self.horizon - 1, steps + self.horizon - 1)
        due = np.arange(steps - answers, steps)[:, None] + np.arange(1, self.horizon + 1)
        targets = rows[due, : self.forecast_columns].reshape(answers, self.outputs, len(starts))
        return Batch(rows[:steps], targets, side=self.forecast_columns - 1)

    def all_as_test(self, gap: int) -> "Series":
        """From the first row that has a whole look-back window before it."""
        task = copy.copy(self)
        task.validation_start = len(self.values)
        task.test_start = task.steps(gap)
        task.test_rows = self._measured(task.test_start, len(self.values))
        return task

    def right(self, outputs: Array, batch: Batch) -> Array:
        """A forecast is not right or wrong: it has an error."""
        return np.zeros(0, bool)

    def windows(self, ends: Array, steps: int) -> Array:
        """Scaled (steps + 1, columns, batch): the steps up to each of `ends`, and that one."""
        return np.ascontiguousarray(self._scaled[ends + np.arange(-steps, 1)[:, None]].mT)


def _standardising(values: Array, columns: tuple[str, ...]) -> Numbers:
    scale = np.where(np.ptp(values, axis=0) > 0, values.std(axis=0), 0)
    scale[scale == 0] = 1
    return Numbers(
        len(columns), tuple(values.mean(axis=0).tolist()), tuple(scale.tolist()), columns
    )


def _check_scale(scaled: Array) -> None:
    if (size := float(np.median(abs(scaled), axis=0).max())) > FARTHEST_SCALED:
        raise InputError(
            tr(
                "With this model's scaling the series is about {size:.3g} in size, and a model "
                "reads numbers near 1. Open it with its scaler, or train a new model.",
                size=size,
            )
        )
