"""How well a series is forecast on its test part: by a model, and by two simple rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lstmsim.model.model import Model
from lstmsim.support.arrays import Array
from lstmsim.support.cancellation import pause
from lstmsim.tasks.series import Series

HORIZON = 12
MOST_STARTS = 500
"""In a longer test, errors by horizon are those of this many forecasts, evenly spread."""
MOST_FITTED_ROWS, MOST_COEFFICIENTS = 10_000, 256
# Forecasts are made in pieces of about this many values for each quantity.
PIECE_VALUES = 2**18

Forecaster = Callable[[Array], Array]
"""From scaled (steps, columns, batch), the next (outputs, batch)."""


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
    """(order × columns + 1, outputs)"""

    @staticmethod
    def fitted(series: Series, order: int) -> "Autoregression":
        """By least squares, on the rows that the models learn from."""
        ends = np.arange(order, series.validation_start)[-MOST_FITTED_ROWS:]
        windows = series.windows(ends, order)
        targets = windows[-1, : series.outputs].T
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
    repeating = _tested(series, lambda windows: windows[-1, : series.outputs], gap, 1)
    exact = replace(repeating, predicted=series.values[series.test_start - 1 : -1, 0])
    return Baselines(exact, _tested(series, rule, gap, 1), rule.order)


def forecast(series: Series, model: Model, gap: int) -> Forecast:
    network, head, padding = model.network, model.network.head, model.about.padding
    assert head is not None

    def next_values(windows: Array) -> Array:
        return head(network.run(windows[-padding.length :] if padding else windows).top, -1)

    return _tested(series, next_values, gap, sum(layer.units for layer in network.layers))


def _tested(series: Series, forecaster: Forecaster, gap: int, units: int) -> Forecast:
    steps, truth = series.steps(gap), series.truth
    size = PIECE_VALUES // ((steps + HORIZON) * (units + series.reader.width)) + 1

    def ahead(starts: Array, horizon: int) -> Array:
        pieces = (starts[at : at + size] for at in range(0, len(starts), size))
        found = [_run_on(forecaster, series.windows(s, steps)[:-1], horizon) for s in pieces]
        scaled: Array = np.hstack(found, dtype=float)
        return scaled * series.reader.scale[0] + series.reader.offset[0]

    test = np.arange(series.test_start, len(truth))
    rows, horizon = series.test_rows, min(HORIZON, len(test) // 2)
    starts = rows[:: -(-len(rows) // MOST_STARTS)]
    with np.errstate(all="ignore"):
        predicted = ahead(test, 1)[0]
        error = abs(predicted[rows - series.test_start] - truth[rows]).mean()
        by_horizon = []
        for later, said in enumerate(ahead(starts, horizon)):
            if not (known := np.isin(starts + later, rows)).any():
                break
            by_horizon.append(abs(said[known] - truth[starts[known] + later]).mean())
        return Forecast(predicted, float(error), np.array(by_horizon))


def _run_on(forecaster: Forecaster, windows: Array, horizon: int) -> Array:
    """The first column's next values. Columns that are not forecast stay as they last were."""
    for _ in range(horizon):
        answer, row = forecaster(windows), windows[-1:].copy()
        row[0, : len(answer)] = answer
        windows = np.concatenate([windows, row])
    return windows[-horizon:, 0]


def _terms(windows: Array) -> Array:
    """(batch, steps × columns + 1)"""
    flat = windows.reshape(-1, windows.shape[-1])
    return np.vstack([flat, np.ones(flat.shape[1])]).T
