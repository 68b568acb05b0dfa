"""A classifier's probabilities as it reads."""

from functools import partial

import numpy as np
from PySide6.QtCore import QMarginsF

from lstmsim.model.answers import answer_names
from lstmsim.model.trace import Trace
from lstmsim.session.card_data import class_title
from lstmsim.session.reruns import MOST_RERUN_TOKENS, answers_over_time
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim_ui.core.panel import RunPanel, Table
from lstmsim_ui.core.worker import Job
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.line_plot import LinePlot
from lstmsim_ui.plots.scales import SHARES

QUICK_VALUES = 100_000
COLOURS = ("accent", "output_gate", "input_gate", "candidate", "hidden_state")


class ClassesPanel(RunPanel):
    name = "classes"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, 0, tr("Classes over time"))
        self.plot = LinePlot(tr("Classes over time"), "cursor", QMarginsF(48, 4, 150, 0))
        self.plot.blank = SHARES, (0, 1)
        self.plot.picked.connect(lambda step: workspace.update(step=step + 1, stage=0))
        self.body.addWidget(self.plot)
        self._job = Job(self)
        self._names: tuple[str, ...] = ()
        self._values, self._first = np.zeros((0, 0)), 0

    def redraw(self) -> None:
        run, changes = self.focus.run, self.workspace.state.changes
        self._job.cancel()
        if run.trace.model.network.head is None:
            return
        self._names = answer_names(run.trace.model)
        quick = len(run.trace) * len(self._names) <= QUICK_VALUES
        if quick:
            self._show(run.trace, next(answers_over_time(run, changes)))
        else:
            self._values = np.zeros((0, 0))
            self.plot.show_lines(Axis(run.trace.tokens), (), SHARES, (0, 1))
            self.hint.setText(tr("Working…"))
        if not (quick and run.trace.answers_at(0)):
            self._job.stream(
                partial(answers_over_time, run, changes),
                partial(self._show, run.trace),
                lambda error: self.hint.setText(str(error)),
            )

    def _show(self, trace: Trace, values: Array) -> None:
        """Of many classes, the likeliest at the end and those that rise highest are drawn."""
        self._values, self._first = values, int(np.isnan(values[:, 0]).sum())
        drawn = np.sort(np.argsort(-values[-1] - np.nanmax(values, axis=0))[: len(COLOURS)])
        curves = [
            PlotLine.of_steps(class_title(self._names[index]), values[:, index], role, width=2)
            for index, role in zip(drawn, COLOURS, strict=False)
        ]
        self.plot.show_lines(Axis(trace.tokens), curves, SHARES, (0, 1))
        hint = tr("its answer after each token")
        if not trace.answers_at(0):
            hint = tr("its answer if the text ended there")
            if len(trace) > MOST_RERUN_TOKENS:
                hint = tr("This model answers only at the last step.")
        elif trace.model.network.reads_ahead:
            hint = tr("it reads both ways, so each answer uses the whole text")
        if len(self._names) > len(drawn):
            hint += " · " + tr(
                "{shown} of {count:,} classes", shown=len(drawn), count=len(self._names)
            )
        self.hint.setText(hint)
        self.follow()

    def follow(self) -> None:
        step = self.focus.step
        known = range(self._first, len(self._values) if self.workspace.state.reveal else step + 1)
        self.plot.timeline.keep_in_view(step)
        self.plot.show_cursor(step, [known] * len(self.plot.lines), False)

    def table(self) -> Table:
        yield ["step", "token", *self._names]
        for step, (token, values) in enumerate(
            zip(self.plot.axis.tokens, self._values, strict=False)
        ):
            yield [step + 1, token, *values.tolist()]
