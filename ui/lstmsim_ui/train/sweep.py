"""A race with several seeds: its curves, its scores at each gap, and the table of its results."""

from dataclasses import replace
from html import escape

import msgspec
import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextEdit

from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim.training.sweep import SweepResult
from lstmsim.training.sweep_report import (
    MEASURES,
    Measure,
    about,
    measures_of,
    results_table,
    seeds_text,
    settings_text,
    spread_text,
    summary_rows,
)
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.scales import LOGARITHMS, SHARES, bounds_of
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.racer_style import race_plot, racer_styles
from lstmsim_ui.train.sweeper import Sweeper
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.labels import Instruction


class SweepCard(TrainPanel):
    def __init__(self, workspace: Workspace, title: str = "") -> None:
        super().__init__(workspace, title)
        self.sweeper = workspace.service(Sweeper)
        self.sweeper.changed.connect(self._catch_up)

    def depends_on(self) -> object:
        return self.sweeper.result, self.workspace.state.sweep.measure, self.sweeper.running


class SweepPlotCard(SweepCard):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = race_plot(tr("Median and range over the seeds"), 118)
        self.plot.message_size = theme.TITLE
        self.body.addWidget(self.plot)
        self.measure = Choice[str](tr("Score"), {}, self._pick, "small")
        self.controls.addWidget(self.measure)
        self.offer_pages()

    def offer(self, measures: dict[str, Measure], name: str, caption: str) -> None:
        result = self.sweeper.result
        self.measure.set_options({key: tr(each.title) for key, each in measures.items()})
        self.measure.show_key(name)
        self.set_heading(self.measure.currentText(), "")
        self.plot.caption = f"{result.race.title} · {caption}" * bool(result.trials)
        is_waiting = not (result.trials or self.sweeper.running)
        self.plot.message = Instruction(tr("Press Start to run the races.") * is_waiting)

    def draw(self, axis: Axis, lines: list[PlotLine], name: str) -> None:
        """What is not a share goes on a log scale."""
        plot = self.plot
        if MEASURES[name].is_share:
            plot.show_lines(axis, lines, SHARES, (0, 1))
            return
        lines = [
            replace(
                each, y=_log(each.y), band=each.band and (_log(each.band[0]), _log(each.band[1]))
            )
            for each in lines
        ]
        edges = [edge for each in lines for edge in each.band or ()]
        if name == "solved_at":
            edges.append(np.log10([self.sweeper.result.race.recipe.updates]))
        plot.show_lines(axis, lines, LOGARITHMS, bounds_of(edges, 0.1))

    def _pick(self, name: str) -> None:
        plan = self.workspace.state.sweep
        self.workspace.update(sweep=msgspec.structs.replace(plan, measure=name))


class SeedsPanel(SweepPlotCard):
    name = "seeds"

    def redraw(self) -> None:
        result, chosen = self.sweeper.result, self.workspace.state.sweep.measure
        if result.sweep.gaps:  # the card hears of another page before the view has hidden it
            return
        race, measures, lines = result.race, measures_of(result), []
        last, names = race.recipe.updates, ["accuracy", "loss"]
        if race.data:  # its curves are not on the test
            measures, names = MEASURES, ["loss"] if race.data.kind == "series" else names[::-1]
        name = chosen if chosen in names else names[0]
        for racer, who in enumerate(racer_styles(result.race.racers)):
            x, median, band = result.curve(racer, name)
            value = MEASURES[name].written(median[-1]) if len(x) else ""
            lines.append(who.line(x, median, value, band=band))
        if name == "accuracy" and not race.data:
            lines += _baseline(result, np.array([0, last]), result.gaps * 2)
        caption = tr("median and range of {seeds}", seeds=seeds_text(result))
        caption = f"{race.gap_title} {result.gap_used(race.recipe.gap)} · {caption}"
        self.offer({each: measures[each] for each in names}, name, caption)
        self.draw(Axis(name=tr("updates"), range=(0, last)), lines, name)

    def table(self) -> Table:
        result, name = self.sweeper.result, self.measure.key()
        yield "model", "update", *(f"{name}_{part}" for part in ("median", "min", "max"))
        for racer, who in enumerate(racer_styles(result.race.racers)):
            x, median, band = result.curve(racer, name)
            yield from ((who.name, *row) for row in zip(x, median, *band, strict=True))


class SweepPanel(SweepPlotCard):
    name = "sweep"

    def redraw(self) -> None:
        result, name, lines = self.sweeper.result, self.sweeper.measure, []
        gaps, styles = result.gaps, racer_styles(result.race.racers)
        tried = sorted({trial.gap for trial in result.trials})
        for racer, who in enumerate(styles):
            found = {gap: each for gap in gaps if (each := result.spread(racer, name, gap))}
            rows = [(each.median, each.min, each.max, each.mean) for each in found.values()]
            median, low, high, mean = np.array(rows).reshape(-1, 4).T
            # Lines that coincide are told apart by their widths: the first is the widest.
            who, x = who._replace(width=2.4 + min(len(styles) - 1 - racer, 2)), np.log([*found])
            if name == "solved":
                value = spread_text(result, racer, name, max(found, default=0))
                lines.append(who.line(x, mean, value, dots=True))
                continue
            # A value in the margin reads as that at the longest gap.
            value = MEASURES[name].written(median[-1]) if tried and tried[-1] in found else ""
            missed = ", ".join(str(gap) for gap in tried if gap not in found)
            note = tr("not solved at {gaps}", gaps=missed) if missed and name == "solved_at" else ""
            lines.append(who.line(x, median, value, note=note, dots=True, band=(low, high)))
        if name == "accuracy":
            lines += _baseline(result, np.log(gaps), gaps)
        marks = {float(np.log(gap)): str(gap) for gap in gaps}
        span = min(marks) - 0.1, max(marks) + 0.1
        axis = Axis(name=result.race.gap_title, range=span, marks=marks)
        self.offer(measures_of(result), name, about(result, name))
        never = [line.label or "" for line in lines if not line.x.size]
        if never and tried and name == "solved_at":  # they have no line to put a label on
            self.plot.message = tr("Never solved: {names}", names=", ".join(never))
        self.draw(axis, lines, name)

    def table(self) -> Table:
        result = self.sweeper.result
        names = [*dict.fromkeys(["solved_at", *measures_of(result)])]
        yield "model", "gap", "seed", *names
        for trial in result.trials:
            for racer, who in enumerate(racer_styles(result.race.racers)):
                values = (trial.value(racer, name) for name in names)
                yield who.name, trial.gap, trial.seed, *("" if v is None else v for v in values)


class ResultsPanel(SweepCard):
    """Its text can be selected and copied, and stays a table in a word processor."""

    name = "results"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Results and settings"))
        self.page = QTextEdit(readOnly=True)
        self.page.setAccessibleName(self.title.text())
        self.page.setStyleSheet(f"border: none; padding: 0; font-size: {theme.px(15)}px")
        self.page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.page.document().setDocumentMargin(0)
        self.body.addWidget(self.page)
        options = {False: tr("median and range"), True: tr("mean ± standard deviation")}
        self.by_mean = Choice(tr("Summary"), options, lambda _: self.redraw(), "small")
        self.controls.addWidget(self.by_mean)

    def redraw(self) -> None:
        result, name = self.sweeper.result, self.sweeper.measure
        hint, muted = about(result, name, self.by_mean.currentText()), theme.colour("muted").name()
        if result.sweep.gaps:
            hint = f"{tr(measures_of(result)[name].title)} · {hint}"
        self.by_mean.setVisible(name != "solved")
        self.hint.setText(hint * bool(result.trials))
        header, *rows = results_table(result, name, self.by_mean.key())
        lines = ["".join(f"<td style='color: {muted}'>{escape(text)}</td>" for text in header)]
        for (model, *cells), who in zip(rows, racer_styles(result.race.racers), strict=True):
            first = (
                f"<td><b style='color: {theme.colour(who.role).name()}'>{escape(model)}</b></td>"
            )
            lines.append(first + "".join(f"<td>{escape(text)}</td>" for text in cells))
        scrolled = self.page.verticalScrollBar().value()
        self.page.setHtml(
            f"<table width='99%' cellpadding='{theme.px(2)}'><tr>{'</tr><tr>'.join(lines)}</tr>"
            f"</table><p style='color: {muted}'>{escape(settings_text(result))}</p>"
        )
        self.page.verticalScrollBar().setValue(scrolled)

    def is_cut_off(self) -> bool:
        return self.page.document().size().height() > self.page.viewport().height()

    def table(self) -> Table:
        return summary_rows(self.sweeper.result)


def _baseline(result: SweepResult, x: Array, gaps: list[int]) -> list[PlotLine]:
    found = (result.spread(0, "chance", gap) for gap in gaps)
    y = np.array([each.median if each else np.nan for each in found])
    return [PlotLine(tr("baseline"), x, y, "muted", "dotted", 1.5)]


def _log(values: Array) -> Array:
    with np.errstate(divide="ignore"):
        return np.log10(values)
