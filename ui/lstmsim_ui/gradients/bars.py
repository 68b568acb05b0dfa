"""A gradient as a product of per-step factors, and as a sum of per-step terms."""

from dataclasses import replace
from functools import partial

import numpy as np

from lstmsim.lab.curves import factor_text, share_text
from lstmsim.support.arrays import Array
from lstmsim.support.language import from_log10, tr
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.base import StudyPanel, axis_of, series_of, table_of
from lstmsim_ui.plots.gradient_axis import GradientLine
from lstmsim_ui.plots.gradient_bars import GradientBars
from lstmsim_ui.plots.time import Timeline


class BarsPanel(StudyPanel):
    def __init__(self, workspace: Workspace, title: str, plot: GradientBars) -> None:
        super().__init__(workspace, title)
        self.plot, self._models = plot, self.models_choice()
        plot.picked.connect(partial(self.move_cursor, untrained=True))
        self.body.addWidget(plot)

    def clear(self) -> None:
        self.plot.series = ()
        self.plot.invalidate()

    def follow(self) -> None:
        lab = self.workspace.state.lab
        self._models.show_key("untrained" if lab.random_steps else lab.explain)
        self._models.setEnabled(not lab.random_steps)
        if study := self.study:
            self.plot.show_cursor(self.cursor_in(study, study.explains_untrained))

    def table(self) -> Table:
        return table_of(self.plot.tokens, self.plot.series)


class FactorsPanel(BarsPanel):
    name = "factors"

    def __init__(self, workspace: Workspace, timeline: Timeline) -> None:
        title = tr("What each step back multiplies the gradient by")
        super().__init__(workspace, title, GradientBars(title, timeline, factor_text, True))

    def redraw(self) -> None:
        if (study := self.study) is None:
            self.clear()
            return
        curves = study.explained
        series = [
            _bars(each, curve.factors, curve.report())
            for curve, each in zip(curves, series_of(curves), strict=True)
        ]
        self.plot.show_bars(axis_of(study, study.explains_untrained), series)

    def follow(self) -> None:
        super().follow()
        if study := self.study:
            step = self.plot.cursor_step
            if step is None or step >= len(self.plot.tokens) or step == self.plot.axis.loss_step:
                step = self.plot.marked or 0
            products = [
                factor_text(curve.products[step]) if step < len(curve) else ""
                for curve in study.explained
            ]
            heading = tr("product back to {token}", token=self.plot.short_name(step))
            reports = [curve.report(step) for curve in study.explained]
            self.plot.show_readings(heading, products, reports)


class TermsPanel(BarsPanel):
    name = "terms"

    def __init__(self, workspace: Workspace, timeline: Timeline) -> None:
        title = tr("Each step's share of ∂L/∂W")
        super().__init__(workspace, title, GradientBars(title, timeline, share_text, False))

    def redraw(self) -> None:
        if (study := self.study) is None:
            self.clear()
            return
        series = [
            _bars(each, terms.shares, tr("gradient norm {size}", size=from_log10(terms.total)))
            for terms, each in zip(study.terms, series_of(study.explained), strict=True)
        ]
        hint = tr("a step with a small share hardly affects the weight update")
        self.hint.setText(tr("each model's first seed") if study.explains_untrained else hint)
        changes = np.flatnonzero(np.diff(study.terms[0].far, prepend=False, append=False))
        far = [(int(first), int(stop) - 1) for first, stop in changes.reshape(-1, 2)]
        self.plot.show_bars(axis_of(study, study.explains_untrained), series, far)
        shares = [share_text(terms.far_share) for terms in study.terms]
        self.plot.show_readings(tr("share of the shaded half"), shares)


def _bars(line: GradientLine, values: Array, note: str) -> GradientLine:
    return replace(line, name=line.full_name, note=note, values=values, band=None)
