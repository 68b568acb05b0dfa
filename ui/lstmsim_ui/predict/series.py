"""A series as a chart: what was read, the forecast from there on, and each value's influence."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np
from PySide6.QtGui import QHideEvent

from lstmsim.model.answers import answer_names
from lstmsim.model.model import Model
from lstmsim.model.readers.numbers import parse_rows
from lstmsim.model.trace import Trace
from lstmsim.session.explanation import input_names
from lstmsim.session.reruns import explained_step, forecast_after, has_window
from lstmsim.state import LONGEST_HORIZON
from lstmsim.support.arrays import Array
from lstmsim.support.language import listed, significant, tr
from lstmsim_ui.core import cost
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.player import Player
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.items import nth_style
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.series import SeriesPlot
from lstmsim_ui.predict.base import PredictPanel
from lstmsim_ui.widgets.controls import button
from lstmsim_ui.widgets.labels import Instruction, ProblemLabel, label
from lstmsim_ui.widgets.layout import add
from lstmsim_ui.widgets.number_box import NumberBox

MOST_LANES = 3
INPUT_COLOURS = ("hidden_state", "input_gate", "output_gate", "candidate")


class SeriesPanel(PredictPanel):
    """Steps here count along all that was typed, of which a model may read only the end."""

    name = "series"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("The series"))
        self._ahead = Background[list[Array]](self, self._catch_up)
        self.horizon = NumberBox(
            tr("Steps ahead"), 1, LONGEST_HORIZON, lambda steps: self.change(horizon=steps)
        )
        self.horizon.finished.connect(self.horizon.clearFocus)
        self._horizon_label = label(tr("Steps ahead"), "hint")
        self._reveal = button(tr("Show what happened"), self._toggle_reveal, "pill")
        self._reveal.setCheckable(True)
        add(self.controls, self._reveal, self._horizon_label, self.horizon)
        self.plot, self.note, self.problem = SeriesPlot(), label("", "hint", True), ProblemLabel()
        self.plot.picked.connect(self._pick)
        add(self.body, self.problem, self.plot, self.note, grow=self.plot)
        self._labelled: object = None
        self._dates: Sequence[str] = ()
        self._axis: Sequence[str] = ()

    @property
    def forecasts(self) -> list[Array]:
        """For each model, (horizon, columns)."""
        return self._ahead.result or []

    @property
    def _trace(self) -> Trace:
        return self.measures.trace()

    @property
    def _forecasts(self) -> bool:
        return _forecasts(self._trace)

    @property
    def _origin(self) -> int:
        return self.measures.origin()

    def _values(self) -> Array:
        whole = self.workspace.simulation.trace
        return whole.model.reader.unscaled(whole.sequence.typed.inputs[..., 0])

    def _by_input(self, which: int) -> dict[int, Array]:
        """A model's forecast of each input that it forecasts."""
        inputs = self.runs[which].trace.model.forecast_inputs
        return dict(zip(inputs, self.forecasts[which].T, strict=False))

    def depends_on(self) -> object:
        simulation, state = self.workspace.simulation, self.workspace.state
        step, horizon = self._origin, self.settings.horizon
        runs = [run for run in self.runs if self._forecasts and _forecasts(run.trace)]
        self._ahead.get(
            (simulation, step, horizon),
            lambda: [
                forecast_after(run, state.changes, step - run.trace.sequence.first, horizon)
                for run in runs
            ],
            horizon * sum(_step_time(run.trace) for run in runs),
        )
        shown = horizon, self.settings.target, state.reveal, state.dates
        return simulation, step, shown, self._ahead.status

    def redraw(self) -> None:
        if not self._trace.model.reader.is_series:
            return
        state, horizon = self.workspace.state, self.settings.horizon * self._forecasts
        self._label_steps(horizon)
        self.plot.keep_in_view(self._origin, horizon)
        self.problem.show_problem(None if self._ahead.waiting else self._ahead.problem)
        self._show_lines()
        for control in (self._horizon_label, self.horizon):
            control.setVisible(self._forecasts)
        self.horizon.show_value(self.settings.horizon)
        self._reveal.setVisible(self._origin < len(self._values()) - 1)
        self._reveal.setChecked(state.reveal)
        hint = tr("the wheel zooms")
        if has_window(self._trace) or (self._forecasts and explained_step(self._trace, 0) == 0):
            hint = tr("click a point to forecast from there") + " · " + hint
        self.set_heading(tr("Forecast") if self._forecasts else tr("The series"), Instruction(hint))
        self.note.setText(self._assumptions())
        self.note.setVisible(bool(self.note.text()))

    def hideEvent(self, event: QHideEvent) -> None:
        self._ahead.forget()  # a long forecast would go on for nobody

    def _label_steps(self, horizon: int) -> None:
        dates, length = self.workspace.dates, len(self._values())
        if (labelled := (dates, length, horizon)) == self._labelled:
            return
        self._labelled = labelled
        fits = len(dates.labels) == length
        self._dates = dates.continued(horizon) if fits else ()
        self._axis = [
            date or (f"+{step + 1 - length}" if fits else f"{step + 1:,}")
            for step, date in zip_longest(range(length + horizon), self._dates)
        ]
        self.plot.timeline.set_length(length + horizon)

    def _assumptions(self) -> str:
        trace, notes = self._trace, []
        if self._forecasts:
            at_once, own = trace.model.about.horizon, trace.model.forecast_inputs
            if at_once > 1:
                notes.append(tr("The model forecasts {count:,} steps at once.", count=at_once))
            if feeds_back := self.settings.horizon > at_once:
                notes.append(
                    tr("Each forecast is fed back in as the next value, so errors add up.")
                )
            held = [name for index, name in enumerate(input_names(trace)) if index not in own]
            if held and feeds_back:
                notes.append(
                    tr(
                        "The model does not forecast {columns}: the last known value is repeated.",
                        columns=listed(held, 4),
                    )
                )
        elif _may_forecast(trace.model):
            notes.append(
                tr(
                    "The file does not say what the output is. If it is the series’ next value, "
                    "say so in “About this model” (H) to get a forecast."
                )
            )
        if self.workspace.simulation.trace.sequence.uncut:
            notes.append(tr("The model reads only {count:,} steps.", count=len(trace)))
        return " ".join(notes)

    def _show_lines(self) -> None:
        forecasts, trace, values = self.forecasts, self._trace, self._values()
        names, origin, columns = input_names(trace), self._origin, range(values.shape[1])
        explained = None
        if self._forecasts:
            model = trace.model
            output = answer_names(model).index(self.measures.target())
            column, far = model.forecast_inputs[output], model.steps_ahead(output)
            columns = range(column, column + 1)
            if model.about.horizon > 1 and far <= self.settings.horizon:
                explained = origin + far
        lines = []
        for which, forecast in enumerate(forecasts):
            (name, role), column = self.model_name(which), columns[0]
            if column in (own := self._by_input(which)):
                ahead = np.append(values[origin, column], own[column])
                name = name if forecasts[1:] else tr("{count} ahead", count=len(forecast))
                style = nth_style(1 + which)  # the series itself is solid
                lines.append(
                    PlotLine.of_steps(name, ahead, role, origin, style=style, ring=explained)
                )
        for column, role in zip(columns, INPUT_COLOURS, strict=False):
            lines.append(PlotLine.of_steps(names[column], values[: origin + 1, column], role))
            if self.workspace.state.reveal and len(later := values[origin:, column]) > 1:
                lines.append(PlotLine.of_steps(None, later, role, origin, style="ghost"))
                if self._forecasts:
                    name, truth = tr("what happened"), later[: self.settings.horizon + 1]
                    lines.append(PlotLine.of_steps(name, truth, role, origin, style="ghost"))
        first = trace.sequence.first
        self.plot.shaded = [(first, origin)] * (len(trace) < len(values))
        self.plot.rules = [(origin, "")]
        self.plot.show_series(self._axis, lines, values[:, columns[: len(INPUT_COLOURS)]])

    def follow(self) -> None:
        trace = self._trace
        if not trace.model.reader.is_series:
            return
        names, found = input_names(trace), self.measures.influence()
        sizes = found.influence if found else np.full((1, len(names)), np.nan)
        count, lanes = MOST_LANES if trace.model.network.head else 0, []
        strongest = np.argsort(-np.nanmax(np.abs(sizes), axis=0, initial=0), kind="stable")
        for index in sorted(strongest[:count]):
            name, note = f"{tr('influence')} · {names[index]}", ""
            if found and found.baseline:
                note = tr("against {value}", value=significant(found.baseline.values[index], 4))
            lanes.append(
                PlotLine.of_steps(name, sizes[:, index], "", trace.sequence.first, note=note)
            )
        self.plot.show_lanes(lanes, found.scale if found else 0)

    def table(self) -> Table:
        trace, origin = self._trace, self._origin
        names, found = input_names(trace), self.measures.influence()
        values = np.array(parse_rows(self.workspace.simulation.text, len(names)))  # to the digit
        columns: dict[str, tuple[int, Array]] = {
            name: (0, column) for name, column in zip(names, values.T, strict=True)
        }
        for which in range(len(self.forecasts)):
            by = f" ({self.model_name(which)[0]})" * (len(self.forecasts) > 1)
            for index, column in self._by_input(which).items():
                columns[f"forecast of {names[index]}{by}"] = origin + 1, column
        for name, column in zip(names, found.influence.T if found else (), strict=False):
            columns[f"influence of {name}"] = trace.sequence.first, column
        yield ["step", *["date"] * bool(self._dates), *columns]
        for step in range(max(first + len(column) for first, column in columns.values())):
            cells = (
                float(column[step - first]) if 0 <= step - first < len(column) else np.nan
                for first, column in columns.values()
            )
            yield [step + 1, *self._dates[step : step + 1], *cells]

    def _pick(self, step: int) -> None:
        if has_window(self._trace):
            end = max(step + 1, len(self.workspace.simulation.trace))  # the window stays whole
            self.change(origin=end if end < len(self._values()) else 0)
        else:
            self.workspace.service(Player).go_to(step - self._trace.sequence.first)

    def _toggle_reveal(self) -> None:
        self.workspace.update(reveal=not self.workspace.state.reveal)


def _may_forecast(model: Model) -> bool:
    summary = model.about.summary if model.network.head else None
    output = summary.find("output") if summary else None
    return bool(output and {"next-value", "next-values"} & set(output.options))


def _forecasts(trace: Trace) -> bool:
    return trace.model.about.goal == "next-value"


def _step_time(trace: Trace) -> float:
    """Starting a run costs as much as 15 steps. A model that needs its window reads it anew."""
    steps = 15 + (len(trace.padded) if trace.model.needs_whole_text else 0)
    return cost.run_time(trace.model, steps) + cost.values_time(len(trace))
