"""A gradient as a product of per-step factors, and as a sum of per-step terms."""

from functools import partial

import numpy as np

from lstmsim.lab.curves import factor_text, share_text
from lstmsim.lab.terms import Terms
from lstmsim.support.arrays import Array
from lstmsim.support.language import from_log10, tr
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.base import StudyPanel, axis_of, lines_of, loss_step_of, table_of
from lstmsim_ui.plots.bars import Bars
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.time import Timeline


class BarsPanel(StudyPanel):
    def __init__(self, workspace: Workspace, title: str, plot: Bars) -> None:
        super().__init__(workspace, title)
        self.plot, self._models = plot, self.models_choice()
        plot.picked.connect(partial(self.move_cursor, untrained=True))
        self.body.addWidget(plot)

    def follow(self) -> None:
        lab = self.workspace.state.lab
        self._models.show_key("untrained" if lab.random_steps else lab.explain)
        self._models.setEnabled(not lab.random_steps)
        if study := self.study:
            self.plot.show_cursor(self.cursor_in(study, study.explains_untrained))

    def table(self) -> Table:
        return table_of(self.plot.axis.tokens, self.plot.lines)


class FactorsPanel(BarsPanel):
    name = "factors"

    def __init__(self, workspace: Workspace, timeline: Timeline) -> None:
        title = tr("What each step back multiplies the gradient by")
        super().__init__(workspace, title, Bars(title, timeline, factor_text, True))

    def redraw(self) -> None:
        if (study := self.study) is None:
            self.plot.clear()
            return
        curves = study.explained
        series = [
            _bars(each, curve.factors, "×8.8×10⁻⁸⁸", curve.report())  # room for any product
            for curve, each in zip(curves, lines_of(curves), strict=True)
        ]
        self.plot.show_bars(axis_of(study, study.explains_untrained), series)

    def follow(self) -> None:
        super().follow()
        if study := self.study:
            step, axis = self.plot.cursor_step, self.plot.axis
            loss_step = loss_step_of(study, study.explains_untrained)
            if step is None or step >= len(axis.tokens) or step == loss_step:
                step = axis.marked or 0
            readings = [
                (factor_text(curve.products[step]) if step < len(curve) else "", curve.report(step))
                for curve in study.explained
            ]
            heading = tr("product back to {token}", token=axis.short_name(step))
            self.plot.show_readings(heading, readings)


class TermsPanel(BarsPanel):
    name = "terms"

    def __init__(self, workspace: Workspace, timeline: Timeline) -> None:
        title = tr("Each step's share of ∂L/∂W")
        super().__init__(workspace, title, Bars(title, timeline, share_text, False))

    def redraw(self) -> None:
        if (study := self.study) is None:
            self.plot.clear()
            return
        series = [
            _bars(each, terms.shares, share_text(terms.far_share), _norm(terms))
            for terms, each in zip(study.terms, lines_of(study.explained), strict=True)
        ]
        hint = tr("a step with a small share hardly affects the weight update")
        self.hint.setText(tr("each model's first seed") if study.explains_untrained else hint)
        changes = np.flatnonzero(np.diff(study.terms[0].far, prepend=False, append=False))
        self.plot.shaded = [(int(first), int(stop) - 1) for first, stop in changes.reshape(-1, 2)]
        self.plot.heading = tr("share of the shaded half")
        self.plot.show_bars(axis_of(study, study.explains_untrained), series)


def _norm(terms: Terms) -> str:
    return tr("gradient norm {size}", size=from_log10(terms.total))


def _bars(line: PlotLine, values: Array, value: str, note: str) -> PlotLine:
    return PlotLine.of_steps(
        line.label, values, line.role, style=line.style, value=value, note=note
    )
