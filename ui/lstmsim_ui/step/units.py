"""Every unit over time, as heat maps."""

import numpy as np

from lstmsim.session.card_data import colour_scale
from lstmsim.support.language import tr
from lstmsim_ui.core.layer_choice import LayerChoice
from lstmsim_ui.core.panel import RunPanel, Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.heat_maps import HeatMaps, Strip
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.step.pictures import PictureChoice, has_one_picture


class UnitsPanel(RunPanel):
    name = "units"

    def __init__(self, workspace: Workspace, which: int, timeline: Timeline) -> None:
        super().__init__(workspace, which, "")
        self.plot = HeatMaps(timeline)
        self.plot.picked.connect(self._pick)
        self._pictures = PictureChoice(workspace)
        self._layers = LayerChoice(workspace)
        self.controls.addWidget(self._layers)
        self.controls.addWidget(self._pictures)
        self.body.addWidget(self.plot)

    def depends_on(self) -> object:
        return self.focus.run, self.workspace.state.unit_order

    def redraw(self) -> None:
        focus, order = self.focus, np.array(self.workspace.state.unit_order) - 1
        trace, layer, units = focus.run.trace, focus.layer, np.arange(focus.cell.units)
        if self.which or not np.array_equal(np.sort(order), units):
            order = units
        self.set_heading(
            self.named(tr("Every unit over time")), tr("click a row to follow that unit")
        )
        strips = [Strip(q, layer[q.name], *colour_scale(layer, q)) for q in focus.cell.quantities]
        self.plot.marked = focus.run.differs_at
        self.plot.timeline.set_length(len(trace))
        self.plot.show_strips(trace.tokens, strips, order)
        self._layers.show_run(focus.run, offered=not self.which)

    def follow(self) -> None:
        focus = self.focus
        self.plot.timeline.keep_in_view(focus.step)
        known = [self.known_steps(strip.quantity.name) for strip in self.plot.strips]
        self.plot.show_cursor(focus.step, focus.unit, known)
        self._pictures.setVisible(has_one_picture(self.workspace))
        self._pictures.follow()

    def table(self) -> Table:
        strips = self.plot.strips
        yield ["step", "token", "unit", *(strip.quantity.name for strip in strips)]
        for step, token in enumerate(self.plot.tokens):
            for unit, values in enumerate(
                zip(*(s.values[step].tolist() for s in strips), strict=True)
            ):
                yield [step + 1, token, unit + 1, *values]

    def _pick(self, step: int, unit: int) -> None:
        if self.which:
            self.workspace.update(step=step + 1, stage=0, compare_unit=unit + 1)
        else:
            self.workspace.update(step=step + 1, stage=0, unit=unit + 1)
