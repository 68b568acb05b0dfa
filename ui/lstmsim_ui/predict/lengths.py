"""How long a sequence the models can still reverse."""

import numpy as np
from PySide6.QtCore import QMarginsF

from lstmsim.formats import catalogue
from lstmsim.model.legend import legend
from lstmsim.support.language import tr
from lstmsim.tasks.reverse import LENGTHS_TRIED, TRIES, Reverse, accuracy_by_length
from lstmsim_ui.core.background import Background
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.items import nth_style
from lstmsim_ui.plots.line import PlotLine
from lstmsim_ui.plots.line_plot import LinePlot
from lstmsim_ui.plots.scales import SHARES
from lstmsim_ui.predict.base import PredictPanel

MARKED_LENGTH = 15


class LengthsPanel(PredictPanel):
    name = "lengths"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Accuracy by length"))
        self.plot = LinePlot(self.title.text(), "right", QMarginsF(52, 8, 170, 0))
        self.plot.blank = SHARES, (0, 1)
        self.body.addWidget(self.plot)
        self._lines = Background[list[PlotLine]](self, self._catch_up)

    def depends_on(self) -> object:
        """A built-in model that is compared with nothing is shown with its twin."""
        models = [run.trace.model for run in self.runs if run.trace.model.task is Reverse]
        models += map(catalogue.load, () if models[1:] else catalogue.siblings(self.runs[0].name))

        labels = [self.workspace.library.label(run.name) for run in self.runs]
        keys = legend(models, labels if len(labels) == len(models) else ())

        def measure() -> list[PlotLine]:
            x, shares = np.array(LENGTHS_TRIED), ([*accuracy_by_length(each)] for each in models)
            return [
                PlotLine(name, x, np.array(y), role, nth_style(rank), mark=index)
                for index, ((name, role, rank), y) in enumerate(zip(keys, shares, strict=True))
            ]

        return self._lines.get((models, keys), measure), self._lines.status

    def redraw(self) -> None:
        hint = tr(
            "wholly right, of {tries} answers for each length; the labels are for {length} digits",
            tries=TRIES,
            length=MARKED_LENGTH,
        )
        self.hint.setText(self._lines.status or hint)
        axis = Axis(marked=MARKED_LENGTH, name=tr("digits"), range=(0, LENGTHS_TRIED[-1]))
        self.plot.rules = [(MARKED_LENGTH, "")]
        self.plot.show_lines(axis, self._lines.result or (), SHARES, (0, 1))

    def table(self) -> Table:
        yield ["digits", *(line.label or "" for line in self.plot.lines)]
        yield from zip(LENGTHS_TRIED, *(line.y.tolist() for line in self.plot.lines), strict=True)
