"""The gradient that reaches each token, before training and after it, on one scale."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from lstmsim.lab.curves import Curve, shared_range
from lstmsim.lab.study import Study
from lstmsim.support.language import from_log10, phrase, tr
from lstmsim.support.notation import rewrite_text
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.base import (
    StudyPanel,
    axis_of,
    direct_name,
    gradient_plot,
    lines_of,
    loss_step_of,
    table_of,
)
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.line_plot import LinePlot
from lstmsim_ui.plots.scales import LOGARITHMS
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.labels import LiveLabel, ProblemLabel
from lstmsim_ui.widgets.layout import add, row

TITLES = {
    "trained": phrase("After training"),
    "imported": phrase("As imported"),
    "designed": phrase("Set by design"),
    "by-hand": phrase("As entered by hand"),
    "untrained": phrase("The chosen model, untrained"),
}


class CurvesPanel(StudyPanel):
    untrained: bool

    def __init__(self, workspace: Workspace, title: str, timeline: Timeline) -> None:
        super().__init__(workspace, title)
        self._timeline = timeline
        self.plots: list[LinePlot] = []
        self._quantity, self._row = LiveLabel(size=13), row(gap=4)
        self.warning = ProblemLabel()
        self.body.setSpacing(theme.px(4))
        add(self.body, self._quantity, self._row, self.warning, grow=self._row)
        timeline.moved.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)

    def depends_on(self) -> object:
        return self.study, self.studies.complete, self._timeline.steps().start

    def heading(self, study: Study) -> tuple[str, str]:
        raise NotImplementedError

    def redraw(self) -> None:
        study = self.study
        if study is None:
            self._show([[]], None, [])
            return
        own = study.untrained if self.untrained else study.chosen
        groups = _side_by_side(lines_of(own)) if _is_apart(study) else [lines_of(own)]
        self._show(groups, study, own)

    def _show(self, groups: list[list[PlotLine]], study: Study | None, own: list[Curve]) -> None:
        while len(self.plots) < len(groups):
            self.plots.append(plot := gradient_plot(self.title.text(), self._timeline))
            plot.picked.connect(partial(self.move_cursor, untrained=self.untrained))
            self._row.addWidget(plot, 1)
        for index, plot in enumerate(self.plots):
            plot.setVisible(index < len(groups))
        self._even_out()
        warnings = [f"{curve.name}: {curve.warning}" for curve in own if curve.warning]
        self.warning.show_problem(
            rewrite_text("\n".join(dict.fromkeys(warnings)), theme.look().notation)
        )
        apart = study is not None and _is_apart(study)
        self._quantity.setVisible(apart)
        if study is None:
            self.plots[0].clear()
            return
        everything = self._on_one_scale(study, own)
        has_zero = any(np.isneginf(curve.band[0]).any() for curve in everything)
        axis, quantity = axis_of(study, self.untrained), _quantity(own, study.lab.relative)
        direct = any(curve.kind == "direct" for curve in own)
        self._quantity.setText(f"{quantity}     {direct_name()}" if direct else quantity)
        self._timeline.set_length(len(axis.tokens))
        bounds = shared_range(everything, self._timeline.steps().start)
        cue = axis.marked or 0
        # On a question's empty axes: what a factor of 2 or ½ at each step could reach.
        token, decades = axis.short_name(cue), max(round(0.3 * len(axis.tokens)), 3)
        for plot, lines in zip(self.plots, groups, strict=False):
            plot.has_zero, plot.blank = has_zero, (LOGARITHMS, (-decades, decades))
            plot.rules = [(loss_step_of(study, self.untrained), tr("loss"))]
            plot.shaded, plot.heading = [(cue, cue)], tr("reaches {token}", token=token)
            plot.title = _title(lines[0], cue, token) if apart else ("", "text")
            plot.caption = lines[0].note if apart else quantity
            plot.show_lines(axis, lines, LOGARITHMS, bounds)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._even_out()

    def _even_out(self) -> None:
        """One more pixel can change how a plot's words slant, and with that its scale."""
        count = max(sum(not plot.isHidden() for plot in self.plots), 1)
        room = self._row.geometry().width() - self._row.spacing() * (count - 1)
        self._row.setContentsMargins(0, 0, room % count, 0)

    def _on_one_scale(self, study: Study, own: list[Curve]) -> list[Curve]:
        paired = study.lab.page == "curves" and not study.lab.random_steps
        return [*study.untrained, *study.chosen] if paired and self.studies.complete else own

    def follow(self) -> None:
        study = self.study
        if study:
            self.set_heading(*self.heading(study))
        # The chosen models' curves come first, and are up to date while the rest is computed.
        arrived = not self.untrained and not self.studies.complete
        if study is None or (self.studies.is_slow and not arrived):
            self.hint.setText(tr("Working…"))
        if study:
            for plot in self.plots:
                plot.show_cursor(self.cursor_in(study, self.untrained))

    def table(self) -> Table:
        shown = [plot for plot in self.plots if not plot.isHidden()]
        return table_of(shown[0].axis.tokens, [each for plot in shown for each in plot.lines])


class BeforePanel(CurvesPanel):
    name, untrained = "before", True

    def __init__(self, workspace: Workspace, timeline: Timeline) -> None:
        super().__init__(workspace, tr("Before training"), timeline)

    def heading(self, study: Study) -> tuple[str, str]:
        counts = [curve.sizes.shape[1] for curve in study.untrained]
        fewest, most = min(counts), max(counts)
        seeds = str(most) if fewest == most else f"{fewest}–{most}"
        parts = [
            tr("median and 10–90% of {seeds} seeds", seeds=seeds) if most > 1 else tr("one seed")
        ]
        if fewest < study.lab.seeds:
            parts.append(tr("fewer, to save time"))
        if study.lab.random_steps:
            parts.append(rewrite_text(tr("random input, loss Σh"), theme.look().notation))
        trained = study.comparison.main.trace.model.about.origin == "trained"
        return tr("Before training") if trained else tr("Untrained cells"), " · ".join(parts)


class AfterPanel(CurvesPanel):
    name, untrained = "after", False

    def __init__(self, workspace: Workspace, timeline: Timeline) -> None:
        super().__init__(workspace, tr("After training"), timeline)

    @property
    def study(self) -> Study | None:
        return self.studies.study if not self.studies.complete else super().study

    def heading(self, study: Study) -> tuple[str, str]:
        origins = {entry.model.about.origin for entry in study.comparison.entries}
        title = tr(TITLES[origins.pop()]) if len(origins) == 1 else tr("The chosen models")
        return title, study.comparison.loss()


def _is_apart(study: Study) -> bool:
    return study.lab.side_by_side or study.lab.page == "overview"


def _title(line: PlotLine, cue: int, token: str) -> tuple[str, str]:
    size = from_log10(line.y[cue]) if cue < len(line.y) else ""
    return tr("{name}: {size} at {token}", name=line.label, size=size, token=token), line.role


def _side_by_side(series: list[PlotLine]) -> list[list[PlotLine]]:
    """One plot for each line. The unchanged model's stays with the first."""
    ghosts = [each for each in series if each.style == "ghost"]
    first, *others = (each for each in series if each.style != "ghost")
    return [[first, *ghosts], *([each] for each in others)]


def _quantity(curves: list[Curve], relative: bool) -> str:
    symbols = sorted({curve.symbol for curve in curves})
    text = tr("∂L/∂c (LSTM) or ∂L/∂h") if len(symbols) > 1 else f"∂L/∂{symbols[0]}"
    if relative:
        text = tr("size of {quantity}, relative to the loss step", quantity=text)
    else:
        text = tr("absolute size of {quantity}", quantity=text)
    return rewrite_text(text, theme.look().notation)
