"""A card that shows part of the study."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QMarginsF

from lstmsim.lab.curves import Curve
from lstmsim.lab.study import Study
from lstmsim.support.language import tr
from lstmsim.support.notation import rewrite_text
from lstmsim_ui.core.panel import Panel, Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.studies import Studies
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.items import nth_style
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.line_plot import LinePlot
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice


class StudyPanel(Panel):
    def __init__(self, workspace: Workspace, title: str, hint: str = "") -> None:
        super().__init__(workspace, title, hint)
        self.studies = workspace.service(Studies)

    @property
    def study(self) -> Study | None:
        """The newest study, once all of the open page has been computed for it."""
        study = self.studies.study
        ready = study and self.studies.complete and study.lab.page == self.workspace.state.lab.page
        return study if ready else None

    def depends_on(self) -> object:
        return self.study

    def cursor_in(self, study: Study, untrained: bool = False) -> int | None:
        """The cursor's place on a plot. Random input has none."""
        if untrained and study.lab.random_steps:
            return None
        return study.comparison.stretch.position(self.workspace.focus().step)

    def move_cursor(self, position: int, untrained: bool = False) -> None:
        study = self.studies.study
        if study and not (untrained and study.lab.random_steps):
            self.workspace.update(step=study.comparison.stretch.step(position) + 1, stage=0)

    def models_choice(self) -> Choice[str]:
        options = {"chosen": tr("Chosen models"), "untrained": tr("Untrained models")}
        choice = Choice(
            tr("Whose gradients"), options, lambda key: self.studies.change(explain=key), "small"
        )
        self.controls.addWidget(choice)
        return choice


def gradient_plot(name: str, timeline: Timeline) -> LinePlot:
    """Its labels stand on the left, where the lines differ most, and its scale beside the loss."""
    return LinePlot(name, "left", QMarginsF(162, 26, 0, 0), timeline)


def axis_of(study: Study, untrained: bool) -> Axis:
    if untrained and (steps := study.lab.random_steps):
        return Axis(("",) * steps, 0)
    return Axis(study.comparison.tokens, study.cue)


def loss_step_of(study: Study, untrained: bool) -> int:
    is_random = untrained and study.lab.random_steps
    return study.lab.random_steps - 1 if is_random else study.comparison.loss_step


def direct_name() -> str:
    return "··· " + tr("direct path only")


def lines_of(curves: Sequence[Curve]) -> list[PlotLine]:
    """A direct path joins the curve before it."""
    lines: list[PlotLine] = []
    for curve in curves:
        line = PlotLine.of_steps(curve.name, curve.median, curve.key.role, width=3.4)
        if curve.kind == "direct":
            direct = replace(line, label=direct_name(), style="dotted", width=2.4)
            lines[-1] = replace(lines[-1], companion=direct)
            continue
        line = replace(
            line,
            style="ghost" if curve.kind == "original" else nth_style(curve.key.rank),
            note=rewrite_text(curve.detail, theme.look().notation),
            band=curve.band if curve.sizes.shape[1] > 1 else None,
        )
        lines.append(line)
    return lines


def table_of(tokens: Sequence[str], lines: Sequence[PlotLine]) -> Table:
    """The plotted log10 values. An exact zero is −inf, and a step with no value is left empty."""
    columns = []
    for each in lines:
        (low, high), direct = (
            each.band or (None, None),
            each.companion.y if each.companion else None,
        )
        parts = {"": each.y, " 10%": low, " 90%": high, " direct path": direct}
        title = f"log10 {each.label}"
        columns += [(title + part, values) for part, values in parts.items() if values is not None]

    def cells(step: int) -> Iterator[str | float]:
        for _, values in columns:
            yield float(values[step]) if step < len(values) and not np.isnan(values[step]) else ""

    yield ["step", "token", *(title for title, _ in columns)]
    for step, token in enumerate(tokens):
        yield [step + 1, token, *cells(step)]
