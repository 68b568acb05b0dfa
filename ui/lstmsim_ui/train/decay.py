"""How far back the gradient reaches, as the racers learn."""

import numpy as np

from lstmsim.model.readers.tokens import visible
from lstmsim.support.language import from_log10, tr
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.lines import LOGARITHMS, LinePlot, span_of
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.follower import Probes
from lstmsim_ui.train.racer_style import racer_styles

DECADES = 3
"""The scale grows in steps of this many, so that it mostly stays put while the curves move."""


class DecayPanel(TrainPanel):
    name = "reach"

    def __init__(self, workspace: Workspace) -> None:
        title = tr("Gradient at each token")
        super().__init__(workspace, title, tr("to memory, relative to the loss step"))
        self.plot = LinePlot(title, tr("token"), 134)
        self.body.addWidget(self.plot)
        self._probes = workspace.service(Probes)
        self._probes.changed.connect(self._catch_up)

    def depends_on(self) -> object:
        return self._probes.result

    def redraw(self) -> None:
        racers, probes = self._probes.result or ((), [])
        if not probes:
            self.plot.marks, self.plot.labelled_at = {}, None
            self.plot.show_lines([], LOGARITHMS, (-DECADES, 0))
            return
        tokens, cue = probes[0].tokens, probes[0].cue
        steps = np.arange(len(tokens)) + 1
        lines = [
            who.line(steps, each.decay, from_log10(each.decay[cue]))
            for each, who in zip(probes, racer_styles(racers), strict=True)
        ]
        low, high = span_of(lines, 0)
        bounds = min(np.floor(low / DECADES), -1) * DECADES, max(np.ceil(high), 1)
        data = self.trainer.settings.data
        named = () if data and data.kind == "series" else tokens  # rows of numbers name nothing
        self.plot.marks = {step: visible(token) for step, token in enumerate(named, 1)}
        self.plot.axis = tr("token") if named else tr("step")
        self.plot.x_range, self.plot.labelled_at = (0.5, len(tokens) + 0.5), cue + 1
        self.plot.show_lines(lines, LOGARITHMS, bounds)

    def table(self) -> Table:
        lines, (_, probes) = self.plot.lines, self._probes.result or ((), [])
        return [("step", "token", *(f"log10 {line.label}" for line in lines))] + [
            (step + 1, visible(token), *(float(line.y[step]) for line in lines))
            for step, token in enumerate(probes[0].tokens if probes else ())
        ]
