"""The racers' forecasts of the user's series, beside two simple rules."""

import math
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from lstmsim.model.model import Model
from lstmsim.support.language import score_text, tr
from lstmsim.tasks.forecast import HORIZON, Forecast, baselines, forecast
from lstmsim.tasks.series import Series
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.scales import AMOUNTS, bounds_of
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.racer_style import RacerStyle, race_plot, racer_styles
from lstmsim_ui.widgets.choices import Choice

NEWEST_STEPS = 100

Shown = Literal["newest", "all", "horizon"]


class Tested(NamedTuple):
    series: Series
    forecasts: list[tuple[RacerStyle, Forecast]]
    """Repeating the last value, the autoregression, and then the racers."""


class ForecastPanel(TrainPanel):
    name = "forecast"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Forecast"))
        self.plot = race_plot(tr("Forecast"), 205)
        self.body.addWidget(self.plot)
        options: dict[Shown, str] = {
            "newest": tr("Newest steps"),
            "all": tr("All the test"),
            "horizon": tr("Error by horizon"),
        }
        self.shown = Choice(tr("Steps on show"), options, lambda _: self.redraw(), "small")
        self.controls.addWidget(self.shown)
        self.offer_pages()
        self.forecasts = Background[Tested](self, self._catch_up, trailing=True)

    def depends_on(self) -> object:
        task, models, outcome = self.trainer.task, self.trainer.shown.models, self.trainer.outcome
        if outcome and isinstance(task, Series) and task.reader == models[0].reader:
            settings = outcome.history.settings
            racers = list(zip(racer_styles(settings.racers), models, strict=True))
            self.forecasts.get(models, lambda: _tested(task, racers, settings.recipe.gap))
        else:
            self.forecasts.forget()
        return self.forecasts.latest, task

    def redraw(self) -> None:
        tested, task = self.forecasts.latest, self.trainer.task
        self.plot.message = ""
        if tested is None:
            if not task:
                self.plot.message = tr("The table has not been read. Press “Read the file”.")
            elif self.trainer.shown.models and task.reader != self.trainer.shown.models[0].reader:
                self.plot.message = tr(
                    "The forecast needs the table as it was when the models learnt from it."
                )
            self.plot.clear()
        elif self.shown.key() == "horizon":
            self._draw_errors(tested)
        else:
            self._draw_forecasts(tested)

    def _draw_forecasts(self, tested: Tested) -> None:
        series, timeline = tested.series, tested.series.timeline
        part = slice(-NEWEST_STEPS if self.shown.key() == "newest" else 0, None)
        truth = series.truth[series.test_start :]
        x = (series.test_start + 1 + np.arange(len(truth)))[part]
        lines = [
            who._replace(width=1.6).line(x, each.predicted[part], _off_by(each.error))
            for who, each in tested.forecasts
        ]
        lines.insert(2, PlotLine(tr("truth"), x, truth[part], "text", width=3.6, value=""))
        self.hint.setText(
            tr("{column}, one step ahead; mean errors over the test", column=series.columns[0])
        )
        axis = Axis(name=tr("step"), range=(float(x[0]), float(x[-1])))
        if timeline:
            dates = timeline.labels
            axis = replace(axis, name=tr("time"), name_of=lambda step: str(dates[step - 1]))
        self.plot.show_lines(axis, lines, AMOUNTS, bounds_of(line.y for line in lines))

    def _draw_errors(self, tested: Tested) -> None:
        x = np.arange(len(tested.forecasts[0][1].by_horizon)) + 1
        lines = [
            who.line(x, each.by_horizon, _off_by(each.by_horizon[-1]))
            for who, each in tested.forecasts
        ]
        self.hint.setText(tr("mean error on the test; lower is better"))
        marks = {n: str(n) for n in x[:: math.ceil(len(x) / HORIZON)].tolist()}
        axis = Axis(name=tr("steps ahead"), range=(1, max(len(x), 2)), marks=marks)
        self.plot.show_lines(axis, lines, AMOUNTS, (0, bounds_of(line.y for line in lines)[1]))

    def table(self) -> Table | None:
        if not (tested := self.forecasts.latest):
            return None
        series, ((_, repeating), (_, linear), *racers) = tested
        named = [("last_value", repeating), *((who.name, each) for who, each in racers)]
        names, forecasts = zip(*named, ("autoregression", linear), strict=True)
        if self.shown.key() == "horizon":
            errors = np.array([each.by_horizon for each in forecasts]).T.tolist()
            return [("steps_ahead", *names), *((n, *row) for n, row in enumerate(errors, 1))]
        test = slice(series.test_start, None)
        steps = range(series.test_start + 1, len(series.values) + 1)
        truth = series.truth[test].tolist()
        columns = {"step": steps, "truth": ["" if np.isnan(t) else t for t in truth]}
        columns |= {n: each.predicted.tolist() for n, each in zip(names, forecasts, strict=True)}
        columns |= {"time": series.timeline.labels[test].tolist()} if series.timeline else {}
        return [tuple(columns), *zip(*columns.values(), strict=True)]


def _tested(series: Series, racers: list[tuple[RacerStyle, Model]], gap: int) -> Tested:
    simple = baselines(series, gap)
    rules = [
        (RacerStyle(tr("last value"), "muted", "dotted", 1.6), simple.repeating),
        (
            RacerStyle(tr("linear AR({order})", order=simple.order), "muted", "dashed", 1.6),
            simple.linear,
        ),
    ]
    return Tested(series, rules + [(who, forecast(series, model, gap)) for who, model in racers])


def _off_by(error: float) -> str:
    return tr("off by {error}", error=score_text(error))
