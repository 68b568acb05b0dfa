"""A card that shows part of the study."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from lstmsim.lab.curves import Curve
from lstmsim.lab.study import Study
from lstmsim.support.language import tr
from lstmsim.support.notation import rewrite_text
from lstmsim_ui.core.panel import Panel, Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.studies import Studies
from lstmsim_ui.plots.gradient_axis import Axis, GradientLine
from lstmsim_ui.plots.items import Style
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


def axis_of(study: Study, untrained: bool) -> Axis:
    if untrained and (steps := study.lab.random_steps):
        return Axis(("",) * steps, steps - 1, 0)
    return Axis(study.comparison.tokens, study.comparison.loss_step, study.cue)


def series_of(curves: Sequence[Curve]) -> list[GradientLine]:
    """A direct path joins the curve before it. A cell has one colour, so its second is dashed."""
    series: list[GradientLine] = []
    for curve in curves:
        if curve.kind == "direct":
            series[-1] = replace(series[-1], direct=curve.median)
            continue
        shade = sum(each.role == curve.cell for each in series)
        style: Style = "ghost" if curve.kind == "original" else "dashed" if shade % 2 else "solid"
        band = curve.band if curve.sizes.shape[1] > 1 else None
        detail = rewrite_text(curve.detail, theme.look().notation)
        full_name = f"{curve.name}, {curve.variant}" if curve.variant else curve.name
        series.append(
            GradientLine(
                curve.name, detail, curve.cell, curve.median, style, band, shade, full_name
            )
        )
    return series


def table_of(tokens: Sequence[str], series: Sequence[GradientLine]) -> Table:
    """The plotted log10 values. An exact zero is −inf, and a step with no value is left empty."""
    columns = []
    for each in series:
        low, high = each.band or (None, None)
        parts = {"": each.values, " 10%": low, " 90%": high, " direct path": each.direct}
        title = f"log10 {each.full_name or each.name}"
        columns += [(title + part, values) for part, values in parts.items() if values is not None]

    def cells(step: int) -> Iterator[str | float]:
        for _, values in columns:
            yield float(values[step]) if step < len(values) and not np.isnan(values[step]) else ""

    yield ["step", "token", *(title for title, _ in columns)]
    for step, token in enumerate(tokens):
        yield [step + 1, token, *cells(step)]
