"""A classifier's probabilities as it reads."""

from functools import partial

import numpy as np
from PySide6.QtCore import QMarginsF

from lstmsim.model.answers import answer_names
from lstmsim.session.card_data import TWO_ENDS, class_title
from lstmsim.session.reruns import MOST_RERUN_TOKENS, answers_over_time
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim_ui.core import cost
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.panel import RunPanel, Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.line_plot import LinePlot
from lstmsim_ui.plots.scales import SHARES

COLOURS = ("accent", "output_gate", "input_gate", "candidate", "hidden_state")


class ClassesPanel(RunPanel):
    name = "classes"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, 0, tr("Classes over time"))
        self.plot = LinePlot(tr("Classes over time"), "cursor", QMarginsF(48, 4, 150, 0))
        self.plot.blank = SHARES, (0, 1)
        self.plot.picked.connect(lambda step: workspace.update(step=step + 1, stage=0))
        self.body.addWidget(self.plot)
        self._answers = Background[Array](self, self._catch_up)

    def depends_on(self) -> object:
        run, changes = self.focus.run, self.workspace.state.changes
        trace = run.trace
        if trace.model.network.head is None:
            self._answers.forget()
        else:
            seconds = cost.values_time(len(trace) * len(answer_names(trace.model)))
            seconds += 0 if trace.answers_at(0) else cost.reruns_time(trace)
            self._answers.get(run, partial(answers_over_time, run, changes), seconds)
        return run, self._first, self._answers.status

    @property
    def _first(self) -> int:
        """The first step with an answer."""
        values = self._answers.result
        return 0 if values is None else int(np.isnan(values[:, 0]).sum())

    def redraw(self) -> None:
        """Of many classes, the likeliest at the end and those that rise highest are drawn."""
        trace, values = self.focus.run.trace, self._answers.result
        if values is None:
            self.plot.show_lines(Axis(trace.tokens), (), SHARES, (0, 1))
            self.hint.setText(self._answers.status)
            return
        names = answer_names(trace.model)
        drawn = np.sort(np.argsort(-values[-1] - np.nanmax(values, axis=0))[: len(COLOURS)])
        colours = TWO_ENDS if trace.model.task.answers else COLOURS
        curves = [
            PlotLine.of_steps(
                class_title(trace.model, names[index]), values[:, index], role, width=2
            )
            for index, role in zip(drawn, colours, strict=False)
        ]
        self.plot.show_lines(Axis(trace.tokens), curves, SHARES, (0, 1))
        hint = tr("its answer after each token")
        if not trace.answers_at(0):
            hint = tr("its answer if the text ended there")
            if len(trace) > MOST_RERUN_TOKENS:
                hint = tr("This model answers only at the last step.")
        elif trace.model.network.reads_ahead:
            hint = tr("it reads both ways, so each answer uses the whole text")
        if len(names) > len(drawn):
            hint += " · " + tr("{shown} of {count:,} classes", shown=len(drawn), count=len(names))
        self.hint.setText(hint)

    def follow(self) -> None:
        step = self.focus.step
        known = range(
            self._first, len(self.focus.run.trace) if self.workspace.state.reveal else step + 1
        )
        self.plot.timeline.keep_in_view(step)
        self.plot.show_cursor(step, [known] * len(self.plot.lines), False)

    def table(self) -> Table:
        trace, answers = self.focus.run.trace, self._answers.result
        yield ["step", "token", *answer_names(trace.model)]
        for step, values in enumerate(() if answers is None else answers):
            yield [step + 1, trace.tokens[step], *values.tolist()]
