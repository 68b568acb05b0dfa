"""How well a series is forecast on its test part: by a model, and by two simple rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lstmsim.model.model import Model
from lstmsim.nn.through_time import States
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.tasks.origin import answers_only_at_end
from lstmsim.tasks.series import Series

HORIZON = 12
"""How far ahead errors are measured, unless the model forecasts further at once."""
MOST_FITTED_ROWS, MOST_COEFFICIENTS = 10_000, 256
# Forecasts are made in pieces of about this many values for each quantity.
PIECE_VALUES = 2**18

Forecaster = Callable[[Array, list[States]], tuple[Array, list[States]]]
"""From scaled (steps, columns, batch), the next (steps ahead, forecast columns, batch).

The states that it returns with one answer come back to it with those rows.
"""


@dataclass(frozen=True, eq=False)
class Forecast:
    """In the first column's own units."""

    predicted: Array
    """Each value of the test, from the true values before it."""
    error: float
    """Their mean absolute error."""
    by_horizon: Array
    """The mean absolute error 1, 2, … steps ahead, where forecasts stand in for what is unknown."""


@dataclass(frozen=True, eq=False)
class Autoregression:
    """The next value as a constant plus a weighted sum of the last `order` rows."""

    order: int
    coefficients: Array
    """(order × columns + 1, forecast columns)"""

    @staticmethod
    def fitted(series: Series, order: int) -> "Autoregression":
        """By least squares, on the rows that the models learn from."""
        ends = np.arange(order, series.validation_start)[-MOST_FITTED_ROWS:]
        windows = series.windows(ends, order)
        targets = windows[-1, : series.forecast_columns].T
        return Autoregression(order, np.linalg.lstsq(_terms(windows[:-1]), targets)[0])

    @staticmethod
    def best(series: Series, gap: int) -> "Autoregression":
        """Its order is picked where a model's best checkpoint is: on the validation part."""
        data, width = series.validation(gap), series.reader.width
        most = min(MOST_COEFFICIENTS, series.validation_start // 3) // width
        orders = np.unique(np.linspace(1, max(1, min(len(data.inputs), most)), 24).round())

        def loss(rule: Autoregression) -> float:
            pause()
            return float(np.square(rule(data.inputs)[0] - data.targets[0, 0]).mean())

        return min((Autoregression.fitted(series, int(order)) for order in orders), key=loss)

    def __call__(self, windows: Array) -> Array:
        return np.asarray(_terms(windows[-self.order :]) @ self.coefficients).T


@dataclass(frozen=True, eq=False)
class Baselines:
    repeating: Forecast
    linear: Forecast
    order: int


@lru_cache(maxsize=1)
def baselines(series: Series, gap: int) -> Baselines:
    rule = Autoregression.best(series, gap)
    linear = _tested(series, lambda windows, _: (rule(windows)[None], []), gap, 1)
    return Baselines(_repeating(series, gap), linear, rule.order)


def _repeating(series: Series, gap: int) -> Forecast:
    found = _tested(series, lambda rows, _: (rows[-1:, : series.forecast_columns], []), gap, 1)
    return replace(found, predicted=series.values[series.test_start - 1 : -1, 0])


def forecast(series: Series, model: Model, gap: int) -> Forecast:
    network, head, padding = model.network, model.network.head, model.about.padding
    assert head is not None

    def next_values(windows: Array, states: list[States]) -> tuple[Array, list[States]]:
        rereads = answers_only_at_end(model)  # it must read its whole window again
        new = model.about.horizon if states else padding.length if padding else len(windows)
        run = network.run(windows[-new:], start=states)
        rows = head(run.top, -1).reshape(model.about.horizon, -1, windows.shape[-1])
        return rows, [] if rereads else run.last()

    return _tested(series, next_values, gap, sum(layer.units for layer in network.layers))


def figures(series: Series, model: Model, gap: int) -> dict[str, object]:
    """The errors of a model and of the two rules, for a report."""
    tested, order = {"": forecast(series, model, gap)}, {}
    if series.test_start < series.validation_start:  # no rows are left to fit a rule to
        tested["repeating_"] = _repeating(series, gap)
    else:
        simple = baselines(series, gap)
        tested |= {"linear_": simple.linear, "repeating_": simple.repeating}
        order = {"linear_order": simple.order}
    errors = {f"{who}error": each.error for who, each in tested.items()}
    by_horizon = {f"{who}by_horizon": each.by_horizon.tolist() for who, each in tested.items()}
    shape = {"look_back": series.steps(gap), "horizon": series.horizon}
    return {**shape, **errors, **order, **by_horizon}


def _tested(series: Series, forecaster: Forecaster, gap: int, units: int) -> Forecast:
    steps, truth = series.steps(gap), series.truth
    test, farthest = np.arange(series.test_start, len(truth)), max(HORIZON, series.horizon)
    size = PIECE_VALUES // ((steps + farthest) * (units + series.reader.width)) + 1
    horizon = max(1, min(farthest, len(test) // 2))
    truth = np.append(truth, np.full(horizon, np.nan))
    predicted, errors, counts = [], np.zeros(horizon), np.zeros(horizon)
    with np.errstate(all="ignore"):
        for starts in np.split(test, range(size, len(test), size)):
            scaled = _run_on(forecaster, series.windows(starts, steps)[:-1], horizon)
            said = scaled * series.reader.scale[0] + series.reader.offset[0]
            due = truth[starts + np.arange(horizon)[:, None]]
            known = ~np.isnan(due + due[0])
            errors += abs(said - due).sum(axis=1, where=known)
            counts += known.sum(axis=1)
            predicted.append(said[0].copy())
        by_horizon = (errors / counts)[np.logical_and.accumulate(counts > 0)]
    return Forecast(np.concatenate(predicted), float(by_horizon[0]), by_horizon)


def _run_on(forecaster: Forecaster, windows: Array, horizon: int) -> Array:
    """The first column's next values. Columns that are not forecast stay as they last were."""
    known, states = len(windows), list[States]()
    while len(windows) < known + horizon:
        pause()
        answer, states = forecaster(windows, states)
        rows = windows[-1:].repeat(len(answer), axis=0)
        rows[:, : answer.shape[1]] = answer
        windows = np.concatenate([windows, rows])
    return windows[known : known + horizon, 0]


def _terms(windows: Array) -> Array:
    """(batch, steps × columns + 1)"""
    flat = windows.reshape(-1, windows.shape[-1])
    return np.vstack([flat, np.ones(flat.shape[1])]).T
