"""Why a gradient explodes, and what clipping does about it: for the selected untrained model."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from lstmsim.cells import CELLS
from lstmsim.lab.curves import Curve, share_text, shared_range
from lstmsim.lab.study import Study
from lstmsim.model.legend import Key
from lstmsim.support.language import from_log10, number, tr
from lstmsim_ui.core.panel import Table
from lstmsim_ui.core.workspace import Workspace
from lstmsim_ui.gradients.base import (
    StudyPanel,
    axis_of,
    gradient_plot,
    lines_of,
    loss_step_of,
    table_of,
)
from lstmsim_ui.plots.planes import Eigenvalues
from lstmsim_ui.plots.scales import LOGARITHMS
from lstmsim_ui.plots.time import Timeline
from lstmsim_ui.widgets.choices import Choice
from lstmsim_ui.widgets.labels import label
from lstmsim_ui.widgets.layout import row

LIMITS = (0.01, 0.1, 0.25, 1, 5, 10, 100)


class EigenvaluesPanel(StudyPanel):
    name = "eigenvalues"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Eigenvalues"))
        self.plot, self.sentence = Eigenvalues(), label(wrap=True)
        self.sentence.setMinimumWidth(1)
        self._parts = row(self.plot, self.sentence, gap=12)
        self.body.addLayout(self._parts)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a tall card the sentence goes below, so that the circle gets the whole width."""
        is_tall, ways = self.height() > self.width(), QBoxLayout.Direction
        self._parts.setDirection(ways.TopToBottom if is_tall else ways.LeftToRight)
        self._parts.setStretch(0, 56)
        self._parts.setStretch(1, 0 if is_tall else 44)

    def redraw(self) -> None:
        if study := self.study:
            design, spectrum = study.designs[study.selected], study.spectrum
            groups = spectrum.eigenvalues
            names = {block: tr(name) for block, name in spectrum.labels.items()}
            if len(groups) == 1:
                groups, names = {design.cell: next(iter(groups.values()))}, {}
            self.plot.show_values(groups, spectrum.radius, names)
            self.hint.setText(_selected_title(study))
            self.sentence.setText(_about_eigenvalues(study))

    def table(self) -> Table:
        yield ["block", "real", "imaginary"]
        for block, values in self.study.spectrum.eigenvalues.items() if self.study else ():
            yield from ((block, float(each.real), float(each.imag)) for each in values)


class ClippingPanel(StudyPanel):
    name = "clipping"

    def __init__(self, workspace: Workspace, timeline: Timeline) -> None:
        super().__init__(workspace, tr("Gradient clipping"))
        self.plot, self.sentence = gradient_plot(self.title.text(), timeline), label(wrap=True)
        self.plot.picked.connect(partial(self.move_cursor, untrained=True))
        self.plot.caption = tr("each step's term of ∂L/∂W")
        self._limit = Choice[float](tr("Clipping limit"), {}, self._set_limit, "small")
        self.controls.addWidget(self._limit)
        self.sentence.setMinimumWidth(1)
        parts = row(self.plot, self.sentence, gap=12)
        parts.setStretch(0, 66)
        parts.setStretch(1, 34)
        self.body.addLayout(parts)

    def redraw(self) -> None:
        if (study := self.study) is None:
            return
        terms, limit = study.clipped, study.lab.clip
        cell, sizes = study.designs[study.selected].cell, terms.sizes[:, None]
        total = tr("gradient norm {size}", size=from_log10(terms.total))
        raw = Curve(cell, "W", sizes, terms.loss_step, key=Key(tr("unclipped"), cell), detail=total)
        total = tr("gradient norm {size}", size=from_log10(terms.total + terms.clipping(limit)))
        key = Key(tr("clipped"), cell, 1)
        cut = replace(raw, sizes=sizes + terms.clipping(limit), key=key, detail=total)
        axis = replace(axis_of(study, untrained=True), marked=None)
        self.plot.has_zero = bool(np.isneginf(sizes).any())
        self.plot.rules = [(loss_step_of(study, untrained=True), tr("loss"))]
        self.plot.show_lines(axis, lines_of([raw, cut]), LOGARITHMS, shared_range([raw, cut]))
        self.hint.setText(_selected_title(study))
        self.sentence.setText(_about_clipping(study))
        limits = sorted({*LIMITS, limit})
        self._limit.set_options({each: tr("clip to {limit:g}", limit=each) for each in limits})
        self._limit.show_key(limit)

    def follow(self) -> None:
        self.sentence.setVisible(not self.workspace.is_guided)  # a lesson's caption says it
        if study := self.study:
            self.plot.show_cursor(self.cursor_in(study, untrained=True))

    def table(self) -> Table:
        return table_of(self.plot.axis.tokens, self.plot.lines)

    def _set_limit(self, limit: float) -> None:
        self.studies.change(clip=limit)


def _selected_title(study: Study) -> str:
    design = study.designs[study.selected]
    cell = tr(CELLS[design.cell].title)
    return tr("{cell}, {design}; first seed", cell=cell, design=design.describe())


def _about_eigenvalues(study: Study) -> str:
    spectrum = study.spectrum
    if not len(spectrum):
        return tr("This cell has no recurrent matrix.")
    facts = tr(
        "Of the {count} eigenvalues of the recurrent weights, {outside} lie outside the unit "
        "circle. The largest has size {radius}.",
        outside=spectrum.outside,
        count=len(spectrum),
        radius=number(spectrum.radius),
    )
    if len(spectrum.eigenvalues) > 1:
        meaning = tr("Each gate has a matrix, in its colour. The gates' values matter as much.")
    else:
        meaning = tr("Each step back multiplies by this matrix and by a slope of at most 1.")
    return f"{facts}\n\n{meaning}"


def _about_clipping(study: Study) -> str:
    terms, limit = study.clipped, study.lab.clip
    if terms.clipping(limit) == 0:
        return tr(
            "The gradient is within the limit, so clipping leaves it alone. It never brings a "
            "vanished term back."
        )
    return tr(
        "Clipping keeps the update small, but shrinks every term alike. The last step's share "
        "stays {near}, and the far half's {far}.",
        near=share_text(terms.shares[terms.loss_step]),
        far=share_text(terms.far_share),
    )
