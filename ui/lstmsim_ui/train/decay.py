"""How far back the gradient reaches, as the racers learn."""

import numpy as np

from lstmsim.model.readers.tokens import visible
from lstmsim.support.language import from_log10, tr
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.scales import LOGARITHMS
from lstmsim_ui.train.base import TrainPanel
from lstmsim_ui.train.probes import Probes
from lstmsim_ui.train.racer_style import race_plot, racer_styles

DECADES = 3
"""The scale grows in steps of this many, so that it mostly stays put while the curves move."""


class DecayPanel(TrainPanel):
    name = "reach"

    def __init__(self, workspace: Workspace) -> None:
        title = tr("Gradient at each token")
        super().__init__(workspace, title, tr("to memory, relative to the loss step"))
        self.plot = race_plot(title, 134, "right")
        self.body.addWidget(self.plot)
        self._probes = workspace.service(Probes)
        self._probes.changed.connect(self._catch_up)

    def depends_on(self) -> object:
        return self._probes.found.latest

    def redraw(self) -> None:
        racers, probes = self._probes.found.latest or ((), [])
        if not probes:
            self.plot.clear()
            return
        tokens, cue, cut = probes[0].tokens, probes[0].cue, probes[0].cut
        lines = [
            who.line(np.arange(len(tokens)), each.decay, from_log10(each.decay[cue]))
            for each, who in zip(probes, racer_styles(racers), strict=True)
        ]
        sizes = np.concatenate([[0], *(each.decay[np.isfinite(each.decay)] for each in probes)])
        bounds = min(np.floor(sizes.min() / DECADES), -1) * DECADES, max(np.ceil(sizes.max()), 1)
        self.plot.has_zero = any(np.isneginf(each.decay).any() for each in probes)
        self.plot.shaded = [(cue, cue)]
        self.plot.rules = [(cut - 0.5, tr("backpropagation is cut"))] if cut else []
        data, axis = self.trainer.settings.data, Axis(tokens, cue, tr("token"))
        if data and data.kind == "series":  # rows of numbers name nothing
            axis = Axis([""] * len(tokens), cue, tr("step"))
        self.plot.show_lines(axis, lines, LOGARITHMS, bounds)

    def table(self) -> Table:
        lines, (_, probes) = self.plot.lines, self._probes.found.latest or ((), [])
        return [("step", "token", *(f"log10 {line.label}" for line in lines))] + [
            (step + 1, visible(token), *(float(line.y[step]) for line in lines))
            for step, token in enumerate(probes[0].tokens if probes else ())
        ]
