"""The race's curves over its updates: accuracy, loss and the gradient's norm."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from msgspec.structs import astuple

from lstmsim.support.arrays import Array
from lstmsim.support.language import percent, tr
from lstmsim.training.race import History, Point
from lstmsim.worked.lines import written
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.scales import LOGARITHMS, SHARES, Scale, bounds_of
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.racer_style import RacerStyle, race_plot, racer_styles
from lstmsim_ui.widgets import theme
from lstmsim_ui.widgets.labels import Instruction


class CurvePanel(TrainPanel):
    """What came after the checkpoint on show is pale."""

    field: ClassVar[str]
    scale: ClassVar[Scale] = LOGARITHMS
    least_span: ClassVar[float] = 1
    """In powers of ten."""

    def __init__(self, workspace: Workspace, title: str, hint: str, room: float = 72) -> None:
        super().__init__(workspace, title, hint)
        self.plot = race_plot(title, room)
        self.plot.picked.connect(self.trainer.shown.rewind_to)
        self.body.addWidget(self.plot)

    def references(self, history: History, last: int) -> list[PlotLine]:
        """Lines to hold the curves against."""
        return []

    def lines(self, racer: int, who: RacerStyle, points: Sequence[Point]) -> list[PlotLine]:
        """A racer's, up to the checkpoint on show."""
        return [who.line(*self.curve(points, self.field))]

    def curve(self, points: Sequence[Point], field: str) -> tuple[Array, Array]:
        known = [p for p in points if getattr(p, field) is not None]
        known = [p for p in known if p.update or field != "gradient_norm"]
        values = np.array([getattr(point, field) for point in known], float)
        with np.errstate(divide="ignore"):
            y = values if self.scale is SHARES else np.log10(values)
        return np.array([point.update for point in known]), y

    def redraw(self) -> None:
        if self.trainer.outcome is None:
            self.plot.clear()
            return
        history = self.trainer.outcome.history
        now = history.checkpoints[self.trainer.shown.index]
        last = max(self.trainer.settings.recipe.updates, history.updates)
        lines = self.references(history, last)
        for racer, who in enumerate(racer_styles(history.settings.racers)):
            points = history.lanes[racer].points
            past = [point for point in points if point.update <= now]
            if len(past) < len(points):
                later = self.curve(points[len(past) - 1 :], self.field)
                lines.insert(0, PlotLine(None, *later, who.role, "ghost"))
            lines += self.lines(racer, who, past)
        bounds = (
            (0, 1)
            if self.scale is SHARES
            else bounds_of((line.y for line in lines), self.least_span)
        )
        self.plot.show_lines(Axis(name=tr("updates"), range=(0, last)), lines, self.scale, bounds)

    def table(self) -> Table | None:
        if self.trainer.outcome is None:
            return None
        history = self.trainer.outcome.history
        racers = zip(history.lanes, racer_styles(history.settings.racers), strict=True)
        return [("model", *Point.__struct_fields__)] + [
            (who.name, *("" if value is None else value for value in astuple(point)))
            for lane, who in racers
            for point in lane.points
        ]


class AccuracyPanel(CurvePanel):
    name, field, scale = "accuracy", "accuracy", SHARES

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Accuracy"), "", room=118)
        self.plot.message_size = theme.TITLE
        self.offer_pages()

    def references(self, history: History, last: int) -> list[PlotLine]:
        task = self.trainer.task
        hint = tr("{what}, on validation data")
        if _learns_every_sequence(history):
            hint = tr("{what}; dotted: never trained on")
        self.hint.setText(hint.format(what=tr(task.measure)) if task else "")
        self.plot.message = (
            ""
            if history.updates
            else Instruction(tr("Press Start: they all learn from the same batches."))
        )
        x, y = np.array([0, last]), np.full(2, history.chance)
        name = tr(task.chance_label) if task else tr("baseline")
        return [PlotLine(name, x, y, "muted", "dashed", 1.5, percent(history.chance))]

    def lines(self, racer: int, who: RacerStyle, points: Sequence[Point]) -> list[PlotLine]:
        lines = [who.line(*self.curve(points, "accuracy"), percent(points[-1].accuracy or 0))]
        if (longer := points[-1].longer_accuracy) is not None:
            gap = self.trainer.settings.recipe.gap
            name = tr("{model}, n {low}–{high}", model=who.name, low=gap + 1, high=2 * gap)
            thin = RacerStyle(name, who.role, "dotted", 1.8)
            lines.append(thin.line(*self.curve(points, "longer_accuracy"), percent(longer)))
        return lines


class LossPanel(CurvePanel):
    name = field = "loss"
    least_span = 0.1

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Loss"), "", room=120)

    def references(self, history: History, last: int) -> list[PlotLine]:
        hint = tr("validation · thin: training · ring: the best")
        if _learns_every_sequence(history):
            hint = tr("on every n · thin: in training · ring: the best")
        self.hint.setText(hint)
        return []

    def lines(self, racer: int, who: RacerStyle, points: Sequence[Point]) -> list[PlotLine]:
        outcome, last = self.trainer.outcome, points[-1]
        assert outcome
        best = outcome.models[outcome.best(racer)][racer].about.facts["updates"]
        note, ring = "", best if outcome.history.updates else None
        if last.training_loss is not None:
            note = tr("training {loss}", loss=written(last.training_loss))
        return [
            PlotLine(None, *self.curve(points, "training_loss"), who.role, who.style, width=1.1),
            who.line(*self.curve(points, "loss"), written(last.loss), note=note, ring=ring),
        ]


class NormPanel(CurvePanel):
    name, field = "norm", "gradient_norm"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Gradient norm"), tr("before clipping"), room=92)

    def references(self, history: History, last: int) -> list[PlotLine]:
        points = max((lane.points for lane in history.lanes), key=lambda points: points[-1].update)
        ends = [*(point.update for point in points), last]
        clips = np.array([*(p.clip for p in points[1:]), self.trainer.settings.recipe.clip])
        self.plot.message = "" if history.updates else tr("No update yet")
        if not clips.any():
            return []
        x, y = np.repeat(ends, 2)[1:-1], np.log10(np.where(clips, clips, np.nan)).repeat(2)
        corners = np.r_[True, (y[:-2] != y[1:-1]) | (y[1:-1] != y[2:]), True]
        return [PlotLine(tr("clip"), x[corners], y[corners], "muted", "dashed", 1.5, "")]


def _learns_every_sequence(history: History) -> bool:
    """Such a task has nothing to hold out, and is tested on longer sequences instead."""
    return history.lanes[0].points[0].longer_accuracy is not None
