"""The units over time, as heat maps. A wide layer is shown a page at a time."""

import numpy as np

from lstmsim.session.card_data import colour_scale
from lstmsim.support.arrays import Array
from lstmsim.support.language import tr
from lstmsim_ui.core.layer_choice import LayerChoice
from lstmsim_ui.core.panel import RunPanel, Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.plots.axis import Axis
from lstmsim_ui.plots.heat_maps import HeatMaps, Strip
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.step.pictures import PictureChoice, UnitsChoice, has_one_picture
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.labels import Instruction
from lstmsim_ui.widgets.layout import add

PAGE, MOST_UNPAGED = 16, 32
"""More rows than that would be a pixel high, or less."""


class UnitsPanel(RunPanel):
    name = "units"

    def __init__(self, workspace: Workspace, which: int, timeline: Timeline) -> None:
        super().__init__(workspace, which, "")
        self.plot = HeatMaps(timeline)
        self.plot.picked.connect(self._pick)
        self._pictures, self._turns = PictureChoice(workspace), UnitsChoice(workspace, "units")
        self._layers = LayerChoice(workspace)
        self.pages = Choice[int | None](tr("Units on show"), {}, self._turn_to, "small")
        add(self.controls, self.pages, self._layers, self._pictures, self._turns)
        self.body.addWidget(self.plot)

    def _order(self) -> Array:
        order, units = (
            np.array(self.workspace.state.unit_order) - 1,
            np.arange(self.focus.cell.units),
        )
        return order if not self.which and np.array_equal(np.sort(order), units) else units

    def _page(self) -> int | None:
        """The first row of the page with the followed unit, or None if every unit is shown."""
        focus = self.focus
        if focus.cell.units <= MOST_UNPAGED or self.workspace.state.all_units:
            return None
        return int(np.argmax(self._order() == focus.unit)) // PAGE * PAGE

    def depends_on(self) -> object:
        page = self._page()
        return (
            self.focus.run,
            self.workspace.state.unit_order,
            page,
            self.is_crowded,
            page is None or self.focus.unit,
        )

    def redraw(self) -> None:
        focus, order, page = self.focus, self._order(), self._page()
        trace, layer, count = focus.run.trace, focus.layer, focus.cell.units
        title = tr("Every unit over time") if page is None else tr("Units over time")
        title = self.key.name if self.is_crowded else self.named(title)
        self.set_heading(title, Instruction(tr("click a row to follow that unit")))
        pages: dict[int | None, str] = {None: tr("All {count:,}", count=count)}
        for first in range(0, count, PAGE):
            last = min(first + PAGE, count)
            pages[first] = tr(
                "{first}–{last} of {count:,}", first=first + 1, last=last, count=count
            )
        self.pages.set_options(pages)
        self.pages.show_key(page)
        self.pages.setVisible(count > MOST_UNPAGED)
        order, unit = (order, None) if page is None else (order[page : page + PAGE], focus.unit)
        strips = [
            Strip(q, layer[q.name], *colour_scale(layer, q, unit)) for q in focus.cell.quantities
        ]
        self.plot.show_strips(Axis(trace.tokens, focus.run.differs_at), strips, order)
        self._layers.show_run(focus.run, offered=not self.which)

    def follow(self) -> None:
        focus = self.focus
        self.plot.timeline.keep_in_view(focus.step)
        known = [self.known_steps(strip.quantity.name) for strip in self.plot.strips]
        self.plot.show_cursor(focus.step, focus.unit, known)
        self._pictures.setVisible(has_one_picture(self.workspace) and self.has_the_switch)
        self._pictures.follow()
        self._turns.follow()

    def table(self) -> Table:
        strips = self.plot.strips
        yield ["step", "token", "unit", *(strip.quantity.name for strip in strips)]
        for step, token in enumerate(self.plot.axis.tokens):
            for unit, values in enumerate(
                zip(*(s.values[step].tolist() for s in strips), strict=True)
            ):
                yield [step + 1, token, unit + 1, *values]

    def _turn_to(self, page: int | None) -> None:
        self.workspace.update(all_units=page is None)
        if page not in (None, self._page()):
            self._pick(self.focus.step, int(self._order()[page]))

    def _pick(self, step: int, unit: int) -> None:
        if self.which:
            self.workspace.update(step=step + 1, stage=0, compare_unit=unit + 1)
        else:
            self.workspace.update(step=step + 1, stage=0, unit=unit + 1)
