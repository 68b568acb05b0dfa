"""The race's curves over its updates: accuracy, loss and the gradient's norm."""

from typing import ClassVar

import numpy as np

from lstmsim.support.arrays import Array
from lstmsim.support.language import percent, tr
from lstmsim.training.race import History
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.lines import LOGARITHMS, SHARES, LinePlot, PlotLine, Scale, span_of
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.racer_style import racer_styles
from lstmsim_ui.widgets import theme


class CurvePanel(TrainPanel):
    """What came after the checkpoint on show is pale."""

    field: ClassVar[str]
    scale: ClassVar[Scale] = LOGARITHMS

    def __init__(self, workspace: Workspace, title: str, hint: str, room: float = 72) -> None:
        super().__init__(workspace, title, hint)
        self.plot = LinePlot(title, tr("updates"), room)
        self.plot.picked.connect(self._rewind)
        self.body.addWidget(self.plot)

    def references(self, history: History, last: int) -> list[PlotLine]:
        """Lines to hold the curves against."""
        return []

    def redraw(self) -> None:
        if self.trainer.outcome is None:
            self.plot.show_lines([], self.scale, (0, 1))
            return
        history = self.trainer.outcome.history
        now = history.checkpoints[self.trainer.checkpoint]
        last = max(self.trainer.settings.recipe.updates, history.updates)
        lines = self.references(history, last)
        for lane, racer_style in zip(
            history.lanes, racer_styles(history.settings.racers), strict=True
        ):
            points = [p for p in lane.points if p.update or self.field != "gradient_norm"]
            x = np.array([point.update for point in points])
            y = self._plotted([getattr(point, self.field) for point in points])
            past = int((x <= now).sum())
            later = slice(max(past - 1, 0), None)
            note = percent(y[past - 1]) if self.scale is SHARES else ""
            if past < len(x):
                lines.insert(0, PlotLine("", x[later], y[later], racer_style.role, "ghost"))
            lines.append(racer_style.line(x[:past], y[:past], note))
        self.plot.x_range = (0, last)
        bounds = (0, 1) if self.scale is SHARES else span_of(lines, 1)
        self.plot.show_lines(lines, self.scale, bounds)

    def table(self) -> Table | None:
        if self.trainer.outcome is None:
            return None
        history = self.trainer.outcome.history
        racers = zip(history.lanes, racer_styles(history.settings.racers), strict=True)
        return [("model", "update", "loss", "accuracy", "gradient_norm", "clip")] + [
            (racer_style.name, p.update, p.loss, p.accuracy, p.gradient_norm, p.clip)
            for lane, racer_style in racers
            for p in lane.points
        ]

    def _plotted(self, values: list[float]) -> Array:
        with np.errstate(divide="ignore"):
            return np.array(values) if self.scale is SHARES else np.log10(values)

    def _rewind(self, update: float) -> None:
        self.trainer.rewind_to(round(update))


class AccuracyPanel(CurvePanel):
    name, field, scale = "accuracy", "accuracy", SHARES

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Accuracy"), "", room=118)
        self.plot.message_size = theme.TITLE
        self.offer_pages()

    def references(self, history: History, last: int) -> list[PlotLine]:
        task = self.trainer.task
        self.hint.setText(tr("{what}, on fresh data", what=tr(task.measure)) if task else "")
        self.plot.message = (
            "" if history.updates else tr("Press Start: they all learn from the same batches.")
        )
        x, y = np.array([0, last]), np.full(2, history.chance)
        return [PlotLine(tr("chance"), x, y, "muted", "dashed", percent(history.chance), 1.5)]


class LossPanel(CurvePanel):
    name = field = "loss"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Loss"), tr("on fresh data; lower is better"))


class NormPanel(CurvePanel):
    name, field = "norm", "gradient_norm"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Gradient norm"), tr("peaks, before clipping"))

    def references(self, history: History, last: int) -> list[PlotLine]:
        points = max((lane.points for lane in history.lanes), key=lambda points: points[-1].update)
        ends = [*(point.update for point in points), last]
        clips = np.array([*(p.clip for p in points[1:]), self.trainer.settings.recipe.clip])
        self.plot.message = "" if history.updates else tr("Drawn from the first update on")
        if not clips.any():
            return []
        x, y = np.repeat(ends, 2)[1:-1], np.log10(np.where(clips, clips, np.nan)).repeat(2)
        corners = np.r_[True, (y[:-2] != y[1:-1]) | (y[1:-1] != y[2:]), True]
        return [PlotLine(tr("clip"), x[corners], y[corners], "muted", "dashed", width=1.5)]
